from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fights", "0004_scene"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="packed",
            field=models.BinaryField(null=True),
        ),
    ]
