"""Scrolls from the reference implementation, read after importing its catalogue."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command

from codec import DamagedScrollError, ScrollError, cli, decode, encode, load_catalogue
from codec.services import read_scroll

pytestmark = pytest.mark.slow

WORDS_OF_ERRORS = {
    "misspelt": r"Spell 2, 'Wihs'.* mean Wish\?",
    "one edit from two levels": r"Spell 2, 'Tending'.* mean Mending or Sending\?",
    "a spell lost": "2 spells, not a multiple of three",
    "above 255": "Spells 1-3.* make 999, which is above 255",
    "title above the scroll": "'Notes for Tuesday'.* is not a spell",
    "not a scroll": "No spells found",
}
WORDS_OF_MISREADINGS = {
    "part missing": "Part 2 of 3 is missing",
    "parts of two scrolls": "Part 2 of 2 belongs to another scroll",
    "another language's name": "Souhait is French for Wish",
}


def samples(shared, name):
    return [json.loads(line) for line in (shared / "basednd" / name).read_text().splitlines()]


@pytest.fixture
def cases(shared, db):
    call_command("import_spells", shared / "basednd/spells.db")
    return lambda name: samples(shared, name)


def test_reference_scrolls_decode(cases):
    scrolls = cases("reference-scrolls.jsonl")
    assert len(scrolls) == 40
    for case in scrolls:
        for scroll in (case["scroll"], case["scroll"].replace(" ", "")):
            data, lang, _ = read_scroll(scroll)
            assert data.hex() == case["hex"]
            assert lang == case["lang"] or not data


def test_pasted_scrolls_decode_or_say_why_not(cases):
    refused = {}
    for case in cases("pasted-scrolls.jsonl"):
        if "hex" in case:
            assert read_scroll(case["text"]).data.hex() == case["hex"], case["case"]
        else:
            with pytest.raises(DamagedScrollError) as caught:
                read_scroll(case["text"])
            refused[case["case"]] = str(caught.value)
    assert refused.keys() == WORDS_OF_ERRORS.keys()
    for name, message in refused.items():
        assert re.search(WORDS_OF_ERRORS[name], message), message


def test_the_reference_catalogue_reads_our_english_scrolls(shared):
    with closing(sqlite3.connect(f"file:{shared}/basednd/spells.db?immutable=1", uri=True)) as db:
        levels = dict(db.execute("SELECT name, level FROM spell"))
    data = bytes(range(256)) * 20
    digits = "".join(str(levels[name]) for name in encode(data, seed=1).split("  "))
    assert digits == "".join(f"{byte:03}" for byte in data)


@pytest.mark.parametrize("scroll", ["Acid Splash  Wish  Simulacrum", "酸液飞溅  祝愿术  拟像术"])
def test_the_formats_own_examples_need_no_import(scroll):
    assert decode(scroll) == b"a"


@pytest.mark.parametrize("name", ["misread-scrolls.jsonl", "meaningful-marks.jsonl"])
def test_scrolls_that_were_once_misread_give_the_right_bytes_or_say_why_not(shared, name):
    for case in samples(shared, name):
        try:
            outcome = decode(case["text"], alphabet=case.get("alphabet", "bytes")).hex()
        except ScrollError as error:
            outcome = error
        if "error" in case:
            assert re.search(WORDS_OF_MISREADINGS[case["case"]], str(outcome)), outcome
        elif not (case.get("or_error") and isinstance(outcome, ScrollError)):
            assert outcome == case["hex"], case["case"]


def test_without_its_file_the_reference_is_recognised_and_never_misread(shared):
    explained = refused = 0
    for case in samples(shared, "reference-scrolls.jsonl"):
        try:
            assert decode(case["scroll"]).hex() == case["hex"]
        except DamagedScrollError as error:
            assert case["lang"] == "zh"
            refused += 1
            explained += "--spells" in error.advice
    assert explained >= 0.9 * refused > 0


def test_with_its_file_the_references_scrolls_decode(shared):
    catalogue = load_catalogue(shared / "basednd/spells.db")
    for case in samples(shared, "reference-scrolls.jsonl"):
        assert decode(case["scroll"], catalogue=catalogue).hex() == case["hex"]


@pytest.mark.parametrize(
    ("lang", "query"),
    [
        ("en", "SELECT name, level FROM spell"),
        ("zh", "SELECT tran, level FROM i18n JOIN spell ON orig = name WHERE lang = 'zh'"),
    ],
)
def test_with_its_file_the_reference_can_read_our_scrolls(shared, tmp_path, lang, query):
    path, data = shared / "basednd/spells.db", bytes(range(256)) * 20
    message, scroll, back = (str(tmp_path / name) for name in ("message", "scroll", "back"))
    Path(message).write_bytes(data)
    cli.main(["encode", message, "--spells", str(path), "--lang", lang, "-o", scroll])
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
        levels = dict(db.execute(query))
    names = Path(scroll).read_text().rstrip("\n").split("  ")
    assert "".join(str(levels[name]) for name in names) == "".join(f"{byte:03}" for byte in data)
    cli.main(["decode", scroll, "--spells", str(path), "-o", back])
    assert Path(back).read_bytes() == data
