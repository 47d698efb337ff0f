"""Everything in a user's history, as files for the export of their account."""

import json
from collections.abc import Iterator

from django.core.serializers.json import DjangoJSONEncoder

from history.entries import Owner
from history.links.modes import mode_of
from history.models import Entry, ShareLink

FORMAT = 1
_LINK_FIELDS = (
    "token",
    "mode",
    "label",
    "show_title",
    "show_filename",
    "look",
    "created_at",
    "expires_at",
    "revoked_at",
    "view_count",
)


def exported_files(owner: Owner) -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of each file, holding one entry's body at a time."""
    for entry in Entry.objects.filter(owner=owner.pk).order_by("id").iterator():
        folder = f"history/{entry.kind}/{entry.created_at:%Y-%m-%d}-{entry.code}"
        description = {
            "format": FORMAT,
            "id": entry.code,
            "kind": entry.kind,
            "title": entry.title,
            "created_at": entry.created_at,
            "links": [_described_link(link) for link in entry.links.all()],
        }
        yield f"{folder}/entry.json", json_file(description)
        for name, content in entry.definition.export(entry):
            yield f"{folder}/{name}", content


def json_file(content: object) -> bytes:
    return json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode()


def _described_link(link: ShareLink) -> dict[str, object]:
    fields = {name: getattr(link, name) for name in _LINK_FIELDS}
    return {"id": link.code, **fields, **mode_of(link).export(link)}
