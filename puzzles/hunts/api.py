from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Router, Status
from ninja.pagination import paginate

from history.access import own_entries, own_entry
from history.entries import delete_entry, editing
from history.models import EntryQuerySet
from history.schemas import EntryPagination
from puzzles.api import LinkOut, NewLink, WholeByDefault, add_link, list_links
from puzzles.hunts import building, importing
from puzzles.hunts.building import own_hunt
from puzzles.hunts.models import KIND, Hunt
from puzzles.hunts.reports import board, described_team, hunt_download
from puzzles.hunts.schemas import HuntChanges, HuntOut, NewHunt, TeamOut

personal_router = Router(tags=["hunts"])


@personal_router.post("/hunts", response={201: HuntOut})
def create_hunt(request: HttpRequest, body: NewHunt) -> Status[Hunt]:
    """Save a hunt in your history. The body may be a hunt's file, from any site."""
    return Status(201, importing.create_hunt(request, body))


@personal_router.get("/hunts", response=list[HuntOut])
@paginate(EntryPagination, describe=lambda entry: entry.hunt)
def list_hunts(request: HttpRequest) -> EntryQuerySet:
    """List your hunts, the newest first."""
    return own_entries(request).filter(kind=KIND).prefetch_related("hunt__steps")


@personal_router.get("/hunts/{id}", response=HuntOut)
def get_hunt(request: HttpRequest, id: str) -> Hunt:
    return own_hunt(request, id)


@personal_router.get("/hunts/{id}/export", response=NewHunt)
def export_hunt(request: HttpRequest, id: str) -> HttpResponse:
    """The hunt as a file, which `POST hunts` takes unchanged. It holds no teams or addresses."""
    return hunt_download(own_hunt(request, id))


@personal_router.patch("/hunts/{id}", response=HuntOut)
def update_hunt(request: HttpRequest, id: str, body: HuntChanges) -> Hunt:
    """Change what is given. A step that `steps` leaves out is deleted."""
    with editing(own_entry(request, id, KIND)):
        hunt = own_hunt(request, id)
        changes = body.model_dump(exclude_unset=True)
        if "steps" in changes:
            changes["steps"] = importing.step_changes(request, body.steps, list(hunt.steps.all()))
        building.update_hunt(hunt, **changes)
        return hunt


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
@paginate(WholeByDefault)
def list_hunt_links(request: HttpRequest, id: str) -> list[LinkOut]:
    return list_links(request, own_entry(request, id, KIND))


@personal_router.get("/hunts/{id}/teams", response=list[TeamOut])
@paginate(WholeByDefault)
def list_teams(request: HttpRequest, id: str, link: UUID | None = None) -> list[dict[str, Any]]:
    """The board: each team's step, time, hints and wrong answers, the furthest team first.

    With `link`, only the teams that started at that link.
    """
    hunt = own_hunt(request, id)
    teams = get_object_or_404(hunt.entry.links, code=link).teams if link else hunt.teams
    return [described_team(row) for row in board(teams.all(), list(hunt.steps.all()))]
