from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from dungeons.core.adventure.theme import THEMES
from dungeons.core.dungeon import Dungeon
from dungeons.core.exports import FORMATS, STYLES
from dungeons.core.model import FEET_PER_SQUARE, DungeonError, DungeonMap
from dungeons.core.plan import (
    DEFAULT_PARTY,
    LARGEST_PARTY,
    LARGEST_SEED,
    LONGEST_SIDE,
    MOST_LEVELS,
    PAGE,
    SMALLEST_SIDE,
    Options,
)
from dungeons.site_limits import roll_dungeon, site_limits
from translations.forms import set_choices

# A theme that is not named here is offered under the name of its file.
_THEME_NAMES = {
    "crypt": _("Crypt"),
    "temple": _("Temple"),
    "mine": pgettext_lazy("where ore is dug", "Mine"),
    "sanctum": _("Wizard’s sanctum"),
}


def _number(label: StrOrPromise, placeholder: object, **options: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": placeholder})
    return forms.IntegerField(label=label, required=False, widget=widget, **options)


def _side(label: StrOrPromise) -> forms.IntegerField:
    hint = _("In 10 ft squares.")
    return _number(
        label, _("A page"), min_value=SMALLEST_SIDE, max_value=LONGEST_SIDE, help_text=hint
    )


class OptionsForm(forms.Form):
    theme = forms.TypedChoiceField(
        label=pgettext_lazy("of an adventure", "Theme"),
        choices=[("", _("By the book")), *((t, _THEME_NAMES.get(t, t.title())) for t in THEMES)],
        empty_value=None,
        required=False,
    )
    party = _number(_("Party size"), DEFAULT_PARTY, min_value=1, max_value=LARGEST_PARTY)
    seed = _number(_("Seed"), _("Random"), min_value=0, max_value=LARGEST_SEED)
    rooms = _number(_("Rooms"), _("Auto"), min_value=1)
    levels = _number(pgettext_lazy("floors of a dungeon", "Levels"), _("Auto"), min_value=1)
    # Translators: A check is one roll for what lies ahead in a passage.
    checks = _number(_("Checks"), _("Auto"), min_value=1, help_text=_("Rolls on Table I."))
    width = _side(_("Sheet width"))
    height = _side(_("Sheet height"))
    caves = _number(
        _("Caves from"),
        _("Auto"),
        min_value=0,
        max_value=MOST_LEVELS,
        help_text=_("A level, or 0 for none."),
    )
    hoards = forms.BooleanField(
        label=_("Give monsters in their lair a Monster Manual hoard"), required=False
    )
    first_level = _number(
        pgettext_lazy("floor of a dungeon", "First level"), 1, min_value=1, max_value=MOST_LEVELS
    )
    room_a_day = forms.BooleanField(
        label=_("A room a day: twelve levels, with a date for every room"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for option, most in site_limits().items():
            self.fields[option].widget.attrs["max"] = most

    def clean(self) -> None:
        # The page hides whichever of these does not apply, and the browser still sends it.
        self.cleaned_data |= (
            {"hoards": False} if self.cleaned_data.get("theme") else {"party": None}
        )

    def roll(self) -> Dungeon | None:
        """Return the dungeon asked for, or None with the reason among the form's errors."""
        if not self.is_valid():
            return None
        options = dict(self.cleaned_data)
        width, height = options.pop("width"), options.pop("height")
        sheet = (width or PAGE[0], height or PAGE[1]) if width or height else None
        try:
            return roll_dungeon(Options(sheet=sheet, **options))
        except DungeonError as error:
            self.add_error(None, str(error))
            return None

    def query(self, **changes: int | None) -> QueryDict:
        """The valid options as a query string, without the blanks."""
        query = QueryDict(mutable=True)
        for name, value in (self.cleaned_data | changes).items():
            if value is not None and value is not False:
                query[name] = "on" if value is True else str(value)
        return query

    @property
    def uses_more_options(self) -> bool:
        more = {"checks", "caves", "width", "height", "hoards", "room_a_day"}
        return not more.isdisjoint(self.changed_data)


class DownloadForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"))
    level = forms.TypedChoiceField(
        label=pgettext_lazy("floor of a dungeon", "Level"),
        coerce=int,
        empty_value=None,
        required=False,
    )
    style = forms.ChoiceField(
        label=_("Map colour"),
        choices=zip(STYLES, (_("Black ink"), _("Classic blue")), strict=True),
        required=False,
    )
    square = forms.TypedChoiceField(
        label=_("Grid"),
        choices=[(10, _("10 ft squares")), (5, _("5 ft squares"))],
        coerce=int,
        empty_value=FEET_PER_SQUARE,  # type: ignore[arg-type]  # The stubs allow only text.
        required=False,
    )
    bare = forms.BooleanField(required=False, widget=forms.HiddenInput)
    players = forms.BooleanField(label=_("Players’ version, with no secrets"), required=False)

    def __init__(
        self, dungeon: DungeonMap, *args: Any, for_players: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.depths = [(str(level.depth), level.depth) for level in dungeon.levels]
        set_choices(
            self.fields["level"], [("", pgettext_lazy("dungeon levels", "All")), *self.depths]
        )
        offered = [name for name, kind in FORMATS.items() if kind.for_players or not for_players]
        set_choices(self.fields["format"], [(name, _(FORMATS[name].label)) for name in offered])
        if for_players:
            del self.fields["players"]


class TabletopForm(DownloadForm):
    """The choices of `DownloadForm` that suit a virtual tabletop. That form reads the answer."""

    def __init__(self, dungeon: DungeonMap, style: str, *, for_players: bool) -> None:
        initial = {"square": 5, "bare": True, "style": style}
        super().__init__(dungeon, for_players=for_players, initial=initial, auto_id="tabletop_%s")
        formats = [
            ("uvtt", _("Universal VTT, with walls")),
            ("png", _("Picture alone (PNG)")),
        ]
        set_choices(self.fields["format"], formats)
        set_choices(self.fields["level"], self.depths)
        if not for_players:
            self.fields["players"].label = _("Leave out the rooms behind secret doors")


class MarkForm(forms.Form):
    """One mark made during play. It is set, not toggled, so a repeat is harmless."""

    area = forms.CharField()
    mark = forms.ChoiceField(
        choices=[
            (name, name) for name in ("revealed", "all_revealed", "found", "cleared", "handout")
        ]
    )
    on = forms.BooleanField(required=False)
    stretch = forms.IntegerField(required=False)
    secret = forms.CharField(required=False)

    def marks(self) -> dict[str, Any]:
        """The arguments for `Exploration.mark`."""
        data = self.cleaned_data
        if data["mark"] == "found":
            return {"found": {data["secret"]: data["on"]}}
        if data["stretch"] is not None:
            return {"stretches": {data["stretch"]: data["on"]}}
        return {data["mark"]: data["on"]}
