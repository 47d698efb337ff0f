"""The public list of spells, and a user's own suggestions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from translations.core.books import BOOKS
from translations.core.bundled import CONVERTED_LANGUAGES
from translations.core.catalogue import ENGLISH
from translations.core.languages import match_language
from translations.core.listing import list_spells, printed_names
from translations.core.rules.problems import CatalogueError
from translations.current import current_catalogue, public_records
from translations.forms import SpellListForm, SuggestionForm, language_choices
from translations.models import Suggestion
from translations.services.suggestions import suggest, with_outcomes

# Every published spell fits on one page.
_PAGE_SIZE = 750
_OWN_SUGGESTIONS = 50


@require_safe
def spell_list(request: HttpRequest) -> HttpResponse:
    records, catalogue = public_records(), current_catalogue()
    query = request.GET.copy()
    readers_language = match_language(get_language(), catalogue.writable_languages)
    if readers_language and readers_language != ENGLISH:
        query.setdefault("lang", readers_language)
    form = SpellListForm(query, records, catalogue.books)
    spells = form.narrow(list(records.spells.items()))
    lang, book = form.cleaned_data.get("lang") or ENGLISH, form.cleaned_data.get("book")
    listed = list_spells(
        records,
        spells,
        lang,
        query=form.cleaned_data.get("q", ""),
        printed=printed_names(catalogue, book) if book else None,
    )
    page = Paginator(listed, _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "page": page,
        "rows": list(page),
        "lang": "" if lang == ENGLISH else lang,
        "is_converted": lang in CONVERTED_LANGUAGES,
        "has_model_translations": any(
            record.model_translated and not record.reviewed
            for row in page
            if (record := row.translation)
        ),
    }
    return render(request, "translations/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def spell_detail(request: HttpRequest, key: str) -> HttpResponse:
    records, catalogue, user = public_records(), current_catalogue(), request.user
    if key not in records.spells:
        # Any English name leads to its spell.
        if (found := records.key_for(key)) not in records.spells:
            raise Http404
        return redirect("translations:spell", found)
    spell = records.spells[key]
    posted = request.POST if request.method == "POST" else None
    form = SuggestionForm(posted, initial={"lang": request.GET.get("lang")})
    if form.is_bound and not user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    if form.is_valid() and user.is_authenticated:
        try:
            suggest(user, key=key, **form.cleaned_data)
        except CatalogueError as error:
            form.add_error("text", str(error))
        else:
            messages.success(request, _("Thank you. A curator will look at your suggestion."))
            return redirect(request.get_full_path())

    former = records.former_names({key})
    names = []
    for code, label in language_choices(records):
        record = records.translation(code, key)
        others = [text for text in former[code, key] if not record or text != record.tran]
        names.append((code, label, record, others))
    own = Suggestion.objects.filter(author=user.pk, spell__key=key).select_related("spell")
    context = {
        "spell": spell,
        "other_english": [text for text in former[ENGLISH, key] if text != spell.name],
        "books": [
            (book, _(BOOKS[book]), name)
            for book in catalogue.books
            if (name := printed_names(catalogue, book).get(spell.name))
        ],
        "names": names,
        "converted": CONVERTED_LANGUAGES,
        "form": form,
        "suggestions": with_outcomes(own[:_OWN_SUGGESTIONS]) if user.is_authenticated else [],
    }
    return render(request, "translations/spell.html", context)


@require_safe
@login_required
def own_suggestions(request: HttpRequest) -> HttpResponse:
    own = Suggestion.objects.filter(author=request.user.pk).select_related("spell")
    page = Paginator(own, _OWN_SUGGESTIONS).get_page(request.GET.get("page"))
    context = {"page": page, "suggestions": with_outcomes(page)}
    return render(request, "translations/suggestions.html", context)
