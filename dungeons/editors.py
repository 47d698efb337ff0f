"""Changing what a saved dungeon says, for both the pages and the API."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from basednd_common.core.text import one_line, printable, readable_size
from codec.core.errors import OptionError, ScrollError
from codec.core.options import ScrollOptions
from codec.core.solving import as_read
from codec.services import write_scroll
from dungeons import services
from dungeons.core import edits
from dungeons.core.contents import restock
from dungeons.core.dice import Dice
from dungeons.core.model import Contents, DungeonError
from dungeons.models import MOST_TEXT_BYTES, NAME_LENGTH, NOTE_LENGTH, AreaNote, SavedDungeon
from history.entries import editing, resize_entry
from history.models import Entry

MOST_UNDOS = 10  # For each room.

_STOCKING = TypeAdapter(edits.Stocking)


class Editor:
    """Edits the hook and the wandering tables. To save, make it and use it inside `editing`."""

    def __init__(self, entry: Entry, area_id: str = edits.WHOLE_DUNGEON) -> None:
        self.entry, self.saved = entry, get_object_or_404(SavedDungeon, entry=entry)
        self.dungeon = self.saved.unpack()  # As it was rolled.
        note = self.saved.notes.filter(area_id=area_id).first()
        self.note = note or AreaNote(dungeon=self.saved, area_id=area_id)
        self.size_before = self.note.size

    def rolled(self) -> dict[str, Any]:
        return edits.dungeon_fields(self.dungeon)

    def fields(self) -> dict[str, Any]:
        return {**self.rolled(), **self.note.edits}

    def change(self, changes: Mapping[str, Any]) -> None:
        """Set some of `fields`. None puts one back as it was rolled. Raises DungeonError."""
        self.note.edits = edits.differences(self.rolled(), self.note.edits | _cleaned(changes))

    def written(self) -> list[tuple[str, Any]]:
        """Each field and value that the owner has put in place of a rolled one, undos included."""
        versions = self.note.edits, *(undo["edits"] for undo in self.note.earlier_stockings)
        return [
            (name, value["message"] if name == "clue" else value)
            for version in versions
            for name, value in version.items()
            if value
        ]

    def save(self) -> list[str]:
        """Return the ids of the areas whose scroll this takes back from the players.

        Raises DungeonError or StorageFullError.
        """
        if self.note.size:
            self.note.save()
        elif self.note.pk:
            self.note.delete()
        size = sum(note.size for note in self.saved.notes.all())
        # A dungeon that is past the limit already may stay so, and shrink.
        if size > MOST_TEXT_BYTES and self.note.size > self.size_before:
            message = _(
                "One dungeon holds at most %(most)s of your text, and this would be %(over)s too "
                "much. Shorten this or another note."
            )
            sizes = {"most": MOST_TEXT_BYTES, "over": size - MOST_TEXT_BYTES}
            raise DungeonError(message % {name: readable_size(n) for name, n in sizes.items()})
        services.update(self.entry)
        resize_entry(self.entry, len(self.saved.deflated_json) + size)
        return []


class AreaEditor(Editor):
    def __init__(self, entry: Entry, area_id: str) -> None:
        self.edited = services.load_dungeon(entry)  # As it stood before this editor's changes.
        self.edited_area = services.find_area(self.edited, area_id)
        super().__init__(entry, area_id)
        self.area = self.dungeon.area(area_id)
        self.read_aloud_before, self.is_restocked = self.note.read_aloud, False

    def rolled(self) -> dict[str, Any]:
        return edits.rolled_fields(self.area)

    def fields(self) -> dict[str, Any]:
        fields = edits.edited_fields(self.area, self.note.edits)
        if isinstance(fields["clue"], dict):
            fields["clue"] = fields["clue"]["message"]
        elif not self.edited_area.clue:
            fields["clue"] = ""  # The treasure that it told of has been removed.
        return {"read_aloud": self.note.read_aloud, "private": self.note.private, **fields}

    def change(self, changes: Mapping[str, Any]) -> None:
        changes = _cleaned(changes)
        if name := changes.get("name"):
            changes["name"] = one_line(name, NAME_LENGTH)
        if "clue" in changes and changes["clue"] == self.fields()["clue"]:
            del changes["clue"]  # Its scroll may have been printed.
        elif changes.get("clue"):
            changes["clue"] = _written_clue(changes["clue"])
        self.note.read_aloud = changes.pop("read_aloud", self.note.read_aloud)
        self.note.private = changes.pop("private", self.note.private)
        self.note.edits = edits.with_changes(self.area, self.note.edits, changes)

    def add_read_aloud(self, text: str) -> None:
        """Put a text after the read-aloud text, unless it is there already."""
        if clean_note(text) not in self.note.read_aloud:
            self.change({"read_aloud": f"{self.note.read_aloud}\n\n{text}"})

    def restock(self, contents: Contents | None) -> None:
        """Roll the room's monsters and treasure again. Raises DungeonError."""
        note, room = self.note, self.area
        before = _STOCKING.dump_python(edits.stocking_of(room, note.edits), mode="json")
        # A clue that has been removed, or whose treasure has, does not bind the restock.
        has_clue = any(one.clue and one.clue.target == room.id for one in self.edited.areas())
        binds = has_clue and bool(self.fields()["treasure"])
        restock(self.dungeon, room.id, Dice(secrets.token_hex()), contents, heed_clues=binds)
        note.edits = edits.without_restocked(note.edits)
        note.earlier_stockings = [*note.earlier_stockings, before][-MOST_UNDOS:]
        self.is_restocked = True

    def undo_restock(self) -> None:
        """Raises DungeonError."""
        if not self.note.earlier_stockings:
            raise DungeonError(_("This room has no restock to undo."))
        before = _STOCKING.validate_python(self.note.earlier_stockings.pop())
        self.note.edits = edits.undo_restock(self.area, self.note.edits, before)
        self.is_restocked = True

    def save(self) -> list[str]:
        if self.is_restocked:
            self.saved.pack(self.dungeon)
            self.saved.save(update_fields=["deflated_json"])
        super().save()
        with services.exploring(self.entry) as exploration:
            if self.note.read_aloud != self.read_aloud_before:
                exploration.put_first(self.edited, self.edited_area)
            if not exploration.handouts:
                return []
            return exploration.take_back_changed(self.edited, services.load_dungeon(self.entry))


@contextmanager
def editing_area(entry: Entry, area_id: str) -> Iterator[AreaEditor]:
    """Save all that the `with` block changes, or nothing. Raises as `Editor.save` does."""
    with editing(entry):
        editor = AreaEditor(entry, area_id)
        yield editor
        editor.save()


def clean_note(text: str) -> str:
    """Return a note as it is stored: with LF line ends, and nothing that a database refuses."""
    text = printable("\n".join(text.splitlines())).strip()
    if len(text) > NOTE_LENGTH:
        message = _("A note holds at most %(most)s characters, and this has %(length)s.")
        raise DungeonError(message % {"most": f"{NOTE_LENGTH:,}", "length": f"{len(text):,}"})
    return text


def _cleaned(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {k: clean_note(v) if isinstance(v, str) else v for k, v in changes.items()}


def _written_clue(message: str) -> dict[str, str]:
    """A message with its scroll: in letters if they can write it, and otherwise in bytes."""
    data, alphabet = message.encode(), "bytes"
    with suppress(OptionError):
        if as_read(data, "letters"):
            alphabet = "letters"
    try:
        scroll = write_scroll(data, ScrollOptions(alphabet=alphabet, vocabulary=2))
    except ScrollError as error:
        raise DungeonError(str(error)) from error
    hint = scroll.data.decode()
    return {"message": message, "hint": hint, "scroll": scroll.text, "alphabet": alphabet}
