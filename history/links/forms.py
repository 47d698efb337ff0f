"""Forms that make and change a link. A mode's own fields are added to them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from basednd_common.forms import EditForm
from history.entries import StorageFullError
from history.links import services
from history.links.modes import ShareMode, mode_of, modes_of
from history.models import LABEL_LENGTH, Entry, ShareLink

_Data = Mapping[str, Any] | None
_DURATIONS = [
    (1, _("In an hour")),
    (24, _("In a day")),
    (24 * 7, _("In a week")),
    (24 * 30, _("In 30 days")),
    (24 * 365, _("In a year")),
]


def _expiry_field(*first_choices: tuple[int | str, Any]) -> forms.Field:
    choices = [*first_choices, *_DURATIONS]
    return forms.TypedChoiceField(label=_("Expires"), required=False, coerce=int, choices=choices)


def look_field(looks: Sequence[tuple[str, Any]]) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Look"), required=False, choices=looks, empty_value=looks[0][0]
    )


class _BaseLinkForm(forms.Form):
    _save_link: Callable[..., ShareLink]

    label = forms.CharField(
        label=_("Note to yourself"),
        required=False,
        max_length=LABEL_LENGTH,
        widget=forms.TextInput({"placeholder": _("Tuesday group")}),
    )
    hours = _expiry_field(("", _("Never")))
    show_title = forms.BooleanField(label=_("Show the title to readers"), required=False)
    show_filename = forms.BooleanField(
        label=_("Keep the file's name when readers download it"), required=False
    )

    def __init__(
        self, entry: Entry, modes: list[ShareMode], data: _Data, initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial, auto_id="link_%s")
        self.entry = entry
        self.modes = modes
        self.modes_with_file = [mode for mode in modes if mode.gives_named_file(entry)]
        if not self.modes_with_file:
            del self.fields["show_filename"]
        if modes[0].looks:
            self.fields["look"] = look_field(modes[0].looks)
        if not entry.title:
            self.fields["show_title"].help_text = _("It has none until you rename it.")
        for mode in modes:
            self.fields.update(mode.form().fields)

    def fields_by_mode(self) -> list[tuple[ShareMode, list[forms.BoundField]]]:
        return [(mode, [self[name] for name in mode.form.base_fields]) for mode in self.modes]

    def save(self) -> ShareLink | None:
        """Save the link, or record in the form why it cannot be saved."""
        if not self.is_valid():
            return None
        values = dict(self.cleaned_data)
        if (hours := values["hours"]) != "":
            values["expires_at"] = timezone.now() + timedelta(hours=hours) if hours else None
        try:
            return self._save_link(**values)
        except forms.ValidationError as error:
            self.add_error(None, error)
        except StorageFullError as error:
            self.add_error(None, str(error))
        return None


class LinkForm(_BaseLinkForm):
    def __init__(self, entry: Entry, data: _Data = None) -> None:
        modes = list(modes_of(entry).values())
        super().__init__(entry, modes, data, {"mode": modes[0].key})
        self._save_link = partial(services.create_link, entry)
        self.fields["mode"] = forms.ChoiceField(
            label=_("What readers get"), choices=[(mode.key, mode.label) for mode in modes]
        )


class EditLinkForm(_BaseLinkForm, EditForm):
    def __init__(self, link: ShareLink, data: _Data = None) -> None:
        mode = mode_of(link)
        stored = forms.model_to_dict(link, services.COLUMNS) | mode.form.stored_values(link)
        super().__init__(link.entry, [mode], data, stored)
        self._save_link = partial(services.update_link, link)
        if link.expires_at:
            self.fields["hours"] = _expiry_field(("", _("Leave as it is")), (0, _("Never")))
