"""Letters are not joined across a separator into a spell other than the one the pieces show."""

import random
import textwrap
from contextlib import suppress

import pytest

from codec import Catalogue, DamagedScrollError, ScrollError, decode, encode
from codec.core.reading.lexicon import lexicons_of
from translations.core.bundled import bundled_catalogue
from translations.core.letters import fold


def overlapping_names(lang):
    """Return a catalogue's names that contain another or lie in one, and one for each level."""
    lexicon = lexicons_of(bundled_catalogue())[lang]
    names = bundled_catalogue().written_names(lang)
    overlapping = [
        name for name in names if any(fold(name.text) in key for key in lexicon.compound_keys)
    ]
    return {*overlapping, *{name.level: name for name in names}.values()}


OVERLAPPING = Catalogue({lang: overlapping_names(lang) for lang in bundled_catalogue().languages})


@pytest.mark.parametrize(
    "scroll",
    [
        "Bless\nB: Light\nLight",
        "Bless  B Light  Light",
        "bless  b-light  light",
        "Bless\nB\nLight\nLight",
        "Bless  B\nLight  Light",
        "Bless  B: Li.ght  Light",
        "Bless  Day: Light  Light",
        "Bless  Light  Fire  Shield",
        "Light\n[b]Mass[/b] Heal\nLight",
        "Light\nCure Wounds, Mass\nHealing Word\n",
        "Light\nCure Wounds (Mass)\nHealing Word\n",
        "Light\nCure Wounds Mass\nHealing Word\n",
        "- Cure Wounds Mass\n- Healing Word\n- Light",
        "光亮术\n疗伤术群体\n治愈真言",
        "Light  Cure Wounds, Mass  Healing Word",
        "Light, Cure Wounds, Mass, Healing Word",
        "Light  Cure Wounds, Mass\nHealing Word",
        "Light\nCure Wounds\tMass\nHealing Word",
        "Light/Cure Wounds, Mass/Healing Word",
        "Light Cure Wounds, Mass Healing Word",
        "Light  Mass/Healing Word  Light",
        "Light  Mass—Healing Word  Light",
        "bless b\nlight\nlight",
        "BLESS  DAY -\nLIGHT  LIGHT",
        "Bless  ⓑLight  Light",
        "Bless  ⒝Light  Light",
        "Bless  ᵇLight  Light",
        "光亮术、疗伤术、群体、治愈真言",
        "光亮术 疗伤术，群体 治愈真言",
        "光亮术\n疗伤术·群体\n治愈真言",
    ],
)
def test_pieces_that_show_another_spell_are_not_joined(scroll):
    with pytest.raises(DamagedScrollError) as caught:
        decode(scroll)
    assert "unknown" in [problem.kind for problem in caught.value.problems]


def test_both_spells_are_suggested():
    with pytest.raises(DamagedScrollError, match=r"'B: Light'.* Blight or Light\?"):
        decode("Bless\nB: Light\nLight")


@pytest.mark.parametrize(
    ("scroll", "value"),
    [
        ("Acid Splash\nb) Light\nWish", 9),
        ("Bless  B-\nlight  Light", 140),
        ("Bless  B\nlight  Light", 140),
        ("BLESS  B-\nLIGHT  LIGHT", 140),
        ("Bless  B l i g h t  Light", 140),
        ("Bless  Ⓑⓛⓘⓖⓗⓣ  Light", 140),
        ("Light, Cure Wounds, Mass Healing Word", 13),
        ("Light  Cure Wounds, Mass Healing Word", 13),
        ("Light  Mass\nHeal  Light", 90),
        ("> Light  Mass\n> Heal\n> Light", 90),
        ("Light, Mass\nHeal,\nLight", 90),
        ("Light    Mass  Heal    Light", 90),
        ("Light  Light  Melf's: Acid Arrow", 2),
        ("<p>Light  Mass<br>Heal  Light</p>", 90),
        ("light mass_heal light", 90),
        ("Light  Light  Power Word: Kill", 9),
        ("光亮术  群体\n医疗术  光亮术", 90),
    ],
)
def test_spacing_and_line_wraps_do_not_separate(scroll, value):
    assert decode(scroll) == bytes([value])


@pytest.mark.parametrize("lang", OVERLAPPING.languages)
@pytest.mark.parametrize("separator", ["  ", " ", ", ", " - "])
def test_overlapping_names_are_read_however_they_wrap(lang, separator):
    data = bytes(range(0, 256, 5))
    scroll = encode(data, lang, seed=1, catalogue=OVERLAPPING).replace("  ", separator)
    for columns in range(30, 80, 7):
        assert decode(textwrap.fill(scroll, columns), lang) == data


LABELS = ["b", "B", "Day", "Mass", "True", "Fire", "Greater", "See", "群体", "iv", "7"]
FORMS = [
    "{name}",
    "{label}: {name}",
    "{label}) {name}",
    "({label}){name}",
    "{label}. {name}",
    "{label} - {name}",
    "{label}—{name}",
    "{label}/{name}",
    "{name}, {label}",
    "[{label}]{name}[/{label}]",
    "<{label}>{name}",
    "{name} ({label})",
    "{name} [{label}]",
    "**{label}** {name}",
    "<b>{label}</b> {name}",
    '"{name}"',
    "- {name}!",
]


def test_a_decorated_scroll_often_gives_the_right_bytes_and_never_wrong_ones():
    dice, right = random.Random(1), 0
    for seed in range(600):
        data, lang = dice.randbytes(dice.randint(1, 2)), dice.choice(["en", "zh"])
        names = encode(data, lang, seed=seed, catalogue=OVERLAPPING).split("  ")
        for at in dice.sample(range(len(names)), dice.randint(1, 2)):
            names[at] = dice.choice(FORMS).format(name=names[at], label=dice.choice(LABELS))
        scroll = dice.choice(["  ", " ", "\n", ", "]).join(names)
        with suppress(ScrollError):
            assert decode(scroll, lang) == data, scroll
            right += 1
    # Most labels are words that no spell has, and those scrolls must be refused.
    assert right >= 90
