from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenes", "0001_initial")]

    operations = [
        migrations.AddField(model_name="line", name="fight", field=models.BigIntegerField(db_index=True, null=True)),
        migrations.AddField(model_name="line", name="step", field=models.PositiveIntegerField(null=True)),
    ]
