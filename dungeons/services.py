"""Saving a dungeon and changing it afterwards, for both the pages and the API."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext
from pydantic import TypeAdapter

from basednd_common.core.text import one_line, printable
from dungeons.core import edits
from dungeons.core.contents import title_for
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.exploring import Exploration
from dungeons.core.exports import export
from dungeons.core.model import Area, Contents, DungeonError
from dungeons.models import NAME_LENGTH, NOTE_LENGTH, AreaNote, SavedDungeon
from history.entries import Owner, editing, new_entry, resize_entry
from history.models import Entry

KIND = "dungeon"
MOST_UNDOS = 10  # For each room.

_EXPLORATION, _STOCKING = TypeAdapter(Exploration), TypeAdapter(edits.Stocking)


def save_dungeon(owner: Owner, dungeon: Dungeon, title: str = "") -> Entry:
    """Add a dungeon to a user's history. Raises StorageFullError."""
    saved = SavedDungeon()
    saved.pack(dungeon)
    with new_entry(
        owner,
        KIND,
        size=len(saved.deflated_json),
        title=title.strip() or title_for(dungeon),
        summary=_summary(dungeon),
    ) as saved.entry:
        saved.save(force_insert=True)
    return saved.entry


def _summary(dungeon: Dungeon) -> str:
    """It is stored, and so stays in the language that the owner was reading."""
    rooms, levels = dungeon.count_rooms(), len(dungeon.levels)
    return _("%(rooms)s on %(levels)s, seed %(seed)s") % {
        "rooms": ngettext("%s room", "%s rooms", rooms) % f"{rooms:,}",
        "levels": npgettext("floors of a dungeon", "%s level", "%s levels", levels) % levels,
        "seed": dungeon.seed,
    }


def load_dungeon(entry: Entry) -> Dungeon:
    """The dungeon with its owner's edits."""
    saved = get_object_or_404(SavedDungeon, entry=entry)
    dungeon = saved.unpack()
    edits.apply_edits(dungeon, dict(saved.notes.values_list("area_id", "edits")))
    return dungeon


def load_notes(entry: Entry, title: str) -> Notes:
    notes = AreaNote.objects.filter(dungeon=entry.pk)
    return Notes(
        title,
        read_aloud={note.area_id: note.read_aloud for note in notes if note.read_aloud},
        private={note.area_id: note.private for note in notes if note.private},
    )


def load_exploration(entry: Entry) -> Exploration:
    return _EXPLORATION.validate_python(_column(entry, "exploration"))


def version_of(entry: Entry) -> str:
    return str(_column(entry, "version"))


def find_area(dungeon: Dungeon, area_id: str) -> Area:
    try:
        return dungeon.area(area_id)
    except DungeonError:
        raise Http404 from None


def mark_area(entry: Entry, area_id: str, **marks: Any) -> None:
    """Save marks, as for `Exploration.mark`. They do not count towards storage."""
    dungeon = load_dungeon(entry)
    with editing(entry):
        exploration = load_exploration(entry)
        exploration.mark(dungeon, find_area(dungeon, area_id), **marks)
        _update(entry, exploration=_EXPLORATION.dump_python(exploration, mode="json"))


def hide_everything(entry: Entry) -> None:
    _update(entry, exploration={})


@dataclass
class AreaEditor:
    """One area as it was rolled, and what its owner has made of it."""

    dungeon: Dungeon
    area: Area
    note: AreaNote
    is_restocked: bool = False

    @classmethod
    def load(cls, entry: Entry, area_id: str) -> "AreaEditor":
        saved = get_object_or_404(SavedDungeon, entry=entry)
        dungeon = saved.unpack()
        area = find_area(dungeon, area_id)
        note = saved.notes.filter(area_id=area.id).first()
        return cls(dungeon, area, note or AreaNote(dungeon=saved, area_id=area.id))

    def fields(self) -> dict[str, Any]:
        texts = {"read_aloud": self.note.read_aloud, "private": self.note.private}
        return texts | edits.edited_fields(self.area, self.note.edits)

    def change(self, changes: Mapping[str, Any]) -> None:
        """Set some of `fields`. None puts one back as it was rolled. Raises DungeonError."""
        changes = {k: clean_note(v) if isinstance(v, str) else v for k, v in changes.items()}
        if name := changes.get("name"):
            changes["name"] = one_line(name, NAME_LENGTH)
        self.note.read_aloud = changes.pop("read_aloud", self.note.read_aloud)
        self.note.private = changes.pop("private", self.note.private)
        self.note.edits = edits.with_changes(self.area, self.note.edits, changes)

    def restock(self, contents: Contents | None) -> None:
        """Roll the room's monsters and treasure again. Raises DungeonError."""
        note, dice = self.note, Dice(secrets.token_hex())
        note.edits, before = edits.restock_edited(
            self.dungeon, self.area, note.edits, dice, contents
        )
        stored = _STOCKING.dump_python(before, mode="json")
        note.earlier_stockings = [*note.earlier_stockings, stored][-MOST_UNDOS:]
        self.is_restocked = True

    def undo_restock(self) -> None:
        """Raises DungeonError."""
        if not self.note.earlier_stockings:
            raise DungeonError(_("This room has no restock to undo."))
        before = _STOCKING.validate_python(self.note.earlier_stockings.pop())
        self.note.edits = edits.undo_restock(self.area, self.note.edits, before)
        self.is_restocked = True


@contextmanager
def editing_area(entry: Entry, area_id: str) -> Iterator[AreaEditor]:
    """Save all that the `with` block changes, or nothing. Raises StorageFullError."""
    with editing(entry):
        editor = AreaEditor.load(entry, area_id)
        yield editor
        saved = editor.note.dungeon
        if editor.note.size:
            editor.note.save()
        elif editor.note.pk:
            editor.note.delete()
        if editor.is_restocked:
            saved.pack(editor.dungeon)
            saved.save(update_fields=["deflated_json"])
        _update(entry)
        resize_entry(entry, len(saved.deflated_json) + sum(n.size for n in saved.notes.all()))


def clean_note(text: str) -> str:
    """Return a note as it is stored: with LF line ends, and nothing that a database refuses."""
    text = printable("\n".join(text.splitlines())).strip()
    if len(text) > NOTE_LENGTH:
        message = _("A note holds at most %(most)s characters, and this has %(length)s.")
        raise DungeonError(message % {"most": f"{NOTE_LENGTH:,}", "length": f"{len(text):,}"})
    return text


def exported_files(entry: Entry) -> Iterator[tuple[str, bytes]]:
    """The whole dungeon with its notes and marks, and a key that needs no program to read."""
    try:
        dungeon, exploration = load_dungeon(entry), load_exploration(entry)
    except Http404:  # It was deleted while the export ran.
        return
    notes = load_notes(entry, entry.title)
    yield "dungeon.json", export(dungeon, "json", notes=notes).content
    yield "key.md", export(dungeon, "md", notes=notes).content
    if exploration != Exploration():
        yield "exploration.json", _EXPLORATION.dump_json(exploration)


def _column(entry: Entry, name: str) -> Any:
    return getattr(get_object_or_404(SavedDungeon.objects.only(name), entry=entry), name)


def _update(entry: Entry, **columns: object) -> None:
    SavedDungeon.objects.filter(entry=entry).update(version=uuid4(), **columns)
