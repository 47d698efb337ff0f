"""The codec's speed on 1 MiB of random bytes, and how it grows at ten times the size.

Needs glibc.
"""

import ctypes
import random
import time
from contextlib import suppress

from codec import DamagedScrollError, decode, encode

MIB = 1 << 20


def best_times(*jobs, rounds=7):
    """Return each job's best processor time. They take turns, so that noise falls on all alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return map(min, times)


def reuse_memory(reuse):
    """Make large strings always, or never, take memory that is already mapped.

    Mapping new pages is half of what a join costs. Left to itself, the allocator spares one job
    that cost and not another, depending on what ran before.
    """
    trim_threshold, mmap_threshold, mmap_max = -1, -3, -4
    libc = ctypes.CDLL(None)
    libc.mallopt(mmap_threshold, MIB)
    libc.mallopt(trim_threshold, 1000 * MIB if reuse else MIB)
    libc.mallopt(mmap_max, 0 if reuse else 65536)


def against_baselines(data, lang):
    scroll = encode(data, lang, seed=1)
    collapsed = scroll.replace("  ", " ")
    assert decode(scroll) == decode(collapsed) == data
    # One object for each distinct name, as an encoder has them: the quickest list to join.
    distinct = {}
    names = [distinct.setdefault(name, name) for name in scroll.split("  ")]
    join, encoding = best_times(lambda: "  ".join(names), lambda: encode(data, lang))
    split, clean, loose = best_times(
        lambda: scroll.split("  "), lambda: decode(scroll), lambda: decode(collapsed)
    )
    print(
        f"{lang}: encode {encoding / join:.2f}x join ({encoding:.2f} s), "
        f"decode {clean / split:.2f}x split ({clean:.2f} s), "
        f"collapsed {loose / split:.2f}x split ({loose:.2f} s)"
    )


def read_or_refuse(scroll):
    with suppress(DamagedScrollError):
        decode(scroll)


def growth(data):
    scrolls = [encode(data[:size], seed=1) for size in (len(data) // 10, len(data))]
    kinds = {
        "clean": lambda scroll: scroll,
        "collapsed": lambda scroll: scroll.replace("  ", " "),
        "a typo at the end": lambda scroll: f"{scroll}  Light  Wihs  Light",
        "first spell lost": lambda scroll: scroll.partition("  ")[2],
        "near misses throughout": lambda scroll: scroll.replace("e", "a"),
    }
    small, large = best_times(lambda: encode(data[: len(data) // 10]), lambda: encode(data))
    print(f"ten times the size, encode: {large / small:.1f}x the time ({large:.2f} s)")
    for kind, spoil in kinds.items():
        jobs = (lambda text=text: read_or_refuse(text) for text in map(spoil, scrolls))
        small, large = best_times(*jobs, rounds=3)
        print(f"ten times the size, {kind}: {large / small:.1f}x the time ({large:.2f} s)")


if __name__ == "__main__":
    message = random.Random(1).randbytes(MIB)
    reuse_memory(False)
    for language in ("en", "zh", "ja"):
        against_baselines(message, language)
    growth(message)
    print("with memory that is already mapped:")
    reuse_memory(True)
    against_baselines(message, "en")
