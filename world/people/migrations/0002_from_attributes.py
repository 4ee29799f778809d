"""Format 1 kept each character's persona as JSON in the Attribute `profile`."""

import json

from django.db import migrations


def copy_profiles(apps, schema_editor):
    persona, held = apps.get_model("people.Persona"), apps.get_model("objects.ObjectDB").db_attributes.through
    rows = held.objects.filter(attribute__db_key="profile", attribute__db_category=None)
    for character, text in rows.values_list("objectdb_id", "attribute__db_strvalue"):
        if text:
            old = json.loads(text)
            kept = {field: old[field] for field in ("doing", "nospoof", "blocked", "last_paged") if field in old}
            persona.objects.create(character_id=character, finger=list(old.get("finger", {}).items()), **kept)


class Migration(migrations.Migration):
    dependencies = [("people", "0001_initial"), ("typeclasses", "0016_alter_attribute_id_alter_tag_id")]
    operations = [migrations.RunPython(copy_profiles)]
