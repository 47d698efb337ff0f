from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from translations.core.books import BOOKS
from translations.core.catalogue import ENGLISH, LEVELS
from translations.core.rules.records import Records, SpellRecord
from translations.core.rules.spelling import MAX_NAME_LENGTH
from translations.current import public_records
from translations.languages import language_label
from translations.schools import school_label

LEVEL_CHOICES = [(level, str(level) if level else _("0 (cantrip)")) for level in LEVELS]


def language_choices(records: Records) -> list[tuple[str, str]]:
    choices = ((code, language_label(code)) for code in records.languages)
    return sorted(choices, key=lambda choice: choice[1].casefold())


def set_choices(field: forms.Field, choices: list[tuple[str, Any]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


class SpellFilterForm(forms.Form):
    """Narrows a list of spells. A value that is not valid shows its error and is left out."""

    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        widget=forms.SearchInput(attrs={"placeholder": _("Any part of a name")}),
    )
    level = forms.TypedChoiceField(
        label=_("Level"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", _("All")), *LEVEL_CHOICES],
    )
    school = forms.ChoiceField(label=_("School"), required=False)

    def __init__(self, data: QueryDict, records: Records) -> None:
        super().__init__(data)
        self.records = records
        # The admin links to the rows that a problem concerns.
        self.chosen_keys = data.getlist("key")
        schools = sorted({spell.school.lower() for spell in records.spells.values()} - {""})
        choices = [(school, school_label(school)) for school in schools]
        set_choices(self.fields["school"], [("", str(_("All"))), *choices])

    def narrow(
        self, spells: list[tuple[str, SpellRecord]], languages: set[str] | None = None
    ) -> list[tuple[str, SpellRecord]]:
        """Return the spells that pass, searching their names in `languages` or else in all."""
        self.is_valid()
        query, level, school = map(self.cleaned_data.get, ("q", "level", "school"))
        found = self.records.search(query, languages) if query else None
        return [
            (key, spell)
            for key, spell in spells
            if (found is None or key in found)
            and (not self.chosen_keys or key in self.chosen_keys)
            and level in (None, spell.level)
            and (not school or school == spell.school.lower())
        ]


class SpellListForm(SpellFilterForm):
    lang = forms.ChoiceField(label=_("Language"), required=False)
    book = forms.ChoiceField(label=_("Book"), required=False)

    def __init__(self, data: QueryDict, records: Records, books: Sequence[str]) -> None:
        super().__init__(data, records)
        set_choices(
            self.fields["book"], [("", _("All")), *((code, _(BOOKS[code])) for code in books)]
        )
        choices = [(ENGLISH, language_label(ENGLISH)), *language_choices(records)]
        set_choices(self.fields["lang"], choices)


class SuggestionForm(forms.Form):
    lang = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [("", _("Choose…")), *language_choices(public_records())],
    )
    text = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    reason = forms.CharField(
        label=_("Why (optional)"),
        required=False,
        max_length=300,
        help_text=_("For instance, the book that prints it."),
    )
