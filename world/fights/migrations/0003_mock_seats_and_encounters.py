from typing import Any

from django.db import migrations, models


def mark_mock_seats(apps: Any, _: Any) -> None:
    apps.get_model("fights", "Seat").objects.filter(fight__mock=True).update(mock=True)


class Migration(migrations.Migration):
    dependencies = [("fights", "0002_proposal")]

    operations = [
        migrations.CreateModel(
            name="SavedEncounter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("ruleset", models.CharField(max_length=40)),
                ("summary", models.TextField()),
                ("contents", models.TextField()),
                ("owner", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="objects.objectdb")),
            ],
        ),
        migrations.RemoveConstraint(model_name="seat", name="one_open_seat"),
        migrations.AddField(model_name="seat", name="mock", field=models.BooleanField(default=False)),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(mock=False, open=True), fields=("character",), name="one_real_seat"
            ),
        ),
        migrations.RunPython(mark_mock_seats, migrations.RunPython.noop),
    ]
