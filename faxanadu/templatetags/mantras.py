from collections.abc import Container

from django import template
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from basednd_common.language_spans import with_languages
from faxanadu.core import alphabet, report
from faxanadu.core.names import GEAR, QUESTS, SPECIAL_ITEMS, TITLES, TOWNS
from faxanadu.core.state import GameState
from faxanadu.forms import sheet_url

register = template.Library()
register.filter("spoken", alphabet.spoken)
register.filter("sheet_url", sheet_url)
register.filter("only_in", report.only_in)

_TABLES = (TOWNS, TITLES, SPECIAL_ITEMS, QUESTS, *(gear.table for gear in GEAR))
_ENGLISH_NAMES = {table.name(id): "en" for table in _TABLES for id in table.ids}


@register.filter
def with_english_names(text: str) -> str:
    """Mark the game's own names, which stay English in a translated sentence."""
    return text if get_language() == "en" else with_languages(text, _ENGLISH_NAMES)


@register.inclusion_tag("faxanadu/_characters.html")
def mantra_slots(mantra: str, marked: Container[int] = ()) -> dict[str, object]:
    """Draw a mantra in the game's rows of 16, each character labelled with its kind."""
    slots = [(c, *_kind(c), index in marked) for index, c in enumerate(mantra)]
    return {"mantra": mantra, "slots": slots, "empty": range(-len(mantra) % alphabet.ROW)}


def _kind(character: str) -> tuple[str, str]:
    # 0, O and o differ in kind, and so do 1, I and l, whatever font the reader has.
    if character.isdigit():
        return "digit", "123"
    if character.isalpha():
        return ("capital", "ABC") if character.isupper() else ("lower", "abc")
    return "sign", ""


@register.filter
def belongings(state: GameState) -> list[tuple[str, list[str]]]:
    """What a hero has, in labelled groups, leaving out the empty ones."""
    named = state.to_dict()
    groups = {
        _("Equipped"): [named[gear.slot] for gear in GEAR if named[gear.slot]],
        _("Carried"): report.tally(name for gear in GEAR for name in named[gear.pack]),
        _("Special"): named["special"],
        _("Quests"): named["quests"][::-1],
    }
    return [(label, names) for label, names in groups.items() if names]
