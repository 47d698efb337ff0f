"""Going through a wall: what lies behind a door (II.b), and filling the rooms found."""

from dungeons.core.geometry import turned
from dungeons.core.layout import exits, placing, special, stairs, traps, tunnels, water
from dungeons.core.layout.sheet import DraftArea, WallSpot
from dungeons.core.layout.state import Door, RolledRoom, RoomExit, State
from dungeons.core.layout.tables.passages import BEHIND_THE_DOOR, Beyond
from dungeons.core.layout.tables.rooms import CONTENTS, feet
from dungeons.core.model import AreaKind, Cell, Contents, FeatureKind, LinkKind


def enter_room(
    state: State, spot: WallSpot, link: LinkKind, kind: AreaKind, *, insist: bool = False
) -> bool:
    """Put a room beyond a wall. With `insist`, as for a level's first room, it shrinks to fit."""
    if placed := placing.place_rolled(state, spot, link, kind, insist=insist):
        fill_room(state, *placed, spot.heading, least_exits=2 if insist else 0)
    return placed is not None


def fill_room(
    state: State, draft: DraftArea, rolled: RolledRoom, travel: Cell, *, least_exits: int = 0
) -> None:
    outer, state.dice.where = state.dice.where, draft.area.id
    water.roll_water(state, draft, rolled)
    exits.roll_exits(state, draft, travel, at_least=least_exits)
    draft.area.contents = state.dice.roll(CONTENTS)
    if draft.area.contents is Contents.STAIRS:
        stairs.room_stairs(state, draft)
    elif draft.area.contents is Contents.TRAP:
        traps.room_trap(state, draft, travel)
    state.dice.where = outer


def open_exit(state: State, job: RoomExit) -> None:
    """Make a room's exit in its wall, or by the blocked exit roll if all beyond is mapped."""
    draft, sheet = job.draft, state.sheet
    for wall in job.wall, turned(job.wall, 180):
        wall_spots = draft.wall_spots(wall)
        if spot := exits.best_wall_spot(state, wall_spots, needs=2):
            if job.kind is LinkKind.DOOR:
                open_door(state, Door(spot, job.kind, wall))
            else:
                special.dig_from_wall(state, spot, job.kind, job.degrees, special.roll_width(state))
            return
        for near in state.dice.shuffled(wall_spots):
            if far := _other_side(state, near) if exits.is_clear(near) else None:
                kind = tunnels.blocked_exit(state, near, far)
                if kind or wall != job.wall:
                    sheet.join(kind or LinkKind.DOOR, near, far)
                    return
                break


def open_door(state: State, door: Door) -> None:
    spot, kind, travel = door
    if not exits.is_clear(spot) and not _has_pit(spot):
        return
    if not state.sheet.is_rock(spot.beyond):
        if far := _other_side(state, spot):
            unlike = far.draft.hidden != spot.draft.hidden
            state.sheet.join(LinkKind.SECRET_DOOR if unlike else kind, spot, far)
        return
    beyond = state.dice.roll(BEHIND_THE_DOOR)
    if beyond in (Beyond.ROOM, Beyond.CHAMBER):
        if enter_room(state, spot, kind, AreaKind(beyond.value)):
            return
    elif beyond is Beyond.PARALLEL:
        if spot.step and spot.heading == spot.step.heading and not state.sheet.natural:
            _closet(state, door)
        else:
            _parallel_passage(state, door)
        return
    # Where a room will not fit, a passage takes its place.
    forward = 45 if turned(spot.heading, 90) == travel else -45
    degrees = {Beyond.AHEAD_OR_BEHIND: forward, Beyond.BEHIND_OR_AHEAD: -forward}.get(beyond, 0)
    special.dig_from_wall(state, spot, kind, degrees, special.roll_width(state))


def _other_side(state: State, spot: WallSpot) -> WallSpot | None:
    far = state.sheet.spot_facing(spot)
    usable = far and exits.is_clear(far) and not tunnels.refuses_secret_area(state, spot, far)
    return far if usable else None


def _has_pit(spot: WallSpot) -> bool:
    """Whether this is the secret door that Table VII sets beside a pit."""
    return any(
        feature.kind is FeatureKind.SECRET_DOOR_PIT and feature.cell == spot.cell
        for feature in spot.draft.area.features
    )


def _closet(state: State, door: Door) -> None:
    rolled = placing.rectangle(state.log_id(), AreaKind.ROOM, feet(10, 10))
    if draft := placing.place(state, door.spot, door.kind, rolled):
        fill_room(state, draft, rolled, door.travel)


def _parallel_passage(state: State, door: Door) -> None:
    """It lies a square away, so that rock and not a thin wall parts it from where the door is."""
    head = tunnels.open_passage(state, door.spot, door.kind)
    if head and (head := tunnels.advance(state, head, 1, may_swerve=False)):
        width = special.roll_width(state)
        if isinstance(width, float) and width > 1:
            head = tunnels.walk(state.sheet, head, int(width) - 1) or head
        special.dig_branches(state, head, (-90, 90), width)
