import json
import subprocess
import sys
from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper

import pytest

from faxanadu import GameState, cli, decode
from tests.faxanadu.heroes import EXAMPLE, EXAMPLE_ARGUMENTS, MISCOPIED, NEW_GAME


def mantra(*arguments):
    with redirect_stdout(TextIOWrapper(BytesIO())) as output:
        cli.main(["mantra", *map(str, arguments)])
    return output.buffer.getvalue().decode()


def test_the_originals_example_can_be_built_from_names():
    printed = mantra(
        *("encode", "--title", "lord", "--weapon", "Dragon Slayer", "--armor", "battle-suit"),
        *("--shield", "Battle Helmet", "--magic", "Tilte"),
        *("--special", "Ring of Elf, Ruby Ring, Ring of Dworf, Demons Ring"),
        *("--special", "Elixir, Magical Rod, Black Onyx"),
        *("--quests", "Rock pushed, Wing Boots won, Joker Spring, Sky Spring, Trunk Spring"),
        *("--weapons", "0,1,2", "--armors", "0,1,2", "--shields", "0,1,2"),
        *("--magics", "Deluge,Thunder,Fire,Death", "--items", "Key Q,Jack Key,Red Potion"),
    )
    assert printed == f"{EXAMPLE}\n"


def test_encode_starts_from_a_new_game_a_preset_or_a_mantra():
    assert mantra("encode") == f"{NEW_GAME}\n"
    assert decode(mantra("encode", "--preset", "mascon")).rubyring
    edited = decode(mantra("encode", "--from", EXAMPLE, "--items", "none", "--special", "all"))
    assert edited == GameState(**EXAMPLE_ARGUMENTS | {"items": (), "pendant": True})


def test_tables_and_json():
    assert mantra("decode", EXAMPLE[:8], EXAMPLE[8:], "--tag", "x") == f"{decode(EXAMPLE, 'x')}\n"
    assert mantra("encode", "--table") == f"{GameState()}\n"
    assert json.loads(mantra("encode", "--json"))["mantra"] == NEW_GAME
    decoded = json.loads(mantra("decode", EXAMPLE, "--json"))
    assert (decoded["state"]["weapon"], decoded["gold"]) == ("Dragon Slayer", 15000)


def test_repair_points_at_the_change():
    rows = mantra("repair", "05j?0v?,GMxmNAUzMcA").splitlines()
    assert rows[2].startswith(f" 1. {EXAMPLE}  Lord in Eolis, with Dragon Slayer")
    assert rows[2][rows[3].index("^")] == "e"
    assert json.loads(mantra("repair", MISCOPIED, "--json"))["repairs"][0]["mantra"] == EXAMPLE
    assert mantra("repair", EXAMPLE).startswith("The game accepts")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["encode", "--weapon", "Excalibur"], "weapon: there is no weapon 'Excalibur'"),
        (["encode", "--preset", "x"], "Choose from new-game"),
        (["encode", "--from", ""], "4 to 31"),
        (["decode", "ab"], "4 to 31"),
        (["repair", "A" * 30], "No repair was found"),
    ],
)
def test_a_failure_leaves_the_output_file_untouched(arguments, words, tmp_path):
    kept = tmp_path / "kept.txt"
    kept.write_text("kept")
    with pytest.raises(SystemExit, match=words):
        mantra(*arguments, "-o", kept)
    assert kept.read_text() == "kept"


@pytest.mark.slow
def test_the_real_command_reads_stdin_and_needs_no_database(basednd, tmp_path):
    done = basednd("mantra", "decode", "--json", stdin=f"{EXAMPLE}\r\n".encode("utf-16"))
    assert json.loads(done.stdout)["mantra"] == EXAMPLE
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.slow
def test_the_real_command_suggests_a_repair_but_fails(basednd):
    done = basednd("mantra", "decode", MISCOPIED)
    assert (done.returncode, done.stdout) == (1, b"")
    [message] = done.stderr.decode().splitlines()
    assert "checksum" in message
    assert EXAMPLE in message


def test_warnings_go_to_stderr(capsys):
    assert mantra("encode", "--armor", "none") == "sFAAAAAAAA\n"
    assert "no armor" in capsys.readouterr().err


@pytest.mark.slow
def test_the_command_imports_no_django():
    program = (
        "import sys; from faxanadu import cli; cli.main(['mantra', 'encode']); "
        "sys.exit('django' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout.decode() == f"{NEW_GAME}\n"
