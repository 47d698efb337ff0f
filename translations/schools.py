"""Display names of the schools of magic."""

from django.utils.translation import pgettext_lazy

_LABELS = {
    "abjuration": pgettext_lazy("school of magic", "Abjuration"),
    "conjuration": pgettext_lazy("school of magic", "Conjuration"),
    "divination": pgettext_lazy("school of magic", "Divination"),
    "enchantment": pgettext_lazy("school of magic", "Enchantment"),
    "evocation": pgettext_lazy("school of magic", "Evocation"),
    "illusion": pgettext_lazy("school of magic", "Illusion"),
    "necromancy": pgettext_lazy("school of magic", "Necromancy"),
    "psionic": pgettext_lazy("school of magic", "Psionic"),
    "transmutation": pgettext_lazy("school of magic", "Transmutation"),
}


def school_label(school: str) -> str:
    """Return a school's name in the reader's language. One that curators added stays as it is."""
    return str(_LABELS.get(school.lower(), school.capitalize()))
