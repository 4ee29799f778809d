import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Scene",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=100)),
                ("room_id", models.BigIntegerField()),
                ("room_name", models.CharField(max_length=255)),
                (
                    "status",
                    models.CharField(
                        choices=[("logging", "Logging"), ("paused", "Paused"), ("ended", "Ended")],
                        default="logging",
                        max_length=10,
                    ),
                ),
                ("shared", models.BooleanField(default=False)),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "ended"), _negated=True),
                        fields=("room_id",),
                        name="one_scene_a_room",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("pose", "Pose"), ("emit", "Emit"), ("combat", "Combat"), ("note", "Note")],
                        max_length=10,
                    ),
                ),
                ("author", models.CharField(blank=True, max_length=255)),
                ("text", models.TextField()),
                ("time", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="scenes.scene"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("character_id", models.BigIntegerField(db_index=True)),
                ("name", models.CharField(max_length=255)),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="participants", to="scenes.scene"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
                "constraints": [models.UniqueConstraint(fields=("scene", "character_id"), name="take_part_once")],
            },
        ),
    ]
