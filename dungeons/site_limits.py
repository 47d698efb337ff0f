"""How large a dungeon the site rolls, and which jobs must queue. The command has neither."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from basednd_common.heavy import heavy_work
from dungeons.core.dungeon import Dungeon
from dungeons.core.exports import FORMATS
from dungeons.core.generator import roll
from dungeons.core.model import DungeonError
from dungeons.core.plan import Options, Plan, make_plan
from history.models import Entry

# A cave takes several times as long as a room to dig and to draw.
CAVES_SHARE_OF_LIMIT = 0.2
# Past these, rolling or drawing takes about half a second. A stored room is about 500 bytes.
_LARGE = {"rooms": 100, "checks": 350, "levels": 5, "caves": 5, "room_a_day": 0}
_LARGE_BYTES = 60_000


def site_limits() -> dict[str, int]:
    return {
        "levels": settings.BASEDND_MAX_DUNGEON_LEVELS,
        "checks": settings.BASEDND_MAX_DUNGEON_CHECKS,
        "rooms": settings.BASEDND_MAX_DUNGEON_ROOMS,
    }


def roll_dungeon(options: Options) -> Dungeon:
    """Roll a dungeon, but first refuse a size that is past one of the site's limits."""
    _check_limits(options)
    # The plan fills in the options that were left out, and those may pass a limit too.
    plan = make_plan(options)
    _check_limits(plan)
    _check_caves(plan)
    return roll(options)


def queue_large_roll(options: Mapping[str, Any]) -> AbstractContextManager[None]:
    """Queue behind other heavy work if the options ask for a large dungeon."""
    is_large = any((options.get(name) or 0) > most for name, most in _LARGE.items())
    return heavy_work() if is_large else nullcontext()


def queue_large_dungeon(entry: Entry) -> AbstractContextManager[None]:
    """Queue behind other heavy work if the saved dungeon is large."""
    return heavy_work() if entry.size > _LARGE_BYTES else nullcontext()


def queue_painting(format: str) -> AbstractContextManager[None]:
    """Queue behind other heavy work if the format holds a PNG, whatever its size."""
    return heavy_work() if format in FORMATS and FORMATS[format].painted else nullcontext()


def _check_limits(size: Options | Plan) -> None:
    messages = {
        "checks": _("The limit on this site is %(most)s checks."),
        "rooms": _("The limit on this site is %(most)s rooms."),
        "levels": _("The limit on this site is %(most)s levels."),
    }
    for option, most in site_limits().items():
        if (getattr(size, option) or 0) > most:
            raise DungeonError(messages[option] % {"most": f"{most:,}"})


def _check_caves(plan: Plan) -> None:
    option, asked = ("rooms", plan.rooms) if plan.rooms else ("checks", plan.checks or 0)
    in_caves = asked * plan.weight(plan.caves) / plan.weight() if plan.caves else 0
    most = {name: int(limit * CAVES_SHARE_OF_LIMIT) for name, limit in site_limits().items()}
    if in_caves > most[option]:
        message = _(
            "The limit on this site for the levels of caves is %(rooms)s rooms or %(checks)s "
            "checks. Ask for fewer, or start the caves deeper."
        )
        raise DungeonError(message % {name: f"{limit:,}" for name, limit in most.items()})
