from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status
from ninja.pagination import paginate

from basednd_common.downloads import attachment
from dungeons import schemas, services
from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.edits import wandering_field
from dungeons.core.exploring import secrets_in, stretch_numbers
from dungeons.core.exports import export
from dungeons.core.model import Area, Contents
from dungeons.editors import AreaEditor, Editor, editing_area
from dungeons.site_limits import queue_large_roll, queue_painting, roll_dungeon
from history.access import own_entries, own_entry
from history.entries import delete_entry, editing, rename_entry
from history.models import Entry, EntryQuerySet
from history.schemas import EntryPagination
from puzzles.api import LinkOut, NewLink, add_link

router = Router(tags=["dungeons"])
personal_router = Router(tags=["dungeons"])


@router.post("/dungeons/generate")
def generate_dungeon(request: HttpRequest, payload: schemas.Generate | None = None) -> HttpResponse:
    """Roll a dungeon, and answer with it as JSON or in another `format`. Nothing is saved."""
    payload = payload or schemas.Generate()
    with queue_large_roll(payload.model_dump()):
        return _file(roll_dungeon(payload), Notes(), payload)


@personal_router.post("/dungeons", response={201: schemas.Saved})
def save_dungeon(
    request: HttpRequest, payload: schemas.NewDungeon | None = None
) -> Status[schemas.Saved]:
    """Roll a dungeon into your history."""
    payload = payload or schemas.NewDungeon()
    with queue_large_roll(payload.model_dump()):
        dungeon = roll_dungeon(payload)
        return Status(201, _summary(services.save_dungeon(request.user, dungeon, payload.title)))


@personal_router.get("/dungeons", response=list[schemas.Saved])
@paginate(EntryPagination, describe=lambda entry: _summary(entry))
def list_dungeons(request: HttpRequest) -> EntryQuerySet:
    """Your dungeons, newest first."""
    return own_entries(request).filter(kind=services.KIND)


@personal_router.get("/dungeons/{uuid:id}", response=schemas.SavedInFull)
def get_dungeon(request: HttpRequest, id: str) -> dict[str, object]:
    with services.own_dungeon(request, id) as entry:
        return {
            **_with_texts(Editor(entry)),
            "notes": services.load_notes(entry, entry.title).by_area(),
            "dungeon": services.load_dungeon(entry).to_dict(),
        }


@personal_router.patch("/dungeons/{uuid:id}", response=schemas.SavedWithTexts)
def change_dungeon(
    request: HttpRequest, id: str, payload: schemas.DungeonChanges
) -> dict[str, object]:
    """Change the title, the hook or a level's wandering monsters."""
    changes = payload.model_dump(include={"hook"}, exclude_unset=True)
    with services.own_dungeon(request, id) as entry, editing(entry):
        editor = Editor(entry)
        for depth, rows in payload.wandering.items():
            changes[wandering_field(editor.dungeon.level(depth).depth)] = rows
        editor.change(changes)
        editor.save()
        if "title" in payload.model_fields_set:
            rename_entry(entry, payload.title)
    return _with_texts(editor)


@personal_router.delete("/dungeons/{uuid:id}", response={204: None})
def delete_dungeon(request: HttpRequest, id: str) -> Status[None]:
    delete_entry(own_entry(request, id, services.KIND))
    return Status(204, None)


@personal_router.get("/dungeons/{uuid:id}/export")
def export_dungeon(request: HttpRequest, id: str, options: Query[schemas.Export]) -> HttpResponse:
    """Answer with the dungeon and its notes as a file."""
    with services.own_dungeon(request, id) as entry:
        return _file(services.load_dungeon(entry), services.load_notes(entry, entry.title), options)


@personal_router.get("/dungeons/{uuid:id}/areas/{area_id}", response=schemas.AreaState)
def get_area(request: HttpRequest, id: str, area_id: str) -> dict[str, Any]:
    """An area's texts, figures and marks, with the ids of its secrets."""
    with services.own_dungeon(request, id) as entry:
        return _area_state(entry, area_id)


@personal_router.patch(
    "/dungeons/{uuid:id}/areas/{area_id}", response=schemas.AreaChanges, exclude_unset=True
)
def write_notes(
    request: HttpRequest, id: str, area_id: str, payload: schemas.AreaChanges
) -> dict[str, Any]:
    """Write an area's notes, edit it, or mark it during play.

    The answer has both notes, and the other fields that were given.
    """
    texts = payload.model_dump(include=set(schemas.AreaEdits.model_fields), exclude_unset=True)
    marks = payload.model_dump(include=set(schemas.AreaMarks.model_fields), exclude_none=True)
    with services.own_dungeon(request, id) as entry:
        with editing(entry):
            if texts:
                with editing_area(entry, area_id) as editor:
                    editor.change(texts)
            if marks:
                services.mark_area(entry, area_id, **marks)
        state = _area_state(entry, area_id)
    return {name: state[name] for name in ("read_aloud", "private", *payload.model_fields_set)}


@personal_router.post("/dungeons/{uuid:id}/areas/{area_id}/restock", response=schemas.Restocked)
def restock_room(
    request: HttpRequest, id: str, area_id: str, payload: schemas.Restock | None = None
) -> Area:
    """Roll one room's monsters and treasure again. Nothing else changes."""
    contents = Contents(payload.contents) if payload and payload.contents else None
    with services.own_dungeon(request, id) as entry, editing_area(entry, area_id) as editor:
        editor.restock(contents)
    return editor.area


@personal_router.delete("/dungeons/{uuid:id}/areas/{area_id}/restock", response=schemas.Restocked)
def undo_restock(request: HttpRequest, id: str, area_id: str) -> Area:
    """Undo a room's latest restock."""
    with services.own_dungeon(request, id) as entry, editing_area(entry, area_id) as editor:
        editor.undo_restock()
    return editor.area


@personal_router.post("/dungeons/{uuid:id}/links", response={201: LinkOut})
def share_dungeon(request: HttpRequest, id: str, payload: NewLink | None = None) -> Status[LinkOut]:
    """Make a link. Its `mode` is explore (the default), players, map or gm."""
    return Status(201, add_link(request, own_entry(request, id, services.KIND), payload))


def _file(dungeon: Dungeon, notes: Notes, options: schemas.Export) -> HttpResponse:
    with queue_painting(options.format):
        file = export(
            dungeon, notes=notes, **options.model_dump(include=set(schemas.Export.model_fields))
        )
    response = attachment(file.content, file.name, file.content_type)
    if file.warning:
        response["Basednd-Warning"] = file.warning
    return response


def _area_state(entry: Entry, area_id: str) -> dict[str, Any]:
    editor, exploration = AreaEditor(entry, area_id), services.load_exploration(entry)
    dungeon, area = editor.edited, editor.edited_area
    shown = exploration.stretches_shown(dungeon, area)
    secrets = secrets_in(area, dungeon.exits()[area.id])
    return editor.fields() | {
        "id": area.id,
        "revealed": bool(shown),
        "stretches": {number: number in shown for number in stretch_numbers(area)},
        "found": {secret.id: secret.id in exploration.found for secret in secrets},
        "cleared": area.id in exploration.cleared,
        "handout": area.id in exploration.handouts,
    }


def _with_texts(editor: Editor) -> dict[str, object]:
    fields = editor.fields()
    tables = {level.depth: fields[wandering_field(level.depth)] for level in editor.dungeon.levels}
    return {**_summary(editor.entry).model_dump(), "hook": fields["hook"], "wandering": tables}


def _summary(entry: Entry) -> schemas.Saved:
    return schemas.Saved(
        id=entry.code, title=entry.title, summary=entry.summary, created_at=entry.created_at
    )
