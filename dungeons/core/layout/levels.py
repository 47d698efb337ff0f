"""Digging one level until it has its share of rooms or checks."""

import math

from dungeons.core.geometry import SIDES
from dungeons.core.layout import checks, doors, exits, special, tunnels
from dungeons.core.layout.sheet import DraftArea, Step, WallLink, WallSpot
from dungeons.core.layout.state import (
    Door,
    Job,
    PassageHead,
    State,
    add_feature,
    draft_of,
    step_used_by,
)
from dungeons.core.model import AreaKind, Cell, Feature, FeatureKind, LinkKind

# Secret doors are followed only while at most one room in this many lies behind one.
_ROOMS_PER_HIDDEN_ROOM = 5
_UNFINISHED_PASSAGES = 3


def dig_level(state: State) -> None:
    """Work through the queue. It ends early only if the sheet has no space left."""
    new_doors = _NewDoors(state)
    while not _finished(state):
        may_hide = (state.hidden_rooms + 1) * _ROOMS_PER_HIDDEN_ROOM <= len(state.sheet.rooms)
        if state.secret_jobs and may_hide:
            _do(state, state.secret_jobs.pop())
        elif state.doors or state.jobs:
            _do(state, (state.doors or state.jobs).popleft())
        elif new_doors.start():
            continue
        elif state.secret_jobs:
            _do(state, state.secret_jobs.pop())
        elif not state.sheet_is_full:
            state.sheet_is_full = True
            new_doors = _NewDoors(state)
        else:
            break
    _close(state)
    checks.place_wanderers(state)
    _merge_passages(state)


def _counts_rooms(state: State) -> bool:
    return math.isfinite(state.rooms_left)


def _finished(state: State) -> bool:
    return (state.rooms_left if _counts_rooms(state) else state.checks_left) < 1


def _do(state: State, job: Job) -> None:
    state.dice.where = draft_of(job).area.id
    if isinstance(job, Door):
        doors.open_door(state, job)
    elif not isinstance(job, PassageHead):
        doors.open_exit(state, job)
    elif state.checks_left >= 1:
        checks.periodic_check(state, job)
    else:
        _end_passage(state, job)
    state.sheet.release(step_used_by(job))


def _end_passage(state: State, head: PassageHead) -> None:
    """A passage that gets no more checks runs on two squares, in case it meets an area."""
    if end := tunnels.advance(state, head, 2, may_swerve=False):
        state.sheet.prune(end.step)


def _close(state: State) -> None:
    """Close the doors and passages that are still queued when the level has its share."""
    state.sheet_is_full = False
    if not _counts_rooms(state):
        # Doors take no check to open, so those already found are followed one step further.
        for _ in range(len(state.doors)):
            _do(state, state.doors.popleft())
    unfinished = 0 if _counts_rooms(state) else _UNFINISHED_PASSAGES
    while queue := state.doors or state.jobs or state.secret_jobs:
        job = queue.popleft()
        state.dice.where = draft_of(job).area.id
        if isinstance(job, PassageHead) and unfinished and _rubble(job):
            unfinished -= 1
        elif isinstance(job, PassageHead):
            _end_passage(state, job)
        elif _leads_into_the_map(state, job):
            _do(state, job)
            continue
        state.sheet.release(step_used_by(job))


def _leads_into_the_map(state: State, job: Job) -> bool:
    """Doors into mapped space add no room, and make loops."""
    if isinstance(job, Door):
        return job.kind is LinkKind.DOOR and not state.sheet.is_rock(job.spot.beyond)
    return False


def _rubble(head: PassageHead) -> bool:
    if head.cell in head.draft.taken or head.draft.hidden or head.heading not in SIDES:
        return False
    text = "Fallen rock ends the passage. Clear it if you want to extend the map."
    feature = Feature(FeatureKind.RUBBLE, head.cell, text, facing=head.heading)
    add_feature(head.draft, feature, head.step)
    return True


class _NewDoors:
    """Makes a door in a wall with rock behind it, when the queues are empty."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.seen = 0
        self.drafts: list[DraftArea] = []
        self.tried: set[tuple[Cell, Cell]] = set()

    def start(self) -> bool:
        state = self.state
        self.drafts += [
            s for s in state.sheet.drafts[self.seen :] if state.sheet_is_full or not s.hidden
        ]
        self.seen = len(state.sheet.drafts)
        while self.drafts:
            index = state.dice.between(0, len(self.drafts) - 1)
            wall_spots = [
                m for m in self.drafts[index].all_wall_spots() if m[1:3] not in self.tried
            ]
            if spot := exits.best_wall_spot(
                state, wall_spots, needs=1 if state.sheet_is_full else 4
            ):
                self.tried.add((spot.cell, spot.heading))
                self._open(spot)
                return True
            self.drafts[index] = self.drafts[-1]
            self.drafts.pop()
        return False

    def _open(self, spot: WallSpot) -> None:
        state = self.state
        state.dice.where = spot.draft.area.id
        if _counts_rooms(state) and (state.sheet_is_full or state.checks_left < 1):
            doors.enter_room(state, spot, LinkKind.DOOR, AreaKind.ROOM)
        elif state.sheet_is_full:
            if head := tunnels.open_passage(state, spot, LinkKind.DOOR):
                state.schedule(head)
        elif state.sheet.natural:
            special.dig_from_wall(state, spot, LinkKind.OPENING, 0, special.roll_width(state))
        else:
            doors.open_door(state, Door(spot, LinkKind.DOOR, spot.heading))


def _merge_passages(state: State) -> None:
    """Passages that met with no door between them become one area."""
    for draft in state.sheet.drafts:
        while join := next((join for join in draft.joins if _can_merge(join)), None):
            _merge(state, draft, join)
    state.sheet.drafts = [
        draft
        for draft in state.sheet.drafts
        if draft.footprint or any(step.dug for step in draft.steps)
    ]


def _can_merge(join: WallLink) -> bool:
    """A link needs an area on each side, so two that also share a door stay apart."""
    near, far = join.near.draft, join.far.draft
    if (
        join.kind is not LinkKind.OPENING
        or near.footprint
        or far.footprint
        or near.hidden != far.hidden
    ):
        return False
    return sum(far in (other.near.draft, other.far.draft) for other in near.joins) == 1


def _merge(state: State, draft: DraftArea, join: WallLink) -> None:
    near, far = join.near, join.far
    other = far.draft if near.draft is draft else near.draft
    draft.joins.remove(join)
    other.joins.remove(join)
    for each in other.joins:
        each.near, each.far = (
            spot._replace(draft=draft) if spot.draft is other else spot
            for spot in (each.near, each.far)
        )
    for way in state.level_links:
        if way.draft is other:
            way.draft = draft
    for step in other.steps:
        step.draft = draft
    gap = Step(draft, near.step, near.cell, far.cell, near.heading, join.width, (), sealed=True)
    draft.steps += [*other.steps, gap]
    draft.joins += other.joins
    draft.taken |= other.taken
    draft.area.features += other.area.features
    draft.former_ids += [other.area.id, *other.former_ids]
    other.steps, other.joins = [], []
