"""What commands share, whether or not they start Django."""

import os
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO


def run(parser: ArgumentParser, handler: Callable[..., None], arguments: list[str]) -> None:
    """Call `handler` with the parsed options as keywords. A failure is one message on stderr."""
    options = parser.parse_args(arguments)
    with failing_with(SystemExit):
        handler(**vars(options))


@contextmanager
def failing_with(failure: Callable[[str], BaseException]) -> Iterator[None]:
    """Turn bad input and file errors into `failure`, so that no user sees a traceback."""
    try:
        yield
    except BrokenPipeError:
        # The reader, such as `head`, has closed the pipe. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise failure(f"{place}{error.strerror or error}") from error
    except ValueError as error:
        raise failure(str(error)) from error


def add_output_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here instead of to stdout"
    )


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Yield where the result goes: stdout, or a file that changes only on success."""
    if path is not None:
        with replacing(path) as file:
            yield file
    else:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file that takes the place of `path` if the block ends without an error."""
    # Imported here, since filelock would slow the start of every command.
    from basednd_common.core.scratch import scratch_folder

    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/null, must be written to rather than replaced.
        with path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    with ExitStack() as stack:
        with _failing_as(path):
            draft = stack.enter_context(scratch_folder(target.parent)) / "output"
        with draft.open("w+b") as file:
            yield file
        # Windows refuses this while another program, such as Excel, has the file open.
        with _failing_as(path):
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


@contextmanager
def _failing_as(path: Path) -> Iterator[None]:
    """Make an error name the user's file, and not our temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
