"""What a players' page shows of a clue. Hints that are not yet opened are left out."""

from typing import Any, Protocol

from basednd_common.core.text import printable
from codec.core.format import SEPARATOR
from puzzles.clues import Clue
from puzzles.core.looks import in_look
from puzzles.hints import Hint, hints_of
from puzzles.models import PuzzleTexts, Worksheet
from puzzles.props.pages import Source, prop_context
from translations.languages import NATIVE_NAMES, language_label

# A longer worksheet is only printed: nobody fills in so many boxes on a phone.
MOST_ROWS_ON_PAGE = 300


class Opened(Protocol):
    """What a player or a team has opened. A worksheet given as a hint counts as one."""

    hints_opened: int
    worksheet_opened: bool


def scroll_context(clue: Clue, lang: str, *, with_worksheet: bool) -> dict[str, Any]:
    """Return the context of `puzzles/_scroll.html` and `puzzles/_worksheet.html`."""
    shown = clue.in_language(lang)
    names = SEPARATOR.join(spell.text for spell in shown.spells)
    context: dict[str, Any] = {
        "scroll": names or printable(clue.text, " "),
        "lang": shown.lang,
        "languages": [
            (code, NATIVE_NAMES.get(code), language_label(code)) for code in clue.languages()
        ],
    }
    if names and clue.fits_props:
        context["writing"] = in_look(shown.spells, shown.options, clue.look)
    if with_worksheet and clue.can_be_solved_by_hand:
        worksheet = prop_context("worksheet", Source(clue=shown))
        if len(worksheet["rows"]) > MOST_ROWS_ON_PAGE:
            worksheet["rows"] = []
        context["worksheet"] = worksheet
    return context


def puzzle_context(clue: Clue, texts: PuzzleTexts, opened: Opened, lang: str) -> dict[str, Any]:
    """Return `scroll_context`, and what `puzzles/_answer.html` shows of the hints."""
    is_earned, left = has_worksheet(clue, texts, opened), _hints_left(clue, texts, opened)
    return {
        **scroll_context(clue, lang, with_worksheet=is_earned),
        "intro": texts.intro,
        "is_riddle": bool(texts.answers),
        "hints": _opened_hints(clue.in_language(lang), texts, opened),
        "hint_count": opened.hints_opened + left,
        "next_hint": opened.hints_opened + 1 if left else None,
        "worksheet_was_hint": is_earned and texts.worksheet == Worksheet.HINT,
    }


def open_hint(clue: Clue, texts: PuzzleTexts, opened: Opened, number: str) -> None:
    """Open hint `number` if it is the next, so that two phones or tabs asking at once open one."""
    if number == str(opened.hints_opened + 1) and _hints_left(clue, texts, opened):
        # Recorded, so that a hint added later does not take the worksheet away.
        opened.worksheet_opened |= _opened_hints(clue, texts, opened) == hints_of(clue, texts)
        opened.hints_opened += 1


def has_worksheet(clue: Clue, texts: PuzzleTexts, opened: Opened) -> bool:
    # The count alone says so in an older cookie, or after a hint has been removed.
    is_opened = opened.worksheet_opened or opened.hints_opened > len(hints_of(clue, texts))
    return clue.can_be_solved_by_hand and (
        texts.worksheet == Worksheet.AT_ONCE or (texts.worksheet == Worksheet.HINT and is_opened)
    )


def _opened_hints(clue: Clue, texts: PuzzleTexts, opened: Opened) -> list[Hint]:
    return hints_of(clue, texts)[: opened.hints_opened - opened.worksheet_opened]


def _hints_left(clue: Clue, texts: PuzzleTexts, opened: Opened) -> int:
    written = len(hints_of(clue, texts)) - len(_opened_hints(clue, texts, opened))
    is_hint = texts.worksheet == Worksheet.HINT and clue.can_be_solved_by_hand
    return written + (is_hint and not has_worksheet(clue, texts, opened))
