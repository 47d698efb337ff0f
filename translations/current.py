"""The site's catalogue, kept in memory for as long as the database says it is current."""

from dataclasses import dataclass
from functools import cached_property

from django.db import connection

from translations.catalogue import Catalogue
from translations.ledger.records import Ledger
from translations.models import CatalogueState
from translations.storage import read_ledger


@dataclass
class _Snapshot:
    stamp: str | None
    ledger: Ledger

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.ledger.catalogue()


_snapshot = _Snapshot(None, Ledger())


def current_catalogue() -> Catalogue:
    """Return the names for the codec: the same object, for one query, until they change."""
    return _refreshed().catalogue


def current_ledger() -> Ledger:
    """Return everything that curators see. It is shared, and must not be modified."""
    return _refreshed().ledger


def last_seen_ledger() -> Ledger:
    """Return the ledger as of the last call to one of the above, without a query."""
    return _snapshot.ledger


def _refreshed() -> _Snapshot:
    global _snapshot
    snapshot, stamp = _snapshot, _stored_stamp()
    while stamp != snapshot.stamp:
        snapshot = _Snapshot(stamp, read_ledger())
        # A revision that lands between the reads of two tables shows as a newer stamp.
        stamp = _stored_stamp()
    _snapshot = snapshot
    return snapshot


def _stored_stamp() -> str | None:
    # Every request asks, and compiling a queryset would cost far more than the query.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT stamp FROM {CatalogueState._meta.db_table}")
        row = cursor.fetchone()
    return str(row[0]) if row else None
