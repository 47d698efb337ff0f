from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("hunts", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="step",
            name="alphabet",
            field=models.CharField(default="bytes", max_length=7),
        ),
    ]
