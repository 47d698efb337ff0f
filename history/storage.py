"""How much a user stores: their entries, their links, and what players add through those."""

from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import models
from django.db.models import Expression, Func, OuterRef, Subquery, Sum, Value
from django.db.models.functions import Coalesce

from history.models import Entry, ShareLink

# What a counted row costs beyond its texts.
ROW_OVERHEAD = 100
# Players may take an owner this far past the limit, so that a full account spoils no game.
PLAYERS_ALLOWANCE = 10 * 2**20
_TEXTS = (models.CharField, models.TextField, models.JSONField)

# Tables that no entry's `size` covers, each with the lookup from a row to its entry.
# Apps add theirs in `AppConfig.ready`.
counted_tables: dict[type[models.Model], str] = {ShareLink: "entry"}


class _Bytes(Func):
    template = "OCTET_LENGTH(CAST(%(expressions)s AS TEXT))"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))")


def stored_bytes() -> Expression:
    """Return an annotation for users. It sums the rows, since a counter would miss cascades."""
    total = _total(Entry, "owner", "size")
    for model, to_entry in counted_tables.items():
        texts = [_Bytes(field.name) for field in model._meta.fields if isinstance(field, _TEXTS)]
        total += _total(model, f"{to_entry}__owner", sum(texts, start=Value(ROW_OVERHEAD)))
    return total


def storage_used(owner_id: Any) -> int:
    owner = get_user_model().objects.filter(pk=owner_id)
    return int(owner.values_list(stored_bytes(), flat=True).first() or 0)


def has_room_for_players(entry: Entry) -> bool:
    return bool(storage_used(entry.owner_id) < settings.BASEDND_STORAGE_BYTES + PLAYERS_ALLOWANCE)


def _total(model: type[models.Model], to_owner: str, size: object) -> Expression:
    rows = model._default_manager.filter(**{to_owner: OuterRef("pk")}).values(to_owner)
    total = Subquery(rows.annotate(total=Sum(size)).values("total"))
    return Coalesce(total, 0, output_field=models.BigIntegerField())
