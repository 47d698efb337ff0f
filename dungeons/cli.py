"""The `dungeon` command. It needs neither Django nor a data folder."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from basednd_common.core import commands
from dungeons import export, generate
from dungeons.core.exports import STYLES, check_request
from dungeons.core.exports.formats import FORMATS, format_of
from dungeons.core.notes import Notes

_GENERATOR_OPTIONS = (
    "seed",
    "checks",
    "rooms",
    "levels",
    "sheet",
    "caves",
    "hoards",
    "first_level",
    "room_a_day",
)


def main(arguments: list[str]) -> None:
    description = "Roll an AD&D dungeon by Appendix A of the Dungeon Masters Guide."
    parser = ArgumentParser(prog="basednd dungeon", description=description)
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="the same seed and options give the same dungeon")
    add("--checks", type=int, metavar="N", help="stop after this many periodic checks")
    add("--rooms", type=int, metavar="N", help="make exactly this many rooms")
    add("--levels", type=int, metavar="N", help="make exactly this many levels")
    add("--sheet", type=_sheet_size, metavar="WxH", help="each level's size in 10 ft squares")
    add("--caves", type=int, metavar="N", help="the first level of natural caves; 0 for none")
    add("--hoards", action="store_true", help="give lairs their Monster Manual treasure")
    add("--first-level", type=int, metavar="N", help="stock the top level as if it were this deep")
    add("--room-a-day", action="store_true", help="12 levels, each with a month of dated rooms")
    add("--format", choices=list(FORMATS), help="by default, FILE's extension or else html")
    add("--level", type=int, metavar="N", help="write only this level")
    add("--players", action="store_true", help="leave out all that players may not see")
    add("--style", choices=list(STYLES), default="ink", help="the colour of the maps")
    add("--square", type=int, choices=(5, 10), default=10, help="feet to a picture's grid square")
    add("--bare", action="store_true", help="a picture with no heading, margin or legend")
    add("--title", default="", help="in place of the rolled name")
    add("-v", "--verbosity", type=int, default=1, metavar="N", help="0 prints no remarks")
    commands.add_output_argument(parser)
    commands.run(parser, _handle, arguments[1:])


def _handle(**options: Any) -> None:
    path, level, bare = options["output"], options["level"], options["bare"]
    chosen = options["format"] or (path and format_of(path.suffix))
    name = chosen or "html"
    view = {option: options[option] for option in ("level", "players", "style", "square")}
    check_request(name, **view)
    dungeon = generate(**{option: options[option] for option in _GENERATOR_OPTIONS})
    # A command line that is not UTF-8 arrives with surrogates, which no file can hold.
    title = " ".join(options["title"].encode(errors="replace").decode().split())
    file = export(dungeon, name, bare=bare, notes=Notes(title), **view)
    with commands.open_output(path) as output:
        output.write(file.content)

    if not options["verbosity"]:
        return
    remark = partial(print, file=sys.stderr)
    if options["seed"] is None:
        remark(f"Seed {dungeon.seed}. Give it as --seed for this dungeon again.")
    if file.warning:
        remark(file.warning)
    if not chosen and path and path.suffix:
        remark(f"This is HTML, as {path.suffix} names no format. Choose with --format.")
    if level is None and len(dungeon.levels) > 1 and not FORMATS[name].holds_all_levels(bare=bare):
        remark(f"This is level 1 of {len(dungeon.levels)}. Use --level for each of the others.")


def _sheet_size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,9}) *[x×,] *(\d{1,9})", text.strip(), re.IGNORECASE)
    if sides is None:
        raise ArgumentTypeError("give the width and height in squares, such as 38x48")
    return int(sides[1]), int(sides[2])
