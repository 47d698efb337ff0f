from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from basednd_common.addresses import public_url
from faxanadu.core import report
from faxanadu.core.errors import MantraError
from faxanadu.core.names import TOWNS
from faxanadu.core.presets import PRESETS
from faxanadu.core.repairs import diagnose
from faxanadu.core.state import GameState, decode
from faxanadu.core.traps import find_traps
from faxanadu.forms import SaveForm, SheetForm, sheet_url
from faxanadu.saved_mantras import own_mantra, save_mantra
from history.entries import StorageFullError


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Show the sheet of the mantra in the address, or its repairs if the game would refuse it."""
    typed = request.GET.get("mantra", "").strip()
    refusal, repairs = diagnose(typed) if typed else (None, [])
    if refusal:
        return _page(request, {"typed": typed, "refusal": refusal, "repairs": repairs})
    state = decode(typed) if typed else GameState()
    return _page(request, {"typed": typed, **_editor(request, state, SaveForm())})


@require_safe
def build(request: HttpRequest) -> HttpResponse:
    """Take an edited sheet from a browser without JavaScript."""
    sheet = SheetForm(request.GET)
    if sheet.is_valid():
        return redirect(f"{sheet_url(sheet.state().mantra)}#hero")
    return _page(request, {"sheet": sheet}, HTTPStatus.BAD_REQUEST)


@require_safe
def live(request: HttpRequest) -> HttpResponse:
    """Render only the parts of the page that follow an edit."""
    sheet = SheetForm(request.GET)
    if not sheet.is_valid():
        return HttpResponseBadRequest(sheet.errors.as_text(), content_type="text/plain")
    return render(request, "faxanadu/_live.html", _hero(request, sheet.state()))


@login_required
@require_POST
def save(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("mantra", "")
    try:
        state = decode(typed)
    except MantraError as refusal:
        return _page(request, {"typed": typed, "refusal": refusal}, HTTPStatus.BAD_REQUEST)
    form = SaveForm(request.POST)
    if form.is_valid():
        try:
            mantra = save_mantra(request.user, state, form.cleaned_data["name"])
        except StorageFullError as error:
            form.add_error("name", str(error))
        else:
            messages.success(request, _("The mantra is in your history."))
            return redirect(mantra.entry)
    context = {"typed": typed, **_editor(request, state, form)}
    return _page(request, context, HTTPStatus.BAD_REQUEST)


@login_required
@never_cache
@require_safe
def saved(request: HttpRequest, code: UUID) -> HttpResponse:
    mantra = own_mantra(request, code)
    context = {"entry": mantra.entry, **_hero(request, mantra.state)}
    return render(request, "faxanadu/saved.html", context)


def _page(request: HttpRequest, context: dict[str, object], status: int = 200) -> HttpResponse:
    return render(request, "faxanadu/index.html", {"presets": PRESETS, **context}, status=status)


def _editor(request: HttpRequest, state: GameState, save_form: SaveForm) -> dict[str, object]:
    return {"sheet": SheetForm.from_state(state), "save_form": save_form, **_hero(request, state)}


def _hero(request: HttpRequest, state: GameState) -> dict[str, object]:
    traps = find_traps(state)
    path = sheet_url(state.password)
    return {
        "state": state,
        "named": state.to_dict(),
        "towns": TOWNS.names,
        "warnings": [trap for trap in traps if trap.serious],
        "notes": [trap for trap in traps if not trap.serious],
        "lines": list(report.lines(state)),
        "path": path,
        "link": public_url(request, path),
    }
