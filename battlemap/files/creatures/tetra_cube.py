"""The .monster files of Tetra-cube's generator, which keep what was typed into its form and no totals."""

import re

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES, without_markup
from battlemap.files.creatures.figures.values import label_of
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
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
_FEATURES = ("abilities", "actions", "bonusActions", "reactions")
_SPEEDS = {"walk": "speed"} | {way: f"{way}Speed" for way in ("fly", "swim", "climb", "burrow")}
# Such as [CON SAVE], [DEX ATK], [STR 2D6] and [7D6].
_SUM = re.compile(
    rf"\[(?:({'|'.join(SHORT_ABILITIES)}) )?(save|atk|\d{{0,3}}d\d{{1,3}})(?: ?([+-]) ?(\d{{1,3}}))?\]",
    re.IGNORECASE,
)


def recognises(record: Json) -> bool:
    return "strPoints" in record


def read(record: Json) -> StatBlock:
    form, custom = Stored(record), record.get("cr") == "*"
    cr = record.get("customCr" if custom else "cr")
    block = StatBlock(record.get("name"), cr, record.get("size"), assumed=form.remarks)
    block.read_scores(lambda ability: record.get(f"{ability[:3]}Points"))
    proficiency = (custom and form.number("customProf")) or block.proficiency
    # A note marks expertise.
    skills = {
        label_of(each.text("name")): block.modifier(each.text("stat"))
        + proficiency * (2 if each.text("note") else 1)
        for each in form.tables("skills")
    }
    block.read_skills(skills)
    saves = {
        (name := each.text("name")): block.modifier(name) + proficiency for each in form.tables("sthrows")
    }
    listed = form.tables("damagetypes") + form.tables("specialdamage")
    resists, immune, vulnerable = (
        "; ".join(each.text("name") for each in listed if each.text("type") == kind) for kind in "riv"
    )
    block.read_immunities(resists, immune, vulnerable, form.names("conditions"))
    block.read_type(record.get("type"))
    hp = record.get("hpText") if form.flag("customHP") else block.average_hp(form.number("hitDice"))
    block.read_defences(hp, _armour_class(form, block.modifier("dex")), saves)
    speeds = {way: record.get(key) for way, key in _SPEEDS.items()}
    block.read_speeds(record.get("speedDesc") if form.flag("customSpeed") else speeds)

    def worked_out(found: re.Match[str]) -> str:
        bonus = block.modifier((found[1] or "").lower()) + int((found[3] or "") + (found[4] or "0"))
        if found[2].lower() == "save":
            return str(8 + proficiency + bonus)
        if found[2].lower() == "atk":
            return f"{proficiency + bonus:+}"
        dice = found[2] if found[2][0].isdigit() else f"1{found[2]}"
        return f"({dice}{bonus:+})" if bonus else f"({dice})"

    def feature(entry: Stored) -> tuple[str, str]:
        return entry.text("name"), without_markup(_SUM.sub(worked_out, entry.text("desc")))

    read_features(block, *(list(map(feature, form.tables(key))) for key in _FEATURES))
    return block


def _armour_class(form: Stored, dexterity: int) -> object:
    armour = form.text("armorName")
    worn = {name: ac + dexterity for name, ac in _LIGHT.items()} | _HEAVY
    worn |= {name: ac + min(2, dexterity) for name, ac in _MEDIUM.items()}
    if armour == "other":
        return form.get("otherArmorDesc")
    if armour not in worn:
        form.leave_out("armorName", armour)
        return None
    natural = form.number("natArmorBonus") if armour == "natural armor" else 0
    return worn[armour] + (natural or 0) + (form.number("shieldBonus") or 0)
