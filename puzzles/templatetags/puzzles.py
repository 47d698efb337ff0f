"""Tags for offering a scroll's props, and for a hunt's clocks."""

from django import template

from codec.core.writing import Scroll
from codec.models import SavedScroll
from codec.saving import saved_scroll
from history.models import ShareLink
from puzzles.clues import Clue, fits_props, limit_statement, saved_fits_props
from puzzles.core.hunts import as_clock

register = template.Library()
register.filter(as_clock)
register.simple_tag(limit_statement, name="prop_limit")


@register.filter
def linked_scroll(link: ShareLink) -> SavedScroll:
    return saved_scroll(link.entry)


@register.filter
def printable_clue(scroll: Scroll | SavedScroll) -> Clue | None:
    """Return a scroll as a clue, unless it is too long to print."""
    if isinstance(scroll, SavedScroll):
        return Clue.of(scroll.as_scroll()) if saved_fits_props(scroll) else None
    return Clue.of(scroll) if fits_props(len(scroll.data), len(scroll.text)) else None
