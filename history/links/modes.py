"""The ways to share each kind of entry. Apps register theirs in `AppConfig.ready`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from history.models import Entry, ShareLink


class ModeForm(Form):
    """The fields that a mode adds to the forms for links. This one adds none."""

    @staticmethod
    def stored_values(link: ShareLink) -> dict[str, Any]:
        return {}

    @staticmethod
    def save_values(link: ShareLink, values: Mapping[str, Any]) -> None:
        """Store the fields' values beside the link, or raise ValidationError."""


@dataclass(frozen=True, kw_only=True)
class ShareMode:
    """One way to share a kind of entry. `key` is stored, so it never changes.

    `page` answers /s/<token>/, and `part` answers /s/<token>/<name> or raises Http404. Both are
    called for live links only, and only with GET or HEAD unless `takes_posts`.
    """

    key: str
    label: StrOrPromise
    description: StrOrPromise
    page: Callable[[HttpRequest, ShareLink], HttpResponse]
    part: Callable[[HttpRequest, ShareLink, str], HttpResponse]
    takes_posts: bool = False
    form: type[ModeForm] = ModeForm
    # The keys and labels of the ways in which the entry can be shown.
    looks: Sequence[tuple[str, StrOrPromise]] = ()
    # The fields that the mode adds to a link in the export of an account.
    export: Callable[[ShareLink], dict[str, Any]] = lambda link: {}
    # Whether readers of this entry can download a file whose name the owner may want to hide.
    gives_named_file: Callable[[Entry], bool] = lambda entry: False
    # Templates for the owner, which get `link`: badges beside the view count, and sections
    # on the link's own page.
    badges_template: str = ""
    panel_template: str = ""


_modes: dict[str, dict[str, ShareMode]] = {}


def register(kind: str, *modes: ShareMode) -> None:
    """Add modes to a kind of entry. Its first mode is the default."""
    _modes.setdefault(kind, {}).update({mode.key: mode for mode in modes})


def modes_of(entry: Entry) -> dict[str, ShareMode]:
    return _modes.get(entry.kind, {})


def mode_of(link: ShareLink) -> ShareMode:
    return modes_of(link.entry)[link.mode]
