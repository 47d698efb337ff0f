from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def record_imported_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Make permanent the names in use that an earlier release imported from a spells.db.

    The log has only the file's name to tell such an import by.
    """

    def rows(model: str) -> Any:
        return apps.get_model("translations", model).objects.using(schema_editor.connection.alias)

    spells = dict(rows("Spell").values_list("key", "name"))
    in_use = {("en", key, name) for key, name in spells.items()}
    in_use |= {
        row
        for row in rows("Translation").filter(retired=False).values_list("lang", "key", "tran")
        if row[1] in spells
    }
    changes = rows("Change").filter(
        revision__kind="import", revision__note__iregex=r"\.(db|sqlite3?)$"
    )
    imported = {
        (lang, key, after.get("tran") or after.get("name"))
        for lang, key, after in changes.values_list("lang", "key", "after")
        if after
    }
    names = rows("UsedName")
    names.bulk_create(
        [
            names.model(lang=lang, key=key, text=text)
            for lang, key, text in sorted(in_use & imported)
        ],
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("translations", "0005_export_revisions")]

    operations = [
        # It was false only for a spells.db's second names, which are now permanent as well.
        migrations.RemoveField(model_name="usedname", name="permanent"),
        migrations.RunPython(record_imported_names, migrations.RunPython.noop),
    ]
