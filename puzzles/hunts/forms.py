from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from basednd_common.forms import EditForm
from codec.core.options import OPTION_NAMES
from codec.forms import PUZZLE_VOCABULARY, EncodeForm, ScrollOptionsForm
from history.links.forms import look_field
from history.models import TITLE_LENGTH
from puzzles.forms import TextsForm
from puzzles.hunts.building import StepChange, step_values
from puzzles.hunts.models import CLUE_LENGTH, TEAM_NAME_LENGTH, Step
from puzzles.models import Look
from translations.languages import language_label


class TeamForm(forms.Form):
    name = forms.CharField(
        label=_("Your team's name"),
        max_length=TEAM_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("The hunt’s file"), widget=forms.FileInput({"accept": ".json,application/json"})
    )

    def add_problems(self, error: forms.ValidationError) -> None:
        """Show each problem of the file with its place, counting steps from 1 as the pages do."""
        for place, problems in error.update_error_dict({}).items():
            match place.split("."):
                case ["steps", index, *keys] if index.isdecimal():
                    names = [gettext("Step %(number)d") % {"number": int(index) + 1}, *keys[:1]]
                case _:
                    names = [] if place == NON_FIELD_ERRORS else [place]
            for message in forms.ValidationError(problems).messages:
                self.add_error("file", ": ".join([*names, message]))


class HuntForm(EditForm):
    title = forms.CharField(
        label=_("Title"),
        required=False,
        max_length=TITLE_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    intro = forms.CharField(
        label=_("Welcome text"),
        help_text=_("Players read this before they start."),
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )


class StepForm(EditForm, ScrollOptionsForm, TextsForm):
    """One step on the builder's page. `scroll` names the saved scroll that a new step copies."""

    text = forms.CharField(
        label=_("Clue"),
        required=False,
        max_length=CLUE_LENGTH,
        widget=forms.Textarea(
            {"rows": 1, "dir": "auto", "placeholder": EncodeForm.placeholders["letters"]}
        ),
    )
    keyword_from_previous = forms.BooleanField(
        label=_("Lock it with the answer to the step before"), required=False
    )
    look = look_field(Look.choices)
    scroll = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, step: Step, data: Any = None, *, prefix: str, **initial: Any) -> None:
        self.step = step
        initial = step_values(step) | {"keyword": step.own_keyword} | initial
        if (initial["alphabet"], initial["vocabulary"]) == ("letters", PUZZLE_VOCABULARY):
            # Left empty, the field follows the kind of scroll.
            initial["vocabulary"] = None
        super().__init__(data, prefix=prefix, initial=initial)
        lang: Any = self.fields["lang"]
        if step.spells and step.lang not in dict(lang.choices):
            # A scroll keeps its language after that is withdrawn from writing.
            lang.choices = [*lang.choices, (step.lang, language_label(step.lang))]

    @property
    def shows_texts(self) -> bool:
        names = ("intro", "answers", "hints", "reward")
        return any(self[name].value() or self[name].errors for name in names)

    @property
    def shows_options(self) -> bool:
        # When the clue cannot be written, changing an option usually helps.
        is_at_fault = self.non_field_errors() or any(self[name].errors for name in OPTION_NAMES)
        return bool(is_at_fault or self["keyword"].value())

    def change(self, *, is_first: bool) -> StepChange:
        values = self.cleaned_data | self.scroll_options().values()
        values["keyword_from_previous"] &= not is_first
        values["lang"] = self.cleaned_data["lang"] or self.step.lang
        if not {"alphabet", "vocabulary"} & {*self.changed_data}:
            del values["vocabulary"]
        return StepChange(self.step, values)
