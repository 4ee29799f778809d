from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0005_packed_steps"),
        ("objects", "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("open", True)),
                fields=["character"],
                name="open_seats",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["fight", "character"], name="seats_of_a_fight"),
        ),
    ]
