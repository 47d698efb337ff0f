"""The kinds of entry that a history holds. Each app registers its own in `AppConfig.ready`.

The ways to share a kind are registered with `history.links.modes`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Kind:
    """`key` is stored, so it never changes. `detail_view` names a URL that takes an entry code."""

    key: str
    label: StrOrPromise
    plural: StrOrPromise
    detail_view: str
    # Yields the name and content of each file that an `Entry` adds to its owner's export.
    export: Callable[[Any], Iterable[tuple[str, bytes]]]
    # The key, label and condition of each choice that it adds to the history's "Show" menu.
    filters: tuple[tuple[str, StrOrPromise, Q], ...] = ()


registered: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    registered[kind.key] = kind
