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
            name="Forum",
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
                ("readers", models.JSONField()),
                ("writers", models.JSONField()),
                ("posts", models.IntegerField(default=0)),
                ("last_number", models.IntegerField(default=0)),
                ("stamp", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Bookmark",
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
                ("through", models.IntegerField(default=0)),
                ("seen", models.JSONField(default=list)),
                ("left", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="objects.objectdb",
                    ),
                ),
                (
                    "forum",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="skirmush_boards.forum",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "forum"), name="one_bookmark_a_board")],
            },
        ),
        migrations.CreateModel(
            name="Post",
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
                ("number", models.IntegerField()),
                ("reply", models.IntegerField(default=0)),
                ("author", models.BigIntegerField()),
                ("author_name", models.CharField(max_length=255)),
                ("subject", models.TextField(default="")),
                ("text", models.TextField()),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited", models.BooleanField(default=False)),
                ("public", models.BooleanField(default=False)),
                ("pinned", models.BooleanField(default=False)),
                ("last_reply", models.IntegerField(default=0)),
                ("stamp", models.IntegerField(null=True)),
                (
                    "forum",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="skirmush_boards.forum",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["forum", "reply", "pinned", "number"],
                        name="posts_as_listed",
                    ),
                    models.Index(
                        condition=models.Q(("public", True)),
                        fields=["forum", "reply", "pinned", "number"],
                        name="public_posts",
                    ),
                    models.Index(fields=["forum", "stamp", "author"], name="posts_by_stamp"),
                ],
                "constraints": [models.UniqueConstraint(fields=("forum", "number", "reply"), name="one_post_a_number")],
            },
        ),
    ]
