"""What every exporter is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from basednd_common.core.translation import UNTRANSLATED, translating
from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.key.text import Reference
from dungeons.core.maps.drawing import draw_levels
from dungeons.core.maps.marks import Drawing
from dungeons.core.maps.pictures import Picture, draw_bare, paint_picture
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

    def drawings(self) -> list[Drawing]:
        if self.bare:
            return [draw_bare(self.dungeon, self.levels[0].depth, self.square, self.players)]
        return draw_levels(self.dungeon, self.depth, self.square)

    @cached_property
    def picture(self) -> Picture:
        # Pillow's font has Latin letters only, so the labels stay in English.
        with translating(UNTRANSLATED):
            return paint_picture(self.drawings(), self.style, self.square, bare=self.bare)

    def address(self, link: Reference) -> str:
        """Return the anchor of a link within the file, or "" if its level is left out."""
        if self.depth is not None and not link.area_id.startswith(f"{self.depth}-"):
            return ""
        return f"#{link.anchor}"
