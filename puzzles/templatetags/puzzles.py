"""Tags for offering a scroll's props, and for a hunt's clocks."""

from django import template
from django.utils.translation import gettext as _

from codec.core.writing import Scroll
from codec.models import SavedScroll
from codec.saving import saved_scroll
from history.models import ShareLink
from puzzles.clues import Clue, fits_props, limit_statement, saved_fits_props
from puzzles.core.chat import hint_messages, scroll_messages
from puzzles.core.hunts import as_clock
from puzzles.hints import hints_of
from puzzles.models import Look, Puzzle
from translations.current import current_catalogue

register = template.Library()
register.filter(as_clock)
register.simple_tag(limit_statement, name="prop_limit")
register.simple_tag(lambda: Look.choices, name="look_choices")


@register.filter
def linked_scroll(link: ShareLink) -> SavedScroll:
    return saved_scroll(link.entry)


@register.filter
def printable_clue(scroll: Scroll | SavedScroll) -> Clue | None:
    """Return a scroll as a clue, unless it is too long to print."""
    if isinstance(scroll, SavedScroll):
        return Clue.of(scroll.as_scroll()) if saved_fits_props(scroll) else None
    return Clue.of(scroll) if fits_props(len(scroll.data), len(scroll.text)) else None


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
