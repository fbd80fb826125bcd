"""Monsters of the 5e-bits database, and of the API that serves it."""

from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.values import inside, label_of, modifier_of, range_in, tables, whole
from battlemap.rules.core.system import Json

NAME = "5e-bits"


def recognises(record: Json) -> bool:
    return "proficiencies" in record or ("index" in record and "challenge_rating" in record)


def read(record: Json) -> StatBlock:
    # Early versions name the proficiency one level up.
    skills = {
        label_of(inside(each, "proficiency", "name") or each.get("name")): each.get("value")
        for each in tables(record, "proficiencies")
    }
    block = StatBlock(
        record.get("name"),
        record.get("challenge_rating"),
        record.get("size"),
        dexterity=modifier_of(record.get("dexterity"), "Dexterity"),
        wisdom=modifier_of(record.get("wisdom"), "Wisdom"),
        stealth=whole(skills.get("skillstealth"), "Stealth"),
        perception=whole(skills.get("skillperception"), "Perception"),
        passive=whole(inside(record, "senses", "passive_perception"), "Passive Perception"),
        range=range_in(each.get("desc") for each in tables(record, "actions")),
    )
    block.moves_by(record.get("speed"))
    return block
