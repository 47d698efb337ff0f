from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from basednd_common.downloads import attachment
from basednd_common.submissions.once import repeatable
from codec.core import display
from codec.core.errors import DamagedScrollError, ScrollError
from codec.core.options import ScrollOptions
from codec.core.reading.part_numbers import lone_part
from codec.core.repairs import repairs_for, whole_scrolls, without_stray_lines
from codec.core.writing import Scroll
from codec.fields import fits_textarea, with_line_feeds
from codec.forms import DecodeForm, MessageDownloadForm
from codec.models import ScrollBody
from codec.saving import shown_message
from codec.services import read_scroll
from codec.views.results import Outcome, store, stored_outcome
from translations.current import current_catalogue
from translations.languages import language_label

_SHORT_LENGTH = 280


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def decode(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _submit(request, DecodeForm(request.POST, request.FILES))
    if "result" not in request.GET:
        return _page(request, DecodeForm())
    try:
        outcome = stored_outcome(request, ScrollBody.Origin.DECODED)
    except Http404:
        return _page(request, DecodeForm(), {"is_gone": True}, HTTPStatus.NOT_FOUND)
    scroll = outcome.scroll
    initial = scroll.options.values() | {"scroll": scroll.text, "lang": ""}
    response = _page(request, DecodeForm(initial=initial | scroll.form_values), _message(outcome))
    add_never_cache_headers(response)
    return response


@repeatable
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def download(request: HttpRequest) -> HttpResponse:
    """Give a stored result's message or, for a POST, the one that the page sent back."""
    if request.method != "POST":
        data = stored_outcome(request, ScrollBody.Origin.DECODED).scroll.data
    elif (form := MessageDownloadForm(request.POST)).is_valid():
        data = form.cleaned_data["held"]
    else:
        return _page(request, DecodeForm(), status=HTTPStatus.BAD_REQUEST)
    return attachment(data, display.message_filename(data))


def _submit(request: HttpRequest, form: DecodeForm) -> HttpResponse:
    if not form.is_valid():
        return _page(request, form)
    values = form.cleaned_data
    options = {name: values[name] for name in ("alphabet", "keyword")}
    # Problems are placed in the text as a textarea will send it back.
    text = with_line_feeds(values["scroll"])
    next_form = DecodeForm(initial=values | {"scroll": text, "file": None})
    try:
        reading = read_scroll(text, values["lang"], **options)
    except DamagedScrollError as error:
        return _page(request, next_form, _damage(text, error))
    except ScrollError as error:
        form.add_error(None, str(error))
        return _page(request, form)
    scroll = Scroll(
        data=reading.data,
        text=values["scroll"],
        options=ScrollOptions(reading.lang, **options),
        origin=ScrollBody.Origin.DECODED,
        title=values["title"],
        form_values={"lang": values["lang"]},
    )
    outcome = store(request, scroll, opted_out=values["unsaved"])
    return outcome.redirect() if outcome.code else _page(request, next_form, _message(outcome))


def _page(
    request: HttpRequest,
    form: DecodeForm,
    context: dict[str, Any] | None = None,
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    return render(request, "codec/decode.html", {"form": form, **(context or {})}, status=status)


def _message(outcome: Outcome) -> dict[str, Any]:
    scroll = outcome.scroll
    text = display.as_visible_text(scroll.data)
    return {
        "outcome": outcome,
        "language": language_label(scroll.options.lang),
        "part": lone_part(scroll.text),
        "text": text,
        "is_one_short_line": text is not None and len(text) <= _SHORT_LENGTH and text.isprintable(),
        "hex_dump": shown_message(scroll.data).hex_dump,
        "download_form": MessageDownloadForm(initial={"held": scroll.data}),
    }


def _damage(text: str, error: DamagedScrollError) -> dict[str, Any]:
    # The buttons send the textarea again, so they need the scroll to be in it.
    is_editable = fits_textarea(text)
    whole = whole_scrolls(text) if is_editable else {}
    names = {name.text for name in current_catalogue().names(error.lang)}
    return {
        "damage": error,
        "is_editable": is_editable,
        "has_stray_lines": is_editable
        and without_stray_lines(text, error.problems, current_catalogue()) != text,
        "tags": [tag for tag, parts in whole.items() if parts != text.strip()],
        "problems": [
            (each, list(repairs_for(text, each, names)) if is_editable else [])
            for each in error.problems
        ],
        "excerpts": list(display.excerpts(text, error.problems)),
        "partial": display.partial_text(error.partial),
    }
