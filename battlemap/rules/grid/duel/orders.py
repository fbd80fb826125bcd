"""The orders of a duel. `challenge` begins one, `interlude-round` counts it, and `interlude-end` ends it."""

from typing import Annotated

from pydantic import Field

from battlemap.rules.core.characters.sheets import HitPoints
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.schema import DiceText, Line, Name, Order, Whole


class JoinDuel(Order, do="duel-join"):
    hero: Name


class Withdraw(Order, do="duel-withdraw"):
    hero: Name


class WoundFoe(Order, do="duel-damage"):
    """What a player calls out. With no `hero`, it is the next one's who has yet to strike in this round."""

    damage: HitPoints
    hero: Name | None = None


class FoeAttack(Order, do="duel-attack"):
    """The foe's round of attacks. With no `hero`, it goes on with the one whom it attacked last."""

    hero: Name | None = None
    edge: Edge = Edge.NONE
    # In place of the hero's own.
    ac: Annotated[Whole, Field(ge=0, le=50)] | None = None
    # In place of the attacks, as for a spell.
    damage: HitPoints | None = None
    # In place of the attacks: a great monster's breath. With no `hero`, it catches all who stand.
    power: Name | None = None
    ends_round: bool = False


class SpendSlot(Order, do="duel-slot"):
    hero: Name
    slot: Annotated[Whole, Field(ge=1, le=9)]
    why: Line = ""


class HealInDuel(Order, do="duel-heal"):
    """With no `hero`, it heals the foe."""

    amount: DiceText
    hero: Name | None = None


class BreakOff(Order, do="duel-break-off"):
    pass


class FinishDuel(Order, do="duel-finish"):
    """Plays the rest of it by averages, and ends it."""


DUEL_ORDERS = (JoinDuel, Withdraw, WoundFoe, FoeAttack, SpendSlot, HealInDuel, BreakOff, FinishDuel)
