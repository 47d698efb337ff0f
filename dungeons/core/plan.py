"""Checking a request, and settling what it leaves open: levels, sheet and caves."""

import math
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field, StrictBool, StrictInt

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import ngettext
from dungeons.core.adventure.theme import THEMES
from dungeons.core.model import DungeonError

# At six squares to the inch, this prints with its legend on both A4 and US Letter.
PAGE = (38, 48)
LARGEST_SEED = 2**63 - 1
SMALLEST_SIDE, LONGEST_SIDE = 20, 300
MOST_CHECKS, MOST_ROOMS, MOST_LEVELS = 50_000, 20_000, 100
MOST_UNASKED_LEVELS = 30
DEFAULT_LEVELS, DEFAULT_ROOMS_PER_LEVEL = 2, 20
ROOMS_IN_AN_EVENING = 12  # On each level of an adventure, which by default has one.
DEFAULT_PARTY, LARGEST_PARTY = 4, 12
DAYS_IN_MONTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)

# Squares of sheet for each room with its passages and rock: at ease, and at the tightest.
_EASY, _TIGHT = 66, 44
_ROOMS_PER_CHECK = 0.3
# Caves are so large that a level of them holds this share of the usual number of rooms.
_CAVE_SHARE = 0.25


class Options(BaseModel, extra="forbid"):
    """What to roll, for the library, the command and the API. `make_plan` checks the ranges."""

    seed: StrictInt | None = Field(default=None, description="fixes the dice; random if left out")
    checks: StrictInt | None = Field(
        default=None, description="stop after this many periodic checks"
    )
    rooms: StrictInt | None = Field(default=None, description="make exactly this many rooms")
    levels: StrictInt | None = Field(default=None, description="make exactly this many levels")
    sheet: tuple[StrictInt, StrictInt] | None = Field(
        default=None, description="width and height in 10 ft squares"
    )
    caves: StrictInt | None = Field(
        default=None, description="the first level of natural caves; 0 for none"
    )
    hoards: StrictBool = Field(
        default=False, description="give lairs their Monster Manual treasure"
    )
    first_level: StrictInt | None = Field(
        default=None, description="stock the top level as if it were this deep"
    )
    room_a_day: StrictBool = Field(
        default=False, description="twelve levels with a month of dated rooms each"
    )
    theme: str | None = Field(
        default=None,
        description="stock it as an adventure, and not by the book",
        json_schema_extra={"enum": [*THEMES, None]},
    )
    party: StrictInt | None = Field(
        default=None,
        description=f"the characters that a theme's fights suit; {DEFAULT_PARTY} if left out",
    )


@dataclass(frozen=True)
class Plan:
    checks: int | None
    rooms: int | None
    levels: int
    sheet: tuple[int, int]
    caves: int  # The first level of natural caves, or 0.
    room_a_day: bool = False

    def is_natural(self, depth: int) -> bool:
        return 0 < self.caves <= depth

    def weight(self, first: int = 1, last: int = MOST_LEVELS) -> float:
        """How many ordinary levels a range of levels is worth."""
        depths = range(first, min(last, self.levels) + 1)
        caves = sum(map(self.is_natural, depths))
        return len(depths) - caves + caves * _CAVE_SHARE

    def share(self, left: int, depth: int, *, least: int) -> int:
        """A level's part of what is left, leaving `least` for each level below."""
        fair = math.ceil(left * self.weight(depth, depth) / self.weight(depth) - 1e-9)
        return max(least, min(fair, left - least * (self.levels - depth)))

    def rooms_on(self, depth: int, *, left: int) -> int:
        return DAYS_IN_MONTHS[depth - 1] if self.room_a_day else self.share(left, depth, least=1)

    @property
    def squares_per_room(self) -> float:
        rooms = self.rooms or (self.checks or 0) * _ROOMS_PER_CHECK
        width, height = self.sheet
        return (width - 2) * (height - 2) * self.weight() / rooms

    def enlarged(self, factor: float) -> "Plan":
        """The same on a sheet of so many times the area, or the largest there is."""
        width, height = (
            min(LONGEST_SIDE, math.ceil(side * math.sqrt(factor))) for side in self.sheet
        )
        return replace(self, sheet=(width, height))


def make_plan(options: Options) -> Plan:
    _check_values(options)
    _check_combination(options)
    checks, rooms, levels, caves = options.checks, options.rooms, options.levels, options.caves
    page = (options.sheet[0], options.sheet[1]) if options.sheet else PAGE
    if options.room_a_day:
        rooms, levels, caves = sum(DAYS_IN_MONTHS), len(DAYS_IN_MONTHS), 0

    def plan_for(count: int) -> Plan:
        first_cave = caves if caves is not None else count if count >= 3 else 0
        return Plan(checks, rooms, count, page, first_cave, options.room_a_day)

    if checks is None and rooms is None:
        plan = plan_for(levels or max(1 if options.theme else DEFAULT_LEVELS, caves or 0))
        each = ROOMS_IN_AN_EVENING if options.theme else DEFAULT_ROOMS_PER_LEVEL
        each = min(each, (page[0] - 2) * (page[1] - 2) // _EASY)
        return replace(plan, rooms=max(plan.levels, round(each * plan.weight())))
    deepest = max(caves or 1, min(MOST_UNASKED_LEVELS, rooms or MOST_UNASKED_LEVELS))
    for count in [levels] if levels else range(caves or 1, deepest + 1):
        if (plan := plan_for(count)).squares_per_room >= _EASY:
            break
    if plan.squares_per_room < _TIGHT and caves is None:
        plan = replace(plan, caves=0)
    if plan.squares_per_room < _TIGHT and options.sheet is None:
        plan = plan.enlarged(_EASY / plan.squares_per_room)
    if plan.squares_per_room < _TIGHT:
        raise does_not_fit(plan)
    return plan


def does_not_fit(plan: Plan) -> DungeonError:
    if plan.rooms:
        message = ngettext(
            "%(wanted)s rooms do not fit on %(levels)s level of %(sheet)s squares.",
            "%(wanted)s rooms do not fit on %(levels)s levels of %(sheet)s squares.",
            plan.levels,
        )
        advice = _("Ask for fewer rooms, more levels or a larger sheet.")
    else:
        message = ngettext(
            "%(wanted)s checks do not fit on %(levels)s level of %(sheet)s squares.",
            "%(wanted)s checks do not fit on %(levels)s levels of %(sheet)s squares.",
            plan.levels,
        )
        advice = _("Ask for fewer checks, more levels or a larger sheet.")
    if plan.room_a_day:
        advice = _("Ask for a larger sheet.")
    wanted = plan.rooms or plan.checks or 0
    if (most := int(wanted * plan.squares_per_room / _TIGHT)) < wanted:
        message += " " + _("There is space for %(most)s at most.")
    sheet = f"{plan.sheet[0]} x {plan.sheet[1]}"
    figures = {"wanted": f"{wanted:,}", "levels": plan.levels, "sheet": sheet, "most": f"{most:,}"}
    return DungeonError(f"{message % figures} {advice}")


def _check_values(options: Options) -> None:
    """The messages are not translated, since the site's form checks these itself."""
    sheet = PAGE if options.sheet is None else options.sheet
    if not isinstance(sheet, tuple | list) or len(sheet) != 2 or None in sheet:
        raise DungeonError("The sheet must be a width and a height in squares, such as (38, 48).")
    for what, value, least, most in (
        ("The seed", options.seed, 0, LARGEST_SEED),
        ("The first level", options.first_level, 1, MOST_LEVELS),
        ("The party", options.party, 1, LARGEST_PARTY),
        ("The number of checks", options.checks, 1, MOST_CHECKS),
        ("The number of rooms", options.rooms, 1, MOST_ROOMS),
        ("The number of levels", options.levels, 1, MOST_LEVELS),
        ("The first level of caves", options.caves, 0, MOST_LEVELS),
        *(("Each side of the sheet", side, SMALLEST_SIDE, LONGEST_SIDE) for side in sheet),
    ):
        if value is not None and (type(value) is not int or not least <= value <= most):
            raise DungeonError(f"{what} must be a whole number from {least} to {most:,}.")
    if options.theme not in (None, *THEMES):
        raise DungeonError(f"The theme must be one of: {', '.join(THEMES)}.")
    for name in "hoards", "room_a_day":
        if not isinstance(getattr(options, name), bool):
            raise DungeonError(f"{name} must be True or False.")


def _check_combination(options: Options) -> None:
    rooms, levels, caves = options.rooms, options.levels, options.caves
    fits_a_year = rooms in (None, sum(DAYS_IN_MONTHS)) and levels in (None, len(DAYS_IN_MONTHS))
    if options.room_a_day and (options.checks or caves or not fits_a_year):
        problem = _(
            "A room a day is 365 rooms on 12 levels. Leave out rooms, levels, checks and caves."
        )
    elif options.party and not options.theme:
        problem = _("Only a theme suits its fights to a party. Choose one, or leave out the party.")
    elif options.hoards and options.theme:
        problem = _("A theme has its own treasure. Leave out the hoards, or roll by the book.")
    elif rooms and levels and rooms < levels:
        problem = _("Every level needs a room, so %(levels)s levels need %(levels)s or more.")
    elif caves and levels and caves > levels:
        problem = _("Caves cannot start on level %(caves)s of %(levels)s.")
    elif caves and rooms and caves > rooms:
        problem = _("Caves cannot start on level %(caves)s with fewer than %(caves)s rooms.")
    else:
        return
    raise DungeonError(problem % {"levels": levels, "caves": caves})
