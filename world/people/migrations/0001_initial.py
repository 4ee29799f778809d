import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
    ]

    operations = [
        migrations.CreateModel(
            name="Persona",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="objects.objectdb",
                    ),
                ),
                ("doing", models.TextField(default="")),
                ("finger", models.JSONField(default=list)),
                ("nospoof", models.BooleanField(default=False)),
                ("blocked", models.JSONField(default=list)),
                ("last_paged", models.JSONField(default=list)),
            ],
        ),
    ]
