from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
        ("sheets", "0002_belongings"),
    ]

    operations = [
        migrations.AddField(
            model_name="ledgerentry",
            name="earned_for",
            field=models.CharField(db_default="", max_length=40),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="experience",
            field=models.IntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="figure",
            field=models.CharField(db_default="", max_length=255),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="raised",
            field=models.IntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="sheet",
            name="bought",
            field=models.JSONField(default=dict),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("earned_for", ""), _negated=True),
                fields=("earned_for", "character"),
                name="earn_once",
            ),
        ),
    ]
