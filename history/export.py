"""Everything in a user's history, as files for the export of their account."""

import json
from collections.abc import Callable, Iterable, Iterator

from django.core.serializers.json import DjangoJSONEncoder

from history.entries import Owner
from history.links.export import exported_link
from history.models import Entry

FORMAT = 1

# Yields the name and content of each file that an entry adds to its owner's export.
Exporter = Callable[[Entry], Iterable[tuple[str, bytes]]]

_exporters: dict[str, Exporter] = {}


def register(kind: str, exporter: Exporter) -> None:
    _exporters[kind] = exporter


def exported_files(owner: Owner) -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of each file, holding one entry's body at a time."""
    entries = Entry.objects.filter(owner=owner.pk).order_by("id")
    last_id = 0
    while batch := list(entries.filter(id__gt=last_id).prefetch_related("links")[:100]):
        last_id = batch[-1].id
        # Taken out of the batch, so that a body cached on an entry is freed with it.
        while batch:
            yield from _entry_files(batch.pop(0))


def json_file(content: object) -> bytes:
    return json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode()


def _entry_files(entry: Entry) -> Iterator[tuple[str, bytes]]:
    folder = f"history/{entry.kind}/{entry.created_at:%Y-%m-%d}-{entry.code}"
    description = {
        "format": FORMAT,
        "id": entry.code,
        "kind": entry.kind,
        "title": entry.title,
        "created_at": entry.created_at,
        "links": [exported_link(link) for link in entry.links.all()],
    }
    yield f"{folder}/entry.json", json_file(description)
    for name, content in _exporters[entry.kind](entry):
        yield f"{folder}/{name}", content
