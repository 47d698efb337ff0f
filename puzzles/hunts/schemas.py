"""The JSON of hunts, in the API and in a hunt's file."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from ninja import Field, Schema

from codec.schemas import OptionsSchema
from history.models import TITLE_LENGTH
from puzzles.api import TextsIn
from puzzles.hunts.models import MOST_STEPS
from puzzles.models import Look


class StepFields(TextsIn, OptionsSchema):
    text: str = Field("", description="The clue.")
    alphabet: Literal["bytes", "letters"] = "letters"
    look: Look = Field(Look.SCROLL, description="How the spells are shown.")
    keyword_from_previous: bool = Field(
        False, description="Use the first answer of the step before as the keyword."
    )


class StepIn(StepFields, extra="forbid"):
    """Give `scroll` or `text`, or the `id` of a step that the hunt has. The rest is optional.

    A new step's `text` is written with two names for each level, unless `vocabulary` is given.
    """

    id: UUID | None = Field(None, description="Keeps the step's QR code and the teams' progress.")
    scroll: UUID | None = Field(None, description="A saved scroll to copy, with its options.")
    spells: str = Field(
        "", description="A new step keeps this scroll if it reads as `text`. Otherwise ignored."
    )


class StepOut(StepFields):
    id: UUID = Field(validation_alias="code")
    spells: str = Field(description="The step's scroll.")


class HuntChanges(Schema, extra="forbid"):
    title: str = Field("", max_length=TITLE_LENGTH)
    intro: str = Field("", description="Shown before a team starts.")
    steps: list[StepIn] = Field([], max_length=MOST_STEPS, description="All of them, in order.")


class NewHunt(HuntChanges):
    steps: list[StepIn] = Field(min_length=1, max_length=MOST_STEPS)
    id: UUID | None = Field(None, description="Ignored, as are the ids of the steps.")
    created_at: datetime | None = Field(None, description="Ignored.")


class HuntOut(Schema):
    id: UUID = Field(validation_alias="entry.code")
    title: str = Field(validation_alias="entry.title")
    created_at: datetime = Field(validation_alias="entry.created_at")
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
