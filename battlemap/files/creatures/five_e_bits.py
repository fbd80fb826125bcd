"""Monsters of the 5e-bits database, and of the API that serves it."""

from battlemap.files.creatures.figures.values import inside, label_of, tables, whole
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.system import Json

NAME = "5e-bits"


def recognises(record: Json) -> bool:
    return "proficiencies" in record or ("index" in record and "challenge_rating" in record)


def _heading(action: Json) -> str:
    """Return an action's name with its recharge, which later versions keep apart."""
    least, times = inside(action, "usage", "min_value"), inside(action, "usage", "times")
    return f"{action.get('name')}{f' (Recharge {least})' if least else f' ({times}/Day)' if times else ''}"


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
        stealth=whole(skills.get("skillstealth"), "Stealth"),
        perception=whole(skills.get("skillperception"), "Perception"),
        passive=whole(inside(record, "senses", "passive_perception"), "Passive Perception"),
    )
    block.read_scores(record.get)
    saves = {
        name.removeprefix("savingthrow"): bonus for name, bonus in skills.items() if name.startswith("saving")
    }
    ac = record.get("armor_class")
    ac = inside(ac[0], "value") if isinstance(ac, list) and ac else ac
    block.read_defences(
        record.get("hit_points"), ac, saves, record.get("damage_resistances"), record.get("damage_immunities")
    )
    block.read_actions((_heading(each), each.get("desc")) for each in tables(record, "actions"))
    block.read_speeds(record.get("speed"))
    return block
