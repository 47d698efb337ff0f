"""Saved dungeons, and what their owners have written about their rooms."""

import json
import zlib
from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _

from dungeons.core.dungeon import Dungeon

NOTE_LENGTH, NAME_LENGTH, CLUE_LENGTH = 10_000, 100, 200
MOST_TEXT_BYTES = 1 << 20  # In all of one dungeon's notes.
LARGEST_FIGURE = 999_999_999


class SavedDungeon(models.Model):
    """A dungeon exactly as it was made, never remade from its seed."""

    entry = models.OneToOneField(
        "history.Entry", models.CASCADE, primary_key=True, related_name="dungeon"
    )
    # The versioned JSON of `Dungeon.to_dict`, which deflates to a small part of its size.
    deflated_json = models.BinaryField()
    # An `Exploration`, which all of the dungeon's explore links show.
    exploration = models.JSONField(default=dict, blank=True)
    # Replaced at every change to the dungeon or its notes. Cached pages are stored under it.
    version = models.UUIDField(default=uuid4)

    def __str__(self) -> str:
        return str(self.entry)

    def unpack(self) -> Dungeon:
        return Dungeon.from_dict(json.loads(zlib.decompress(self.deflated_json)))

    def pack(self, dungeon: Dungeon) -> None:
        text = json.dumps(dungeon.to_dict(), separators=(",", ":"))
        self.deflated_json = zlib.compress(text.encode())


class AreaNote(models.Model):
    dungeon = models.ForeignKey(SavedDungeon, models.CASCADE, related_name="notes", db_index=False)
    area_id = models.CharField(max_length=20)  # Empty for the hook and the wandering tables.
    read_aloud = models.TextField(_("read-aloud text"), blank=True)
    private = models.TextField(_("GM’s notes"), blank=True)
    edits = models.JSONField(default=dict, blank=True)
    # A `Stocking` for each restock that can be undone, oldest first.
    earlier_stockings = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["dungeon", "area_id"], name="one_note_for_an_area")
        ]

    def __str__(self) -> str:
        return f"{self.dungeon}, area {self.area_id}"

    @property
    def size(self) -> int:
        """In bytes, for the storage limit. It is 0 if the row holds nothing."""
        data = filter(None, (self.edits, self.earlier_stockings))
        texts = [self.read_aloud, self.private, *(json.dumps(d, ensure_ascii=False) for d in data)]
        return len("".join(texts).encode())
