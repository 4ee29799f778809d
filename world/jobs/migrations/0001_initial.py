import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Category",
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
                ("name", models.CharField(max_length=40)),
            ],
        ),
        migrations.CreateModel(
            name="Job",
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
                ("title", models.TextField()),
                ("category", models.CharField(max_length=40)),
                ("author", models.BigIntegerField(db_index=True)),
                ("author_name", models.CharField(max_length=255)),
                ("assignee", models.BigIntegerField(default=0)),
                ("assignee_name", models.CharField(default="", max_length=255)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("on hold", "Held"),
                            ("approved", "Approved"),
                            ("denied", "Denied"),
                            ("completed", "Completed"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("closed", models.BooleanField(default=False)),
                (
                    "turn",
                    models.CharField(
                        choices=[
                            ("staff", "Staff"),
                            ("player", "Player"),
                            ("nobody", "Nobody"),
                        ],
                        default="staff",
                        max_length=10,
                    ),
                ),
                ("changed", models.DateTimeField(default=django.utils.timezone.now)),
                ("unread", models.BooleanField(default=False)),
                ("kind", models.CharField(default="", max_length=20)),
                ("about", models.CharField(default="", max_length=40)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("closed", False)),
                        fields=["id"],
                        name="open_jobs",
                    ),
                    models.Index(fields=["turn", "id"], name="jobs_by_turn"),
                    models.Index(
                        condition=models.Q(("closed", False)),
                        fields=["assignee", "id"],
                        name="open_jobs_by_assignee",
                    ),
                    models.Index(
                        condition=models.Q(("closed", False)),
                        fields=["category", "id"],
                        name="open_jobs_by_category",
                    ),
                    models.Index(
                        condition=models.Q(("unread", True)),
                        fields=["author"],
                        name="unread_jobs",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Comment",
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
                ("author_name", models.CharField(max_length=255)),
                ("deed", models.CharField(default="", max_length=300)),
                ("text", models.TextField(default="")),
                ("staff_only", models.BooleanField(default=False)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="skirmush_jobs.job",
                    ),
                ),
            ],
        ),
    ]
