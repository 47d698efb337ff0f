"""The JSON that the codec's API takes and gives."""

from base64 import b64decode
from datetime import datetime
from typing import Literal
from uuid import UUID

from ninja import Field, Schema
from ninja.errors import HttpError
from pydantic import ConfigDict

from codec.core.options import ScrollOptions
from codec.services import KEYWORD_LENGTH
from history.models import TITLE_LENGTH


class _ReadingOptions(Schema):
    alphabet: Literal["bytes", "letters"] = Field(
        "bytes",
        description="`letters` takes two spells for a character, and has only A to Z, 0 to 9 "
        "and the space.",
    )
    keyword: str | None = Field(
        None,
        max_length=KEYWORD_LENGTH,
        description="Shifts the message by its letters in turn.",
        examples=[None],
    )


class OptionsSchema(_ReadingOptions):
    """The JSON form of `ScrollOptions`."""

    lang: str | None = Field(None, description="English if left out.", examples=["en"])
    books: list[str] | str | None = Field(
        None, description="Write only the spells of these books.", examples=[["srd", "xge"]]
    )
    vocabulary: int | None = Field(
        None,
        ge=1,
        le=10_000,
        description="At most this many names for each level.",
        examples=[None],
    )

    def options(self) -> ScrollOptions:
        return ScrollOptions.of(dict(self))


class MessageIn(OptionsSchema):
    """A message, as exactly one of `text` and `base64`."""

    # With "language" for "lang", the scroll would silently be English.
    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, description="Encoded as UTF-8.", examples=["Beware the mimic"])
    base64: str | None = Field(None, description="Any bytes.", examples=[None])
    seed: int | None = Field(None, description="The same seed gives the same scroll.")
    school: str | None = Field(None, description="A school to prefer.", examples=["necromancy"])
    short: bool = Field(False, description="Prefer short names.")

    def message(self) -> bytes:
        if self.text is not None and self.base64 is None:
            return self.text.encode()
        if self.text is not None or self.base64 is None:
            raise HttpError(422, "Give exactly one of `text` and `base64`.")
        try:
            # Tools such as `base64` wrap their lines.
            return b64decode("".join(self.base64.split()), validate=True)
        except ValueError as error:
            raise HttpError(422, f"`base64` is not Base64: {error}.") from error


class ScrollOut(Schema):
    scroll: str
    lang: str
    text: str | None = Field(None, description="Only for `letters`: the message as it will read.")


class ScrollIn(_ReadingOptions):
    scroll: str = Field(..., examples=["Acid Splash  Wish  Simulacrum"])
    lang: str | None = Field(None, description="Found from the scroll if left out.")


class PartOut(Schema):
    number: int
    total: int


class MessageOut(Schema):
    base64: str
    text: str | None = Field(..., description="Null if the message is not UTF-8.")
    lang: str
    part: PartOut | None = Field(None, description="Only if this is one chat part of several.")


class ProblemOut(Schema):
    kind: Literal["unknown", "count", "range", "no_spells", "parts"]
    start: int = Field(..., description="Where the fault starts, in code points from 0.")
    end: int
    line: int
    spell: int = Field(..., description="The number of the first spell concerned, from 1.")
    text: str
    value: int | None = Field(..., description="The count of spells, or the invalid number.")
    suggestions: list[str]


class UnreadableOut(Schema):
    detail: str
    problems: list[ProblemOut] = []
    truncated: bool = Field(False, description="There are more problems than are listed.")
    readings: list[str] = Field([], description="The rival readings of an ambiguous scroll.")
    other_alphabet: str | None = Field(None, description="Only if the scroll is sound in it.")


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
