from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0003_mock_seats_and_encounters"),
    ]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="scene_id",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]
