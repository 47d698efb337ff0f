"""The checkout as Windows and macOS get it."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT, needs_unix

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def project_files():
    tops = [top for top in ROOT.glob("[!.]*") if top.name not in ("data", "dist")]
    paths = [*tops, *(path for top in tops for path in top.rglob("*"))]
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def test_every_file_name_is_portable():
    paths = [path.relative_to(ROOT) for path in project_files()]
    assert len(paths) > 500
    for name in {part for path in paths for part in path.parts}:
        assert not re.search(r'[<>:"|?*\\]|[. ]$', name), name
        assert not _RESERVED.fullmatch(name)
    assert len({str(path).lower() for path in paths}) == len(paths)
    # Windows allows 260 characters, with the folder that it was unpacked in.
    assert max(len(str(path)) for path in paths) < 120


def test_batch_files_have_the_line_ends_that_cmd_needs():
    scripts = [script.read_bytes() for script in ROOT.glob("script/*.cmd")]
    assert scripts
    assert all(script.count(b"\n") == script.count(b"\r\n") for script in scripts)


@needs_unix
@pytest.mark.parametrize(("minor", "is_used"), [(10, False), (11, True), (14, True), (15, False)])
def test_the_scripts_take_only_a_python_that_has_wheels(tmp_path, minor, is_used):
    (tmp_path / "script").mkdir()
    script = shutil.copy(ROOT / "script/bootstrap", tmp_path / "script")
    (tmp_path / "script/bootstrap.py").touch()
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = (3, {minor}, 0)")
    environment = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(tmp_path)}
    run = subprocess.run([script], env=environment, capture_output=True, text=True)
    assert (run.returncode == 0, "Get 3.14" in run.stderr) == (is_used, not is_used)


def test_crlf_line_ends_change_no_result(tmp_path, site_environment):
    for path in project_files():
        copy, content = tmp_path / "crlf" / path.relative_to(ROOT), path.read_bytes()
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content if b"\0" in content else re.sub(rb"\r?\n", b"\r\n", content))
    for arguments in (
        ["encode", "--text", "Go west", "--lang", "fr", "--seed", "1"],
        ["dungeon", "--seed", "1"],
        ["mantra", "encode", "--table"],
    ):
        original, converted = (
            subprocess.check_output(
                [sys.executable, root / "manage.py", *arguments], env=site_environment, cwd=tmp_path
            )
            for root in (ROOT, tmp_path / "crlf")
        )
        assert converted == original
