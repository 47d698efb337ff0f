"""The `dungeon` command. It needs neither Django nor a data folder."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from basednd_common.core import commands
from dungeons import export, generate
from dungeons.core.adventure.theme import THEMES
from dungeons.core.dungeon import Notes
from dungeons.core.exports import FORMATS, STYLES, format_of
from dungeons.core.plan import Options


def main(arguments: list[str]) -> None:
    description = "Roll an AD&D dungeon by Appendix A of the Dungeon Masters Guide."
    parser = ArgumentParser(prog="basednd dungeon", description=description)
    add = parser.add_argument
    for name, field in Options.model_fields.items():
        flag = f"--{name.replace('_', '-')}"
        if name == "sheet":
            add(flag, type=_sheet_size, metavar="WxH", help=field.description)
        elif name == "theme":
            add(flag, choices=THEMES, help=field.description)
        elif field.annotation is bool:
            add(flag, action="store_true", help=field.description)
        else:
            add(flag, type=int, metavar="N", help=field.description)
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
    dungeon = generate(**{option: options[option] for option in Options.model_fields})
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
