"""The `encode` and `decode` commands. Imports no Django."""

import io
import os
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from stat import S_ISREG
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from basednd_common.core.charsets import EncodingError
from basednd_common.core.commands import add_output_argument, open_output, run
from codec.core.errors import DamagedScrollError, ScrollError
from codec.core.format import ALPHABETS
from codec.core.options import ScrollOptions
from codec.core.reading import read
from codec.core.reading.files import stream, text_of
from codec.core.reading.part_numbers import lone_part
from codec.core.writing import Encoder
from translations.core.books import BOOKS
from translations.core.bundled import bundled_catalogue
from translations.core.catalogue import ENGLISH, Catalogue
from translations.core.file_catalogue import load_catalogue

_BYTES_IN_MEMORY = 8 << 20
_SECONDS_BEFORE_PROGRESS = 0.5


def main(
    arguments: list[str],
    catalogue: Callable[[], Catalogue] = bundled_catalogue,
    for_writing: Callable[[str], Catalogue] = lambda _lang: bundled_catalogue(),
) -> None:
    """Run `encode` or `decode`, the first argument. A site passes in its own spells."""
    parser = ArgumentParser(prog=f"basednd {arguments[0]}")
    if arguments[0] == "encode":
        _add_encode_arguments(parser)
        run(parser, partial(_encode, catalogue, for_writing), arguments[1:])
    else:
        _add_decode_arguments(parser)
        run(parser, partial(_decode, catalogue), arguments[1:])


def _add_encode_arguments(parser: ArgumentParser) -> None:
    parser.description = "Turn a message or a file into a scroll of spell names."
    parser.add_argument("file", nargs="?", metavar="FILE", help="what to encode (default: stdin)")
    parser.add_argument("--text", help="encode this text instead of a file")
    parser.add_argument("--lang", default=ENGLISH, help="the scroll's language (default: en)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same scroll")
    parser.add_argument("--school", help="prefer the spells of this school")
    parser.add_argument("--short", action="store_true", help="prefer short names")
    parser.add_argument(
        "--books", metavar="srd,xge", help=f"write only these books' spells: {', '.join(BOOKS)}"
    )
    parser.add_argument(
        "--vocabulary", type=int, metavar="N", help="use at most N names for each level"
    )
    _add_shared_arguments(parser)


def _add_decode_arguments(parser: ArgumentParser) -> None:
    parser.description = "Read a scroll, and write its message as raw bytes if it is sound."
    parser.add_argument("file", nargs="?", metavar="FILE", help="the scroll (default: stdin)")
    parser.add_argument("--lang", help="the scroll's language (default: find it)")
    parser.add_argument(
        "--encoding", metavar="NAME", help="the file's encoding, such as cp1252 (default: UTF-8)"
    )
    _add_shared_arguments(parser)


def _add_shared_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--alphabet",
        choices=ALPHABETS,
        default="bytes",
        help="letters is shorter, and has only A to Z, 0 to 9 and the space (default: bytes)",
    )
    parser.add_argument("--keyword", metavar="WORD", help="the word that shifts the message")
    parser.add_argument(
        "--spells", type=Path, metavar="FILE", help="use this spells.db alone, with no site"
    )
    add_output_argument(parser)


def _encode(
    catalogue: Callable[[], Catalogue], for_writing: Callable[[str], Catalogue], **options: Any
) -> None:
    file, text = options["file"], options["text"]
    if file and text is not None:
        raise ScrollError("Give a FILE or --text, not both.")
    chosen, school, short = ScrollOptions.of(options), options["school"], options["short"]
    opened = _open_input(file) if text is None else nullcontext(io.BytesIO(os.fsencode(text)))
    # The input is closed first, since Windows cannot replace an open file.
    with open_output(options["output"]) as output, opened as message:
        if spells := options["spells"]:
            names = load_catalogue(spells)
        else:
            # Bad options are refused before a site makes the language's names permanent.
            names = for_writing(Encoder(catalogue(), chosen, school=school).options.lang)
        encoder = Encoder(names, chosen, school=school, short=short)
        output.writelines(map(str.encode, encoder.write(message, options["seed"])))
        output.write(b"\n")


def _decode(catalogue: Callable[[], Catalogue], **options: Any) -> None:
    choices = {name: options[name] for name in ("alphabet", "keyword")}
    names = load_catalogue(options["spells"]) if options["spells"] else catalogue()
    opened = _open_input(options["file"], passes=2)
    with open_output(options["output"]) as output, opened as file:
        blocks = None if options["encoding"] else stream(file, options["lang"], names, **choices)
        output.writelines(blocks or [_read_whole(file, names, options)])


def _read_whole(file: IO[bytes], names: Catalogue, options: dict[str, Any]) -> bytes:
    file.seek(0)
    try:
        text = text_of(file.read(), options["encoding"])
        reading = read(
            text, options["lang"], names, alphabet=options["alphabet"], keyword=options["keyword"]
        )
    except EncodingError as error:
        advice = "Save the file as UTF-8, or give its encoding with --encoding."
        raise ScrollError(f"{error} {advice}") from error
    except DamagedScrollError as error:
        if other := error.other_alphabet:
            raise ScrollError(f"{error}\nIt can be read with --alphabet {other}.") from error
        raise
    if part := lone_part(text):
        print(f"This is only part {part.number} of {part.total}.", file=sys.stderr)
    return reading.data


@contextmanager
def _open_input(name: str | None, *, passes: int = 1) -> Iterator[IO[bytes]]:
    """Yield a file or stdin to be read `passes` times, which shows progress on a terminal."""
    is_stdin = name in (None, "-")
    with (
        open(sys.stdin.fileno() if is_stdin else str(name), "rb", closefd=not is_stdin) as file,
        SpooledTemporaryFile(_BYTES_IN_MEMORY) as copy,
    ):
        # Stdin may be a file that the shell has partly read, which must not be rewound.
        # A pipe cannot be rewound, though on Windows it may claim to be seekable.
        if passes > 1 and (not S_ISREG(os.fstat(file.fileno()).st_mode) or file.tell()):
            shutil.copyfileobj(file, copy)
            yield from _with_progress(copy, passes * copy.tell())
        else:
            yield from _with_progress(file, passes * os.fstat(file.fileno()).st_size)


def _with_progress(file: IO[bytes], total: int) -> Iterator[IO[bytes]]:
    if not sys.stderr.isatty():
        yield file
        return
    # Imported late, so that scripts start quickly.
    from tqdm import tqdm

    with tqdm.wrapattr(file, "read", total, delay=_SECONDS_BEFORE_PROGRESS, leave=False) as watched:
        yield cast("IO[bytes]", watched)
