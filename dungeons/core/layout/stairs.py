"""Stairs, chimneys and trap doors (VI, V.F), at the end where they are rolled."""

from dungeons.core.geometry import SIDES, moved
from dungeons.core.layout import tunnels
from dungeons.core.layout.sheet import DraftArea
from dungeons.core.layout.state import LevelLink, PassageHead, State, add_feature
from dungeons.core.layout.tables import hazards as tables
from dungeons.core.layout.tables.hazards import Stair
from dungeons.core.model import SURFACE, Cell, Feature, FeatureKind, LinkKind

_COUNTS = ("no levels", "one level", "two levels", "three levels", "four levels", "five levels")


def levels_in_words(drop: int) -> str:
    return f"{'down' if drop > 0 else 'up'} {_COUNTS[abs(drop)]}"


def add_level_link(
    state: State,
    draft: DraftArea,
    feature: Feature,
    kind: LinkKind,
    drop: int,
    *,
    chamber: bool = False,
) -> None:
    depth = state.sheet.depth + drop
    if depth < 1:
        feature.leads_to = SURFACE
    else:
        state.level_links.append(LevelLink(kind, draft, feature, depth, chamber))


def passage_stairs(state: State, head: PassageHead) -> None:
    stair = state.dice.roll(tables.STAIRS)
    if stair.kind is not LinkKind.STAIRS:
        _shaft(state, head, stair)
        return
    end = None if _is_second_blocked_stair(state, stair) else _stairwell(state, head)
    if end is None:
        tunnels.run(state, head)
        return
    feature = _stair_feature(state, head.draft, end.cell, head.heading, stair)
    step = end.step
    while step and step is not head.step:
        step.sealed = True
        feature.cells.insert(0, step.cell)
        step = step.parent
    add_feature(head.draft, feature, end.step)


def _stairwell(state: State, head: PassageHead) -> PassageHead | None:
    start = tunnels.branch(head, 0)._replace(may_adjoin=0)
    for length in 2, 1:
        cells = [moved(start.cell, start.heading, step + 1) for step in range(length)]
        clear = not state.sheet.touches(cells, head.draft, but=head.step)
        if clear and (end := tunnels.walk(state.sheet, start, length)):
            return end
    return None


def _is_second_blocked_stair(state: State, stair: Stair) -> bool:
    """The deepest level keeps one stair down, for a game master who wants to add a level."""
    if state.levels_below or stair.drop < 0:
        return False
    had_one, state.has_blocked_stair = state.has_blocked_stair, True
    return had_one


def room_stairs(state: State, draft: DraftArea, stair: Stair | None = None) -> None:
    stair = stair or state.dice.roll(tables.ROOM_STAIRS)
    add_feature(draft, _stair_feature(state, draft, *against_a_wall(state, draft), stair))


def against_a_wall(state: State, draft: DraftArea) -> tuple[Cell, Cell]:
    """A cell for a stair in a room, and the heading on which it leaves."""
    cells = floor_space(draft)
    floor = set(draft.floor())
    spots = [(cell, side) for cell in cells for side in SIDES if moved(cell, side) not in floor]
    return state.dice.choice(spots or [(cell, SIDES[0]) for cell in cells])


def floor_space(draft: DraftArea) -> list[Cell]:
    """The best cells for one more symbol in a room."""
    return (
        draft.clear_cells() or [c for c in draft.floor() if c not in draft.taken] or draft.floor()
    )


def _stair_feature(
    state: State, draft: DraftArea, cell: Cell, facing: Cell, stair: Stair
) -> Feature:
    kind = FeatureKind.STAIRS_UP if stair.drop < 0 or stair.chamber else FeatureKind.STAIRS_DOWN
    feature = Feature(kind, cell, facing=facing)
    drop = min(stair.drop, state.levels_below)
    if stair.chute:
        feature.variant, feature.text = "dead end", f"Stairs lead {stair.name}."
        drop = min(stair.drop + stair.chute, state.levels_below)
        if state.dice.chance(1, 6) and drop > 0:
            feature.text += " There the floor tips into a chute, with no way back."
            add_level_link(state, draft, feature, LinkKind.CHUTE, drop)
    elif drop == 0:
        feature.kind, feature.variant = FeatureKind.STAIRS_DOWN, "blocked"
        feature.text = "Stairs lead down, but fallen rock chokes them after one flight."
    else:
        route = stair.name if drop == stair.drop else levels_in_words(drop)
        feature.text = (
            "Stairs lead up." if state.sheet.depth + drop < 1 else f"Stairs lead {route}."
        )
        if state.dice.chance(stair.barred, 20):
            feature.text += " A door shuts behind the party and bars the way back for the day."
        add_level_link(state, draft, feature, LinkKind.STAIRS, drop, chamber=stair.chamber)
    return feature


def _shaft(state: State, head: PassageHead, stair: Stair) -> None:
    drop = min(stair.drop, state.levels_below)
    if drop == 0:
        tunnels.run(state, head)
        return
    route = "up" if state.sheet.depth + drop < 1 else levels_in_words(drop)
    noun = "chimney" if stair.kind is LinkKind.CHIMNEY else "concealed trap door"
    feature = Feature(FeatureKind(stair.kind.value), head.cell, f"A {noun} leads {route}.")
    add_level_link(state, head.draft, add_feature(head.draft, feature, head.step), stair.kind, drop)
    tunnels.run(state, head)
