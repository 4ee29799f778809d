from django.db import migrations


def make_first_boards(apps, schema_editor):
    forum = apps.get_model("skirmush_boards.Forum")
    forum.objects.create(name="Announcements", readers="public", writers="staff")
    forum.objects.create(name="General", readers="players", writers="players")
    forum.objects.create(name="Staff", readers="staff", writers="staff")


class Migration(migrations.Migration):
    dependencies = [("skirmush_boards", "0001_initial")]
    operations = [migrations.RunPython(make_first_boards)]
