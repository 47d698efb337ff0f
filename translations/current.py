"""The site's catalogue, kept in memory until the database has another version."""

from dataclasses import dataclass
from functools import cached_property

from translations.core.catalogue import Catalogue
from translations.core.rules.records import Records
from translations.models import CatalogueState
from translations.services.tables import read_records


@dataclass
class Snapshot:
    """One version of the catalogue."""

    version: str | None
    records: Records

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.records.catalogue()

    @cached_property
    def public_records(self) -> Records:
        return self.records.public()

    @cached_property
    def permanent_names(self) -> set[tuple[str, str, int]]:
        """The language, text and level of each."""
        return set(map(self.records.with_level, self.records.names))

    @cached_property
    def permanent_catalogue(self) -> Catalogue:
        """The catalogue in which only permanent names are live."""
        return self.records.catalogue(permanent_only=True)


_snapshot = Snapshot(None, Records())


def current_catalogue() -> Catalogue:
    """Return the names for reading scrolls: the same object, for one query, until they change.

    The names of a scroll that is written with it must go to `services.permanence.keep_names`.
    """
    return current_snapshot().catalogue


def current_records() -> Records:
    """Return everything that curators see. It is shared, and must not be modified."""
    return current_snapshot().records


def public_records() -> Records:
    """Return what visitors may see: no draft languages, and no hidden names."""
    return current_snapshot().public_records


def last_seen_records() -> Records:
    """Return the records as of the last call to one of the above, without a query."""
    return _snapshot.records


def current_snapshot() -> Snapshot:
    global _snapshot
    snapshot = _snapshot
    # A revision that lands between the reads of two tables shows as a newer version.
    while (version := _stored_version()) != snapshot.version:
        snapshot = Snapshot(version, read_records())
    _snapshot = snapshot
    return snapshot


def _stored_version() -> str | None:
    return CatalogueState.objects.values_list("version", flat=True).first()
