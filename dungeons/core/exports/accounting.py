"""The accounting as CSV: a row for each stocked area, each level and the whole."""

import csv
import io
from decimal import Decimal

from basednd_common.core.text import one_line
from dungeons.core.exports.job import Job
from dungeons.core.key.occupants import occupants_phrase
from dungeons.core.key.overview import Totals, hook, stocks_in
from dungeons.core.key.text import series
from dungeons.core.model import Area
from dungeons.core.stocking.tables.valuables import COPPER_VALUE, GP

# Level and area are apart, because a spreadsheet would read "1-4" as a date.
COLUMNS = (
    *("row", "level", "area", "occupants", "monsters", "monster_xp", *COPPER_VALUE),
    *("gems", "gems_gp", "jewellery", "jewellery_gp", "magic_items", "treasure_gp"),
)


def render_csv(job: Job) -> str:
    rows: list[list[object]] = [[*COLUMNS, "story"]]
    for level in job.levels:
        for area in level.areas:
            if any(stocks_in(area)) or area.written:
                place = "area", level.depth, area.label, _occupants(area)
                rows.append([*place, *_figures([area]), _story(area)])
        rows.append(["level", level.depth, "", "", *_figures(level.areas), ""])
    areas = [area for level in job.levels for area in level.areas]
    rows.append(["total", "", "", "", *_figures(areas), f"Hook: {hook(job.dungeon)}"])
    output = io.StringIO()
    # Only an adventure has the last column.
    csv.writer(output).writerows(row if job.dungeon.adventure else row[:-1] for row in rows)
    return output.getvalue()


def _story(area: Area) -> str:
    story = (*(area.stock.encounter.story if area.stock.encounter else ()), *area.story)
    return " ".join(f"{detail.lead}: {detail.text}" for detail in story)


def _occupants(area: Area) -> str:
    names = [occupants_phrase(stock.encounter) for stock in stocks_in(area) if stock.encounter]
    if area.written.monsters:
        # The words in front also keep a spreadsheet from taking the text for a formula.
        names.append(f"written in: {one_line(area.written.monsters, 80)}")
    return series(names) if names else ""


def _figures(areas: list[Area]) -> tuple[int | Decimal, ...]:
    totals = Totals.of_areas(areas)
    found = totals.valuables
    return (
        totals.monsters,
        totals.xp,
        *(found.coins.get(coin, 0) for coin in COPPER_VALUE),
        len(found.gems),
        Decimal(sum(gem.copper for gem in found.gems)) / GP,
        len(found.jewellery),
        Decimal(sum(piece.copper for piece in found.jewellery)) / GP,
        totals.magic_items,
        Decimal(found.copper) / GP,
    )
