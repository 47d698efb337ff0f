from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from codec.saving import own_scroll
from codec.schemas import OptionsSchema
from history.access import own_entries, own_entry
from history.entries import delete_entry, editing
from history.models import TITLE_LENGTH, EntryQuerySet
from history.schemas import EntryPagination
from puzzles.api import LinkOut, NewLink, TextsIn, add_link, list_links
from puzzles.hunts import building
from puzzles.hunts.building import StepChange, own_hunt
from puzzles.hunts.models import KIND, MOST_STEPS, Step
from puzzles.hunts.reports import board, described_hunt, described_team
from puzzles.models import Look

personal_router = Router(tags=["hunts"])


class StepFields(TextsIn, OptionsSchema):
    text: str = Field("", description="The clue.")
    alphabet: Literal["bytes", "letters"] = "letters"
    look: Look = Field(Look.SCROLL, description="How the spells are shown.")
    keyword_from_previous: bool = Field(
        False, description="Use the first answer of the step before as the keyword."
    )


class StepIn(StepFields, extra="forbid"):
    """Give `scroll` or `text`, or the `id` of a step that the hunt has. The rest is optional.

    A new step's `text` is written with one name for each level, unless `vocabulary` is given.
    """

    id: UUID | None = Field(None, description="Keeps the step's QR code and the teams' progress.")
    scroll: UUID | None = Field(None, description="A saved scroll to copy, with its options.")
    spells: str = Field("", description="Ignored, so that a step can be sent back as it came.")


class StepOut(StepFields):
    id: UUID
    spells: str = Field(description="The step's scroll.")


class HuntChanges(Schema, extra="forbid"):
    title: str = Field("", max_length=TITLE_LENGTH)
    intro: str = Field("", description="Shown before a team starts.")
    steps: list[StepIn] = Field([], max_length=MOST_STEPS, description="All of them, in order.")


class NewHunt(HuntChanges):
    steps: list[StepIn] = Field(min_length=1, max_length=MOST_STEPS)


class HuntOut(Schema):
    id: UUID
    title: str
    created_at: datetime
    intro: str
    steps: list[StepOut]


class TeamStepOut(Schema):
    id: UUID
    solved_at: datetime | None
    hints_opened: int
    wrong_answers: int
    guesses: list[str] = Field(description="The latest wrong answers, newest first.")


class TeamOut(Schema):
    id: UUID
    name: str
    link: UUID
    created_at: datetime
    step: int | None = Field(description="The open step, counted from 1. Null once finished.")
    seconds: int
    steps: list[TeamStepOut]


@personal_router.post("/hunts", response={201: HuntOut})
def create_hunt(request: HttpRequest, body: NewHunt) -> Status[dict[str, Any]]:
    """Save a hunt in your history."""
    steps = _changes(request, body.steps, [])
    hunt = building.create_hunt(request.user, title=body.title, intro=body.intro, steps=steps)
    return Status(201, described_hunt(hunt))


@personal_router.get("/hunts", response=list[HuntOut])
@paginate(EntryPagination, describe=lambda entry: described_hunt(entry.hunt))
def list_hunts(request: HttpRequest) -> EntryQuerySet:
    """List your hunts, the newest first."""
    return own_entries(request).filter(kind=KIND).prefetch_related("hunt__steps")


@personal_router.get("/hunts/{id}", response=HuntOut)
def get_hunt(request: HttpRequest, id: str) -> dict[str, Any]:
    return described_hunt(own_hunt(request, id))


@personal_router.patch("/hunts/{id}", response=HuntOut)
def update_hunt(request: HttpRequest, id: str, body: HuntChanges) -> dict[str, Any]:
    """Change what is given. A step that `steps` leaves out is deleted."""
    with editing(own_entry(request, id, KIND)):
        hunt = own_hunt(request, id)
        changes = body.model_dump(exclude_unset=True)
        if "steps" in changes:
            changes["steps"] = _changes(request, body.steps, list(hunt.steps.all()))
        building.update_hunt(hunt, **changes)
        return described_hunt(hunt)


@personal_router.delete("/hunts/{id}", response={204: None})
def delete_hunt(request: HttpRequest, id: str) -> Status[None]:
    """Delete a hunt, with its links and teams."""
    delete_entry(own_entry(request, id, KIND))
    return Status(204, None)


@personal_router.post("/hunts/{id}/links", response={201: LinkOut})
def share_hunt(request: HttpRequest, id: str, payload: NewLink | None = None) -> Status[LinkOut]:
    """Make a link at which teams start. Its one mode is `hunt`."""
    return Status(201, add_link(request, own_entry(request, id, KIND), payload))


@personal_router.get("/hunts/{id}/links", response=list[LinkOut])
@paginate
def list_hunt_links(request: HttpRequest, id: str) -> list[LinkOut]:
    return list_links(request, own_entry(request, id, KIND))


@personal_router.get("/hunts/{id}/teams", response=list[TeamOut])
@paginate
def list_teams(request: HttpRequest, id: str, link: UUID | None = None) -> list[dict[str, Any]]:
    """The board: each team's step, time, hints and wrong answers, the furthest team first.

    With `link`, only the teams that started at that link.
    """
    hunt = own_hunt(request, id)
    teams = get_object_or_404(hunt.entry.links, code=link).teams if link else hunt.teams
    return [described_team(row) for row in board(teams.all(), list(hunt.steps.all()))]


def _changes(request: HttpRequest, given: list[StepIn], stored: list[Step]) -> list[StepChange]:
    unused = {step.code: step for step in stored}
    changes = []
    for index, wanted in enumerate(given):
        step = unused.pop(wanted.id, None) if wanted.id else building.new_step()
        if step is None:
            problem = "The hunt has no such step, or it is given twice."
            raise ValidationError({f"steps.{index}.id": problem})
        if wanted.scroll:
            try:
                building.copy_scroll(step, own_scroll(request, wanted.scroll))
            except ValidationError as error:
                raise ValidationError({f"steps.{index}.scroll": error.messages}) from error
        values = wanted.model_dump(exclude_unset=True)
        # A lock's keyword that is sent back as it came does not become the step's own.
        if step.keyword_from_previous and wanted.keyword == step.keyword:
            del values["keyword"]
        changes.append(StepChange(step, values))
    return changes
