"""The `mantra` command. It needs neither Django nor a data folder."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from basednd_common.core.charsets import read_text
from basednd_common.core.commands import add_output_argument, open_output, run
from faxanadu import GameState, decode
from faxanadu.core import report
from faxanadu.core.alphabet import MAX_TYPED
from faxanadu.core.names import GEAR, QUESTS, SPECIAL_ITEMS, TITLES, TOWNS, Table
from faxanadu.core.presets import PRESETS, find_preset, slug
from faxanadu.core.repairs import Repair, diagnose, diagnosis_as_json
from faxanadu.core.traps import find_traps

SINGLES = {"town": TOWNS, "title": TITLES} | {gear.slot: gear.table for gear in GEAR}
LISTS = {"special": SPECIAL_ITEMS, "quests": QUESTS} | {gear.pack: gear.table for gear in GEAR}


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(
        prog="basednd mantra", description="Read, build or repair a Faxanadu mantra."
    )
    actions = parser.add_subparsers(dest="action", required=True)
    decoder = actions.add_parser("decode", help="show what a mantra holds")
    encoder = actions.add_parser("encode", help="build a mantra from names or ids")
    repairer = actions.add_parser("repair", help="list valid mantras near a refused one")
    for reader in (decoder, repairer):
        reader.add_argument("mantra", nargs="*", help="the mantra (default: stdin)")
    decoder.add_argument("--tag", default="", help="a caption for the table")
    repairer.add_argument("--limit", type=int, default=5, help="how many to list (default: 5)")
    _add_state_options(encoder)
    for action in (decoder, encoder, repairer):
        formats = action.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="print JSON")
        if action is encoder:
            formats.add_argument("--table", action="store_true", help="print every field")
        add_output_argument(action)
    run(parser, _handle, arguments[1:])


def _handle(**options: Any) -> None:
    action = {"decode": _decode, "encode": _encode, "repair": _repair}
    text = action[options["action"]](options)
    with open_output(options["output"]) as output:
        output.write(f"{text}\n".encode(errors="replace"))


def _decode(options: dict[str, Any]) -> str:
    typed = _typed(options["mantra"])
    refusal, repairs = diagnose(typed, limit=1)
    if repairs:
        raise ValueError(
            f"{refusal} The likeliest repair is '{repairs[0].mantra}'; "
            "`basednd mantra repair` explains it and lists others."
        )
    if refusal:
        raise refusal
    state = decode(typed, options["tag"])
    return _json(report.as_json(state)) if options["json"] else str(state)


def _encode(options: dict[str, Any]) -> str:
    given = options["start"]
    start = find_preset(options["preset"]) if given is None else decode(given)
    named = start.to_dict()
    named |= {name: options[name] for name in SINGLES if options[name] is not None}
    named |= {name: _split(options[name], LISTS[name]) for name in LISTS if options[name]}
    state = GameState.from_names(**named)
    if options["json"]:
        return _json(report.as_json(state))
    if options["table"]:
        return str(state)
    for trap in find_traps(state):
        if trap.serious:
            print(f"Warning: {trap.message}", file=sys.stderr)
    return state.mantra


def _repair(options: dict[str, Any]) -> str:
    typed = _typed(options["mantra"])
    refusal, repairs = diagnose(typed, limit=options["limit"])
    if refusal and not repairs:
        raise ValueError(f"{refusal} No repair was found.")
    if options["json"]:
        return _json(diagnosis_as_json(refusal, repairs))
    if not refusal:
        return f"The game accepts this mantra: {report.summary(decode(typed))}."
    listed = (_listed(rank, found) for rank, found in enumerate(repairs, start=1))
    return "\n\n".join([str(refusal), *listed])


def _add_state_options(parser: ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    presets = ", ".join(map(slug, PRESETS))
    start.add_argument("--preset", default="new-game", help=f"start from one of: {presets}")
    start.add_argument("--from", dest="start", metavar="MANTRA", help="start from this mantra")
    for name, table in SINGLES.items():
        choices = table.names if name in ("town", "title") else (*table.names, "none")
        parser.add_argument(f"--{name}", metavar="NAME", help=", ".join(choices))
    for name, table in LISTS.items():
        choices = (*table.names, "all") if name in ("special", "quests") else table.names
        help = f"a list, with commas, of: {', '.join(choices)}; or none"
        parser.add_argument(f"--{name}", metavar="NAMES", action="append", help=help)


def _split(given: list[str], table: Table) -> list[str]:
    names = [name.strip() for name in ",".join(given).split(",") if name.strip()]
    match [name.casefold() for name in names]:
        case ["none"]:
            return []
        case ["all"]:
            return [name for name in table.names if not name.startswith("Unused")]
    return names


def _typed(words: list[str]) -> str:
    if words and words != ["-"]:
        return " ".join(words)
    return read_text(sys.stdin.buffer.read(4 * MAX_TYPED + 4))


def _json(value: object) -> str:
    return json.dumps(value, indent=2)


def _listed(rank: int, found: Repair) -> str:
    carets = "".join("^" if i in found.marked else " " for i in range(len(found.mantra)))
    return (
        f"{rank:>2}. {found.mantra}  {report.summary(found.state)}\n"
        f"    {carets}  {found.explanation}"
    )
