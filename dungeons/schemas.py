"""The bodies of the dungeon API. Ranges are checked by the generator."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from ninja import Field, Schema
from pydantic import BaseModel, StrictBool, StrictInt

from dungeons.core.exports import FORMATS, STYLES
from dungeons.core.plan import Options
from dungeons.core.stocking.stock import Stock
from dungeons.models import CLUE_LENGTH, LARGEST_FIGURE, NAME_LENGTH
from history.models import TITLE_LENGTH

Figure = Annotated[StrictInt, Field(ge=0, le=LARGEST_FIGURE)]


class Export(BaseModel):
    format: str = Field(default="json", json_schema_extra={"enum": list(FORMATS)})
    level: int | None = Field(
        default=None, description="Only this level. For uvtt the default is 1."
    )
    players: bool = Field(default=False, description="Leave out all that players may not see.")
    style: str = Field(default="ink", json_schema_extra={"enum": list(STYLES)})
    square: int = Field(
        default=10,
        description="Feet to a grid square in pictures.",
        json_schema_extra={"enum": [5, 10]},
    )
    bare: bool = Field(default=False, description="One level's map alone, as in a uvtt file.")


class Generate(Options, Export):
    pass


class NewDungeon(Options):
    title: str = Field(
        default="", max_length=TITLE_LENGTH, description="A name is rolled if left out."
    )


class Saved(Schema):
    id: UUID
    title: str
    summary: str
    created_at: datetime


class DungeonChanges(Schema, extra="forbid"):
    """An empty text removes that part, and null puts it back as it was rolled."""

    title: str = Field(default="", max_length=TITLE_LENGTH)
    hook: str | None = None
    wandering: dict[int, str | None] = Field(
        default={}, description="By level, an encounter on each line."
    )


class SavedWithTexts(Saved):
    hook: str
    wandering: dict[int, str]


class AreaNotes(Schema, extra="forbid"):
    read_aloud: str = ""
    private: str = ""


class AreaEdits(AreaNotes):
    """An empty text removes that part, and null puts a field back as it was rolled."""

    name: str | None = Field(default=None, max_length=NAME_LENGTH)
    description: str | None = None
    monsters: str | None = None
    treasure: str | None = None
    traps: str | None = None
    story: str | None = None
    clue: str | None = Field(
        default=None, max_length=CLUE_LENGTH, description="The scroll's message."
    )
    monster_count: Figure | None = None
    monster_xp: Figure | None = None
    carried_gp: Figure | None = None
    carried_magic_items: Figure | None = None
    treasure_gp: Figure | None = None
    magic_items: Figure | None = None


class AreaMarks(Schema, extra="forbid"):
    revealed: StrictBool | None = Field(default=None, description="All of it, on explore links.")
    stretches: dict[int, StrictBool] | None = Field(
        default=None, description="Whether each stretch of a passage is revealed, from 1."
    )
    found: dict[str, StrictBool] | None = Field(
        default=None, description="Whether each secret door or trap is found, by its id."
    )
    cleared: StrictBool | None = None
    handout: StrictBool | None = Field(default=None, description="The players have its clue.")


class AreaChanges(AreaEdits, AreaMarks):
    pass


class AreaState(AreaChanges):
    id: str


class SavedInFull(SavedWithTexts):
    notes: dict[str, AreaNotes] = Field(description="By area id.")
    dungeon: dict[str, Any] = Field(description="As the json export.")


class Restock(Schema, extra="forbid"):
    contents: Literal["monster", "monster and treasure", "treasure", "empty"] | None = Field(
        default=None, description="Rolled if left out."
    )


class Restocked(Schema):
    id: str
    contents: str
    stock: Stock
