from io import BytesIO

import pytest
from pypdf import PdfReader

from dungeons import export, generate

each_paper = pytest.mark.parametrize("paper", ["A4", "Letter"])


def printed(page, paper):
    return PdfReader(BytesIO(page.pdf(format=paper))).pages


@each_paper
def test_forty_rooms_print_on_about_eight_pages(page, paper):
    counts = []
    for seed in range(3):
        page.set_content(export(generate(seed=seed, rooms=40), "html").content.decode())
        counts.append(len(printed(page, paper)))
    assert 5 <= sum(counts) / len(counts) <= 8.5


@each_paper
def test_twelve_rooms_print_on_two_pages_with_the_handouts_after(page, paper):
    for seed, theme in enumerate([None, "crypt", "temple", "mine", "sanctum"]):
        dungeon = generate(seed=seed, rooms=12, theme=theme, first_level=3)
        page.set_content(export(dungeon, "html").content.decode())
        first, _second, handouts = printed(page, paper)
        assert handouts.extract_text().startswith("Found in")
    map_and_key = first.extract_text()
    assert "1 square" in map_and_key
    assert "Exits" in map_and_key


@each_paper
def test_the_page_itself_prints_twelve_rooms_on_two_pages_with_the_handouts_after(page, paper):
    for query in "seed=1&rooms=12", "seed=3&theme=mine&first_level=3":
        page.goto(f"/dungeons/?{query}")
        _first, _second, handouts = printed(page, paper)
        assert handouts.extract_text().startswith("Found in")
        assert not page.get_by_text("Found in").first.is_visible()
