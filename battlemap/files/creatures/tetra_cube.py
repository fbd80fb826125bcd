"""The .monster files of Tetra-cube's generator, which keep what was typed into its form and no totals."""

import re

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES, without_markup
from battlemap.files.creatures.figures.values import label_of, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.system import Json

NAME = "Tetra-cube"
_LIGHT = {
    "none": 10,
    "natural armor": 10,
    "mage armor": 10,
    "padded armor": 11,
    "leather armor": 11,
    "studded leather": 12,
}
_MEDIUM = {"hide armor": 12, "chain shirt": 13, "scale mail": 14, "breastplate": 14, "half plate": 15}
_HEAVY = {"ring mail": 14, "chain mail": 16, "splint": 17, "plate": 18}
# Such as [CON SAVE], [STR 2D6] and [7D6].
_SUM = re.compile(
    rf"\[(?:({'|'.join(SHORT_ABILITIES)}) )?(save|\d{{1,3}}d\d{{1,3}})(?: ?([+-]) ?(\d{{1,3}}))?\]",
    re.IGNORECASE,
)


def recognises(record: Json) -> bool:
    return "strPoints" in record


def read(record: Json) -> StatBlock:
    custom = record.get("cr") == "*"
    block = StatBlock(record.get("name"), record.get("customCr" if custom else "cr"), record.get("size"))
    block.read_scores(lambda ability: record.get(f"{ability[:3]}Points"))
    proficiency = (custom and whole(record.get("customProf"), "The proficiency bonus")) or block.proficiency
    skills = {
        label_of(each.get("name")): block.modifier(str(each.get("stat")))
        + proficiency * (2 if each.get("note") else 1)
        for each in tables(record, "skills")
    }
    block.stealth, block.perception = skills.get("stealth"), skills.get("perception")
    proficient = (str(each.get("name")) for each in tables(record, "sthrows"))
    saves = {name: block.modifier(name) + proficiency for name in proficient}
    kinds = (
        [each.get("name") for each in tables(record, "damagetypes") if each.get("type") == kind]
        for kind in "ri"
    )
    hp = record.get("hpText") if record.get("customHP") else block.average_hp(record.get("hitDice"))
    block.read_defences(hp, _armour_class(record, block.modifier("dex")), saves, *kinds)
    if record.get("customSpeed"):
        block.read_speed(record.get("speedDesc"))
    else:
        for way, key in (("walk", "speed"), ("fly", "flySpeed"), ("swim", "swimSpeed")):
            block.read_speed(record.get(key), way)

    def worked_out(found: re.Match[str]) -> str:
        bonus = block.modifier((found[1] or "").lower()) + int((found[3] or "") + (found[4] or "0"))
        if found[2].lower() == "save":
            return str(8 + proficiency + bonus)
        return f"({found[2]}{bonus:+})" if bonus else f"({found[2]})"

    block.read_actions(
        (e.get("name"), without_markup(_SUM.sub(worked_out, str(e.get("desc")))))
        for e in tables(record, "actions")
    )
    return block


def _armour_class(record: Json, dexterity: int) -> object:
    armour = str(record.get("armorName"))
    worn = {name: ac + dexterity for name, ac in _LIGHT.items()} | _HEAVY
    worn |= {name: ac + min(2, dexterity) for name, ac in _MEDIUM.items()}
    if armour not in worn:
        return record.get("otherArmorDesc")
    natural = whole(record.get("natArmorBonus"), "Natural armour") if armour == "natural armor" else 0
    return worn[armour] + (natural or 0) + (whole(record.get("shieldBonus"), "A shield") or 0)
