"""Cleaning and validating a single name or language code."""

import re
import unicodedata

from basednd_common.core.translation import gettext as _
from translations.core.letters import fold
from translations.core.rules.problems import quote

MAX_NAME_LENGTH = 100
MAX_CODE_LENGTH = 20
# A Hangul syllable folds to three letters.
_MAX_LETTERS = 3 * MAX_NAME_LENGTH

_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_DOUBLE_SPACE = re.compile(r"\s\s")
# Controls, line breaks, overrides of the writing direction, and the traces of a wrong encoding.
_FORBIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff\ufffd-\uffff]")
# In any language of the spreadsheet: #N/A, #NOM?, #WERT!, Err:502, Fehler:502.
_SPREADSHEET_ERROR = re.compile(r"#[^\sa-z]+|\w+ ?:\d{3}")
# What people and programs put in a cell that has no value.
_PLACEHOLDER = re.compile(r"\W*((?i:n/a|n\.a|to ?do|tb[acd]|null)|NA|NaN|nan|None)\W*")
_APOSTROPHES = str.maketrans("‘’ʼ´`", "'''''")
_CODE = re.compile(r"[a-z][a-z0-9]+(-[a-z0-9]+)*")


def tidy(text: str) -> str:
    """Remove invisible characters and outer spaces, and normalize the rest."""
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text))).strip()


def straighten_apostrophes(text: str) -> str:
    return text.translate(_APOSTROPHES)


def same_spelling(one: str, other: str) -> bool:
    """Compare names, overlooking the apostrophes that a spreadsheet curls by itself."""
    return straighten_apostrophes(one) == straighten_apostrophes(other)


def text_error(text: str) -> str | None:
    """Say why `text` cannot be stored, if it cannot."""
    if len(text) > MAX_NAME_LENGTH:
        message = _("%(text)s is longer than the limit of %(limit)d characters.")
        return message % {"text": quote(text), "limit": MAX_NAME_LENGTH}
    if found := _FORBIDDEN.search(text):
        return _(
            "%(text)s has a line break, a control character or a damaged character (%(code)s)."
        ) % {"text": quote(text), "code": f"U+{ord(found[0]):04X}"}
    return None


def name_error(text: str) -> str | None:
    """Say why `text` cannot be a name, if it cannot."""
    if error := text_error(text):
        return error
    letters = fold(text)
    if not letters:
        message = _("%(text)s has no letters, and scrolls are read by their letters.")
    elif _SPREADSHEET_ERROR.fullmatch(text):
        message = _("%(text)s is a spreadsheet's error, not a name.")
    elif _PLACEHOLDER.fullmatch(text):
        message = _("%(text)s stands for a missing name. Leave it empty instead.")
    elif len(letters) > _MAX_LETTERS:
        message = _("%(text)s stands for more than the limit of %(limit)d letters.")
    elif _DOUBLE_SPACE.search(text):
        message = _("%(text)s has a double space, which in a scroll ends a name.")
    else:
        return None
    return message % {"text": quote(text), "limit": _MAX_LETTERS}


def tidy_code(code: str) -> str:
    """Return a language code as it is stored: `pt_BR` becomes `pt-br`."""
    return unicodedata.normalize("NFKC", tidy(code)).lower().replace("_", "-")


def code_error(code: str) -> str | None:
    if len(code) <= MAX_CODE_LENGTH and _CODE.fullmatch(code):
        return None
    return _(
        "%(code)s is not a language code, such as fr or pt-br "
        "(2 to %(limit)d letters, digits and hyphens)."
    ) % {"code": quote(code), "limit": MAX_CODE_LENGTH}
