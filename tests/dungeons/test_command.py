import base64
import json
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper

import pytest

from dungeons import Dungeon, cli, generate
from dungeons.core.exports import export
from tests.conftest import ROOT


def run(*arguments):
    output, remarks = TextIOWrapper(BytesIO()), StringIO()
    with redirect_stdout(output), redirect_stderr(remarks):
        cli.main(["dungeon", *map(str, arguments)])
    return output.buffer.getvalue().decode(), remarks.getvalue()


@pytest.mark.slow
def test_the_command_needs_no_database_and_gives_the_same_dungeon_in_any_process(basednd, tmp_path):
    done = basednd("dungeon", "--seed", "7", "--rooms", "12", PYTHONHASHSEED="1")
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout == export(generate(seed=7, rooms=12), "html").content
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.slow
def test_the_command_imports_no_django():
    script = (
        "import sys; from dungeons.cli import main\n"
        "main(['dungeon', '--rooms', '2', '--format', 'text', '-v', '0'])\n"
        "assert 'django' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert (done.stdout[:7], done.stderr) == (b"Level 1", b"")


@pytest.mark.slow
def test_a_failure_is_one_line_and_leaves_the_file_alone(basednd, tmp_path):
    (tmp_path / "old.html").write_text("mine")
    done = basednd("dungeon", "--rooms", "2", "--levels", "3", "-o", "old.html")
    assert (done.returncode, done.stdout) == (1, b"")
    assert re.fullmatch(rb".*Every level needs a room.*\n", done.stderr)
    assert (tmp_path / "old.html").read_text() == "mine"


def test_every_option_reaches_the_generator():
    flags = (
        "--seed 3 --checks 40 --rooms 9 --levels 2 --sheet 30x40 --caves 2 --hoards --first-level 4"
    )
    output, _ = run(*flags.split(), "--format", "json", "--title", "Den \udcff")
    options = {"checks": 40, "rooms": 9, "levels": 2, "sheet": (30, 40), "caves": 2, "hoards": True}
    assert Dungeon.from_dict(json.loads(output)) == generate(seed=3, first_level=4, **options)
    assert json.loads(output)["title"] == "Den ?"


def test_a_random_seed_is_told_so_that_it_can_be_used_again():
    output, remarks = run("--rooms", "4", "--format", "md")
    assert (
        run("--rooms", "4", "--format", "md", "--seed", re.search(r"\d+", remarks)[0])[0] == output
    )


def test_the_format_follows_the_file_name(tmp_path):
    run("--seed", "1", "--rooms", "2", "-o", str(tmp_path / "map.PNG"))
    assert (tmp_path / "map.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_file_name_of_no_known_format_is_remarked_on(tmp_path):
    flags = ("--seed", "1", "--rooms", "2", "-o", str(tmp_path / "map.pdf"))
    assert "This is HTML, as .pdf names no format" in run(*flags)[1]
    assert run(*flags, "--format", "html")[1] == ""


def test_a_tabletop_file_says_that_it_is_one_level_of_several():
    flags = ("--seed", "1", "--rooms", "2", "--levels", "2", "--sheet", "20x20", "--format", "uvtt")
    first, remarks = run(*flags)
    assert "level 1 of 2" in remarks
    assert run(*flags, "--level", "1") == (first, "")
    assert run(*flags, "--level", "2")[0] != first


def test_a_bare_picture_is_the_one_in_the_tabletop_file(tmp_path):
    flags = ("--seed", "1", "--rooms", "2", "--levels", "2", "--sheet", "20x20", "--square", "5")
    tabletop = json.loads(run(*flags, "--format", "uvtt")[0])
    assert "level 1 of 2" in run(*flags, "--bare", "-o", str(tmp_path / "map.png"))[1]
    assert (tmp_path / "map.png").read_bytes() == base64.b64decode(tabletop["image"])
    assert tabletop["resolution"]["pixels_per_grid"] == 100


@pytest.mark.slow
def test_a_picture_too_coarse_for_a_tabletop_is_remarked_on(tmp_path):
    flags = ("--seed", "1", "--levels", "4", "--square", "5", "-o", str(tmp_path / "map.png"))
    assert "a virtual tabletop needs 50" in run(*flags)[1]


def test_a_bad_sheet_shows_the_form_it_takes(capsys):
    with pytest.raises(SystemExit):
        cli.main(["dungeon", "--sheet", "big"])
    assert "38x48" in capsys.readouterr().err
