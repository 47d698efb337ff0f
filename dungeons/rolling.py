"""Rolling a dungeon within the site's limits. The command and the library have wider ones."""

from django.conf import settings
from django.utils.translation import gettext as _

from dungeons import generate
from dungeons.errors import DungeonError
from dungeons.model import Dungeon
from dungeons.plan import make_plan


class LimitError(DungeonError):
    def __init__(self, option: str) -> None:
        messages = {
            "checks": _("The limit on this site is %(most)s checks."),
            "rooms": _("The limit on this site is %(most)s rooms."),
            "levels": _("The limit on this site is %(most)s levels."),
        }
        super().__init__(messages[option] % {"most": f"{site_limits()[option]:,}"})
        self.option = option


def site_limits() -> dict[str, int]:
    return {
        "checks": settings.BASEDND_MAX_DUNGEON_CHECKS,
        "rooms": settings.BASEDND_MAX_DUNGEON_ROOMS,
        "levels": settings.BASEDND_MAX_DUNGEON_LEVELS,
    }


def roll_dungeon(
    *,
    seed: int | None = None,
    checks: int | None = None,
    rooms: int | None = None,
    levels: int | None = None,
    sheet: tuple[int, int] | None = None,
    caves: int | None = None,
    hoards: bool = False,
) -> Dungeon:
    """As `generate`, but what is past a limit is refused before any rolling."""
    _check_limits(checks=checks, rooms=rooms, levels=levels)
    # Options that were left out are settled by the others, and may settle past a limit.
    plan = make_plan(checks=checks, rooms=rooms, levels=levels, sheet=sheet, caves=caves)
    _check_limits(levels=plan.levels, rooms=plan.rooms)
    return generate(
        seed=seed,
        checks=checks,
        rooms=rooms,
        levels=levels,
        sheet=sheet,
        caves=caves,
        hoards=hoards,
    )


def _check_limits(**asked: int | None) -> None:
    for option, value in asked.items():
        if value is not None and value > site_limits()[option]:
            raise LimitError(option)
