import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0001_initial"),
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
    ]

    operations = [
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="objects.objectdb",
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("deed", models.TextField()),
                ("asker", models.IntegerField()),
                ("asker_name", models.CharField(max_length=255)),
                ("agreed", models.JSONField(default=list)),
                ("for_referee", models.BooleanField()),
                ("pin", models.IntegerField()),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="fights.fight",
                    ),
                ),
            ],
        ),
    ]
