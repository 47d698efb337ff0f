"""What every exporter is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.key.text import Reference
from dungeons.core.maps.pictures import Picture, paint_picture
from dungeons.core.model import Level

Style = Literal["ink", "blue"]


@dataclass(frozen=True)
class Job:
    """For players, `dungeon` and `notes` are already stripped of what they may not see."""

    dungeon: Dungeon
    notes: Notes
    depth: int | None
    players: bool
    style: Style
    square: int  # Feet to a grid square.
    bare: bool

    @property
    def levels(self) -> list[Level]:
        return self.dungeon.levels if self.depth is None else [self.dungeon.level(self.depth)]

    @property
    def picture_options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("style", "square", "bare", "players")}

    @cached_property
    def picture(self) -> Picture:
        return paint_picture(self.dungeon, self.depth, **self.picture_options)

    def address(self, link: Reference) -> str:
        """Return the anchor of a link within the file, or "" if its level is left out."""
        if self.depth is not None and not link.area_id.startswith(f"{self.depth}-"):
            return ""
        return f"#{link.anchor}"
