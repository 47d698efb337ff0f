"""A new passage's width (III.A), and the halls, rivers and chasms of III.B."""

from collections.abc import Sequence

from dungeons.core import geometry
from dungeons.core.geometry import is_diagonal, moved, turned
from dungeons.core.layout import tunnels
from dungeons.core.layout.sheet import Step, WallSpot
from dungeons.core.layout.state import PassageHead, State, add_feature
from dungeons.core.layout.tables import passages as tables
from dungeons.core.layout.tables.passages import Barrier, Hall
from dungeons.core.model import COMPASS, FEET_PER_SQUARE, Cell, Feature, FeatureKind, LinkKind, Ring

Width = float | Hall | Barrier


def roll_width(state: State) -> Width:
    """A width in squares, or something special."""
    feet = state.dice.roll(tables.WIDTH)
    if isinstance(feet, str):
        return state.dice.roll(tables.SPECIAL_PASSAGE)
    # A natural tunnel's rough walls would close one of 5 ft.
    return max(feet / FEET_PER_SQUARE, 1.0 if state.sheet.natural else 0.5)


def dig_branches(state: State, head: PassageHead, arms: Sequence[int], width: Width) -> None:
    """Dig arms from a head to their first checks. At most one of them is special."""
    if head.step:
        head.step.uses += 1
    for degrees in arms:
        if isinstance(width, float):
            tunnels.run(state, tunnels.branch(head, degrees, width))
            continue
        arm = tunnels.branch(head, degrees)
        if beyond := _special(state, arm, width):
            width = 1.0
        tunnels.run(state, beyond or arm)
    state.sheet.release(head.step)


def dig_from_wall(state: State, spot: WallSpot, kind: LinkKind, degrees: int, width: Width) -> None:
    """Start a passage beyond a wall: straight out, or at 45 degrees to the side that has space."""
    head = tunnels.open_passage(state, spot, kind, width if isinstance(width, float) else 1)
    if head is None:
        return
    if degrees and state.sheet.rock_ahead(head.cell, turned(head.heading, degrees), 2) < 2:
        degrees = -degrees
    if not degrees and isinstance(width, float):
        tunnels.run(
            state,
            tunnels.branch(head, 0, width)._replace(may_adjoin=0),
            2 if width <= 1 else 4,
        )
    else:
        dig_branches(state, head, [degrees], width)


def _special(state: State, head: PassageHead, result: Hall | Barrier) -> PassageHead | None:
    if is_diagonal(head.heading):
        return None
    for approach in 1, 2, 3:
        if (near := tunnels.walk(state.sheet, head, approach)) is None:
            break
        far = (
            _hall(state, near, result)
            if isinstance(result, Hall)
            else _barrier(state, near, result)
        )
        if far:
            return far
        tunnels.back_out(state.sheet, near, head)
    return None


def _hall(state: State, head: PassageHead, hall: Hall) -> PassageHead | None:
    width = hall.width // FEET_PER_SQUARE
    firsts = sorted(range(1 - width, 1), key=lambda first: abs(first + width // 2))
    for length, first in ((length, first) for length in (6, 4) for first in firsts):
        wide = head._replace(
            width=width, lanes=tunnels.lanes(head.heading, first, width), may_adjoin=0
        )
        if (end := tunnels.walk(state.sheet, wide, length)) is None:
            continue
        rows = [moved(head.cell, head.heading, row + 1) for row in range(length)]
        cells = [moved(cell, lane) for cell in rows for lane in wide.lanes]
        across = [0.0] if hall.column_rows == 1 else [1 - width / 2, width / 2 - 1]
        columns = [(x, row - length / 2) for x in across for row in range(1, length)]
        feature = Feature(
            FeatureKind.GALLERY if hall.galleries else FeatureKind.COLUMNS,
            cells[width // 2],
            f"A hall {hall.width} ft wide and {length * FEET_PER_SQUARE} ft long, "
            f"with {hall.name}.",
            facing=head.heading,
            cells=cells,
            outline=geometry.placed(
                columns, geometry.middle(geometry.box_around(cells)), head.heading
            ),
        )
        if hall.galleries:
            _galleries(state, head, feature)
        add_feature(head.draft, feature, end.step)
        return tunnels.branch(end, 0)
    return None


def _galleries(state: State, head: PassageHead, feature: Feature) -> None:
    feature.variant = state.dice.roll(tables.GALLERY_STAIRS)
    far = feature.variant == "far end"
    end = COMPASS[head.heading if far else turned(head.heading, 180)]
    feature.text += (
        f" The galleries are 10 ft wide and 20 ft up, on columns. Stairs climb to them at the "
        f"{end} end."
    )
    if far:
        state.galleries[head.draft] = feature


def stair_by_gallery(state: State, head: PassageHead) -> None:
    """A stair rolled just past a gallery may take the place of the gallery's own."""
    gallery = state.galleries.get(head.draft)
    if gallery is None or moved(head.cell, head.heading, -3) not in gallery.cells:
        return
    del state.galleries[head.draft]
    if state.dice.roll(tables.SECOND_STAIR) == "replaces":
        gallery.variant = "no stairs"
        gallery.text = gallery.text.partition("Stairs climb")[0] + "No stairs climb to them."


def _barrier(state: State, near: PassageHead, barrier: Barrier) -> PassageHead | None:
    """Cut a bed across the passage, running a little way into the rock on each side."""
    sheet, heading = state.sheet, near.heading
    span = barrier.width // FEET_PER_SQUARE
    rows = [moved(near.cell, heading, row + 1) for row in range(span)]
    left, right = (
        min(sheet.rock_ahead(cell, turned(heading, side), 3 + span // 2) for cell in rows)
        for side in (-90, 90)
    )
    if min(left, right) < 1 or sheet.rock_ahead(near.cell, heading, span + 2) < span + 2:
        return None
    offsets = tunnels.lanes(heading, -left, left + right + 1)
    cells = tuple(moved(cell, offset) for cell in rows for offset in offsets)
    if sheet.touches(cells, near.draft, but=near.step):
        return None
    origin = geometry.middle(geometry.box_around(rows))
    bed = geometry.rounded(geometry.placed(_bed(state, left, right, span), origin, heading))
    step = Step(near.draft, near.step, near.cell, rows[-1], heading, 1, cells, (), bed, sealed=True)
    sheet.add_step(step)
    far = tunnels.step_on(sheet, near._replace(step=step, cell=rows[-1]), crowded=True)
    feature = Feature(
        FeatureKind(barrier.name), rows[0], facing=heading, cells=list(cells), outline=bed
    )
    add_feature(near.draft, feature, far.step if far else step)
    _crossing(state, near, barrier, feature, rows)
    return far


def _bed(state: State, left: int, right: int, span: int) -> Ring:
    """Ragged banks that pinch in towards each end, facing north across the flow."""

    def bank(x: float) -> float:
        if abs(x) <= 0.5:
            return span / 2
        reach = (abs(x) - 0.5) / (right if x > 0 else left)
        return span / 2 * (1 - 0.15 * reach**2) - state.dice.fraction() * 0.2

    xs = [half / 2 for half in range(-2 * left - 1, 2 * right + 2)]
    return [(x, -bank(x)) for x in xs] + [(x, bank(x)) for x in reversed(xs)]


def _crossing(
    state: State, near: PassageHead, barrier: Barrier, feature: Feature, rows: list[Cell]
) -> None:
    depth = f" and {state.dice.between(15, 20) * 10} ft deep" if barrier.name == "chasm" else ""
    feature.text = f"A {barrier.name} {barrier.width} ft wide{depth} cuts across the passage. "
    feature.variant = state.dice.roll(barrier.crossing)
    if feature.variant == "bridge":
        feature.text += "A bridge spans it."
        add_feature(
            near.draft, Feature(FeatureKind.BRIDGE, rows[0], facing=near.heading, cells=rows)
        )
    elif feature.variant == "boat":
        bank = state.dice.roll(tables.BOAT)
        side, cell = (0, rows[-1]) if bank == "far bank" else (180, rows[0])
        feature.text += f"A boat lies at the {COMPASS[turned(near.heading, side)]} bank."
        add_feature(near.draft, Feature(FeatureKind.BOAT, cell, facing=near.heading, variant=bank))
    elif feature.variant == "jump":
        feature.text += f"At one spot it narrows to a jump of {state.dice.between(5, 10)} ft."
    else:
        feature.text += "There is no crossing: the party must find its own way over."
