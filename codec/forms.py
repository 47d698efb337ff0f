from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import get_language, gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from basednd_common.core.charsets import ENCODINGS, EncodingError
from codec.core.errors import ScrollError
from codec.core.format import keyword_shifts
from codec.core.options import ScrollOptions, schools
from codec.core.reading.files import text_of
from codec.core.repairs import apply_repair
from codec.core.writing import encode
from codec.fields import BytesField, ExactTextField
from codec.services import KEYWORD_LENGTH, drop_stray_lines
from history.models import TITLE_LENGTH
from translations.core.books import BOOKS
from translations.core.bundled import bundled_catalogue
from translations.core.catalogue import ENGLISH
from translations.core.languages import match_language
from translations.current import current_catalogue
from translations.languages import language_label
from translations.schools import school_label

# Names for each level. With one, a single name can be half of a scroll.
PUZZLE_VOCABULARY = 2
ALPHABETS = [("bytes", _("Classic scroll")), ("letters", _("Table puzzle"))]


def readers_language() -> str:
    """Return the language that the page is shown in if scrolls can be written in it, or English."""
    return match_language(get_language(), current_catalogue().writable_languages) or ENGLISH


def _sample_scroll() -> str:
    lang = match_language(get_language(), bundled_catalogue().writable_languages)
    return encode(b"a", lang or ENGLISH, seed=1, books=["srd"])


def _writable_languages() -> list[tuple[str, str]]:
    return [(lang, language_label(lang)) for lang in current_catalogue().writable_languages]


def _readable_languages() -> list[tuple[str, Any]]:
    languages = [(lang, language_label(lang)) for lang in current_catalogue().listed_languages]
    return [("", _("Find it for me")), *languages]


def _schools() -> list[tuple[str, Any]]:
    choices = [(school, school_label(school)) for school in schools(current_catalogue())]
    return [("", pgettext_lazy("school of magic", "Any")), *choices]


def _books() -> list[tuple[str, str]]:
    return [(code, gettext(BOOKS[code])) for code in current_catalogue().books]


def _encodings() -> list[tuple[str, str]]:
    return [("", "UTF-8"), *((code, gettext(name)) for code, name in ENCODINGS.items())]


def _validate_keyword(keyword: str) -> None:
    try:
        keyword_shifts(keyword)
    except ScrollError as error:
        raise forms.ValidationError(str(error)) from error


def _file_field(label: StrOrPromise) -> forms.FileField:
    return forms.FileField(label=label, required=False, allow_empty_file=True, max_length=255)


def _keyword_field(help_text: StrOrPromise = "") -> forms.CharField:
    attributes = {"placeholder": _("No keyword"), "autocomplete": "off", "spellcheck": "false"}
    return forms.CharField(
        label=_("Keyword"),
        required=False,
        max_length=KEYWORD_LENGTH,
        help_text=help_text,
        validators=[_validate_keyword],
        widget=forms.TextInput(attributes),
    )


class ScrollOptionsForm(forms.Form):
    """The choices that a scroll is stored with."""

    lang = forms.ChoiceField(
        label=_("Language"), choices=_writable_languages, initial=readers_language, required=False
    )
    alphabet = forms.ChoiceField(
        label=_("Kind of scroll"),
        choices=ALPHABETS,
        initial="bytes",
        required=False,
        widget=forms.RadioSelect,
    )
    books = forms.MultipleChoiceField(
        label=_("Write only the spells of"),
        choices=_books,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "books"}),
    )
    keyword = _keyword_field(
        _("Shifts the message, so that players need the word as well as the levels.")
    )
    vocabulary = forms.IntegerField(
        label=_("Names for each level"),
        required=False,
        min_value=1,
        max_value=10_000,
        help_text=_("Left empty, a table puzzle has two and a classic scroll has all."),
    )

    def scroll_options(self) -> ScrollOptions:
        values = self.cleaned_data
        if values["alphabet"] == "letters" and not values["vocabulary"]:
            values = values | {"vocabulary": PUZZLE_VOCABULARY}
        return ScrollOptions.of(values)


class _SaveableForm(forms.Form):
    title = forms.CharField(
        label=_("Title in your history"),
        required=False,
        max_length=TITLE_LENGTH,
        widget=forms.TextInput({"placeholder": _("Optional"), "autocomplete": "off"}),
    )
    unsaved = forms.BooleanField(label=_("Leave this out of my history"), required=False)


class EncodeForm(ScrollOptionsForm, _SaveableForm):
    placeholders = {
        # Translators: a sample message, in your own language and script.
        "bytes": pgettext_lazy("classic scroll", "The key is under the altar."),
        # Translators: a sample clue in your language, in Latin letters only, such as pinyin.
        "letters": pgettext_lazy("table puzzle", "Under the altar"),
    }

    text = ExactTextField(label=_("Message"), widget=forms.Textarea({"rows": 4}))
    file = _file_field(_("Or a file, in place of the message"))
    school = forms.ChoiceField(label=_("School"), choices=_schools, required=False)
    seed = forms.IntegerField(
        label=_("Seed"), required=False, widget=forms.NumberInput({"placeholder": _("Random")})
    )
    short = forms.BooleanField(label=_("Prefer short names"), required=False)

    # The last message, since a page can neither refill a file input nor hold every byte as text.
    held = BytesField(required=False)
    held_name = forms.CharField(widget=forms.HiddenInput, required=False, max_length=255)
    # The seed in use when none is given, so that the scroll submitted is the one previewed.
    roll = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sample = self.placeholders.get(self["alphabet"].value(), "")
        self.fields["text"].widget.attrs["placeholder"] = sample

    @property
    def has_more_options(self) -> bool:
        """Whether any of the folded fields is in use or at fault, so that they must be shown."""
        folded = ("keyword", "vocabulary", "school", "seed", "short", "file")
        return any(self[name].value() or self[name].errors for name in folded)

    def clean(self) -> dict[str, Any]:
        """Add `data`, the bytes to encode, and `filename`."""
        values = self.cleaned_data
        if file := values.get("file"):
            return values | {"data": file.read(), "filename": file.name}
        typed = values["text"].encode(errors="replace")
        held, name = values.get("held", b""), values.get("held_name", "")
        # Browsers read a NUL in a page as U+FFFD, so that is how an unchanged message comes back.
        is_unchanged = not name and typed == held.replace(b"\0", "\ufffd".encode())
        if typed and not is_unchanged:
            return values | {"data": typed, "filename": ""}
        return values | {"data": held, "filename": name}


class DecodeForm(_SaveableForm):
    scroll = ExactTextField(
        label=_("Scroll"),
        help_text=_("Spacing, case, line breaks, lists and quoting make no difference."),
        widget=forms.Textarea(
            {"rows": 9, "spellcheck": "false", "placeholder": lazy(_sample_scroll, str)()}
        ),
    )
    # Before `file`, which is cleaned with it.
    encoding = forms.ChoiceField(label=_("The file’s encoding"), choices=_encodings, required=False)
    file = _file_field(_("Or a text file, in place of the scroll"))
    lang = forms.ChoiceField(label=_("Language"), choices=_readable_languages, required=False)
    alphabet = forms.ChoiceField(label=_("Kind of scroll"), choices=ALPHABETS, required=False)
    keyword = _keyword_field()

    # The buttons under a scroll that could not be read.
    repair = forms.CharField(required=False, strip=False)
    drop_lines = forms.BooleanField(required=False)
    read_as = forms.ChoiceField(choices=ALPHABETS, required=False)

    @property
    def asks_for_encoding(self) -> bool:
        return self.has_error("file", "encoding")

    def clean_file(self) -> str | None:
        """Return the file's text."""
        file, encoding = self.cleaned_data["file"], self.cleaned_data.get("encoding")
        if encoding and not file and not self.cleaned_data["scroll"]:
            raise forms.ValidationError(_("Choose the file again."), "encoding")
        try:
            return text_of(file.read(), encoding) if file else None
        except EncodingError as error:
            advice = _("Save the file as UTF-8, or choose it again and pick its encoding below.")
            raise forms.ValidationError(f"{error} {advice}", "encoding") from error
        except ScrollError as error:
            raise forms.ValidationError(str(error)) from error

    def clean(self) -> dict[str, Any]:
        """Make `scroll` the text to read: the file's, or the textarea's after any repair."""
        values = self.cleaned_data
        alphabet = values.get("read_as") or values.get("alphabet") or "bytes"
        scroll = values.get("file")
        if scroll is None:
            scroll = apply_repair(values["scroll"], values.get("repair", ""))
        if values["drop_lines"]:
            scroll = drop_stray_lines(scroll, values.get("lang"), alphabet=alphabet)
        return values | {"scroll": scroll, "alphabet": alphabet}


class MessageDownloadForm(forms.Form):
    held = BytesField(required=False)


class RewriteForm(forms.Form):
    lang = forms.ChoiceField(label=_("Write it again in"), choices=_writable_languages)
