"""The grid for editing many of one language's names at once."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Page
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from translations.admin.grid_rows import Edit, Row, Value, apply_edits, build_rows, posted_rows
from translations.admin.helpers import curator, locks_on_post, paginate, render_page, revising_as
from translations.core.catalogue import ENGLISH
from translations.core.rules.overview import LanguageSummary
from translations.core.rules.problems import ProblemsError, UnconfirmedError, quote
from translations.core.rules.records import Records
from translations.current import current_records
from translations.forms import SpellFilterForm
from translations.languages import language_label
from translations.models import Change, Suggestion
from translations.permissions import editing_rights

_FILTERS: dict[str, Callable[[Row], bool]] = {
    "missing": lambda row: row.record is None,
    "unreviewed": lambda row: row.record is not None and not row.record.reviewed,
    "reviewed": lambda row: row.record is not None and row.record.reviewed,
    "provisional": lambda row: row.provisional,
}


@locks_on_post
def grid(request: HttpRequest) -> HttpResponse:
    records, may_edit = current_records(), editing_rights(curator(request))
    # With no language asked for, the curator's own comes first.
    default = min(records.languages, key=lambda code: not may_edit(code), default="")
    lang = request.GET.get("lang", default)
    posted, failure = posted_rows(request.POST), None
    if lang not in records.languages and not posted:
        raise Http404

    if request.method == "POST":
        try:
            saved = _save(request, lang, posted)
        except ProblemsError as error:
            failure = error
        else:
            return redirect(
                request.get_full_path() + _scroll_target(request, lang, list(posted), saved)
            )

    form = SpellFilterForm(request.GET, records)
    page = _page(request, form, lang)
    # After a failure the posted rows come back, even if they no longer pass the filter.
    keys = [key for key in posted if key in records.spells]
    rows = build_rows(records, lang, keys, posted) if keys else list(page)
    _annotate(rows, lang, failure)
    context = {
        **language_context(records, lang),
        "form": form,
        "page": page,
        "rows": rows,
        "filter": request.GET.get("show", "") if request.GET.get("show") in _FILTERS else "",
        "may_edit": may_edit(lang),
        "failure": failure,
        "unconfirmed": failure if isinstance(failure, UnconfirmedError) else None,
    }
    if rows and may_edit(lang):
        # The top of the page is out of sight after a save, so messages go beside its button.
        context |= {"notices": messages.get_messages(request), "messages": []}
    response = render_page(request, "grid", "languages", context)
    if failure and not may_edit(lang):
        response.status_code = HTTPStatus.FORBIDDEN
    return response


def language_context(records: Records, lang: str) -> dict[str, object]:
    return {
        "lang": lang,
        "label": language_label(lang),
        "summary": LanguageSummary(records, lang),
    }


def _page(request: HttpRequest, form: SpellFilterForm, lang: str) -> "Page[Row]":
    records, chosen = form.records, set(request.GET.getlist("key"))
    spells = form.narrow(records.live_spells(), {ENGLISH, lang})
    keys = [key for key, _spell in spells if not chosen or key in chosen]
    passes = _FILTERS.get(request.GET.get("show", ""), lambda row: True)
    rows = list(filter(passes, build_rows(records, lang, keys, {})))
    return paginate(request, rows)


def _save(request: HttpRequest, lang: str, posted: dict[str, Edit]) -> list[str]:
    """Save the edited rows, and return their keys."""
    with revising_as(request, note=lang) as draft:
        for key in apply_edits(draft, lang, posted):
            draft.refuse(_describe_conflict(draft.base, lang, key, posted[key]), lang, key)
    saved = [difference.key for difference in draft.differences()]
    if saved:
        message = ngettext("Saved %(count)d row.", "Saved %(count)d rows.", len(saved))
        messages.success(request, message % {"count": len(saved)})
    else:
        messages.info(request, _("There was nothing to save."))
    return saved


def _scroll_target(request: HttpRequest, lang: str, posted: list[str], saved: list[str]) -> str:
    """Return the fragment of the row that the user was at, or the nearest that is still listed."""
    # Without JavaScript, the best guess is the last row that was edited.
    key = request.POST.get("place") or (saved[-1] if saved else "")
    if key not in posted:
        return ""
    form, index = SpellFilterForm(request.GET, current_records()), posted.index(key)
    listed = {row.key for row in _page(request, form, lang)}
    nearest = (*posted[index:], *reversed(posted[:index]))
    return next((f"#text-{each}" for each in nearest if each in listed), "")


def _describe_conflict(records: Records, lang: str, key: str, edit: Edit) -> str:
    change = Change.objects.filter(lang=lang, key=key).select_related("revision__author").last()
    stored = Value.stored(records, lang, key)
    if not stored.text:
        message = _("While you were editing, %(who)s changed %(spell)s. It now has no name.")
    elif stored.reviewed:
        message = _(
            "While you were editing, %(who)s changed %(spell)s. It now has %(name)s, reviewed."
        )
    else:
        message = _("While you were editing, %(who)s changed %(spell)s. It now has %(name)s.")
    message %= {
        "who": change.revision.author_label if change else _("someone"),
        "spell": records.spells[key].name,
        "name": quote(stored.text),
    }
    if edit.is_superseded_by(stored):
        advice = _("Your review was of the old name. Check the new one, and save again.")
    else:
        advice = _("Save again to replace that with yours.")
    return f"{message} {advice}"


def _annotate(rows: list[Row], lang: str, failure: ProblemsError | None) -> None:
    pending = Suggestion.objects.pending().filter(language=lang).order_by()
    waiting = dict(pending.values_list("spell__key").annotate(Count("id")))
    for row in rows:
        row.suggestions = waiting.get(row.key, 0)
        if failure and row.typed != row.stored:
            notes = row.warnings if isinstance(failure, UnconfirmedError) else row.errors
            notes += [problem.message for problem in failure.problems if row.key in problem.keys]
