"""The three-step hunt that a new game master can start from."""

from typing import Any

from django.utils.translation import gettext as _


def example_hunt() -> tuple[dict[str, str], list[dict[str, Any]]]:
    """Return the hunt's values and its steps'. The clues stay English, since they need A to Z."""
    hunt = {
        "title": _("The Lost Lantern"),
        "intro": _(
            "The wizard Orla has vanished, leaving three papers behind. Find where she went."
        ),
    }
    steps: list[dict[str, Any]] = [
        {
            "text": "Old well",
            "look": "ledger",
            "intro": _("Her apprentice’s ledger lies open on her desk. Which place does it name?"),
            "reward": _("At the bottom of the well you find a page of her diary, sealed in wax."),
        },
        {
            "text": "I weep as I burn",
            "look": "diary",
            "intro": _("The diary hides a riddle. What is speaking?"),
            "answers": ["candle", "a candle", "taper"],
            "hints": [_("Its tears are wax.")],
            "reward": _("You light the candle, and a scroll shows in its glow."),
        },
        {
            "text": "Bell tower",
            "keyword_from_previous": True,
            "intro": _("The last scroll is locked with a word that you already know."),
            "reward": _("Orla waves from the bell tower, lantern in hand. You have found her!"),
        },
    ]
    return hunt, steps
