"""An actor's AC, which Foundry works out from a formula and from what the actor wears."""

from math import floor

from battlemap.files.creatures.foundry.actor import Actor, system_of
from battlemap.files.creatures.stored import Stored

_WORN = "@attributes.ac.armor + @attributes.ac.dex"
_ALWAYS = {"default": _WORN, "armored": _WORN, "natural": "@attributes.ac.flat"}
_UNARMOURED = {
    "unarmored": "10 + @abilities.dex.mod",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def armour_class(actor: Actor) -> object:
    ac = actor.system.table("attributes", "ac")
    way = ac.text("calc")
    if ac.get("override") is not None:
        return ac.get("override")
    if way == "flat" or not (way or "calcs" in ac):
        return ac.get("flat") or ac.get("value")
    armour, shield = _worn(actor, "light", "medium", "heavy", "natural"), _worn(actor, "shield")
    dexterity, cap = actor.block.modifier("dex"), armour.number("armor", "dex")
    dexterity = 0 if _kind(armour) == "heavy" else dexterity if cap is None else min(cap, dexterity)
    base = _protection(actor, armour) or 10
    actor.derived |= {f"attributes.ac.{key}": base for key in ("armor", "base")}
    actor.derived |= {"attributes.ac.dex": dexterity, "attributes.ac.clamped.dex": dexterity}
    totals = (actor.total(formula, "the AC") for formula in _formulas(ac, bool(armour), bool(shield)))
    if (best := max(filter(None, totals), default=None)) is None:
        return None
    return max(
        floor(best) + _protection(actor, shield) + actor.bonus(ac.get("bonus")), actor.bonus(ac.get("min"))
    )


def _formulas(ac: Stored, armoured: bool, shielded: bool) -> list[object]:
    """Return the formulas that apply. From version 6 there may be several, of which the best counts."""
    way, every = ac.text("calc"), _ALWAYS | _UNARMOURED
    formulas: list[object] = [ac.get("formula") if way == "custom" else every.get(way)]
    formulas += [(_ALWAYS if armoured else every).get(each) for each in ac.texts("calcs")]
    return formulas + [
        each.get("formula")
        for each in ac.tables("formulas")
        if each.get("armored") in (None, armoured) and each.get("shielded") in (None, shielded)
    ]


def _kind(armour: Stored) -> str:
    return armour.text("armor", "type") or armour.text("type", "value")


def _worn(actor: Actor, *kinds: str) -> Stored:
    owned = map(system_of, actor.items_of("equipment"))
    return next((each for each in owned if _kind(each) in kinds and each.flag("equipped")), Stored({}))


def _protection(actor: Actor, armour: Stored) -> int:
    return (armour.number("armor", "value") or 0) + actor.bonus(armour.get("armor", "magicalBonus"))
