"""The routes that encode and decode, and those for a user's saved scrolls."""

from base64 import b64encode
from dataclasses import replace

from django.db.models import F, QuerySet
from django.http import HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError
from ninja.pagination import paginate

from codec.core.display import as_text
from codec.core.errors import AmbiguousScrollError, DamagedScrollError, ScrollError, TooLargeError
from codec.core.reading.part_numbers import lone_part
from codec.core.writing import Scroll
from codec.models import SavedScroll
from codec.saving import KIND, own_scroll, save_scroll
from codec.schemas import (
    ListedScroll,
    MessageIn,
    MessageOut,
    NewScroll,
    SavedScrollOut,
    ScrollIn,
    ScrollOut,
    UnreadableOut,
)
from codec.services import read_scroll, write_scroll
from history.access import own_entries, own_entry
from history.entries import delete_entry, rename_entry
from history.models import Entry
from history.schemas import EntryPagination, NewTitle

router = Router(tags=["scrolls"])
personal_router = Router(tags=["saved scrolls"])


@router.post(
    "/encode", response=ScrollOut, exclude_unset=True, summary="Turn a message into a scroll"
)
def encode(request: HttpRequest, body: MessageIn) -> dict[str, str]:
    scroll = _write(body)
    written = {"scroll": scroll.text, "lang": scroll.options.lang}
    return written | {"text": scroll.data.decode()} if body.alphabet == "letters" else written


@router.post(
    "/decode",
    response={200: MessageOut, 422: UnreadableOut},
    exclude_unset=True,
    summary="Read a scroll",
)
def decode(request: HttpRequest, body: ScrollIn) -> dict[str, object] | Status[dict[str, object]]:
    unreadable: dict[str, object] = {"problems": [], "truncated": False, "readings": []}
    try:
        reading = read_scroll(body.scroll, body.lang, alphabet=body.alphabet, keyword=body.keyword)
    except DamagedScrollError as error:
        unreadable |= {"problems": error.problems, "truncated": error.truncated}
        if error.other_alphabet:
            unreadable["other_alphabet"] = error.other_alphabet
        return Status(422, {"detail": str(error), **unreadable})
    except AmbiguousScrollError as error:
        return Status(422, {"detail": str(error), **unreadable, "readings": error.readings})
    except ScrollError as error:
        raise _refusal(error) from error
    message = {**_in_both_forms(reading.data), "lang": reading.lang}
    part = lone_part(body.scroll)
    return {**message, "part": part._asdict()} if part else {**message}


@personal_router.post("/scrolls", response={201: SavedScrollOut}, summary="Encode and save")
def create_scroll(request: HttpRequest, body: NewScroll) -> Status[dict[str, object]]:
    scroll = replace(_write(body), title=body.title or "")
    return Status(201, _whole(save_scroll(request.user, scroll)))


@personal_router.get(
    "/scrolls", response=list[ListedScroll], summary="List your scrolls, newest first"
)
@paginate(EntryPagination, describe=lambda entry: vars(entry) | {"id": entry.code})
def list_scrolls(request: HttpRequest) -> QuerySet[Entry]:
    return own_entries(request).filter(kind=KIND).annotate(lang=F("saved_scroll__lang"))


@personal_router.get("/scrolls/{id}", response=SavedScrollOut, summary="Get a saved scroll")
def get_scroll(request: HttpRequest, id: str) -> dict[str, object]:
    return _whole(own_scroll(request, id))


@personal_router.patch("/scrolls/{id}", response=SavedScrollOut, summary="Rename a saved scroll")
def rename_scroll(request: HttpRequest, id: str, body: NewTitle) -> dict[str, object]:
    saved = own_scroll(request, id)
    rename_entry(saved.entry, body.title)
    return _whole(saved)


@personal_router.delete("/scrolls/{id}", response={204: None}, summary="Delete a saved scroll")
def delete_scroll(request: HttpRequest, id: str) -> Status[None]:
    """Its share links go with it."""
    delete_entry(own_entry(request, id, KIND))
    return Status(204, None)


def _whole(saved: SavedScroll) -> dict[str, object]:
    return {
        **vars(saved.entry),
        **saved.options.values(),
        **_in_both_forms(saved.message),
        "id": saved.entry.code,
        "scroll": saved.scroll,
        "keyword": saved.keyword or None,
    }


def _in_both_forms(message: bytes) -> dict[str, str | None]:
    return {"base64": b64encode(message).decode(), "text": as_text(message)}


def _write(body: MessageIn) -> Scroll:
    try:
        return write_scroll(
            body.message(), body.options(), seed=body.seed, school=body.school, short=body.short
        )
    except ScrollError as error:
        raise _refusal(error) from error


def _refusal(error: ScrollError) -> HttpError:
    return HttpError(413 if isinstance(error, TooLargeError) else 422, str(error))
