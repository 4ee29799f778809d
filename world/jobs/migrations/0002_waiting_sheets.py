"""Each sheet that was waiting for approval gets its request."""

from django.db import migrations


def open_requests(apps, schema_editor):
    job, comment = apps.get_model("skirmush_jobs.Job"), apps.get_model("skirmush_jobs.Comment")
    waiting = apps.get_model("sheets.Sheet").objects.filter(status="submitted").order_by("pk")
    for character, name, key in waiting.values_list("character_id", "character__db_key", "ruleset"):
        made = job.objects.create(
            title=f"{name}'s {key} sheet",
            category="Sheets",
            author=character,
            author_name=name,
            kind="sheet",
            about=key,
        )
        text = f"Please approve my sheet. Type +sheet/{key} {name} to read it."
        comment.objects.create(job=made, author_name=name, text=text)


class Migration(migrations.Migration):
    dependencies = [("skirmush_jobs", "0001_initial"), ("sheets", "0002_belongings")]
    operations = [migrations.RunPython(open_requests)]
