"""The theme files, so that a mistake in a new one shows here and not in one seed in fifty."""

import re
from dataclasses import astuple

import pytest

from dungeons.core.adventure import fights
from dungeons.core.adventure.theme import THEMES, load_theme
from dungeons.core.maps.furniture import FURNITURE
from dungeons.core.stocking.tables.bestiary import BESTIARY

BLANKS = {"town", "villain", "finale", "damage", "gp", "reward", "plus", "word", "there"}
# How a room's text may speak of a furnishing, besides by its name.
SPOKEN_OF = {"pillars": "pillar", "barrels": "barrel"}


@pytest.fixture(params=THEMES)
def theme(request):
    return load_theme(request.param)


def rooms_in(theme):
    owners = (*theme.villains, *theme.guardians, *theme.hoards)
    lairs = [villain.lair for villain in theme.villains]
    return [*theme.rooms, *theme.plain_rooms, *lairs, *(owner.room for owner in owners)]


def test_the_four_themes_are_there():
    assert {"crypt", "temple", "mine", "sanctum"} <= set(THEMES)


def test_every_blank_is_one_that_is_filled(theme):
    assert {"town", "damage"} <= set(re.findall(r"\{(.*?)\}", repr(astuple(theme)))) <= BLANKS
    assert not any("{" in room.text + room.name for room in rooms_in(theme))
    assert all("{there}" in talker.text and "{there}" in talker.thing for talker in theme.talkers)


def test_every_clue_is_at_most_24_letters_and_spaces(theme):
    for owner in (*theme.villains, *theme.guardians, *theme.hoards):
        for word in theme.words:
            assert re.fullmatch("[A-Z ]{1,24}", owner.clue.format(word=word))
    assert all("{word}" in one.clue and "“{word}”" in one.stilled for one in theme.guardians)


def test_a_hook_is_three_sentences_and_names_its_villain(theme):
    for villain in theme.villains:
        assert villain.name.lower() in villain.past.lower()
        for errand in theme.errands:
            assert len(re.findall(r"\.(?: |$)", f"{villain.past} {errand.hook}")) == 3


def test_rooms_differ_and_speak_of_what_is_drawn_in_them(theme):
    rooms = rooms_in(theme)
    assert len({room.name for room in rooms}) == len(rooms)
    for room in rooms:
        assert set(room.furnishings) <= FURNITURE.keys()
        assert all(SPOKEN_OF.get(name, name) in room.text.lower() for name in room.furnishings)
        assert not re.search(r"\b(door|stair|secret)", room.text), "Only the map places those."
    assert all(room.meddle for room in theme.rooms)
    assert {room.size for room in theme.rooms} == {"small", "large", "cave"}


def test_there_is_a_fight_for_the_weakest_party_in_the_smallest_room(theme):
    assert all(BESTIARY[monster.creature].xp for monster in theme.monsters)
    assert len(fights.suitable(theme.monsters, fights.Party(1, 1), 1, 100)) >= 3


@pytest.mark.parametrize(
    ("name", "monster_level", "strength"),
    [("giant rat", 1, 1), ("zombie", 2, 3), ("ghoul", 3, 4), ("wight", 6, 9), ("vampire", 8, 15)],
)
def test_strengths(name, monster_level, strength):
    assert fights.rate(name)[1:] == (monster_level, strength)


def test_four_of_third_level_meet_three_ghouls_at_most_and_no_wight():
    most = fights.suitable(load_theme("crypt").monsters, fights.Party(4, 3), 12, 900)
    assert {monster.creature: number for monster, number in most.items()} == {
        "stirge": 6,
        "giant centipede": 6,
        "zombie": 4,
        "ghoul": 3,
        "large spider": 4,
        "huge spider": 2,
    }
