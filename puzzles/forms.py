from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from puzzles.models import PLAYER_LENGTH, Worksheet


class LinesField(forms.CharField):
    """A list of strings, typed one on each line."""

    def prepare_value(self, value: list[str] | str | None) -> str | None:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: str | None) -> list[str]:
        return str(super().clean(value)).splitlines()


class TextsForm(forms.Form):
    """The fields of `PuzzleTexts`. Their values are checked by `checked_texts` when saved."""

    intro = forms.CharField(
        label=_("Introduction"),
        help_text=_("Players read this above the scroll."),
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    answers = LinesField(
        label=_("Right answers"),
        help_text=_("One on each line. Leave this empty if the answer is the message itself."),
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "auto", "autocomplete": "off"}),
    )
    method_hints = forms.BooleanField(
        label=_("Start with the ready-made hints"),
        help_text=_("They lead to the method one step at a time, before your own."),
        required=False,
        initial=True,
    )
    hints = LinesField(
        label=_("Hints for the puzzle"),
        help_text=_("One on each line. Players open them one at a time."),
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )
    reward = forms.CharField(
        label=_("Text shown on solving"),
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    worksheet = forms.TypedChoiceField(
        label=_("Give the worksheet"),
        help_text=_("It explains the method and lists the levels."),
        required=False,
        choices=Worksheet.choices,
        initial=Worksheet.HINT,
        empty_value=Worksheet.AT_ONCE,
    )


class AnswerForm(forms.Form):
    answer = forms.CharField(
        label=_("Your answer"),
        help_text=_("Case, accents, spacing and punctuation do not matter."),
        max_length=settings.BASEDND_MAX_MESSAGE_BYTES,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "dir": "auto"}),
    )


class NamedAnswerForm(AnswerForm):
    player = forms.CharField(
        label=_("Your name"),
        help_text=_("Optional. The game master sees it, with your answer."),
        required=False,
        max_length=PLAYER_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
