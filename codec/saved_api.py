from base64 import b64encode
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from codec.api import write_requested
from codec.core.display import as_text
from codec.models import SavedScroll
from codec.saving import KIND, own_scroll, save_scroll
from codec.schemas import MessageIn, OptionsSchema
from history.access import own_entries, own_entry
from history.entries import delete_entry, rename_entry
from history.models import TITLE_LENGTH, Entry
from history.schemas import EntryPagination, NewTitle

personal_router = Router(tags=["saved scrolls"])


class NewScroll(MessageIn):
    title: str | None = Field(None, max_length=TITLE_LENGTH)


class ListedScroll(Schema):
    id: UUID
    title: str
    summary: str = Field(..., description="The file's name, or the start of the message.")
    lang: str | None
    created_at: datetime


class SavedScrollOut(ListedScroll, OptionsSchema):
    scroll: str
    base64: str
    text: str | None = Field(..., description="Null if the message is not UTF-8.")


@personal_router.post("/scrolls", response={201: SavedScrollOut}, summary="Encode and save")
def create_scroll(request: HttpRequest, body: NewScroll) -> Status[SavedScrollOut]:
    scroll = replace(write_requested(body), title=body.title or "")
    return Status(201, _whole(save_scroll(request.user, scroll)))


@personal_router.get(
    "/scrolls", response=list[ListedScroll], summary="List your scrolls, newest first"
)
@paginate(EntryPagination, describe=lambda entry: vars(entry) | {"id": entry.code})
def list_scrolls(request: HttpRequest) -> QuerySet[Entry]:
    return own_entries(request).filter(kind=KIND).annotate(lang=F("saved_scroll__lang"))


@personal_router.get("/scrolls/{id}", response=SavedScrollOut, summary="Get a saved scroll")
def get_scroll(request: HttpRequest, id: str) -> SavedScrollOut:
    return _whole(own_scroll(request, id))


@personal_router.patch("/scrolls/{id}", response=SavedScrollOut, summary="Rename a saved scroll")
def rename_scroll(request: HttpRequest, id: str, body: NewTitle) -> SavedScrollOut:
    saved = own_scroll(request, id)
    rename_entry(saved.entry, body.title)
    return _whole(saved)


@personal_router.delete("/scrolls/{id}", response={204: None}, summary="Delete a saved scroll")
def delete_scroll(request: HttpRequest, id: str) -> Status[None]:
    """Its share links go with it."""
    delete_entry(own_entry(request, id, KIND))
    return Status(204, None)


def _whole(saved: SavedScroll) -> SavedScrollOut:
    return SavedScrollOut(
        id=saved.entry.code,
        title=saved.entry.title,
        summary=saved.entry.summary,
        created_at=saved.entry.created_at,
        scroll=saved.scroll,
        base64=b64encode(saved.message).decode(),
        text=as_text(saved.message),
        **saved.options.values() | {"keyword": saved.keyword or None},
    )
