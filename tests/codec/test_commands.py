"""`basednd encode` and `decode`, as real processes on a new data folder."""

import os
import select
import struct
import subprocess
import sys

import pytest

from codec import cli, decode, encode
from tests.conftest import ROOT


@pytest.mark.slow
def test_bytes_go_through_pipes_and_files(basednd, tmp_path):
    data = bytes(range(256)) * 40
    written = basednd("encode", "--lang", "zh", "--seed", "5", stdin=data)
    assert (written.stdout.decode(), written.stderr) == (encode(data, "zh", seed=5) + "\n", b"")
    assert basednd("decode", stdin=written.stdout).stdout == data

    (tmp_path / "gbk.txt").write_bytes(written.stdout.decode().replace(" ", "").encode("gbk"))
    assert basednd("decode", "gbk.txt", "--encoding", "gbk", "-o", "out").returncode == 0
    assert (tmp_path / "out").read_bytes() == data

    options = ["--school", "necromancy", "--short", "--seed", "1"]
    scroll = basednd("encode", "--text", " é\n", *options).stdout.decode()
    assert scroll == encode(" é\n".encode(), school="necromancy", short=True, seed=1) + "\n"
    assert basednd("encode", "--text", "", stdin=b"not this").stdout == b"\n"


@pytest.mark.slow
def test_a_failure_is_one_message_and_changes_nothing(basednd, tmp_path):
    (tmp_path / "out").write_text("precious")
    late_fault = (encode(bytes(9000)) + "  Wihs  Wish  Wish").encode()
    for arguments, cause in [
        (["decode"], "Spell 27001, 'Wihs'"),
        (["decode", "-o", "out"], "Did you mean Wish?"),
        (["decode", "missing.txt", "-o", "out"], "missing.txt: No such file"),
        (["encode", "--lang", "tlh", "-o", "out"], "Unknown language 'tlh'"),
        (["encode", "out", "--text", "x"], "not both"),
        (["encode", "-o", "nowhere/out"], f"nowhere{os.sep}out: "),
    ]:
        failed = basednd(*arguments, stdin=late_fault)
        assert (failed.returncode, failed.stdout) == (1, b"")
        assert cause in failed.stderr.decode()
        assert failed.stderr.count(b"\n") == 1
    assert (tmp_path / "out").read_text() == "precious"
    assert {path.name for path in tmp_path.iterdir()} - {"data"} == {"out"}


@pytest.mark.slow
def test_encoding_streams_and_shows_progress_on_a_terminal(site_environment, tmp_path):
    fcntl, pty, termios = map(pytest.importorskip, ("fcntl", "pty", "termios"))
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    command = [sys.executable, ROOT / "manage.py", "encode", "-o", tmp_path / "scroll"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=terminal, env=site_environment, cwd=tmp_path
    ) as process:
        # The input is still open, so progress can come only from a command that streams.
        for _ in range(600):
            process.stdin.write(bytes(2048))
            process.stdin.flush()
            if shown := select.select([screen], [], [], 0.1)[0] and os.read(screen, 1000):
                break
    os.close(screen)
    os.close(terminal)
    assert b"B/s" in shown
    assert set(decode((tmp_path / "scroll").read_text())) == {0}


def test_another_encoding_is_refused_until_it_is_named(tmp_path, capsysbinary):
    scroll = tmp_path / "scroll.txt"
    scroll.write_bytes(encode(b"Beware", "fr", seed=1).encode("mac-roman"))
    with pytest.raises(SystemExit, match=r"Line 1 is not valid UTF-8.*as UTF-8.*--encoding"):
        cli.main(["decode", str(scroll)])
    cli.main(["decode", str(scroll), "--encoding", "mac-roman"])
    assert capsysbinary.readouterr().out == b"Beware"
    with pytest.raises(SystemExit, match="not a text encoding"):
        cli.main(["decode", str(scroll), "--encoding", "runes"])


def test_a_table_puzzle_goes_there_and_back(tmp_path, capsys):
    scroll, cipher = str(tmp_path / "scroll"), ["--alphabet", "letters", "--keyword", "key"]
    choices = ["--books", "srd,xge", "--vocabulary", "1", "--seed", "1"]
    cli.main(["encode", "--text", "Go west!", *cipher, *choices, "-o", scroll])
    options = {"alphabet": "letters", "keyword": "key", "books": ["srd", "xge"], "vocabulary": 1}
    assert (tmp_path / "scroll").read_text() == encode(b"Go west!", seed=1, **options) + "\n"
    cli.main(["decode", scroll, *cipher])
    assert capsys.readouterr().out == "GO WEST"
    with pytest.raises(SystemExit, match="can be read with --alphabet letters"):
        cli.main(["decode", scroll])


def test_a_lone_part_is_pointed_out_on_stderr(tmp_path, capsys):
    (tmp_path / "part").write_text(f"(2/3) {encode(b'b')}")
    cli.main(["decode", str(tmp_path / "part")])
    assert tuple(capsys.readouterr()) == ("b", "This is only part 2 of 3.\n")
