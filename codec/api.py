from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError

from codec.core.display import as_text
from codec.core.errors import AmbiguousScrollError, DamagedScrollError, OptionError, TooLargeError
from codec.core.reading.part_numbers import lone_part
from codec.core.writing import Scroll
from codec.schemas import MessageIn, MessageOut, ScrollIn, ScrollOut, UnreadableOut
from codec.services import read_scroll, write_scroll

router = Router(tags=["scrolls"])


@router.post(
    "/encode", response=ScrollOut, exclude_unset=True, summary="Turn a message into a scroll"
)
def encode(request: HttpRequest, body: MessageIn) -> dict[str, str]:
    scroll = write_requested(body)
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
        with _refusals():
            data, lang, _spells = read_scroll(
                body.scroll, body.lang, alphabet=body.alphabet, keyword=body.keyword
            )
    except DamagedScrollError as error:
        unreadable |= {"problems": error.problems, "truncated": error.truncated}
        if error.other_alphabet:
            unreadable["other_alphabet"] = error.other_alphabet
        return Status(422, {"detail": str(error), **unreadable})
    except AmbiguousScrollError as error:
        return Status(422, {"detail": str(error), **unreadable, "readings": error.readings})
    message = {"base64": b64encode(data).decode(), "text": as_text(data), "lang": lang}
    part = lone_part(body.scroll)
    return {**message, "part": part._asdict()} if part else {**message}


def write_requested(body: MessageIn) -> Scroll:
    with _refusals():
        return write_scroll(
            body.message(), body.options(), seed=body.seed, school=body.school, short=body.short
        )


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except TooLargeError as error:
        raise HttpError(413, str(error)) from error
    except OptionError as error:
        raise HttpError(422, str(error)) from error
