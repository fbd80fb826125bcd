"""The orders for spells and powers, and the GM's own blasts and wounds."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from battlemap.rules.core.schema import DiceText, Line, Name, Order, Whole
from battlemap.rules.grid.definitions.effect import Dc
from battlemap.rules.grid.definitions.spell import TOP_LEVEL, Size, Spell
from battlemap.rules.grid.definitions.uses import AbilityRef
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save, Shape
from battlemap.rules.grid.orders import Deed, Ruling, UnitOrder
from battlemap.rules.grid.scenario.unit_specs import SquareEntry


def _squares(value: object) -> object:
    """Let one square stand for a list of one."""
    one = isinstance(value, list | tuple) and value and not isinstance(value[0], list | tuple)
    return [value] if one else value


Squares = Annotated[tuple[SquareEntry, ...], BeforeValidator(_squares), Field(max_length=8)]


class Cast(Deed, do="cast"):
    spell: AbilityRef
    at: Squares = ()
    target: Name | None = None
    slot: Annotated[Whole, Field(ge=1, le=TOP_LEVEL)] | None = None


class UsePower(UnitOrder, do="power"):
    power: Name
    at: Squares = ()
    target: Name | None = None
    # Of a creature's spell.
    slot: Annotated[Whole, Field(ge=1, le=TOP_LEVEL)] | None = None


class Blast(Order, do="blast"):
    """The GM's own blast. `source` is the unit or hero that a cone or a line leaves."""

    at: Squares
    shape: Shape = Shape.SPHERE
    size: Size
    damage: DiceText
    type: DamageType
    save: Save | None = None
    dc: Dc | None = None
    save_cancels: bool = False
    source: Name | None = Field(None, alias="from")
    why: Line = ""


class Wound(Ruling, do="wound"):
    """Damage in hit points to some units or heroes."""

    amount: DiceText
    group: Name | None = None
    # It is fire or acid, which stops regeneration.
    burns: bool = False


class Dispel(Order, do="dispel"):
    """Ends the lasting spells that lie on a square."""

    at: SquareEntry


class DropSpell(Order, do="drop-spell"):
    """Ends the spell that a hero or a unit concentrates on. It costs nothing, and needs no turn."""

    caster: Name


class DefineSpell(Order, do="define-spell"):
    """Adds a spell, or replaces the one of its name. A unit that is given it has it as a power."""

    spell: Spell
    give: Name | None = None
