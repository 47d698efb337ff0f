"""Mantras as entries of the history."""

from collections.abc import Iterator
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from faxanadu.core import report
from faxanadu.core.state import GameState
from faxanadu.models import SavedMantra
from history.access import own_entry
from history.entries import Owner, new_entry
from history.export import json_file
from history.models import Entry

KIND = "mantra"


def save_mantra(owner: Owner, state: GameState, title: str) -> SavedMantra:
    """Save a mantra, so that a search finds it by its characters or by anything the hero has."""
    mantra = state.password
    keywords = " ".join([mantra, *(line.meaning for line in report.lines(state))])
    with new_entry(
        owner, KIND, size=len(mantra), title=title, summary=report.summary(state), keywords=keywords
    ) as entry:
        return SavedMantra.objects.create(entry=entry, mantra=mantra)


def own_mantra(request: HttpRequest, code: UUID | str) -> SavedMantra:
    mantras = SavedMantra.objects.select_related("entry")
    return get_object_or_404(mantras, entry=own_entry(request, code, KIND))


def export_mantra(entry: Entry) -> Iterator[tuple[str, bytes]]:
    for saved in SavedMantra.objects.select_related("entry").filter(entry=entry):
        state = saved.state
        yield "mantra.txt", f"{state}\n".encode()
        yield "mantra.json", json_file(report.as_json(state))
