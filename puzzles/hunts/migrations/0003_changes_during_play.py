from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_opened_worksheets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A worksheet given as a hint was open once the count had passed the written hints."""
    steps = apps.get_model("hunts", "Step").objects.using(schema_editor.connection.alias)
    for step in steps.filter(worksheet="hint"):
        step.progress.filter(hints_opened__gt=len(step.hints)).update(worksheet_opened=True)


class Migration(migrations.Migration):
    dependencies = [
        ("hunts", "0002_step_alphabet"),
    ]

    operations = [
        migrations.AddField(
            model_name="progress",
            name="resumed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="progress",
            name="worksheet_opened",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="team",
            name="is_waiting",
            field=models.BooleanField(
                default=False,
                help_text="It had finished, and has not yet seen the step added since.",
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="scroll_changed",
            field=models.BooleanField(
                default=False,
                help_text="An edit has given the team a scroll that it has not yet solved.",
            ),
        ),
        migrations.RunPython(record_opened_worksheets, migrations.RunPython.noop),
    ]
