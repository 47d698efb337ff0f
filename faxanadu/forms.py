"""The hero's sheet, its address, and the form that saves a mantra."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy, pgettext
from django.utils.translation import gettext as _

from faxanadu.core.names import (
    GEAR,
    ITEM,
    QUEST_MEANINGS,
    QUESTS,
    RANKS,
    REGIONS,
    SPECIALS,
    TOWNS,
    UNUSED_QUESTS,
    USABLE_ITEMS,
    Gear,
)
from faxanadu.core.state import GameState
from history.models import TITLE_LENGTH


class SaveForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Keep it in your history as"),
        max_length=TITLE_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": gettext_lazy("Before the Tower of Mist")}),
    )


class EnglishNameSelect(forms.Select):
    """A list of the game's own names, which stay English on a page in any language."""

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        if option["value"] != "" and get_language() != "en":
            option["attrs"]["lang"] = "en"
        return option


class SheetForm(forms.Form):
    """The hero's sheet: a control for everything that a mantra stores."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        towns = [
            (id, name if name == region else f"{name} ({region})")
            for id, (name, region) in enumerate(zip(TOWNS.names, REGIONS, strict=True))
        ]
        titles = [(id, f"{rank.name} ({intcomma(rank.gold)} G)") for id, rank in enumerate(RANKS)]
        self.fields["town"] = forms.TypedChoiceField(
            label=_("Town"), choices=towns, coerce=int, widget=EnglishNameSelect
        )
        self.fields["title"] = forms.TypedChoiceField(
            label=pgettext("hero’s rank", "Title"),
            choices=titles,
            coerce=int,
            widget=EnglishNameSelect,
        )
        for special in SPECIALS:
            self.fields[special.parameter] = _flag(special.name, special.effect)
        for id in QUESTS.ids:
            self.fields[f"quest_{id}"] = _flag(QUESTS.name(id), QUEST_MEANINGS[id])
        labels = (
            (_("Equipped weapon"), _("Carried weapon %(number)d")),
            (_("Equipped armor"), _("Carried armor %(number)d")),
            (_("Equipped shield"), _("Carried shield %(number)d")),
            (_("Equipped magic"), _("Carried magic %(number)d")),
            (_("Readied item"), _("Carried item %(number)d")),
        )
        for gear, (in_use, carried) in zip(GEAR, labels, strict=True):
            self.fields[gear.slot] = _gear_choice(gear, in_use, pgettext("gear", "None"))
            for number, name in enumerate(_pack_fields(gear), start=1):
                self.fields[name] = _gear_choice(gear, carried % {"number": number}, _("(empty)"))

    @classmethod
    def from_state(cls, state: GameState) -> "SheetForm":
        initial: dict[str, object] = {"town": state.town, "title": state.title}
        initial.update(zip((each.parameter for each in SPECIALS), state.special, strict=True))
        initial.update((f"quest_{id}", done) for id, done in enumerate(state.events))
        for gear in GEAR:
            initial[gear.slot] = state.equipped(gear)
            initial.update(zip(_pack_fields(gear), state.carried(gear), strict=False))
        return cls(initial=initial)

    def state(self) -> GameState:
        values = dict(self.cleaned_data)
        values["events"] = [values.pop(f"quest_{id}") for id in QUESTS.ids]
        for gear in GEAR:
            values[gear.pack] = [id for id in map(values.pop, _pack_fields(gear)) if id is not None]
        return GameState(**values)

    def special_fields(self) -> list[forms.BoundField]:
        return [self[special.parameter] for special in SPECIALS]

    def quest_fields(self) -> list[forms.BoundField]:
        # The mantra stores them from last to first.
        return [self[f"quest_{id}"] for id in reversed(QUESTS.ids) if id not in UNUSED_QUESTS]

    def unused_quest_fields(self) -> list[forms.BoundField]:
        return [self[f"quest_{id}"] for id in UNUSED_QUESTS]

    def gear_fields(self) -> Iterator[dict[str, object]]:
        headings = (_("Weapons"), _("Armor"), _("Shields"), _("Magic"), _("Items"))
        for gear, heading in zip(GEAR, headings, strict=True):
            carried = [self[name] for name in _pack_fields(gear)]
            yield {"kind": gear.slot, "name": heading, "used": self[gear.slot], "carried": carried}


def _pack_fields(gear: Gear) -> list[str]:
    return [f"{gear.pack}_{index}" for index in range(gear.capacity)]


def _flag(label: str, meaning: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=_(meaning), required=False)


def _gear_choice(gear: Gear, label: str, nothing: str) -> forms.TypedChoiceField:
    groups: dict[str, list[tuple[int, str]]] = {}
    for id in gear.table.ids:
        groups.setdefault(_group(gear, id), []).append((id, gear.table.name(id)))
    choices: list[tuple[Any, Any]] = [("", nothing), *groups.pop(""), *groups.items()]
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        empty_value=None,
        required=False,
        widget=EnglishNameSelect,
    )


def _group(gear: Gear, id: int) -> str:
    if not gear.table.is_defined(id):
        return _("Glitches")
    return _("Of no use") if gear is ITEM and id not in USABLE_ITEMS else ""


def sheet_url(mantra: str) -> str:
    """The page that reopens this mantra. Its `,` and `?` are escaped, so chat apps keep them."""
    return reverse("faxanadu:index", query={"mantra": mantra})
