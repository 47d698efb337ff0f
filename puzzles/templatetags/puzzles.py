"""Tags for offering a scroll's props, and for a hunt's clocks."""

from django import template
from django.utils.translation import gettext as _

from codec.core.writing import Scroll
from codec.models import SavedScroll
from codec.saving import saved_scroll
from history.models import ShareLink
from puzzles.clues import Clue, limit_statement
from puzzles.core.chat import hint_messages, scroll_messages
from puzzles.core.hunts import as_clock
from puzzles.hints import hints_of
from puzzles.models import Look, Puzzle
from translations.current import current_catalogue

register = template.Library()
register.filter(as_clock)
register.filter(saved_scroll)
register.simple_tag(limit_statement, name="prop_limit")
register.simple_tag(lambda: Look.choices, name="look_choices")


@register.filter
def printable_clue(scroll: Scroll | SavedScroll) -> Clue | None:
    """Return a scroll as a clue, unless it is too long to print."""
    clue = Clue.of(scroll)
    return clue if clue.fits_props else None


@register.simple_tag
def chat_messages(clue: Clue, link: ShareLink | None) -> list[tuple[str, str]]:
    """Return the label and text of each message: the spells, then a puzzle's hints."""
    if not clue.spells:
        return []
    names = [spell.text for spell in clue.spells]
    parts = scroll_messages(names, clue.options, current_catalogue())
    messages = [(_("The spells"), part) for part in parts]
    if link and (puzzle := Puzzle.objects.filter(link=link).first()):
        hints = [
            (_("Hint %(number)s") % {"number": number}, hint.plain_text)
            for number, hint in enumerate(hints_of(clue, puzzle), start=1)
        ]
        messages += [(_("The hints, as spoilers"), text) for text in hint_messages(hints)]
    return messages
