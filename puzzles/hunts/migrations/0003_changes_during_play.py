from zlib import crc32

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_opened_hints(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Only the count was stored. A worksheet given as a hint came after the written hints."""
    rows = apps.get_model("hunts", "Progress").objects.using(schema_editor.connection.alias)
    for row in rows.filter(hints_opened__gt=0).select_related("step"):
        keys = [f"{crc32(text.encode()):x}" for text in row.step.hints]
        if row.step.worksheet == "hint":
            keys.append("worksheet")
        row.hint_keys = keys[: row.hints_opened]
        row.save(update_fields=["hint_keys"])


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
            name="hint_keys",
            field=models.JSONField(default=list),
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
        migrations.RunPython(record_opened_hints, migrations.RunPython.noop),
    ]
