"""Time themed dungeons against those by the book, and check many for an adventure's promises.

python -m benchmarks.adventures [--seeds 2000] [--timed 20]
"""

import argparse
import re
import statistics
import sys
import time
from typing import Any

from dungeons import export, generate
from dungeons.core.adventure.theme import THEMES
from tests.dungeons.adventure.invariants import adventure_faults
from tests.dungeons.invariants import faults

MOST_TIMES_AS_LONG = 1.3
# Seeds take these in turn.
REQUESTS: list[dict[str, Any]] = [
    {},
    {"rooms": 1},
    {"rooms": 2, "party": 1},
    {"rooms": 3, "levels": 3},
    {"rooms": 5, "party": 12},
    {"rooms": 8, "first_level": 3},
    {"checks": 20, "first_level": 6, "party": 2},
    {"rooms": 4, "levels": 1, "caves": 1},
    {"rooms": 30, "levels": 3, "first_level": 9, "party": 6},
    {"rooms": 14, "levels": 2, "sheet": (20, 20), "first_level": 100},
    {"rooms": 20, "levels": 5},
]


def ratio(rooms: int, seeds: int) -> float:
    """The two take turns, so that other load on the machine slows both alike."""
    seconds = {False: 0.0, True: 0.0}
    for seed in range(seeds):
        for themed in seconds:
            started = time.process_time()
            theme = THEMES[seed % len(THEMES)] if themed else None
            generate(seed=seed, rooms=rooms, theme=theme)
            seconds[themed] += time.process_time() - started
    return seconds[True] / seconds[False]


def words_in_key(seed: int) -> int:
    text = export(generate(seed=seed, theme=THEMES[seed % len(THEMES)]), "md").content.decode()
    return len(re.sub(r"<.*?>|#+ ", "", text.partition("## Totals")[0]).split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=2000)
    parser.add_argument("--timed", type=int, default=20)
    options = parser.parse_args()
    words = [words_in_key(seed) for seed in range(options.timed)]  # This also loads the themes.
    print(f"Words in the key of twelve rooms: median {statistics.median(words)}, most {max(words)}")
    ratios = {rooms: ratio(rooms, options.timed) for rooms in (12, 40, 200)}
    for rooms, times in ratios.items():
        print(f"{rooms} rooms: a theme takes {times:.2f} times as long as the book")
    broken = 0
    for seed in range(options.seeds):
        request = REQUESTS[seed % len(REQUESTS)] | {"theme": THEMES[seed // 7 % len(THEMES)]}
        data = generate(seed=seed, **request).to_dict()
        if found := adventure_faults(data) + faults(data):
            broken += 1
            print(f"Seed {seed}, {request}: {'; '.join(found)}")
    print(f"{broken} of {options.seeds:,} adventures break a promise")
    sys.exit(broken > 0 or max(ratios.values()) > MOST_TIMES_AS_LONG)


if __name__ == "__main__":
    main()
