import time

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scenes", "0002_line_source"),
    ]

    operations = [
        migrations.CreateModel(
            name="Guest",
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
                ("character_id", models.BigIntegerField(db_index=True)),
                ("name", models.CharField(max_length=255)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("invited", "Invited"),
                            ("watching", "Watching"),
                            ("barred", "Barred"),
                        ],
                        max_length=8,
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Wording",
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
                ("number", models.PositiveIntegerField()),
                ("author", models.CharField(max_length=255)),
                ("author_id", models.BigIntegerField()),
                ("text", models.TextField()),
                ("time", models.DateTimeField()),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.AddField(
            model_name="line",
            name="author_id",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="line",
            name="edited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="line",
            name="number",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="line",
            name="source",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="participant",
            name="member",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="out_at",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="participant",
            name="posed",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="participant",
            name="read_also",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="participant",
            name="read_to",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scene",
            name="is_open",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="scene",
            name="last_line",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scene",
            name="own_room",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="scene",
            name="owner",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scene",
            name="pace",
            field=models.CharField(
                choices=[("live", "Live"), ("slow", "Slow")],
                default="live",
                max_length=4,
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="plot",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="scene",
            name="reminded",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="scene",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scene",
            name="size",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scene",
            name="summary",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="scene",
            name="tags",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="scene",
            name="touched",
            field=models.FloatField(default=time.time),
        ),
        migrations.AddField(
            model_name="scene",
            name="warning",
            field=models.TextField(default=""),
        ),
        migrations.AlterField(
            model_name="line",
            name="scene",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lines",
                to="scenes.scene",
            ),
        ),
        migrations.AlterField(
            model_name="scene",
            name="status",
            field=models.CharField(
                choices=[
                    ("logging", "Logging"),
                    ("paused", "Paused"),
                    ("ended", "Ended"),
                ],
                db_index=True,
                default="logging",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["scene", "id"], name="lines_in_order"),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["scene", "number"], name="lines_by_number"),
        ),
        migrations.AddIndex(
            model_name="scene",
            index=models.Index(
                condition=models.Q(("shared", True)),
                fields=["id"],
                name="shared_scenes",
            ),
        ),
        migrations.AddField(
            model_name="guest",
            name="scene",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="guests",
                to="scenes.scene",
            ),
        ),
        migrations.AddField(
            model_name="wording",
            name="scene",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="wordings",
                to="scenes.scene",
            ),
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(fields=("scene", "character_id"), name="one_role_a_guest"),
        ),
    ]
