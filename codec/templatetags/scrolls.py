"""Filters that mark up spell names."""

import math
import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from basednd_common.language_spans import with_languages
from codec.core.display import width_in_ems
from codec.core.errors import Problem
from codec.core.format import SEPARATOR

register = template.Library()


@register.filter
def whole_names(scroll: str) -> str:
    """Put each name in a span, which site.css keeps on one line.

    A paste that has lost its separators is left as it is.
    """
    if SEPARATOR not in scroll:
        return scroll
    pieces = re.split(r"(\s{2,}|\n)", scroll)
    spans = {piece: _name_span(piece) if piece.strip() else piece for piece in set(pieces)}
    return mark_safe("".join(spans[piece] for piece in pieces))


@register.filter
def in_blocks(scroll: str) -> str:
    """Cut a long scroll into spans: Chromium takes quadratic time over one run of Chinese names."""
    blocks = re.findall(r".{1,2000}(?:\s{2}|\Z)|.{1,2000}", scroll, re.DOTALL)
    return format_html_join("", "<span>{}</span>", zip(blocks))


@register.filter
def with_names_in(problem: Problem, lang: str) -> str:
    """Return a problem's sentences, with the names that they quote marked as being in `lang`."""
    languages = dict.fromkeys(problem.suggestions, lang)
    # A note says that the text is from another language.
    languages[repr(problem.text)] = "" if problem.note else lang
    return with_languages(str(problem), languages)


def _name_span(name: str) -> str:
    ems = 4 * math.ceil(width_in_ems(name) / 4)
    return format_html('<span class="ems-{}">{}</span>', ems, name)
