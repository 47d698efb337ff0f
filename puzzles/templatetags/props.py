"""Tags for offering a scroll's props."""

from django import template

from codec.core.writing import Scroll
from codec.models import SavedScroll
from codec.saving import saved_scroll
from history.models import ShareLink
from puzzles.clues import Clue
from puzzles.props.limits import fits_props, limit_statement, saved_fits_props

register = template.Library()
register.simple_tag(limit_statement, name="prop_limit")


@register.filter
def linked_scroll(link: ShareLink) -> SavedScroll:
    return saved_scroll(link.entry)


@register.filter
def printable_clue(scroll: Scroll | SavedScroll) -> Clue | None:
    """Return a scroll as a clue, unless it is too long to print."""
    if isinstance(scroll, SavedScroll):
        return Clue.of(scroll) if saved_fits_props(scroll) else None
    if not fits_props(len(scroll.data), len(scroll.text)):
        return None
    return Clue(
        scroll=scroll.text,
        lang=scroll.options.lang,
        message=scroll.data,
        alphabet=scroll.options.alphabet,
        keyword=scroll.options.keyword,
        books=scroll.options.books,
    )
