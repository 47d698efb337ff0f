"""The ledger and the diary."""

import html
import random
import re
import textwrap
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from django.conf import settings
from django.utils.html import strip_tags

import codec
from codec.core.errors import ScrollError
from codec.core.options import ScrollOptions
from codec.core.reading import read
from codec.services import drop_stray_lines
from history.links.services import create_link
from puzzles.core import looks
from puzzles.core.looks import in_look
from tests.api import ApiClient
from tests.codec.saving import share
from tests.forms import submit
from tests.puzzles.clues import save_clue
from translations.core.bundled import bundled_catalogue

PROSE = {file.stem: file for file in Path(looks.__file__).with_name("prose").glob("*.toml")}
CLUE = "WEST OF THE CHAPEL"


def written(message, look, lang="en", alphabet="letters", keyword="", **options):
    scroll = codec.encode(message.encode(), lang, alphabet=alphabet, keyword=keyword, **options)
    spells = read(scroll, lang, bundled_catalogue(), alphabet=alphabet).spells
    return in_look(spells, ScrollOptions(lang, alphabet, keyword), look)


def entry_lengths(writing):
    marks = "".join("|x" if each.heading else "x" for each in writing.characters)
    return [len(entry) for entry in marks.split("|")[1:]]


def text_of(page):
    """Return the leaves of a handout as a browser copies them, with a line for each block."""
    leaves = page.text.partition('<div class="leaves')[2].partition(">")[2].partition("</main>")[0]
    lines = html.unescape(strip_tags(leaves)).splitlines()
    return [line.strip() for line in lines if line.strip()]


def test_every_language_of_the_site_has_its_prose():
    assert set(PROSE) == {code.removesuffix("-hans") for code, _ in settings.LANGUAGES}


@pytest.mark.parametrize("lang", PROSE)
def test_the_prose_names_no_spell_and_no_figure(lang):
    text = PROSE[lang].read_text("utf-8")
    names = {name.text for name in bundled_catalogue().names(lang)}
    assert {name for name in names if name.casefold() in text.casefold()} == set()
    assert not re.search(r"\d", text)
    diary = tomllib.loads(text)["diary"]
    sentences = [each for kind in diary.values() if isinstance(kind, list) for each in kind]
    assert {sentence.count("{}") for sentence in sentences} == {2}
    assert len(set(sentences)) == len(sentences) == 54


@pytest.mark.parametrize("lang", PROSE)
@pytest.mark.parametrize("alphabet", ["letters", "bytes"])
@pytest.mark.parametrize(
    "message", ["INCOMPREHENSIBLENESS", "LOOK UNDER THE OLD OAKS", "A B C D E F G H I JK"]
)
def test_no_sentence_comes_twice_in_twenty_letters(lang, alphabet, message):
    for vocabulary in (1, 2):
        diary = written(message, "diary", lang, alphabet, seed=1, vocabulary=vocabulary)
        sentences = [tuple(character.prose) for character in diary.characters]
        assert len(set(sentences)) == len(sentences) >= 20


def test_a_pair_of_one_spell_gets_a_sentence_that_expects_it():
    repeats = tomllib.loads(PROSE["en"].read_text("utf-8"))["diary"]["repeats"]
    diary = written("AKA V", "diary", vocabulary=1)
    expects = ["{}".join(each.prose).strip() in repeats for each in diary.characters]
    assert expects == [False, True, False, True, True]


@pytest.mark.parametrize(
    ("message", "options", "lengths"),
    [
        ("GO UP NOW X", {}, [3, 3, 4, 1]),
        ("GO UP NOW X", {"keyword": "key"}, [3, 3, 4, 1]),
        ("Go  up\nnow", {"alphabet": "bytes"}, [4, 3, 3]),
        ("井底", {"alphabet": "bytes"}, [3, 3]),
        # The entries would give away spaces that the keyword hides.
        ("Go up now", {"alphabet": "bytes", "keyword": "key"}, [9]),
    ],
)
def test_each_word_has_an_entry(message, options, lengths):
    assert entry_lengths(written(message, "ledger", **options)) == lengths


def test_a_language_with_no_prose_gets_english():
    spells = read("Light  Wish", "en", bundled_catalogue(), alphabet="letters").spells
    assert in_look(spells, ScrollOptions("pt", "letters"), "diary").title == "From my journal"


@pytest.mark.django_db
@pytest.mark.parametrize("lang", PROSE)
@pytest.mark.parametrize("look", ["ledger", "diary"])
def test_a_pasted_disguise_gives_its_message_or_an_error(client, look, lang):
    dice = random.Random(lang)
    for alphabet, message in (("letters", "GO UP 2"), ("bytes", "Go up")):
        scroll = codec.encode(message.encode(), lang, alphabet=alphabet, seed=dice.randrange(999))
        fields = {"scroll": scroll, "lang": lang, "alphabet": alphabet, "look": look}
        lines = text_of(client.post("/props/handout/", fields))
        whole = " ".join(lines)
        pastes = ["\n".join(lines), whole, textwrap.fill(whole, dice.randrange(15, 60))]
        # The decode page offers to drop the lines that hold no spell.
        pastes += [drop_stray_lines(paste, lang, alphabet=alphabet) for paste in pastes]
        readings = set()
        for paste in pastes:
            with suppress(ScrollError):
                readings.add(codec.decode(paste, alphabet=alphabet))
        assert readings <= {message.encode()}
        if look == "ledger":
            assert codec.decode("\n".join(x for x in lines if "  " in x), alphabet=alphabet) == (
                message.encode()
            )


@pytest.mark.django_db
@pytest.mark.parametrize("mode", ["scroll", "reveal", "puzzle"])
@pytest.mark.parametrize(("look", "tag"), [("ledger", "span"), ("diary", "em")])
def test_a_look_shows_the_same_spells_and_changes_nothing_else(as_owner, owner, mode, look, tag):
    entry = save_clue(owner, CLUE, alphabet="letters")
    path, scroll = share(entry, mode, look=look), entry.saved_scroll.scroll
    for part in ("", "handout"):
        page = html.unescape(as_owner.get(path + part).text)
        assert f"look-{look}" in page
        characters = "".join(re.findall('class="character">.*', page))
        assert re.findall(f"<{tag}>(.*?)</{tag}>", characters) == scroll.split("  ")
    assert as_owner.get(f"{path}scroll").text.strip() == scroll
    assert "Jour de marché" in as_owner.get(path, {"lang": "fr"}).text


@pytest.mark.django_db
def test_the_look_is_chosen_on_the_pages(as_owner, owner):
    entry = save_clue(owner, CLUE, alphabet="letters")
    submit(as_owner.get(f"{entry.get_absolute_url()}share/"), "mode", look="diary")
    link = entry.links.get()
    assert link.look == "diary"
    submit(as_owner.get(f"/links/{link.code}/edit/"), "label", label="Tuesday")
    handout = f"{entry.get_absolute_url()}props/handout/"
    assert 'data-look="diary"' in as_owner.get(handout).text
    assert 'data-look="diary"' in as_owner.get(handout, {"look": "poster"}).text
    assert 'data-look="ledger"' in as_owner.get(handout, {"look": "ledger"}).text


@pytest.mark.django_db
def test_the_look_is_chosen_in_the_api(owner):
    api, link = ApiClient(owner), create_link(save_clue(owner, CLUE), "puzzle")
    url = f"/api/v1/links/{link.code}"
    assert api.get(url).json().items() >= {"look": "scroll", "method_hints": False}.items()
    changes = {"look": "ledger", "method_hints": True}
    assert api.patch(url, changes).json().items() >= changes.items()
    assert api.patch(url, {"look": "poster"}).status_code == 422
    hunt = api.post("/api/v1/hunts", {"steps": [{"text": "Up"}]}).json()["id"]
    assert "has a look" in api.post(f"/api/v1/hunts/{hunt}/links", {"look": "diary"}).text
