"""What the mantra routes take and give."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict, StrictInt

from faxanadu.core.errors import Rule
from faxanadu.core.repairs import MAX_REPAIRS, Change
from faxanadu.core.traps import Trap
from history.models import TITLE_LENGTH

Name = str | StrictInt
Typed = Annotated[
    str, Field(description="Spaces and line breaks are ignored.", examples=["05j?0v?,GMxmNAUzMeA"])
]


class Hero(BaseModel):
    """A state by names or ids. What is left out is as in a new game."""

    # A misspelt key must not give a mantra that silently lacks something.
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"town": "Forepaw", "weapon": "Long Sword"}]},
    )

    town: Name = "Eolis"
    title: Name = "Novice"
    special: list[Name] = []
    quests: list[Name] = []
    weapon: Name | None = None
    armor: Name | None = "Leather Armor"
    shield: Name | None = None
    magic: Name | None = None
    item: Name | None = None
    weapons: list[Name] = []
    armors: list[Name] = []
    shields: list[Name] = []
    magics: list[Name] = []
    items: list[Name] = []


class MantraIn(Schema):
    mantra: Typed


class RepairIn(MantraIn):
    limit: int = Field(5, ge=1, le=MAX_REPAIRS)


class MantraOut(BaseModel):
    mantra: str
    canonical: str = Field(description="How a guru would write the same state.")
    summary: str
    state: Hero
    gold: int
    experience: int
    args: list[int | list[int] | None] = Field(description="The 21 arguments of faxanadu.encode.")
    warnings: list[Trap]


class RepairOut(MantraOut):
    explanation: str
    changes: list[Change]


class DiagnosisOut(BaseModel):
    valid: bool = Field(description="Whether the game accepts the mantra as it was sent.")
    rule: Rule | None
    reason: str | None
    repairs: list[RepairOut] = Field(description="The likeliest first.")


class RefusalOut(BaseModel):
    detail: str
    rule: Rule | None = Field(None, description="The first of the game's rules that is broken.")


class SaveIn(MantraIn):
    title: str = Field("", max_length=TITLE_LENGTH)


class SavedOut(MantraOut):
    id: UUID
    title: str
    created_at: datetime
