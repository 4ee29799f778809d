import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("room_name", models.CharField(max_length=255)),
                ("ruleset", models.CharField(max_length=40)),
                ("options", models.JSONField()),
                ("mock", models.BooleanField(default=False)),
                ("private", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("paused", "Paused"), ("ended", "Ended")],
                        db_index=True,
                        default="active",
                        max_length=6,
                    ),
                ),
                ("starter_name", models.CharField(max_length=255)),
                ("referee_name", models.CharField(default="", max_length=255)),
                ("insiders", models.JSONField(default=list)),
                ("started", models.FloatField()),
                ("ended", models.FloatField(null=True)),
                (
                    "referee",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="objects.objectdb"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="objects.objectdb"
                    ),
                ),
                (
                    "starter",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="objects.objectdb"
                    ),
                ),
                (
                    "tables",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="sheets.tableset"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FightSheet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("version", models.PositiveSmallIntegerField()),
                ("sheet", models.TextField()),
                (
                    "fight",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheets",
                        to="fights.fight",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("open", models.BooleanField(default=True)),
                ("taken", models.FloatField()),
                (
                    "character",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="objects.objectdb"
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="fights.fight"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("at", models.FloatField()),
                ("actor", models.IntegerField()),
                ("actor_name", models.CharField(max_length=255)),
                ("role", models.CharField(max_length=6)),
                ("intent", models.TextField()),
                ("dice", models.TextField()),
                ("events", models.TextField()),
                ("state", models.TextField()),
                ("format", models.PositiveSmallIntegerField()),
                ("version", models.PositiveSmallIntegerField()),
                ("voided", models.BooleanField()),
                (
                    "fight",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="fights.fight",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="fight",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "active")), fields=("room",), name="one_live_fight_a_room"
            ),
        ),
        migrations.AddConstraint(
            model_name="fightsheet",
            constraint=models.UniqueConstraint(fields=("fight", "number"), name="fight_sheet_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("open", True)), fields=("character",), name="one_open_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("fight", "number"), name="step_number"),
        ),
    ]
