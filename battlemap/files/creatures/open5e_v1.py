"""Monsters of Open5e's first API."""

from battlemap.files.creatures.figures.values import label_of, shown, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

NAME = "Open5e v1"


def recognises(record: Json) -> bool:
    return "challenge_rating" in record or ("slug" in record and "cr" in record)


def read(record: Json) -> StatBlock:
    listed = record.get("skills") or {}
    if not isinstance(listed, dict):
        raise BadInput(f'"skills" should be a table of keys, not "{shown(listed)}"')
    skills = {label_of(name): bonus for name, bonus in listed.items()}

    def skill(name: str) -> int | None:
        # The key beside "skills" holds the passive score in some books, so it comes second.
        bonus = skills.get(name.lower())
        return whole(record.get(name.lower()) if bonus is None else bonus, name)

    block = StatBlock(
        record.get("name"),
        record.get("challenge_rating", record.get("cr")),
        record.get("size"),
        stealth=skill("Stealth"),
        perception=skill("Perception"),
    )
    block.read_scores(record.get)
    saves = {save.value: record.get(f"{save}_save") for save in Save}
    kinds = record.get("damage_resistances"), record.get("damage_immunities")
    block.read_defences(record.get("hit_points"), record.get("armor_class"), saves, *kinds)
    block.read_actions((each.get("name"), each.get("desc")) for each in tables(record, "actions"))
    block.read_speeds(record.get("speed"))
    block.read_senses(record.get("senses"))
    if "perception" not in skills and block.perception is not None and block.perception == block.passive:
        block.perception -= 10
    return block
