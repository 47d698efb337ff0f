"""The periodic check along a passage (Table I), and each of its results."""

from collections.abc import Callable

from dungeons.core.geometry import is_diagonal, moved, turned
from dungeons.core.layout import doors, exits, special, stairs, traps, tunnels
from dungeons.core.layout.sheet import Step
from dungeons.core.layout.state import Door, PassageHead, State, add_feature
from dungeons.core.layout.tables import passages as tables
from dungeons.core.layout.tables.passages import Check
from dungeons.core.model import AreaKind, Contents, Feature, FeatureKind, LinkKind


def periodic_check(state: State, head: PassageHead) -> None:
    result = _roll(state)
    if result is Check.WANDERING_MONSTER and head.step:
        state.wanderers.append(head.step)
    while result is Check.WANDERING_MONSTER:
        result = _roll(state)
    if result is Check.DOOR and state.sheet.natural:
        result = Check.CHAMBER
    if result is None:
        state.schedule(head)
    elif result is Check.STRAIGHT:
        tunnels.run(state, head, 4 if is_diagonal(head.heading) else 6)
    elif result is Check.SIDE_PASSAGE:
        _side_passage(state, head)
    elif result is Check.TURN:
        _turn(state, head)
    elif (square := tunnels.straighten(state, head)) and (step := square.step):
        step.uses += 1
        _ON_THE_GRID[result](state, square, step)
        state.sheet.release(step)


def _roll(state: State) -> Check | None:
    if state.checks_left < 1:
        return None
    state.checks_left -= 1
    state.checks += 1
    return state.dice.roll(tables.PERIODIC_CHECK)


def place_wanderers(state: State) -> None:
    """Each stands on the nearest clear square back from where it was met, if that was kept."""
    while state.wanderers:
        step: Step | None = state.wanderers.pop()
        while step and step.dug and (step.sealed or step.cell in step.draft.taken):
            step = step.parent
        if step and step.dug:
            feature = Feature(FeatureKind.WANDERING_MONSTER, step.cell, contents=Contents.MONSTER)
            add_feature(step.draft, feature)


def _turn(state: State, head: PassageHead) -> None:
    degrees = state.dice.roll(tables.TURN).degrees
    arm = tunnels.branch(head, degrees)
    if not state.sheet.can_dig(moved(arm.cell, arm.heading), arm.draft):
        degrees = -degrees
    special.dig_branches(state, head, [degrees], special.roll_width(state))


def _side_passage(state: State, head: PassageHead) -> None:
    junction = state.dice.roll(tables.SIDE_PASSAGE)
    arms, carries_on = junction.arms, junction.carries_on
    if len(arms) == 4 and is_diagonal(head.heading):
        # Arriving on a diagonal, the passage is itself one arm of the X.
        arms, carries_on = (-90, 90), True
    if carries_on:
        tunnels.run(state, head)
    if junction.curved and (bend := tunnels.curve(state.sheet, head, arms[0])):
        tunnels.run(state, bend, 1)
    else:
        special.dig_branches(state, head, arms, special.roll_width(state))


def _door(state: State, head: PassageHead, step: Step) -> None:
    while degrees := state.dice.roll(tables.DOOR_POSITION).degrees:
        spot = step.spot(turned(head.heading, degrees))
        state.schedule(Door(spot, LinkKind.DOOR, head.heading))
        if _roll(state) is not Check.DOOR:
            tunnels.run(state, head)
            return
    doors.open_door(state, Door(step.spot(head.heading), LinkKind.DOOR, head.heading))


def _chamber(state: State, head: PassageHead, step: Step) -> None:
    if not doors.enter_room(state, step.spot(head.heading), LinkKind.OPENING, AreaKind.CHAMBER):
        tunnels.run(state, head)


def _stairs(state: State, head: PassageHead, _: Step) -> None:
    special.stair_by_gallery(state, head)
    stairs.passage_stairs(state, head)


def _dead_end(state: State, head: PassageHead, step: Step) -> None:
    add_feature(head.draft, Feature(FeatureKind.DEAD_END, head.cell, facing=head.heading), step)
    exits.search_walls(state, [step.spot(turned(head.heading, side)) for side in (-90, 0, 90)])


_ON_THE_GRID: dict[Check, Callable[[State, PassageHead, Step], None]] = {
    Check.DOOR: _door,
    Check.CHAMBER: _chamber,
    Check.STAIRS: _stairs,
    Check.DEAD_END: _dead_end,
    Check.TRAP: traps.passage_trap,
}
