"""Monsters, adventurers and wandering monsters, in words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from dungeons.core.dungeon import Dungeon
from dungeons.core.key.text import Paragraph, capital, counted, series, with_article
from dungeons.core.key.treasure import details, summary, worth
from dungeons.core.stocking.spells import spells_a_day
from dungeons.core.stocking.statistics import Statistics, character_statistics, group_statistics
from dungeons.core.stocking.stock import Character, Detail, Encounter, Group
from dungeons.core.wandering import WanderingRoll

_BANDS = ("bandit", "berserker", "brigand")
SMALLEST_BAND_WITH_LEADERS = 30
_MORE_THAN_EIGHT_HIT_POINTS = re.compile(r"hp (\d+(?:, \d+){8,});")

WANDERING_HEADING = "Wandering monsters"


def encounter_paragraphs(
    encounter: Encounter, lead: str = "", *, in_full: bool = False
) -> Iterator[Paragraph]:
    """`in_full` lists all hit points, so that a game master who rewrites the text loses none."""
    if encounter.characters:
        yield _party(encounter, lead or "Adventurers")
    else:
        lead = lead or ("Monster" if encounter.number == 1 else "Monsters")
        text = monsters_text(encounter) if in_full else _shortened(encounter)
        yield Paragraph("monster", lead, (text,), details(encounter.carried))
    yield from story_paragraphs(encounter.story)
    if hoard := encounter.hoard:
        text = f"This is a lair, with {summary(hoard)}. {worth(hoard)}".strip()
        yield Paragraph("treasure", "Hoard", (text,), details(hoard))


def story_paragraphs(story: Iterable[Detail]) -> list[Paragraph]:
    return [Paragraph("story", detail.lead, (detail.text,)) for detail in story]


def occupants_phrase(encounter: Encounter) -> str:
    """Return who is there in a few words, such as "seven goblins"."""
    if encounter.characters:
        return f"a party of {counted(encounter.number, 'adventurer')}"
    return series(counted(group.number, group.name) for group in encounter.groups)


def monsters_text(encounter: Encounter) -> str:
    if encounter.sign:
        return encounter.sign
    sentences = [f"{capital(_group(group))}." for group in encounter.groups]
    first = encounter.groups[0]
    if first.name in _BANDS and first.number >= SMALLEST_BAND_WITH_LEADERS:
        sentences.append("A band this large also has leaders, for you to choose.")
    if encounter.carried:
        who = "It carries" if encounter.number == 1 else "Between them they carry"
        sentences.append(f"{who} {summary(encounter.carried)}.")
    return " ".join(sentences)


def _shortened(encounter: Encounter) -> str:
    def summed_up(listed: re.Match[str]) -> str:
        points = [int(one) for one in listed[1].split(", ")]
        return f"hp {min(points)}-{max(points)}, average {round(sum(points) / len(points))};"

    return encounter.sign or _MORE_THAN_EIGHT_HIT_POINTS.sub(summed_up, monsters_text(encounter))


def _group(group: Group) -> str:
    name = counted(group.number, group.name) + (f", {group.note}" if group.note else "")
    return f"{name} ({_stat_line(group_statistics(group), group.hit_points, group.xp)})"


def _stat_line(statistics: Statistics, hit_points: tuple[int, ...], xp: int) -> str:
    """Return the figures in a module's usual order."""
    combat = statistics.combat
    facts = [f"AC {combat.armour_class}", f"MV {combat.move}″"] if combat else []
    facts.append(f"HD {statistics.hit_dice or 'none'}")
    if len(hit_points) > 1 and len(set(hit_points)) == 1:
        facts.append(f"hp {hit_points[0]} each")
    elif hit_points:
        facts.append(f"hp {', '.join(map(str, sorted(hit_points, reverse=True)))}")
    facts.append(f"THAC0 {statistics.thac0 or 'none'}")
    if combat:
        facts += filter(None, (combat.damage and f"damage {combat.damage}", combat.powers))
    facts += [f"AL {statistics.alignment}", f"{xp:,} XP" + " in all" * (len(hit_points) > 1)]
    return "; ".join(facts)


def _party(party: Encounter, lead: str) -> Paragraph:
    members = [*map(_character, party.characters), *map(_group, party.groups)]
    text = f"{capital(occupants_phrase(party))}, worth {party.xp:,} XP in all:"
    return Paragraph("monster", lead, (text,), tuple(f"{capital(one)}." for one in members))


def _character(character: Character) -> str:
    who = with_article(f"level {character.level} {character.race} {'/'.join(character.classes)}")
    role = " as henchman" if character.henchman else ""
    figures = _stat_line(character_statistics(character), (character.hit_points,), character.xp)
    magic = f", with {series(character.magic)}" if character.magic else ""
    spells = _spells(character)
    return f"{who}{role} ({figures}){magic}" + (f". Spells: {spells}" if spells else "")


def _spells(character: Character) -> str:
    """Those prepared or, if none were rolled, how many there are to choose."""
    if character.spells:
        counts = Counter(character.spells).items()
        return ", ".join(name + f" (×{count})" * (count > 1) for name, count in counts)
    return ", ".join(
        f"{counted(count, f'{spell_list} spell')} of level {level}"
        for spell_list, level, count in spells_a_day(character.classes, character.level)
    )


def wandering_text(dungeon: Dungeon, depth: int) -> tuple[str, list[str]]:
    """How to use a level's table, and its rows. A dungeon may have been saved without tables."""
    rows = [_shortened(encounter) for encounter in dungeon.wandering.get(depth, ())]
    roll = f"Roll d{len(rows)}." if rows else "Roll them on Appendix C."
    return f"Check every third turn, and after loud noise: they come on 1 in 6. {roll}", rows


def roll_text(roll: WanderingRoll) -> str:
    if roll.encounter.sign and roll.encounter.monster_level:
        return roll.encounter.sign  # A theme's sign, which unlike a typed row is never a monster.
    return f"{monsters_text(roll.encounter)} Reaction {roll.reaction_roll}: {roll.reaction}."
