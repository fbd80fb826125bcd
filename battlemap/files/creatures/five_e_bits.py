"""Monsters of the 5e-bits database, and of the API that serves it."""

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.values import label_of
from battlemap.files.creatures.open5e_v1 import FEATURES, IMMUNITIES
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json

NAME = "5e-bits"


def recognises(record: Json) -> bool:
    # Its earliest monsters have neither, and are laid out as those of Open5e's first API.
    return "proficiencies" in record or ("index" in record and isinstance(record.get("senses"), dict))


def read(record: Json) -> StatBlock:
    monster = Stored(record)
    block = StatBlock(
        record.get("name"), record.get("challenge_rating"), record.get("size"), assumed=monster.remarks
    )
    block.read_scores(record.get)
    bonuses = {_proficiency(each): each.get("value") for each in monster.tables("proficiencies")}
    block.read_skills({name.removeprefix("skill"): bonus for name, bonus in bonuses.items()})
    saves = {name.removeprefix("savingthrow"): bonus for name, bonus in bonuses.items() if "saving" in name}
    block.read_defences(record.get("hit_points"), _armour_class(monster), saves)
    block.read_immunities(*map(monster.names, IMMUNITIES))
    block.read_type(record.get("type"))
    if isinstance(senses := record.get("senses"), str):
        block.read_senses(senses)
    else:
        block.passive = monster.number("senses", "passive_perception")
    block.read_speeds(record.get("speed"))
    read_features(
        block, *([(_heading(each), each.text("desc")) for each in monster.tables(key)] for key in FEATURES)
    )
    return block


def _proficiency(entry: Stored) -> str:
    # Early versions name it one level up.
    named = entry.table("proficiency") or entry
    return label_of(named.text("name") or named.text("index"))


def _armour_class(monster: Stored) -> object:
    """Return the AC with the armour that it wears, and without spells or conditions."""
    if not isinstance(ac := monster.get("armor_class"), list):
        return ac
    listed = monster.tables("armor_class")
    worn = [each for each in listed if each.text("type") == "armor"]
    return (worn or listed)[0].get("value") if listed else None


def _heading(action: Stored) -> str:
    """Return an action's name with its limit, which later versions keep apart."""
    name, usage = action.text("name"), action.table("usage")
    if least := usage.number("min_value"):
        return f"{name} (Recharge {least})"
    # The limit of an Innate Spellcasting with one spell is kept with that spell.
    if len(spells := action.tables("spellcasting", "spells")) == 1:
        usage = usage or spells[0].table("usage")
    if times := usage.number("times"):
        return f"{name} ({times}/Day)"
    return f"{name} ({usage.text('type')})"
