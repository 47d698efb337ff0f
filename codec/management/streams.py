"""Input of any size for the scroll commands."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Never, cast

from django.core.management.base import CommandParser
from tqdm import tqdm

_BYTES_IN_MEMORY = 8 << 20
_SECONDS_BEFORE_PROGRESS = 0.5


def add_input_argument(parser: CommandParser, what: str) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"{what} (default: stdin)")


@contextmanager
def open_input(name: str | None, *, rereadable: bool = False) -> Iterator[IO[bytes]]:
    """Yield a file or stdin, which shows progress on a terminal as it is read."""
    with _opened(name) as file, SpooledTemporaryFile(_BYTES_IN_MEMORY) as copy:
        # Stdin may be a file that the shell has partly read, which must not be rewound.
        if rereadable and (not file.seekable() or file.tell()):
            shutil.copyfileobj(file, copy)
            yield from _with_progress(copy, copy.tell())
        else:
            yield from _with_progress(file, os.fstat(file.fileno()).st_size)


def _opened(name: str | None) -> IO[bytes]:
    if name in (None, "-"):
        return open(sys.stdin.fileno(), "rb", closefd=False)
    return Path(name).open("rb")


def _with_progress(file: IO[bytes], size: int) -> Iterator[IO[bytes]]:
    with tqdm(
        total=size or None,
        unit="B",
        unit_scale=True,
        delay=_SECONDS_BEFORE_PROGRESS,
        disable=not sys.stderr.isatty(),
        leave=False,
    ) as bar:
        yield cast("IO[bytes]", _Watched(file, bar))


class _Watched(io.RawIOBase):
    def __init__(self, file: IO[bytes], bar: "tqdm[Never]") -> None:
        self._file = file
        self._bar = bar

    def read(self, size: int = -1) -> bytes:
        block = self._file.read(size)
        self._bar.update(len(block))
        return block

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = self._file.seek(offset, whence)
        self._bar.update(position - self._bar.n)
        return position
