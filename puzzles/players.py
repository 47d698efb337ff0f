"""What a players' page shows of a clue. Hints that are not yet opened are left out."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest

from basednd_common.core.text import printable
from codec.core.format import SEPARATOR
from puzzles.clues import Clue
from puzzles.models import PuzzleTexts, Worksheet
from puzzles.props.pages import worksheet_context
from translations.languages import NATIVE_NAMES, language_label

# A longer worksheet is only printed: nobody fills in so many boxes on a phone.
MOST_ROWS_ON_PAGE = 300


def in_chosen_language(request: HttpRequest, clue: Clue) -> Clue:
    return clue.in_language(request.GET.get("lang"))


def lang_query(clue: Clue, shown: Clue) -> str:
    """Return the query string that keeps a player's choice of language on the next page."""
    return "" if shown.lang == clue.lang else f"?{urlencode({'lang': shown.lang})}"


def scroll_context(request: HttpRequest, clue: Clue, *, with_worksheet: bool) -> dict[str, Any]:
    """Return the context of `puzzles/_scroll.html` and `puzzles/_worksheet.html`."""
    shown = in_chosen_language(request, clue)
    names = SEPARATOR.join(spell.text for spell in shown.spells)
    context = {
        "scroll": names or printable(clue.text, " "),
        "lang": shown.lang,
        "lang_query": lang_query(clue, shown),
        "languages": [
            (lang, NATIVE_NAMES.get(lang), language_label(lang)) for lang in clue.languages()
        ],
    }
    if with_worksheet and clue.can_be_solved_by_hand:
        worksheet = worksheet_context(shown)
        if len(worksheet["rows"]) > MOST_ROWS_ON_PAGE:
            worksheet["rows"] = []
        return {**context, "worksheet": worksheet}
    return context


def puzzle_context(
    request: HttpRequest, clue: Clue, texts: PuzzleTexts, hints_opened: int
) -> dict[str, Any]:
    """Return `scroll_context`, and what `puzzles/_answer.html` shows of the hints."""
    count = hint_count(clue, texts)
    is_earned = has_worksheet(clue, texts, hints_opened)
    return {
        **scroll_context(request, clue, with_worksheet=is_earned),
        "is_riddle": bool(texts.answers),
        "hints": texts.hints[:hints_opened],
        "hint_count": count,
        "next_hint": hints_opened + 1 if hints_opened < count else None,
        "worksheet_was_hint": is_earned and texts.worksheet == Worksheet.HINT,
    }


def hint_count(clue: Clue, texts: PuzzleTexts) -> int:
    """A worksheet that is given as a hint follows the written ones."""
    return len(texts.hints) + (texts.worksheet == Worksheet.HINT and clue.can_be_solved_by_hand)


def has_worksheet(clue: Clue, texts: PuzzleTexts, hints_opened: int) -> bool:
    is_opened = texts.worksheet == Worksheet.HINT and hints_opened > len(texts.hints)
    return clue.can_be_solved_by_hand and (texts.worksheet == Worksheet.AT_ONCE or is_opened)
