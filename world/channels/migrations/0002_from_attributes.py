"""Format 1 kept channel aliases in the Attribute `profile`, of which nothing else is now left to copy."""

import json

from django.db import migrations


def move_aliases(apps, schema_editor):
    alias, held = apps.get_model("channels.Alias"), apps.get_model("objects.ObjectDB").db_attributes.through
    rows = held.objects.filter(attribute__db_key="profile", attribute__db_category=None)
    for character, pk, text in list(rows.values_list("objectdb_id", "attribute_id", "attribute__db_strvalue")):
        if text:
            for name, channel in json.loads(text).get("channel_aliases", {}).items():
                alias.objects.create(character_id=character, name=name, channel=channel)
            apps.get_model("typeclasses.Attribute").objects.filter(pk=pk).delete()


class Migration(migrations.Migration):
    dependencies = [("channels", "0001_initial"), ("people", "0002_from_attributes")]
    operations = [migrations.RunPython(move_aliases)]
