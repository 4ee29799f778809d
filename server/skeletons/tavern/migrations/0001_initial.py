from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Rumor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("teller", models.CharField(max_length=255)),
                ("text", models.TextField()),
                ("told", models.DateTimeField(auto_now_add=True)),
            ],
        ),
    ]
