"""The tools import little: no Django at all where there is no site."""

import pytest

TOOLS = {
    "encode": ["encode", "--text", "a"],
    "decode": ["decode"],
    "mantra": ["mantra", "encode"],
    "dungeon": ["dungeon", "--rooms", "2", "--seed", "1"],
}
SCROLL = b"Acid Splash  Wish  Simulacrum"


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tool_needs_no_django_and_no_data_folder(tool, basednd, tmp_path):
    finished = basednd(*TOOLS[tool], stdin=SCROLL, PYTHONPROFILEIMPORTTIME="1")
    assert (finished.returncode, bool(finished.stdout)) == (0, True)
    assert b"import time" in finished.stderr
    assert b"django" not in finished.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_on_a_site_the_scroll_commands_import_only_what_the_catalogue_needs(prepared_site):
    site = prepared_site(PYTHONPROFILEIMPORTTIME="1")
    (site.folder / "scroll").write_bytes(SCROLL)
    for tool in ("encode", "decode"):
        finished = site.attempt(tool, "scroll")
        assert (finished.returncode, bool(finished.stdout)) == (0, True)
        imported = {line.split()[-1] for line in finished.stderr.splitlines()}
        assert "translations.current" in imported
        packages = {name.partition(".")[0] for name in imported}
        assert not packages & {"dungeons", "pydantic", "ninja", "xlsxwriter", "python_calamine"}
