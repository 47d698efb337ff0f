"""Rendering a prop, whichever way its scroll arrived."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from basednd_common.core.qr import qr_data_uri
from codec.core.display import width_in_ems
from codec.core.format import ALPHABETS
from codec.core.solving import workings
from codec.saving import shown_message
from puzzles.clues import Clue, limit_statement
from puzzles.core import worksheet
from puzzles.core.handout import lay_out
from puzzles.core.looks import in_look
from puzzles.hints import hints_of, spellbook_of
from puzzles.models import PuzzleTexts

PROPS = {
    "handout": _("Handout"),
    "hints": _("Hint slips"),
    "worksheet": _("Worksheet"),
    "key": _("Answer key"),
}
PLAYERS_PROPS = ("handout", "worksheet")
UNREADABLE = _("Its spells cannot be told apart. Decode it to see why.")


@dataclass(frozen=True, kw_only=True)
class Source:
    """A clue to print. `title` may go on the prop, and `share_url` becomes its QR code.

    `urls` gives the address of each prop that the page may offer. `texts` go on the slips and
    the key. A page `for_players` has no site menu.
    """

    clue: Clue
    title: str = ""
    share_url: str = ""
    back_url: str = ""
    urls: Mapping[str, str] = field(default_factory=dict)
    texts: PuzzleTexts | None = None
    for_players: bool = False


def prop_response(
    request: HttpRequest, prop: str, source: Source, extra: Mapping[str, object] | None = None
) -> HttpResponse:
    """Render one of `PROPS`, or say why the scroll cannot be printed."""
    if prop not in PROPS:
        raise Http404
    clue = source.clue
    if not clue.fits_props:
        return refusal(request, limit_statement())
    if not clue.spells:
        return refusal(request, str(UNREADABLE))
    offered = [name for name in PROPS if name != "worksheet" or clue.can_be_solved_by_hand]
    if prop not in offered:
        return refusal(request, gettext("Its message is not text, so it has no worksheet."))
    others = [name for name in offered if name != prop and name in source.urls]
    context = {
        "others": [(source.urls[name], PROPS[name]) for name in others],
        "source": source,
        "sheet": prop_context(prop, source),
        **(extra or {}),
    }
    response = render(request, f"puzzles/props/{prop}.html", context)
    add_never_cache_headers(response)
    return response


def refusal(request: HttpRequest, reason: str) -> HttpResponse:
    context = {"reason": reason}
    return render(request, "puzzles/props/refused.html", context, status=HTTPStatus.BAD_REQUEST)


def prop_context(prop: str, source: Source) -> dict[str, Any]:
    """Return `sheet` for the partial `puzzles/props/_<prop>.html`.

    Each gets only what it prints, so that the players' props cannot leak the answer.
    """
    clue = source.clue
    alphabet, has_keyword = ALPHABETS[clue.options.alphabet], bool(clue.options.keyword)
    context = {"lang": clue.lang, "alphabet": alphabet.name, "has_keyword": has_keyword}
    if prop == "worksheet":
        return context | {
            "rows": worksheet.in_rows([spell.text for spell in clue.spells], alphabet),
            "spells": spellbook_of(clue),
            "characters": worksheet.character_table(alphabet, has_keyword=has_keyword),
            "wide_characters": worksheet.wide_table(clue.data),
        }
    context["title"] = source.title
    if prop == "hints":
        return context | {"hints": hints_of(clue, source.texts)}
    if prop == "key":
        return context | {
            "keyword": clue.options.keyword,
            "message": shown_message(clue.data),
            "rows": list(workings(clue.spells, alphabet, clue.options.keyword)),
            "texts": source.texts,
        }
    writing = in_look(clue.spells, clue.options, clue.look)
    return context | {
        "writing": writing,
        "handout": lay_out(writing),
        # Such a title needs smaller lettering to stay clear of the frame.
        "has_long_title": width_in_ems(source.title) > 13,
        "qr": source.share_url and qr_data_uri(source.share_url),
    }
