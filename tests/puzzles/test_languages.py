"""A player shows a shared scroll's spells in another language."""

import re

import pytest
from django.test import Client

import codec
from codec.core.reading import read
from codec.core.writing import Scroll
from codec.saving import save_scroll
from tests.codec.saving import save, share, shown_scroll
from tests.forms import submit
from tests.puzzles.clues import save_clue
from translations.core.bundled import bundled_catalogue


def spells(scroll, lang):
    return read(scroll, lang, bundled_catalogue()).spells


def test_every_offered_language_shows_the_same_spells(client, owner):
    entry = save(owner)
    path, saved = share(entry), entry.saved_scroll.scroll
    offered = re.findall(r'href="\?lang=([\w-]+)"', client.get(path).text)
    assert offered == list(bundled_catalogue().writable_languages)
    for lang in offered:
        page = client.get(path, {"lang": lang})
        assert f'lang="{lang}" translate="no"' in page.text
        known = {name.english for name in bundled_catalogue().written_names(lang)}
        for shown, original in zip(
            spells(shown_scroll(page), lang), spells(saved, "en"), strict=True
        ):
            assert shown.level == original.level
            assert shown.english == original.english or original.english not in known
        assert client.get(f"{path}scroll", {"lang": lang}).text == saved
    assert shown_scroll(Client().get(path)) == saved


@pytest.mark.parametrize("lang", ["", "xx", "\0", "en"])
def test_any_other_language_shows_the_scroll_as_saved(client, owner, lang):
    entry = save(owner)
    assert shown_scroll(client.get(share(entry), {"lang": lang})) == entry.saved_scroll.scroll


def test_the_choice_lasts_through_a_guess_and_onto_the_props(client, owner):
    path = share(save_clue(owner, "Go west", alphabet="letters", keyword="key"), "puzzle")
    french = client.get(path, {"lang": "fr"})
    scroll = shown_scroll(french)
    assert codec.decode(scroll, "fr", alphabet="letters", keyword="key") == b"GO WEST"
    assert shown_scroll(client.get(path)) == scroll
    for part in ("handout", "worksheet"):
        assert client.get(path + part).context["sheet"]["lang"] == "fr"
    solved = submit(french, "answer", answer="go west")
    assert "You cracked it" in solved.text
    assert shown_scroll(solved) == scroll
    client.get(path, {"lang": "en"})
    assert 'lang="en" translate="no"' in client.get(path).text


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        ("> acidsplash,\n> WISH<br>simulacrum", "Acid Splash  Wish  Simulacrum"),
        ("No longer a scroll", "No longer a scroll"),
    ],
)
def test_a_saved_paste_is_shown_tidy_or_else_as_it_is(client, owner, pasted, shown):
    entry = save_scroll(owner, Scroll(data=b"a", text=pasted)).entry
    assert shown_scroll(client.get(share(entry, "puzzle"))) == shown


@pytest.mark.parametrize(("size", "padding"), [(3000, 0), (1, 600_000)])
def test_a_scroll_too_long_for_a_page_is_shown_in_part_and_only_as_saved(
    client, owner, size, padding
):
    text = codec.encode(b"x" * size, seed=1) + "\n" * padding
    entry = save_scroll(owner, Scroll(data=b"x" * size, text=text)).entry
    page = client.get(share(entry, "puzzle"), {"lang": "fr"})
    assert shown_scroll(page) == entry.saved_scroll.opening.rstrip()
    assert "only the start" in page.text
    assert 'href="?lang=' not in page.text
