"""What a spreadsheet's headings mean, as people name them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from battlemap.rules.grid.definitions.vocabulary import Save

_OF_AN_ABILITY = {
    " modifier": (" mod", " modifier", " bonus"),
    " score": (" score",),
    "": ("",),
    " save": (" save", " saving throw", " save bonus"),
}
# Where two columns mean the same, the one named first here is read first.
_HEADINGS = {
    "name": "name, creature name, monster name, npc name, creature, monster, npc, unit name, unit",
    "cr": "cr, challenge rating, challenge, cr xp, numeric cr, cr numeric, cr decimal, decimal cr",
    "size": "size, creature size, size category",
    "type": "size type, size and type, type, creature type, monster type, meta",
    "walk": "speed, speeds, walk, walk speed, walking speed, speed walk, walking, land speed, ground speed,"
    " base speed, movement, movement speed, move, spd",
    "fly": "fly, fly speed, flying speed, speed fly, flight speed, flying, flies, flight, can fly",
    "swim": "swim, swim speed, swimming speed, speed swim",
    **{
        f"{ability}{meaning}": ", ".join(
            name + ending for ending in endings for name in (ability[:3], ability)
        )
        for ability in Save
        for meaning, endings in _OF_AN_ABILITY.items()
    },
    "hp": "hp number, hp, hit points, average hp, avg hp, hp avg, max hp, hp max, health",
    "ac": "ac, armor class, armour class",
    "initiative": "initiative, init, initiative bonus, initiative modifier, init mod, init bonus",
    "saves": "saves, saving throws, sav throws",
    "resists": "resists, resistances, damage resistances, resistance, damage resistance, resist",
    "immune": "immune, immunities, damage immunities, immunity, damage immunity",
    "vulnerable": "vulnerable, vulnerabilities, damage vulnerabilities, vulnerability, damage vulnerability",
    "conditions": "condition immune, condition immunities, condition immunity, conditions, immune conditions",
    "traits": "traits, trait, special abilities, special traits, features",
    "spell dc": "spell dc, spell save dc, save dc",
    "slots": "slots, spell slots",
    "spells": "spells, spellcasting, spell list",
    "innate": "innate, innate spells, innate spellcasting",
    "stealth": "stealth, stealth bonus, stealth mod, stealth modifier, skill stealth, skills stealth",
    "perception": "perception, perception bonus, perception mod, perception modifier, perc, skill perception,"
    " skills perception",
    "passive": "passive perception, passive, pp, passive perc, passive wisdom, perception passive",
    "skills": "skills, skill bonuses",
    "senses": "senses",
    "range": "long range, max range, range long, range max, range, attack range, weapon range, ranged",
    "actions": "actions, attacks, attack, ranged attack, full text",
}
_MEANINGS = {
    heading.replace(" ", ""): (rank, meaning)
    for meaning, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
_UNIT = re.compile(r"[\W_]+(?:in )?(ft|feet|m|meters|metres)\W*$")


class Column(NamedTuple):
    place: int
    heading: str
    # "m" or the like, from a heading such as "Speed (m)".
    unit: str


def columns_of(headings: Sequence[object]) -> dict[str, list[Column]]:
    """Return the columns whose headings are understood, by meaning."""
    ranked = []
    for index, cell in enumerate(headings):
        heading = cell.strip() if isinstance(cell, str) and len(cell) < 80 else ""
        unit = _UNIT.search(heading.lower())
        words = heading.lower()[: unit.start()] if unit else heading.lower()
        # "Challenge Rating (CR)" is known without its brackets, but "Dex (save)" is not Dexterity.
        for spelling in (words, re.sub(r"\((?:cr|xp|pp|dex|wis)\)", "", words)):
            if known := _MEANINGS.get(re.sub(r"[\W_]", "", spelling)):
                ranked.append((*known, Column(index, heading, unit[1] if unit else "")))
                break
    columns: dict[str, list[Column]] = {}
    for _, meaning, column in sorted(ranked):
        columns.setdefault(meaning, []).append(column)
    return columns
