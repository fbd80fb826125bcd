"""Actors of Foundry's dnd5e system. They store what a figure is made of, so it is worked out here."""

import re
from math import floor

from battlemap.files.creatures.features import add_powers, read_trait_names
from battlemap.files.creatures.figures.damage_types import WEAPON_DAMAGE
from battlemap.files.creatures.figures.speeds import WAYS
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.foundry.activities import longest_range
from battlemap.files.creatures.foundry.actor import Actor, system_of, unwrapped
from battlemap.files.creatures.foundry.armour import armour_class
from battlemap.files.creatures.foundry.attacks import read_attacks
from battlemap.files.creatures.foundry.powers import powers_of
from battlemap.files.creatures.foundry.spells import read_spells
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save

NAME = "Foundry dnd5e"
_NEXT_LINE = re.compile(rb"\}\r?\n\{")


def as_one_document(content: bytes) -> bytes:
    """Return an old pack, which has a record on each line, as a JSON list. Other JSON is left as it is."""
    listed, lines = _NEXT_LINE.subn(b"},\n{", content)
    return (
        b"[%b]" % listed.removeprefix(b"\xef\xbb\xbf")
        if lines and content.rstrip().endswith(b"}")
        else content
    )


def recognises(record: Json) -> bool:
    return "name" in record and isinstance(record.get("system", record.get("data")), dict)


def read(record: Json) -> StatBlock:
    actor = Actor(record)
    block, system = actor.block, actor.system
    kind = record.get("type", "npc")
    if kind == "character":
        raise BadInput('is of the type "character", and belongs in the party')
    if kind != "npc" and block.cr is None:
        raise BadInput(f'is of the type "{shown(kind)}"; only NPCs have a CR')
    hp = system.table("attributes", "hp")
    block.read_defences(
        hp.get("max") or hp.get("value") or hp.get("formula"), armour_class(actor), _saves(actor)
    )
    resists, immune, vulnerable = (_damage_types(system.table("traits", key)) for key in ("dr", "di", "dv"))
    conditions = [each for key in ("value", "custom") for each in system.texts("traits", "ci", key)]
    block.read_immunities(resists, immune, vulnerable, conditions)
    kind = unwrapped(system.get("details", "type"))
    block.read_type(system.get("details", "type", "custom") if kind == "custom" else kind)
    _read_checks(actor)
    read_speeds(actor)
    block.range = longest_range(actor)
    add_powers(block, powers_of(actor))
    read_trait_names(block, (item.text("name") for item in actor.items_of("feat")))
    read_attacks(actor)
    read_spells(actor)
    return block


def _damage_types(trait: Stored) -> str:
    """Return a trait's damage types, without those of weapons if some weapons bypass it."""
    listed = trait.texts("value")
    listed = list(DamageType) if "ALL" in listed else listed
    weapons = [] if trait.texts("bypasses") else [each for each in listed if each in WEAPON_DAMAGE]
    # What was typed may be a condition on the weapons' types, so they come just before it.
    others = [each for each in listed if each not in WEAPON_DAMAGE]
    return "; ".join(filter(None, (*others, ", ".join(weapons), trait.text("custom"))))


def _everywhere(actor: Actor, roll: str) -> int:
    """Return the bonus to every save, check or skill, which version 6 keeps under other keys."""
    system = actor.system
    return actor.bonus(
        system.get("bonuses", "abilities", roll), system.get("rolls", "ability", roll, "bonus")
    )


def _own(actor: Actor, stored: Stored, roll: str) -> int:
    """Return the bonus to one ability's or skill's saves or checks."""
    # Early versions keep the total under the name of the roll.
    later = stored.get(roll, "roll", "bonus") if isinstance(stored.get(roll), dict) else None
    return actor.bonus(stored.get("bonuses", roll), later, stored.get("roll", "bonus"))


def _trained(actor: Actor, times: object) -> int:
    """Return what a level of proficiency adds: nothing, half the bonus, all of it or double."""
    level = actor.total(int(times) if isinstance(times, bool) else times, "the level of proficiency")
    return floor((level or 0) * actor.proficiency)


def _saves(actor: Actor) -> dict[str, int]:
    saves, everywhere = {}, _everywhere(actor, "save")
    for save, modifier in actor.block.abilities.items():
        ability = actor.abilities.table(save[:3])
        trained = _trained(actor, actor.flags.flag("diamondSoul") or ability.get("proficient") or None)
        saves[save.value] = modifier + trained + _own(actor, ability, "save") + everywhere
    return saves


def _check(actor: Actor, stored: Stored, usual: str) -> int:
    """Return the bonus to a skill or to initiative, before proficiency."""
    ability = stored.text("ability") or usual
    bonuses = _own(actor, stored, "check") + _own(actor, actor.abilities.table(ability), "check")
    return actor.block.modifier(ability) + bonuses + _everywhere(actor, "check")


def _skill(actor: Actor, skill: Stored, usual: str) -> int:
    return _check(actor, skill, usual) + _trained(actor, skill.get("value")) + _everywhere(actor, "skill")


def _read_checks(actor: Actor) -> None:
    """Read Stealth, Perception and initiative."""
    block, system = actor.block, actor.system
    stealth, perception = system.table("skills", "ste"), system.table("skills", "prc")
    if _trained(actor, stealth.get("value")) or _own(actor, stealth, "check"):
        block.stealth = _skill(actor, stealth, "dex")
    if Save.WISDOM in block.abilities:
        block.perception = _skill(actor, perception, "wis")
        # Advantage is worth 5, and so is the Observant feat.
        fives = (perception.number("roll", "mode") or 0) + actor.flags.flag("observantFeat")
        block.passive = 10 + block.perception + 5 * fives + actor.bonus(perception.get("bonuses", "passive"))
    block.read_initiative(initiative_of(actor))


def initiative_of(actor: Actor) -> int:
    initiative = actor.system.table("attributes", "init")
    holders = (actor.system, *map(system_of, actor.items_of("class")))
    of_2024 = any(Stored(each.values).get("source", "rules") == "2024" for each in holders)
    # Before version 2.1 the bonus that was typed is "value".
    typed = bonus if isinstance(bonus := initiative.get("bonus"), str) else initiative.get("value") or bonus
    total = _check(actor, initiative, "dex") + actor.bonus(typed)
    if actor.flags.flag("initiativeAlert"):
        total += actor.proficiency if of_2024 else 5
    if actor.flags.flag("jackOfAllTrades") and not of_2024:
        total += actor.proficiency // 2
    return total


def read_speeds(actor: Actor) -> None:
    block, movement = actor.block, actor.system.table("attributes", "movement")
    stored = movement.table("speeds").values | movement.values
    speeds = {way: actor.total(stored.get(way), f"the {way} speed") for way in WAYS}
    if any(speed is not None for speed in speeds.values()):
        bonus = actor.bonus(movement.get("bonus"))
        with_bonus = {way: speed and max(0, speed + bonus) for way, speed in speeds.items()}
        block.read_speeds(with_bonus, movement.get("units"))
    else:
        # The earliest versions write it as the stat block does.
        for line in ("value", "special"):
            block.read_speed(actor.system.get("attributes", "speed", line))
