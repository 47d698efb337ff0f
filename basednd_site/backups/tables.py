"""Any model's rows, read and written exactly, without signals, defaults or `auto_now`."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from basednd_site.backups.archive import Row

# A row may hold a scroll of many megabytes.
_ROWS_AT_ONCE = 16


def tables_of(apps: Apps) -> dict[str, type[Model]]:
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def fields_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    stored = (field for field in model._meta.local_concrete_fields if not field.generated)
    return {field.attname: field for field in sorted(stored, key=lambda field: field.attname)}


def read_rows(database: BaseDatabaseWrapper, model: type[Model]) -> Iterator[Row]:
    rows = model._base_manager.using(database.alias).order_by("pk")
    return rows.values_list(*fields_of(model)).iterator(_ROWS_AT_ONCE)


def write_rows(database: BaseDatabaseWrapper, model: type[Model], rows: Iterable[Row]) -> None:
    fields = fields_of(model).values()
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    prepared = (
        [
            field.get_db_prep_save(field.to_python(value), database)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with database.cursor() as cursor:
        while batch := list(islice(prepared, _ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)
        for statement in database.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def empty_tables(database: BaseDatabaseWrapper, names: Iterable[str]) -> None:
    database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), list(names)))
