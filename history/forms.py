from django import forms
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from basednd_common.forms import EditForm
from history import kinds
from history.models import QUERY_LENGTH, TITLE_LENGTH, EntryQuerySet, ShareLink


class RenameForm(EditForm):
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH, required=False)


def _kind_choices() -> list[tuple[str, StrOrPromise]]:
    return [("", _("Everything")), *((key, kind.plural) for key, kind in kinds.registered.items())]


def _filters() -> list[tuple[str, StrOrPromise, Q]]:
    is_shared = Q(Exists(ShareLink.objects.live().filter(entry=OuterRef("pk"))))
    of_kinds = (choice for kind in kinds.registered.values() for choice in kind.filters)
    return [("", _("All"), Q()), ("shared", _("Shared"), is_shared), *of_kinds]


def _filter_choices() -> list[tuple[str, StrOrPromise]]:
    return [(key, label) for key, label, _condition in _filters()]


class FilterForm(forms.Form):
    q = forms.CharField(
        label=_("Search"), max_length=QUERY_LENGTH, required=False, widget=forms.SearchInput
    )
    kind = forms.ChoiceField(label=_("Kind"), choices=_kind_choices, required=False)
    only = forms.ChoiceField(label=_("Show"), choices=_filter_choices, required=False)
    order = forms.ChoiceField(
        label=_("Sort by"),
        required=False,
        choices=[
            ("", _("Newest first")),
            ("oldest", _("Oldest first")),
            ("size", _("Largest first")),
        ],
    )

    def narrow(self, entries: EntryQuerySet) -> EntryQuerySet:
        """Return the entries asked for, in order, or none if the request is not understood."""
        if not self.is_valid():
            return entries.none().order_by("id")
        wanted = self.cleaned_data
        entries = entries.matching(wanted["q"])
        if wanted["kind"]:
            entries = entries.filter(kind=wanted["kind"])
        conditions = {key: condition for key, _label, condition in _filters()}
        entries = entries.filter(conditions[wanted["only"]])
        orders = {"": ["-id"], "oldest": ["id"], "size": ["-size", "-id"]}
        return entries.order_by(*orders[wanted["order"]])
