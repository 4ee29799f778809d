import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
        ("people", "0002_from_attributes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Background",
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
                ("text", models.TextField()),
                ("earlier", models.TextField(default="")),
            ],
        ),
        migrations.CreateModel(
            name="Portrait",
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
                ("image", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="persona",
            name="afk",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="persona",
            name="alias",
            field=models.CharField(default="", max_length=40),
        ),
        migrations.AddField(
            model_name="persona",
            name="alias_key",
            field=models.CharField(db_index=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="persona",
            name="alts",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="persona",
            name="friends",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="persona",
            name="public",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="persona",
            name="zone",
            field=models.CharField(default="UTC", max_length=64),
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("to", models.JSONField()),
                ("subject", models.TextField()),
                ("text", models.TextField(default="")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="objects.objectdb",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "kind"), name="one_draft_a_kind")],
            },
        ),
        migrations.CreateModel(
            name="Relationship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True,
                        primary_key=True,
                        serialize=False,
                        verbose_name="ID",
                    ),
                ),
                ("text", models.TextField()),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="objects.objectdb",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="objects.objectdb",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("owner", "other"), name="one_relationship_a_pair")],
            },
        ),
    ]
