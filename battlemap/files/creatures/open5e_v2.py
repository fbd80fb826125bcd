"""Creatures of Open5e's second API, and the rows in which both of its APIs store theirs."""

from typing import Any

from battlemap.files.creatures.figures.damage_types import WEAPON_DAMAGE
from battlemap.files.creatures.figures.values import long_range
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

NAME = "Open5e v2"


def recognises(record: Json) -> bool:
    return "ability_scores" in record or "ability_score_dexterity" in record


def from_rows(records: list[Any]) -> list[Any]:
    """Return the creatures in the rows of a Django fixture, each with any actions that other rows give it."""
    creatures: list[Any] = []
    actions: dict[str, list[Json]] = {}
    for row in records:
        if type(row) is not dict or type(fields := row.get("fields")) is not dict:
            creatures.append(row)
        elif "parent" in fields and "action_type" in fields:
            actions.setdefault(str(fields["parent"]), []).append(fields)
        elif "ability_score_dexterity" in fields:
            creatures.append({"actions": actions.setdefault(str(row.get("pk")), [])} | fields)
        elif "hit_points" in fields or "challenge_rating" in fields:
            creatures.append(fields)
    return creatures or records


def read(record: Json) -> StatBlock:
    creature, is_row = Stored(record), "ability_scores" not in record
    cr = record.get("challenge_rating", record.get("challenge_rating_decimal"))
    block = StatBlock(record.get("name"), cr, _named(record.get("size")), assumed=creature.remarks)

    def listed(key: str, prefix: str, *names: str) -> Json:
        # A row has a column for each thing that the API lists in a table.
        return {name: record.get(prefix + name) for name in names} if is_row else creature.table(key).values

    block.read_scores(listed("ability_scores", "ability_score_", *Save).get)
    kinds = (
        _damage_types(creature, "resistances", "resistance"),
        _damage_types(creature, "immunities", "immunity"),
    )
    saves = listed("saving_throws", "saving_throw_", *Save)
    block.read_defences(record.get("hit_points"), record.get("armor_class"), saves, *kinds)
    # "skill_bonuses_all" and "speed_all" hold what it is not proficient in, too.
    block.read_skills(listed("skill_bonuses", "skill_bonus_", "stealth", "perception"))
    block.passive = creature.number("passive_perception")
    block.read_initiative(record.get("initiative_bonus"))
    speeds = record if is_row else creature.table("speed").values
    block.read_speeds(speeds, speeds.get("unit"))
    if is_row and not record.get("actions"):
        block.lacks = frozenset(("range", "powers"))
        block.assumed.append("its actions are not read, as Open5e keeps them in another file")
    _read_actions(block, creature.tables("actions"))
    return block


def _named(value: object) -> object:
    """Return the key of a size or a damage type, which later versions give as a table."""
    return value.get("key") or value.get("name") or value if isinstance(value, dict) else value


def _damage_types(creature: Stored, plural: str, singular: str) -> object:
    """Return the damage types as text, which has their conditions, or else as a list."""
    held, key = creature.table("resistances_and_immunities") or creature, f"damage_{plural}"
    if text := held.text(f"{key}_display"):
        return text
    kinds = Stored({key: [_named(each) for each in held.entries(key)]}, held.remarks).texts(key)
    conditional = WEAPON_DAMAGE if creature.flag(f"nonmagical_attack_{singular}") else ()
    # Early versions give the address of each.
    return [kind for kind in kinds if kind.strip("/").rpartition("/")[2] not in conditional]


def _read_actions(block: StatBlock, actions: list[Stored]) -> None:
    actions = [each for each in actions if each.text("action_type") in ("", "ACTION", "BONUS_ACTION")]
    block.read_actions((_heading(each), each.text("desc")) for each in actions)
    for attack in [] if block.range else [attack for each in actions for attack in each.tables("attacks")]:
        with block.figure():
            reach = long_range(attack.get("long_range") or attack.get("range"))
            block.range = max(block.range or 0, reach or 0) or None


def _heading(action: Stored) -> str:
    """Return an action's name with its limit."""
    name, limits = action.text("name"), action.table("usage_limits")
    kind = limits.text("type") or action.text("uses_type")
    number = limits.number("param") or action.number("uses_param")
    if kind == "PER_DAY":
        return f"{name} ({number or 1}/Day)"
    if "REST" in kind:
        return f"{name} (Recharges after a rest)"
    return f"{name} (Recharge {number or 6})" if "RECHARGE" in kind else name
