"""The API for share links. Any link has a puzzle's fields, which are empty in other modes."""

from datetime import datetime
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.pagination import LimitOffsetPagination, paginate

from codec.saving import KIND
from history.access import own_entry, own_link
from history.links import services
from history.models import Entry, ShareLink
from puzzles.models import Attempt, Look, Puzzle, Worksheet
from puzzles.texts import TEXT_FIELDS

personal_router = Router(tags=["share links"])


class _Texts(Schema):
    intro: str = Field(default="", description="For a puzzle: shown above the scroll.")
    answers: list[str] = Field(
        default=[], description="For a puzzle. With none, the answer is the message."
    )
    method_hints: bool = Field(
        default=False, description="For a puzzle: offer the ready-made hints before `hints`."
    )
    hints: list[str] = Field(default=[], description="For a puzzle.")
    reward: str = Field(default="", description="For a puzzle: shown on solving.")


class TextsIn(_Texts):
    worksheet: Worksheet = Field(
        default=Worksheet.AT_ONCE, description="For a puzzle: at once, as the last hint, or never."
    )


# A misspelt `expires_at` is refused, or the link would silently last for ever.
class LinkChanges(TextsIn, extra="forbid"):
    expires_at: datetime | None = Field(default=None, description="In UTC unless it has an offset.")
    label: str = Field(default="", description="A note that only you see.")
    show_title: bool = False
    show_filename: bool = False
    look: Look = Field(default=Look.SCROLL, description="For a scroll: how its spells are shown.")
    answer: str = Field(default="", description="For a puzzle: short for `answers` with one item.")

    def given(self, entry: Entry, mode: str | None) -> dict[str, Any]:
        if self.look != Look.SCROLL and entry.kind != KIND:
            raise ValidationError({"look": "Only a scroll's link or a hunt's step has a look."})
        texts = self.model_dump(exclude_defaults=True, include={*TEXT_FIELDS, "answer"})
        if texts and mode != "puzzle":
            raise ValidationError(dict.fromkeys(texts, "Only a puzzle has hints and an answer."))
        values = self.model_dump(exclude_unset=True)
        if "answer" in values:
            values["answers"] = [values.pop("answer"), *self.answers]
        return values


class NewLink(LinkChanges):
    mode: str | None = Field(default=None, description="The route lists the modes and the default.")


class LinkOut(_Texts):
    id: UUID
    url: str
    mode: str
    label: str
    live: bool
    created_at: datetime
    expires_at: datetime | None
    revoked_at: datetime | None
    views: int
    show_title: bool
    show_filename: bool
    look: Look | None = Field(description="Null unless the link is to a scroll.")
    warning: str = Field(description="Empty unless `url` works only on the site's own computer.")
    attempts: int = 0
    solves: int = 0
    worksheet: Worksheet | None = Field(None, description="Null unless the link is a puzzle.")


class AttemptOut(Schema):
    player: str
    guess: str = Field(description="Empty if it was right.")
    is_correct: bool
    hints_opened: int
    created_at: datetime


class WholeByDefault(LimitOffsetPagination):
    class Input(LimitOffsetPagination.Input):
        limit: int = Field(1_000_000, ge=1, description="By default, all.")


@personal_router.post("/scrolls/{id}/links", response={201: LinkOut})
def share_scroll(request: HttpRequest, id: str, payload: NewLink | None = None) -> Status[LinkOut]:
    """Make a link. Its `mode` is scroll (the default), reveal or puzzle."""
    return Status(201, add_link(request, own_entry(request, id, KIND), payload))


@personal_router.get("/scrolls/{id}/links", response=list[LinkOut])
@paginate(WholeByDefault)
def list_scroll_links(request: HttpRequest, id: str) -> list[LinkOut]:
    return list_links(request, own_entry(request, id, KIND))


@personal_router.get("/links/{id}", response=LinkOut)
def get_link(request: HttpRequest, id: str) -> LinkOut:
    return _described(request, own_link(request, id))


@personal_router.patch("/links/{id}", response=LinkOut)
def change_link(request: HttpRequest, id: str, payload: LinkChanges) -> LinkOut:
    """Change the fields that are given. The address and the mode stay as they are."""
    link = own_link(request, id)
    services.update_link(link, **payload.given(link.entry, link.mode))
    return _described(request, link)


@personal_router.delete("/links/{id}", response={204: None})
def revoke_link(request: HttpRequest, id: str) -> Status[None]:
    """Revoke a link to an entry of any kind. Its address answers 410 from then on."""
    services.revoke_link(own_link(request, id))
    return Status(204, None)


@personal_router.get("/links/{id}/attempts", response=list[AttemptOut])
@paginate(WholeByDefault)
def list_attempts(request: HttpRequest, id: str) -> list[Attempt]:
    """The first solves and the latest wrong answers of a puzzle, oldest first."""
    puzzle = Puzzle.objects.filter(link=own_link(request, id)).first()
    return sorted([*puzzle.solves(), *puzzle.misses()], key=attrgetter("id")) if puzzle else []


def add_link(request: HttpRequest, entry: Entry, payload: NewLink | None) -> LinkOut:
    payload = payload or NewLink()
    return _described(request, services.create_link(entry, **payload.given(entry, payload.mode)))


def list_links(request: HttpRequest, entry: Entry) -> list[LinkOut]:
    return [_described(request, link) for link in entry.links.order_by("-id")]


def _described(request: HttpRequest, link: ShareLink) -> LinkOut:
    values = model_to_dict(link, services.COLUMNS)
    if link.entry.kind != KIND:
        values["look"] = None
    if puzzle := Puzzle.objects.filter(link=link).first():
        values |= model_to_dict(puzzle, TEXT_FIELDS)
        values |= {"attempts": puzzle.attempt_count, "solves": puzzle.solve_count}
    url = services.link_url(request, link)
    return LinkOut(
        id=link.code,
        url=url,
        mode=link.mode,
        live=link.is_live,
        created_at=link.created_at,
        revoked_at=link.revoked_at,
        views=link.view_count,
        warning=services.loopback_warning(url),
        **values,
    )
