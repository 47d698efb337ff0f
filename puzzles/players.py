"""What a players' page shows of a clue. Hints that are not yet opened are left out."""

from typing import Any, Protocol

from basednd_common.core.text import printable
from codec.core.format import SEPARATOR
from puzzles.clues import Clue
from puzzles.core.looks import in_look
from puzzles.hints import hints_of
from puzzles.models import PuzzleTexts, Worksheet
from puzzles.props.pages import Source, prop_context
from translations.languages import NATIVE_NAMES, language_label

# A longer worksheet is only printed: nobody fills in so many boxes on a phone.
MOST_ROWS_ON_PAGE = 300
# The key of a worksheet that is given as the last hint.
_WORKSHEET = "worksheet"


class Opened(Protocol):
    """What a player or a team has opened. A worksheet given as a hint counts as one."""

    hints_opened: int
    hint_keys: list[str]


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
    shown, closed = _open_and_closed_keys(clue, texts, opened)
    return {
        **scroll_context(clue, lang, with_worksheet=has_worksheet(clue, texts, opened)),
        "intro": texts.intro,
        "is_riddle": bool(texts.answers),
        "hints": [hint for hint in hints_of(clue.in_language(lang), texts) if hint.key in shown],
        "hint_count": len(shown) + len(closed),
        "next_hint": len(shown) + 1 if closed else None,
        "worksheet_was_hint": _WORKSHEET in shown,
    }


def open_hint(clue: Clue, texts: PuzzleTexts, opened: Opened, number: str) -> None:
    """Open hint `number` if it is the next, so that two phones or tabs asking at once open one."""
    shown, closed = _open_and_closed_keys(clue, texts, opened)
    if closed and number == str(len(shown) + 1):
        opened.hint_keys = [*shown, closed[0]]
        # A hint that was reworded is opened again at no cost.
        opened.hints_opened = max(opened.hints_opened, len(opened.hint_keys))


def has_worksheet(clue: Clue, texts: PuzzleTexts, opened: Opened) -> bool:
    if texts.worksheet == Worksheet.AT_ONCE:
        return clue.can_be_solved_by_hand
    return _WORKSHEET in _open_and_closed_keys(clue, texts, opened)[0]


def _open_and_closed_keys(
    clue: Clue, texts: PuzzleTexts, opened: Opened
) -> tuple[list[str], list[str]]:
    keys = [hint.key for hint in hints_of(clue, texts)]
    if texts.worksheet == Worksheet.HINT and clue.can_be_solved_by_hand:
        keys.append(_WORKSHEET)
    # A stored cookie may have only the count.
    earned = opened.hint_keys or keys[: opened.hints_opened]
    return [key for key in keys if key in earned], [key for key in keys if key not in earned]
