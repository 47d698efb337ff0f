"""The grid for editing many of one language's names at once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple, Self

from django.contrib import messages
from django.core.paginator import Page
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from translations.admin.helpers import curator, paginate, render_page, revising_as
from translations.core.catalogue import ENGLISH
from translations.core.rules import edits
from translations.core.rules.overview import LanguageSummary
from translations.core.rules.problems import Problem, ProblemsError, UnconfirmedError, quote
from translations.core.rules.records import Records, SpellRecord, TranslationRecord, UsedName
from translations.core.rules.spelling import tidy
from translations.current import current_records
from translations.forms import SpellFilterForm
from translations.languages import language_label
from translations.models import Change, Suggestion
from translations.permissions import editing_rights


class Value(NamedTuple):
    text: str
    reviewed: bool

    @classmethod
    def stored(cls, records: Records, lang: str, key: str) -> Self:
        record = records.translation(lang, key)
        return cls(record.tran, record.reviewed) if record else cls("", reviewed=False)

    @classmethod
    def parse(cls, token: str) -> Self:
        return cls(token[1:], token.startswith("1"))

    @property
    def token(self) -> str:
        return f"{self.reviewed:d}{self.text}"


class Edit(NamedTuple):
    """What a curator saw in a row, and what they left there."""

    seen: Value
    typed: Value

    def is_superseded_by(self, stored: Value) -> bool:
        """Say whether this only reviews a name that someone else has since replaced."""
        return self.typed.text == self.seen.text != stored.text


@dataclass
class Row:
    key: str
    spell: SpellRecord
    record: TranslationRecord | None
    stored: Value
    typed: Value
    former_names: list[str]
    provisional: bool
    suggestions: int = 0
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


_FILTERS: dict[str, Callable[[Row], bool]] = {
    "missing": lambda row: row.record is None,
    "unreviewed": lambda row: row.record is not None and not row.record.reviewed,
    "reviewed": lambda row: row.record is not None and row.record.reviewed,
    "provisional": lambda row: row.provisional,
}


def grid(request: HttpRequest) -> HttpResponse:
    records, may_edit = current_records(), editing_rights(curator(request))
    # With no language asked for, the curator's own comes first.
    default = min(records.languages, key=lambda code: not may_edit(code), default="")
    lang = request.GET.get("lang", default)
    posted, failure = _posted_rows(request.POST), None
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
    rows = _rows(records, lang, keys, posted) if keys else list(page)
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


def _posted_rows(data: QueryDict) -> dict[str, Edit]:
    """Return every row of a posted grid, by key."""
    rows = {}
    for name in data:
        kind, _, key = name.partition("-")
        if kind == "seen" and f"text-{key}" in data:
            text = tidy(data.get(f"text-{key}", ""))
            reviewed = bool(text) and (f"reviewed-{key}" in data or "review-all" in data)
            rows[key] = Edit(Value.parse(data.get(name, "")), Value(text, reviewed))
    return rows


def _rows(records: Records, lang: str, keys: list[str], posted: dict[str, Edit]) -> list[Row]:
    """Return the rows as they now stand, with whatever the curator typed over them."""
    former, rows = records.former_names(set(keys)), []
    for key in keys:
        stored, edit = Value.stored(records, lang, key), posted.get(key)
        typed = stored
        if edit and edit.typed != edit.seen and not edit.is_superseded_by(stored):
            typed = edit.typed
        record = records.translation(lang, key)
        provisional = bool(record) and not records.is_permanent(UsedName(lang, stored.text, key))
        spell = records.spells[key]
        rows.append(Row(key, spell, record, stored, typed, former[lang, key], provisional))
    return rows


def _page(request: HttpRequest, form: SpellFilterForm, lang: str) -> "Page[Row]":
    keys = [key for key, _spell in form.narrow(form.records.live_spells(), {ENGLISH, lang})]
    passes = _FILTERS.get(request.GET.get("show", ""), lambda row: True)
    rows = list(filter(passes, _rows(form.records, lang, keys, {})))
    return paginate(request, rows)


def _save(request: HttpRequest, lang: str, posted: dict[str, Edit]) -> list[str]:
    """Save the edited rows, and return their keys."""
    with revising_as(request, note=lang) as draft:
        for key, edit in posted.items():
            seen, typed = edit
            if typed == seen:
                continue
            if key not in draft.records.spells:
                lost = _("%(name)s cannot be saved: its spell was deleted while you were editing.")
                draft.warnings.append(Problem(lost % {"name": quote(typed.text or seen.text)}))
            elif Value.stored(draft.records, lang, key) in (seen, typed):
                edits.translate(draft, lang, key, typed.text, reviewed=typed.reviewed)
            else:
                draft.refuse(_describe_conflict(draft.base, lang, key, edit), lang, key)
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
