"""Saving and loading a dungeon and the marks made in play, for both the pages and the API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext
from pydantic import TypeAdapter

from dungeons.core import edits
from dungeons.core.contents import title_for
from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.exploring import Exploration
from dungeons.core.exports import export
from dungeons.core.model import Area, DungeonError
from dungeons.models import AreaNote, SavedDungeon
from dungeons.site_limits import queue_large_dungeon
from history.access import own_entry
from history.entries import Owner, editing, new_entry
from history.models import Entry

KIND = "dungeon"

_EXPLORATION = TypeAdapter(Exploration)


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


@contextmanager
def own_dungeon(request: HttpRequest, code: UUID | str) -> Iterator[Entry]:
    """Find one of the user's dungeons. Work on a large one queues behind other heavy work."""
    entry = own_entry(request, code, KIND)
    with queue_large_dungeon(entry):
        yield entry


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


@contextmanager
def exploring(entry: Entry) -> Iterator[Exploration]:
    """Save the marks as the `with` block leaves them. They do not count towards storage."""
    with editing(entry):
        exploration = load_exploration(entry)
        yield exploration
        update(entry, exploration=_EXPLORATION.dump_python(exploration, mode="json"))


def mark_area(entry: Entry, area_id: str, **marks: Any) -> None:
    """Save marks, as for `Exploration.mark`."""
    dungeon = load_dungeon(entry)
    with exploring(entry) as exploration:
        exploration.mark(dungeon, find_area(dungeon, area_id), **marks)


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


def update(entry: Entry, **columns: object) -> None:
    """Record a change, so that the dungeon's pages are drawn again."""
    SavedDungeon.objects.filter(entry=entry).update(version=uuid4(), **columns)
