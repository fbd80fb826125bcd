"""An actor's attacks, as Foundry rolls them."""

from dataclasses import replace

from battlemap.files.creatures.features import set_attacks
from battlemap.files.creatures.figures.attacks import Attack, attack_in
from battlemap.files.creatures.figures.multiattack import is_multiattack
from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.powers import is_limited, title_of
from battlemap.files.creatures.foundry.activities import activities, dice_of, formula_of
from battlemap.files.creatures.foundry.actor import Actor, system_of
from battlemap.files.creatures.foundry.descriptions import description
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.dice import parse_dice

_MOST_ITEMS, _MOST_PARTS = 100, 10
_NOT_AN_ACTION = ("bonus", "reaction", "legendary", "mythic", "lair")


def read_attacks(actor: Actor) -> None:
    attacks: list[Attack] = []
    actions = []
    for item in actor.items_of("weapon", "feat")[:_MOST_ITEMS]:
        # Some are named after their owner, as "Wraith - Life Drain".
        name, data = item.text("name").removeprefix(f"{actor.block.name} - "), system_of(item)
        actions.append((name, description(actor, data) if is_multiattack(name) else ""))
        with actor.block.figure():
            attacks += filter(None, [_attack(actor, name, data)])
    set_attacks(actor.block, attacks, actions)


def _attack(actor: Actor, name: str, data: Stored) -> Attack | None:
    listed = activities(data)
    activity = next((each for each in listed if each.text("type") == "attack"), None)
    if (listed and not activity) or (activity and activity.text("activation", "type") in _NOT_AN_ACTION):
        return None
    text = data.text("description", "value")
    described = attack_in(name, description(actor, data)) if "Hit" in text else None
    if not activity:
        return described
    way = activity.text("attack", "type", "value")
    is_melee = way == "melee" if way else not data.text("type", "value").endswith("R")
    ability = _ability(actor, data, activity, is_melee=is_melee)
    if not (parts := _damage(actor, name, data, activity, ability)):
        return described
    sums = [parse_dice("+".join(parts[: count + 1]).replace("+-", "-")) for count in range(len(parts))]
    has_uses = data.get("recharge", "value") or data.get("uses", "max") or activity.get("uses", "max")
    bonus = _bonus(actor, data, activity, ability, is_melee=is_melee)
    rolled = Attack(title_of(name) or "Attack", bonus, sums[-1], is_melee, bool(has_uses) or is_limited(name))
    if not described:
        return rolled
    # Damage that needs a failed save is often stored as one more part, which only the words tell apart.
    dice = described.dice if described.dice in sums else rolled.dice
    return replace(rolled, dice=dice, is_seldom=rolled.is_seldom or described.is_seldom)


def _ability(actor: Actor, data: Stored, activity: Stored, *, is_melee: bool) -> str:
    """Return the ability that an attack uses, such as "str"."""
    chosen = activity.text("attack", "ability")
    if chosen in SHORT_ABILITIES or chosen == "none":
        return chosen
    if chosen == "spellcasting" or activity.text("attack", "type", "classification") == "spell":
        return actor.spellcasting or "int"
    # Before version 3 the properties are a table of flags.
    listed = data.get("properties")
    has_finesse = listed.get("fin") if isinstance(listed, dict) else "fin" in data.texts("properties")
    if has_finesse or (data.get("activities") and data.text("type", "value")[-1:] not in ("M", "R")):
        return max("str", "dex", key=actor.block.modifier)
    return "str" if is_melee else "dex"


def _bonus(actor: Actor, data: Stored, activity: Stored, ability: str, *, is_melee: bool) -> int:
    total = int(actor.total(activity.get("attack", "bonus"), "the bonus", ability) or 0)
    if not activity.flag("attack", "flat"):
        is_spell = activity.text("attack", "type", "classification") == "spell"
        kind = f"{'m' if is_melee else 'r'}{'s' if is_spell else 'w'}ak"
        total += actor.bonus(data.get("magicalBonus"), actor.system.get("bonuses", kind, "attack"))
        total += actor.block.modifier(ability) + (0 if data.get("proficient") == 0 else actor.proficiency)
    return max(-99, min(total, 99))


def _damage(actor: Actor, name: str, data: Stored, activity: Stored, ability: str) -> list[str]:
    """Return the dice of each part. From version 4, a weapon's own dice get the modifier unasked."""
    formulas = [formula_of(part) for part in activity.tables("damage", "parts")[:_MOST_PARTS]]
    base = formula_of(data.table("damage", "base"))
    if base and activity.get("damage", "includeBase") is not False:
        formulas.insert(0, base if "@mod" in base or "d" not in base else f"{base} + @mod")
    if (formulas := list(filter(None, formulas))) and (magic := actor.bonus(data.get("magicalBonus"))):
        formulas[0] += f" + {magic}"
    return [dice for each in formulas if (dice := dice_of(actor, each, ability, name))]
