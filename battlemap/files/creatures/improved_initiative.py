"""Stat blocks of Improved Initiative: one, a list, or a backup of all its data."""

import re
from contextlib import suppress
from typing import Any

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.phrases import without_markup
from battlemap.files.creatures.figures.values import size_in
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.files.documents import parse_json
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json

NAME = "Improved Initiative"
_IMMUNITIES = ("DamageResistances", "DamageImmunities", "DamageVulnerabilities", "ConditionImmunities")
_FEATURES = ("Traits", "Actions", "BonusActions", "Reactions")


def recognises(record: Json) -> bool:
    return "Abilities" in record or ("Challenge" in record and "Type" in record)


def backed_up(document: Json) -> list[Any]:
    """Return the creatures in a backup, which has a key for each, whose value may be JSON as text."""
    return [_unpacked(value) for key, value in document.items() if re.match(r"(\w+\.)?Creatures\.", key)]


def _unpacked(value: Any) -> Any:
    try:
        return parse_json(value.encode(errors="replace")) if isinstance(value, str) else value
    except BadInput:
        return None


def _feature(entry: Stored) -> tuple[str, str]:
    return f"{entry.text('Name')} ({entry.text('Usage')})", without_markup(entry.text("Content"))


def read(record: Json) -> StatBlock:
    creature = Stored(record)
    block = StatBlock(record.get("Name"), record.get("Challenge"), assumed=creature.remarks)
    # "Small humanoid, neutral evil", or only "humanoid".
    with suppress(BadInput):
        block.size = kind if size_in(kind := creature.text("Type")[:200]) else None
    scores = creature.table("Abilities")
    block.read_scores(lambda ability: scores.get(ability[:3].capitalize()))
    # It holds only what is added to Dexterity.
    if extra := creature.number("InitiativeModifier"):
        block.read_initiative(block.modifier("dex") + extra)
    skills, saves = (
        {each.text("Name"): each.get("Modifier") for each in creature.tables(key)}
        for key in ("Skills", "Saves")
    )
    block.read_skills(skills)
    block.read_defences(creature.get("HP", "Value"), creature.get("AC", "Value"), saves)
    block.read_immunities(*map(creature.texts, _IMMUNITIES))
    block.read_type(creature.text("Type"))
    read_features(block, *(list(map(_feature, creature.tables(key))) for key in _FEATURES))
    block.read_speed(creature.texts("Speed"))
    block.read_senses(creature.texts("Senses"))
    return block
