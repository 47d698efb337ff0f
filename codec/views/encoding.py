import secrets
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from basednd_common.downloads import attachment
from basednd_common.submissions.once import repeatable
from codec.core import display, writing
from codec.core.errors import ScrollError
from codec.core.format import ALPHABETS, SEPARATOR
from codec.core.options import ScrollOptions
from codec.core.parts import chat_parts
from codec.core.reading import read
from codec.core.solving import Working, as_read, workings
from codec.core.writing import Scroll
from codec.forms import EncodeForm
from codec.models import ScrollBody
from codec.services import write_scroll
from codec.views.results import store, stored_outcome
from translations.core.bundled import bundled_catalogue
from translations.core.catalogue import ENGLISH, Catalogue
from translations.current import current_catalogue

BOOKS_COOKIE = "basednd_books"
ALPHABET_COOKIE = "basednd_alphabet"
_REMEMBERED_FOR = timedelta(days=365)
_CHARACTERS_EXPLAINED = 24
_EXAMPLE = b"Hi!"


@dataclass(frozen=True)
class Result:
    """A scroll that was written, with what the page says about it."""

    scroll: Scroll

    @property
    def seed(self) -> int | None:
        return self.scroll.form_values.get("roll")

    @property
    def is_shown_whole(self) -> bool:
        return len(self.scroll.text) <= display.LONGEST_SHOWN

    @property
    def shown(self) -> str:
        return self.scroll.text if self.is_shown_whole else display.opening(self.scroll.text)

    @property
    def reading(self) -> str:
        """The start of the message as its reader will get it, if it is text."""
        return (display.as_visible_text(self.scroll.data) or "")[: display.PREVIEW_LENGTH]

    @cached_property
    def names(self) -> list[str]:
        return self.scroll.text.split(SEPARATOR) if self.scroll.text else []

    @property
    def lookups(self) -> int:
        """The number of different spells, each of which a player looks up once."""
        return len(set(self.names))

    @property
    def chat_parts(self) -> list[str]:
        if not self.is_shown_whole:
            return []
        text, options, catalogue = self.scroll.text, self.scroll.options, current_catalogue()
        return chat_parts(
            text, alphabet=options.alphabet, keyword=options.keyword, catalogue=catalogue
        )

    @property
    def workings(self) -> list[Working]:
        return _workings(self.scroll, current_catalogue())

    def next_form(self, roll: int | None) -> EncodeForm:
        """Return the form that asks for this message again."""
        scroll = self.scroll
        initial = (
            scroll.options.values() | scroll.form_values | {"title": scroll.title, "roll": roll}
        )
        if scroll.filename or b"\0" in scroll.data:
            initial |= {"held": scroll.data, "held_name": scroll.filename}
        # A typed message takes precedence, so there must be none beside a file.
        if not scroll.filename:
            initial["text"] = scroll.data.decode(errors="replace")
        return EncodeForm(initial=initial)


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def encode(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = EncodeForm(request.POST, request.FILES)
        return _remembering_choices(submit(request, form), form)
    if "result" not in request.GET:
        return _blank_page(request)
    try:
        outcome = stored_outcome(request, ScrollBody.Origin.ENCODED)
    except Http404:
        return _blank_page(request, is_gone=True)
    # The title belongs to the saved scroll, and not to the next one.
    result = Result(replace(outcome.scroll, title=""))
    response = _page(request, result.next_form(_new_roll()), result=result, outcome=outcome)
    add_never_cache_headers(response)
    return response


def submit(request: HttpRequest, form: EncodeForm) -> HttpResponse:
    if (result := _write(form)) is None:
        return _page(request, form)
    if "reroll" in request.POST:
        # A preview, as it is with JavaScript. Submitting the form then writes this very scroll.
        return _page(request, result.next_form(result.seed), result=result)
    outcome = store(request, result.scroll, opted_out=form.cleaned_data["unsaved"])
    if outcome.code:
        return outcome.redirect()
    return _page(request, result.next_form(_new_roll()), result=result, outcome=outcome)


@repeatable
@sensitive_post_parameters()
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Return just the result panel, and save nothing."""
    form = EncodeForm(request.POST, request.FILES)
    if form.is_valid() and not (form.cleaned_data["data"] or form.cleaned_data["filename"]):
        try:
            example = _example(form.scroll_options())
        except ScrollError:  # The keyword leaves the example as it is.
            example = _example(replace(form.scroll_options(), keyword=""))
        response = render(request, "codec/_example.html", example)
    else:
        response = render(request, "codec/_written.html", {"result": _write(form), "refused": form})
    return _remembering_choices(response, form)


@repeatable
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def download(request: HttpRequest) -> HttpResponse:
    """Give a stored result or, for a POST, one that is written again from its seed."""
    if request.method != "POST":
        scroll = stored_outcome(request, ScrollBody.Origin.ENCODED).scroll
    elif result := _write(form := EncodeForm(request.POST, request.FILES)):
        scroll = result.scroll
    else:
        return _page(request, form)
    name = ".".join(filter(None, [scroll.filename, "scroll.txt"]))
    return attachment(scroll.text, name, "text/plain; charset=utf-8")


def _write(form: EncodeForm) -> Result | None:
    """Return the scroll that the form asks for, or leave the reason in its errors."""
    if not form.is_valid():
        return None
    values = form.cleaned_data
    if "reroll" in form.data:
        values |= {"seed": None, "roll": None}
    seed = next(seed for seed in (values["seed"], values["roll"], _new_roll()) if seed is not None)
    try:
        scroll = write_scroll(
            values["data"],
            form.scroll_options(),
            seed=seed,
            school=values["school"],
            short=values["short"],
        )
    except ScrollError as error:
        form.add_error(None, str(error))
        return None
    typed = {name: values[name] for name in ("school", "short", "seed", "vocabulary", "unsaved")}
    details = {"filename": values["filename"], "title": values["title"]}
    return Result(replace(scroll, form_values=typed | {"roll": seed}, **details))


def _blank_page(request: HttpRequest, *, is_gone: bool = False) -> HttpResponse:
    books = request.COOKIES.get(BOOKS_COOKIE, "").split(".")
    alphabet = "letters" if request.COOKIES.get(ALPHABET_COOKIE) == "letters" else "bytes"
    form = EncodeForm(initial={"roll": _new_roll(), "books": books, "alphabet": alphabet})
    example = _example(ScrollOptions(form["lang"].initial, alphabet=alphabet))
    context = {"form": form, "is_gone": is_gone, **example}
    return render(request, "codec/encode.html", context, status=404 if is_gone else 200)


def _example(options: ScrollOptions) -> dict[str, object]:
    alphabet, keyword = options.alphabet, options.keyword
    message = as_read(_EXAMPLE, alphabet)
    # From the bundled names, so that a mere visit makes none of the site's own permanent.
    lang = options.lang if options.lang in bundled_catalogue().writable_languages else ENGLISH
    text = writing.encode(message, lang, short=True, alphabet=alphabet, keyword=keyword)
    scroll = Scroll(data=message, text=text, options=replace(options, lang=lang))
    example = _workings(scroll, bundled_catalogue())
    return {"example": example, "lang": lang, "alphabet": alphabet, "keyword": keyword}


def _workings(scroll: Scroll, catalogue: Catalogue) -> list[Working]:
    options, alphabet = scroll.options, ALPHABETS[scroll.options.alphabet]
    most = alphabet.width * _CHARACTERS_EXPLAINED
    start = SEPARATOR.join(scroll.text.split(SEPARATOR, most)[:most])
    spells = read(start, options.lang, catalogue, alphabet=alphabet.name).spells
    return list(workings(spells, alphabet, options.keyword))


def _page(request: HttpRequest, form: EncodeForm, **context: object) -> HttpResponse:
    return render(request, "codec/encode.html", {"form": form, **context})


def _remembering_choices(response: HttpResponse, form: EncodeForm) -> HttpResponse:
    # Other pages post a message here too, and they say nothing about these.
    if (alphabet := form.cleaned_data.get("alphabet")) and "books" in form.cleaned_data:
        books = ".".join(form.cleaned_data["books"])
        for name, value in ((ALPHABET_COOKIE, alphabet), (BOOKS_COOKIE, books)):
            response.set_cookie(name, value, max_age=_REMEMBERED_FOR, samesite="Lax")
    return response


def _new_roll() -> int:
    return secrets.randbelow(10**9)
