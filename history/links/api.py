"""API routes for links of any kind. Each kind has its own route that calls `add_link`.

The schemas include the fields of every registered mode, so import this only from URL code.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import ConfigDict

from history.access import own_link
from history.links import services
from history.links.modes import all_options, mode_of
from history.models import Entry, ShareLink

personal_router = Router(tags=["share links"])

_OPTIONS = [options.schema for options in all_options()]
_RESULTS = [options.response_schema for options in all_options()]


class LinkChanges(*_OPTIONS, Schema):  # type: ignore[misc]
    # With "expires" for "expires_at", the link would silently last for ever.
    model_config = ConfigDict(extra="forbid")

    expires_at: datetime | None = Field(default=None, description="In UTC unless it has an offset.")
    label: str = Field(default="", description="A note that only you see.")
    show_title: bool = False
    show_filename: bool = False


class NewLink(LinkChanges):
    mode: str | None = Field(default=None, description="The route lists the modes and the default.")


class LinkOut(*_RESULTS, Schema):  # type: ignore[misc]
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
    warning: str = Field(description="Empty unless `url` works only on the site's own computer.")


@personal_router.get("/links/{id}", response=LinkOut)
def get_link(request: HttpRequest, id: str) -> LinkOut:
    return _described(request, own_link(request, id))


@personal_router.patch("/links/{id}", response=LinkOut)
def change_link(request: HttpRequest, id: str, payload: LinkChanges) -> LinkOut:
    """Change the fields that are given. The address and the mode stay as they are."""
    link = own_link(request, id)
    with _refusals():
        services.update_link(link, **payload.model_dump(exclude_unset=True))
    return _described(request, link)


@personal_router.delete("/links/{id}", response={204: None})
def revoke_link(request: HttpRequest, id: str) -> Status[None]:
    """Revoke a link to an entry of any kind. Its address answers 410 from then on."""
    services.revoke_link(own_link(request, id))
    return Status(204, None)


def add_link(request: HttpRequest, entry: Entry, payload: NewLink | None) -> LinkOut:
    with _refusals():
        link = services.create_link(entry, **(payload or NewLink()).model_dump(exclude_unset=True))
    return _described(request, link)


def list_links(request: HttpRequest, entry: Entry) -> list[LinkOut]:
    return [_described(request, link) for link in entry.links.order_by("-id")]


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except services.LinkError as error:
        detail = f"{error.field}: {error}" if error.field else str(error)
        raise HttpError(HTTPStatus.UNPROCESSABLE_ENTITY, detail) from error


def _described(request: HttpRequest, link: ShareLink) -> LinkOut:
    options = mode_of(link).options
    url = services.link_url(request, link)
    return LinkOut(
        id=link.code,
        url=url,
        mode=link.mode,
        label=link.label,
        live=link.is_live,
        created_at=link.created_at,
        expires_at=link.expires_at,
        revoked_at=link.revoked_at,
        views=link.view_count,
        show_title=link.show_title,
        show_filename=link.show_filename,
        warning=services.loopback_warning(url),
        **(options.load(link) if options else {}),
    )
