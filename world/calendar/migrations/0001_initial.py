import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
    ]

    operations = [
        migrations.CreateModel(
            name="Occasion",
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
                ("text", models.TextField(default="")),
                ("starts", models.DateTimeField(db_index=True)),
                ("host", models.BigIntegerField()),
                ("host_name", models.CharField(max_length=255)),
                ("private", models.BooleanField(default=False)),
                ("cancelled", models.BooleanField(default=False)),
                ("reminders_sent", models.PositiveSmallIntegerField(default=0)),
                ("changed", models.DateTimeField(default=django.utils.timezone.now)),
                ("edition", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Signup",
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
                ("unread", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="objects.objectdb",
                    ),
                ),
                (
                    "occasion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signups",
                        to="skirmush_calendar.occasion",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("occasion", "character"), name="sign_up_once")],
            },
        ),
    ]
