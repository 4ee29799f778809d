import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
    ]

    operations = [
        migrations.CreateModel(
            name="TableSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ruleset", models.CharField(max_length=40)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("version", models.PositiveSmallIntegerField()),
                ("tables", models.TextField()),
                ("in_force", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("ruleset", models.CharField(max_length=40)),
                ("version", models.PositiveSmallIntegerField()),
                ("at", models.FloatField()),
                ("by", models.CharField(max_length=255)),
                ("reason", models.TextField()),
                ("health", models.IntegerField()),
                ("points", models.IntegerField()),
                ("before", models.TextField()),
                ("before_since", models.FloatField()),
                ("after", models.TextField()),
                ("fight", models.IntegerField(db_index=True, null=True)),
                ("step", models.IntegerField(null=True)),
                ("reversed_by", models.CharField(default="", max_length=255)),
                (
                    "character",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="objects.objectdb"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedNpc",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("ruleset", models.CharField(max_length=40)),
                ("version", models.PositiveSmallIntegerField()),
                ("sheet", models.TextField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="objects.objectdb"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ruleset", models.CharField(max_length=40)),
                ("version", models.PositiveSmallIntegerField()),
                ("sheet", models.TextField()),
                ("vitals", models.TextField()),
                ("since", models.FloatField()),
                ("orders", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("submitted", "Submitted"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("note", models.TextField(default="")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="objects.objectdb"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "ruleset"), name="one_sheet_a_ruleset")],
            },
        ),
    ]
