"""Monsters of the 5e-bits database, and of the API that serves it."""

from battlemap.files.creatures.figures.values import label_of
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
    kinds = monster.texts("damage_resistances"), monster.texts("damage_immunities")
    block.read_defences(record.get("hit_points"), _armour_class(monster), saves, *kinds)
    conditions = [each.text("name") for each in monster.tables("condition_immunities")]
    block.read_nature(record.get("type"), monster.texts("damage_vulnerabilities"), conditions)
    traits = monster.tables("special_abilities")
    block.read_traits((_heading(each), each.text("desc")) for each in traits)
    if isinstance(senses := record.get("senses"), str):
        block.read_senses(senses)
    else:
        block.passive = monster.number("senses", "passive_perception")
    block.read_speeds(record.get("speed"))
    actions = monster.tables("actions") + monster.tables("bonus_actions")
    block.read_actions((_heading(each), each.text("desc")) for each in actions)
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
