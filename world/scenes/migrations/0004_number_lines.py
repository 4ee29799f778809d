"""Stored lines get their numbers and their authors' ids, and count as read by those who took part."""

from django.db import migrations

_NUMBER = """
UPDATE scenes_line SET number = numbered.place
FROM (SELECT id, row_number() OVER (PARTITION BY scene_id ORDER BY id) AS place FROM scenes_line) AS numbered
WHERE numbered.id = scenes_line.id
"""
_SIGN = """
UPDATE scenes_line SET author_id = coalesce(
    (SELECT min(character_id) FROM scenes_participant WHERE scene_id = scenes_line.scene_id AND name = author), 0
) WHERE author <> ''
"""
_MEASURE = """
UPDATE scenes_scene SET
    last_line = (SELECT count(*) FROM scenes_line WHERE scene_id = scenes_scene.id),
    size = (SELECT coalesce(sum(length(text)), 0) FROM scenes_line WHERE scene_id = scenes_scene.id)
"""
_READ = "UPDATE scenes_participant SET read_to = (SELECT last_line FROM scenes_scene WHERE id = scene_id)"


class Migration(migrations.Migration):
    dependencies = [("scenes", "0003_members_and_corrections")]

    operations = [migrations.RunSQL([_NUMBER, _SIGN, _MEASURE, _READ], migrations.RunSQL.noop)]
