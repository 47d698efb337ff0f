"""All that a user has stored, as a ZIP file."""

import io
from collections.abc import Iterator
from itertools import chain
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import F

from basednd_site.accounts.models import User
from history.export import FORMAT, exported_files, json_file


class _Buffer(io.RawIOBase):
    """Holds what a ZipFile has written until it is sent."""

    def __init__(self) -> None:
        self.pending = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.pending += data
        return len(data)

    def take(self) -> bytes:
        sent, self.pending = self.pending, bytearray()
        return bytes(sent)


def export_account(user: User) -> Iterator[bytes]:
    """Yield the archive piece by piece, so that the download starts at once."""
    buffer = _Buffer()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in chain([("account.json", _profile(user))], exported_files(user)):
            archive.writestr(name, content)
            yield buffer.take()
    yield buffer.take()


def _profile(user: User) -> bytes:
    return json_file(
        {
            "format": FORMAT,
            "username": user.username,
            "email": user.email,
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
            "api_tokens": list(user.api_tokens.values("name", "created_at", "last_used_at")),
            "spell_suggestions": list(
                user.spell_suggestions.values(
                    "language",
                    "text",
                    "reason",
                    "status",
                    "reply",
                    "created_at",
                    english=F("spell__name"),
                )
            ),
        }
    )
