from datetime import datetime
from operator import attrgetter

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.pagination import LimitOffsetPagination, paginate

from codec.saving import KIND
from history.access import own_entry, own_link
from history.links.api import LinkOut, NewLink, add_link, list_links
from puzzles.models import MISSES_KEPT, SOLVES_KEPT, Attempt, Puzzle

personal_router = Router(tags=["share links"])


class AttemptOut(Schema):
    player: str
    guess: str = Field(description="Empty if it was right.")
    is_correct: bool
    hints_opened: int
    created_at: datetime


class AttemptPagination(LimitOffsetPagination):
    class Input(LimitOffsetPagination.Input):
        limit: int = Field(SOLVES_KEPT + MISSES_KEPT, ge=1, description="By default, all.")


@personal_router.post("/scrolls/{id}/links", response={201: LinkOut})
def share_scroll(request: HttpRequest, id: str, payload: NewLink | None = None) -> Status[LinkOut]:
    """Make a link. Its `mode` is scroll (the default), reveal or puzzle."""
    return Status(201, add_link(request, own_entry(request, id, KIND), payload))


@personal_router.get("/scrolls/{id}/links", response=list[LinkOut])
@paginate
def list_scroll_links(request: HttpRequest, id: str) -> list[LinkOut]:
    return list_links(request, own_entry(request, id, KIND))


@personal_router.get("/links/{id}/attempts", response=list[AttemptOut])
@paginate(AttemptPagination)
def list_attempts(request: HttpRequest, id: str) -> list[Attempt]:
    """The first solves and the latest wrong answers of a puzzle, oldest first."""
    puzzle = Puzzle.objects.filter(link=own_link(request, id)).first()
    return sorted([*puzzle.solves(), *puzzle.misses()], key=attrgetter("id")) if puzzle else []
