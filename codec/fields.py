"""Form fields that carry messages and scrolls exactly."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import ProhibitNullCharactersValidator
from django.utils.translation import gettext as _


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def fits_textarea(text: str) -> bool:
    """Whether a page may hold the text. Chromium takes seconds to lay out a longer textarea."""
    return bool(len(text) <= 2 * max(settings.BASEDND_MAX_MESSAGE_BYTES, 100_000))


class ExactTextField(forms.CharField):
    """Keeps NUL and edge whitespace. Line ends become LF, as they were in the textarea."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, strip=False, **options)
        self.validators.remove(ProhibitNullCharactersValidator())

    def prepare_value(self, value: str | None) -> str | None:
        return value if value and fits_textarea(value) else None

    def to_python(self, value: Any) -> str:
        return with_line_feeds(super().to_python(value) or "")


class BytesField(forms.Field):
    """Carries exact bytes from one page to the next."""

    widget = forms.HiddenInput

    def prepare_value(self, value: bytes | str | None) -> str | None:
        return b64encode(value).decode() if isinstance(value, bytes) else value

    def to_python(self, value: str | None) -> bytes:
        try:
            return b64decode(value or "", validate=True)
        except ValueError as error:
            raise forms.ValidationError(_("The message was damaged on its way here.")) from error
