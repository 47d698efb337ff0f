from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Status
from ninja.pagination import paginate

from faxanadu import GameState, decode
from faxanadu.core import report
from faxanadu.core.repairs import diagnose, diagnosis_as_json
from faxanadu.models import SavedMantra
from faxanadu.saved_mantras import KIND, own_mantra, save_mantra
from faxanadu.schemas import (
    DiagnosisOut,
    Hero,
    MantraIn,
    MantraOut,
    RefusalOut,
    RepairIn,
    SavedOut,
    SaveIn,
)
from history.access import own_entries, own_entry
from history.entries import delete_entry, rename_entry
from history.models import EntryQuerySet
from history.schemas import EntryPagination, NewTitle

router = Router(tags=["mantras"])
personal_router = Router(tags=["mantras"])


@router.post("/mantras/encode", response=MantraOut)
def encode_mantra(request: HttpRequest, hero: Hero) -> dict[str, object]:
    """Build the mantra for a hero."""
    return report.as_json(GameState.from_names(**hero.model_dump()))


@router.post("/mantras/decode", response={200: MantraOut, 422: RefusalOut})
def decode_mantra(request: HttpRequest, body: MantraIn) -> dict[str, object]:
    """Read a mantra as the game would."""
    return report.as_json(decode(body.mantra))


@router.post("/mantras/repair", response=DiagnosisOut)
def repair_mantra(request: HttpRequest, body: RepairIn) -> dict[str, object]:
    """List the valid mantras near a refused one. `_` stands for an unreadable character."""
    return diagnosis_as_json(*diagnose(body.mantra, limit=body.limit))


@personal_router.post("/mantras", response={201: SavedOut, 422: RefusalOut})
def keep_mantra(request: HttpRequest, body: SaveIn) -> Status[dict[str, object]]:
    """Save a mantra in your history."""
    saved = save_mantra(request.user, decode(body.mantra), body.title)
    return Status(201, _described(saved))


@personal_router.get("/mantras", response=list[SavedOut])
@paginate(EntryPagination, describe=lambda entry: _described(entry.saved_mantra))
def list_mantras(request: HttpRequest) -> EntryQuerySet:
    """List your saved mantras, the newest first."""
    return own_entries(request).filter(kind=KIND).select_related("saved_mantra")


@personal_router.get("/mantras/{uuid:id}", response=SavedOut)
def get_mantra(request: HttpRequest, id: UUID) -> dict[str, object]:
    """Read one of your saved mantras."""
    return _described(own_mantra(request, id))


@personal_router.patch("/mantras/{uuid:id}", response=SavedOut)
def rename_mantra(request: HttpRequest, id: UUID, body: NewTitle) -> dict[str, object]:
    """Rename one of your saved mantras."""
    saved = own_mantra(request, id)
    rename_entry(saved.entry, body.title)
    return _described(saved)


@personal_router.delete("/mantras/{uuid:id}", response={204: None})
def delete_mantra(request: HttpRequest, id: UUID) -> Status[None]:
    """Delete one of your saved mantras."""
    delete_entry(own_entry(request, id, KIND))
    return Status(204, None)


def _described(saved: SavedMantra) -> dict[str, object]:
    entry = saved.entry
    about = {"id": entry.code, "title": entry.title, "created_at": entry.created_at}
    return about | report.as_json(saved.state)
