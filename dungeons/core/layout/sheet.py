"""One level while it is being dug: what occupies each cell, and filling passages in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from dungeons.core.geometry import SIDES, is_diagonal, moved
from dungeons.core.layout.footprints import Footprint
from dungeons.core.model import Area, Cell, LinkKind, Ring

# Two ways between the same two areas must be this many squares apart.
_DOOR_SPACING = 8


@dataclass(eq=False, slots=True)
class DraftArea:
    """An area under construction."""

    area: Area
    hidden: bool  # Was first reached by a secret way.
    steps: list["Step"] = field(default_factory=list)
    footprint: Footprint | None = None
    corner: Cell = (0, 0)
    joins: list["WallLink"] = field(default_factory=list)
    taken: set[Cell] = field(default_factory=set)  # Cells that bear a symbol.
    former_ids: list[str] = field(default_factory=list)  # Of passages merged into it.

    def wall_spots(self, heading: Cell) -> list["WallSpot"]:
        """Every spot in its walls that faces one way."""
        if self.footprint is None:
            steps = (s for s in self.steps if s.dug and not (s.sealed or is_diagonal(s.heading)))
            return [step.spot(heading) for step in steps]
        return [
            WallSpot(self, moved(self.corner, cell), heading, recess)
            for cell, recess in self.footprint.doorways[heading]
        ]

    def all_wall_spots(self) -> list["WallSpot"]:
        return [spot for side in SIDES for spot in self.wall_spots(side)]

    def floor(self) -> list[Cell]:
        if self.footprint:
            return [moved(self.corner, cell) for cell in self.footprint.cells]
        return [cell for step in self.steps if step.dug for cell in step.cells]

    def distance_to(self, cell: Cell) -> int:
        """Squares from a room's box to a cell."""
        width, height = (self.footprint.width, self.footprint.height) if self.footprint else (1, 1)
        x, y = moved(cell, self.corner, -1)
        return max(-x, x - width + 1, 0) + max(-y, y - height + 1, 0)

    def clear_cells(self) -> list[Cell]:
        """A room's cells that have neither a symbol nor a door."""
        cells = self.footprint.whole_cells if self.footprint else []
        used = self.taken | {join.spot_of(self).cell for join in self.joins}
        return [at for cell in cells if (at := moved(self.corner, cell)) not in used]

    def may_join(self, other: "DraftArea", at: Cell) -> bool:
        return other is not self and not any(
            abs(join.near.cell[0] - at[0]) + abs(join.near.cell[1] - at[1]) < _DOOR_SPACING
            for join in self.joins
            if other in (join.near.draft, join.far.draft)
        )


@dataclass(eq=False, slots=True)
class Step:
    """Ten feet of passage. Steps form a tree, and one that nothing uses is filled in again."""

    draft: DraftArea
    parent: "Step | None"
    origin: Cell  # The cell it was dug from.
    cell: Cell
    heading: Cell
    width: float
    cells: tuple[Cell, ...]
    corner_cells: tuple[Cell, ...] = ()  # Cells of which it cuts only a corner.
    outline: Ring | None = None  # For a curve or a river bed.
    sealed: bool = False  # No door or passage may break in.
    bevelled: bool = False  # Its corners are cut where the passage bends.
    entry: "WallLink | None" = None  # The way into a passage's first step.
    uses: int = 0  # Later steps, links, features and queued jobs that need it.
    dug: bool = True

    def edge(self, heading: Cell) -> Cell:
        """Its furthest cell by a heading, or the middle one if all are level."""
        if len(self.cells) < 2 or self.outline:
            return self.cell
        first, last = self.cells[0], self.cells[-1]
        lean = (last[0] - first[0]) * heading[0] + (last[1] - first[1]) * heading[1]
        return self.cells[len(self.cells) // 2] if lean == 0 else last if lean > 0 else first

    def spot(self, heading: Cell) -> "WallSpot":
        return WallSpot(self.draft, self.edge(heading), heading, 0.5, self)


class WallSpot(NamedTuple):
    """A spot in an area's wall where a door or an opening could be."""

    draft: DraftArea
    cell: Cell
    heading: Cell
    recess: float
    step: Step | None = None

    @property
    def beyond(self) -> Cell:
        return moved(self.cell, self.heading)

    @property
    def off_centre(self) -> float:
        footprint = self.draft.footprint
        return (
            footprint.off_centre(moved(self.cell, self.draft.corner, -1), self.heading)
            if footprint
            else 0
        )


@dataclass(eq=False, slots=True)
class WallLink:
    """A link through a wall."""

    kind: LinkKind
    near: WallSpot
    far: WallSpot

    @property
    def width(self) -> float:
        return min(1, *(spot.step.width if spot.step else 1 for spot in (self.near, self.far)))

    def spot_of(self, draft: DraftArea) -> WallSpot:
        return self.near if self.near.draft is draft else self.far


class Sheet:
    def __init__(self, depth: int, width: int, height: int, *, natural: bool) -> None:
        self.depth, self.width, self.height = depth, width, height
        self.natural = natural
        self.drafts: list[DraftArea] = []
        self.rooms: list[DraftArea] = []
        self.room_at: dict[Cell, DraftArea] = {}
        self.step_at: dict[Cell, Step] = {}
        self.corners_at: dict[Cell, list[Step]] = {}
        # A bit for each used cell, so a room is tested a row at a time. The border stays rock.
        solid, sides = (1 << width) - 1, 1 | 1 << (width - 1)
        self._rows = [solid, *[sides] * (height - 2), solid]

    def is_rock(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and not self._rows[y] >> x & 1

    def rock_ahead(self, cell: Cell, heading: Cell, most: int) -> int:
        """How many squares could be dug from a cell."""
        (x, y), (dx, dy) = cell, heading
        for count in range(most):
            x, y = x + dx, y + dy
            if not self.is_rock((x, y)):
                return count
        return most

    def can_dig(self, cell: Cell, draft: DraftArea) -> bool:
        """A passage may also dig out a cell whose corner it has cut already."""
        if self.is_rock(cell):
            return True
        cutters = self.corners_at.get(cell)
        return bool(cutters and cutters[0].draft is draft and cell not in self.step_at)

    def can_cut_corner(self, cell: Cell, draft: DraftArea) -> bool:
        step = self.step_at.get(cell)
        return step.draft is draft and not step.sealed if step else self.can_dig(cell, draft)

    def touches(self, cells: Iterable[Cell], draft: DraftArea, but: Step | None) -> bool:
        """Whether any of the cells lies against a passage, other than at one of its steps."""
        steps = (self.step_at.get(moved(cell, side)) for cell in cells for side in SIDES)
        return any(step and step.draft is draft and step is not but for step in steps)

    def fits(self, footprint: Footprint, corner: Cell) -> bool:
        x, y = corner
        if (
            x < 1
            or y < 1
            or x + footprint.width >= self.width
            or y + footprint.height >= self.height
        ):
            return False
        return not any(self._rows[row] >> x & mask for row, mask in enumerate(footprint.masks, y))

    def contact(self, footprint: Footprint, corner: Cell) -> int:
        """How many used cells would touch a room that fits."""
        x, y = corner
        masks = [0, 0, *footprint.masks, 0, 0]
        count = 0
        for row in range(footprint.height + 2):
            near = (masks[row] | masks[row + 1] | masks[row + 2]) << x
            count += ((near | near << 1 | near >> 1) & self._rows[y - 1 + row]).bit_count()
        return count

    def add_room(self, draft: DraftArea, footprint: Footprint, corner: Cell) -> None:
        draft.footprint, draft.corner = footprint, corner
        self.drafts.append(draft)
        self.rooms.append(draft)
        left, top = corner
        for y, (span, mask) in enumerate(zip(footprint.spans, footprint.masks, strict=True), top):
            self._rows[y] |= mask << left
            for x in span:
                self.room_at[left + x, y] = draft

    def add_step(self, step: Step) -> Step:
        if not step.draft.steps:
            self.drafts.append(step.draft)
        step.draft.steps.append(step)
        if step.parent:
            step.parent.uses += 1
        for cell in step.cells:
            self.step_at[cell] = step
        for cell in step.corner_cells:
            self.corners_at.setdefault(cell, []).append(step)
        for x, y in step.cells + step.corner_cells:
            self._rows[y] |= 1 << x
        return step

    def spot_facing(self, spot: WallSpot) -> WallSpot | None:
        """The other side of the wall, if it is an area that may be broken into there."""
        cell, back = spot.beyond, (-spot.heading[0], -spot.heading[1])
        if step := self.step_at.get(cell):
            far = None if step.sealed else WallSpot(step.draft, cell, back, 0.5, step)
        elif (room := self.room_at.get(cell)) and cell not in room.taken:
            far = next((m for m in room.wall_spots(back) if m.cell == cell), None)
        else:
            far = None
        return far if far and spot.draft.may_join(far.draft, spot.cell) else None

    def join(self, kind: LinkKind, near: WallSpot, far: WallSpot) -> WallLink:
        join = WallLink(kind, near, far)
        for spot in near, far:
            spot.draft.joins.append(join)
            if spot.step:
                spot.step.uses += 1
        return join

    def release(self, step: Step | None) -> None:
        if step:
            step.uses -= 1
            self.prune(step)

    def prune(self, step: Step | None) -> None:
        """Fill in a passage that leads nowhere, back to its last junction, link or feature."""
        while step and step.dug and not step.uses:
            self._fill(step)
            if entry := step.entry:
                entry.near.draft.joins.remove(entry)
                entry.far.draft.joins.remove(entry)
            step = entry.near.step if entry else step.parent
            if step:
                step.uses -= 1

    def _fill(self, step: Step) -> None:
        step.dug = False
        for cell in step.cells:
            del self.step_at[cell]
        for cell in step.corner_cells:
            self.corners_at[cell].remove(step)
        for x, y in step.cells + step.corner_cells:
            if (x, y) not in self.step_at and not self.corners_at.get((x, y)):
                self._rows[y] &= ~(1 << x)
