"""A hero's orders, and the GM's for heroes. `move`, `end` and a few more take a hero's id as a unit's."""

from typing import Literal

from battlemap.rules.core.characters.sheets import HitPoints
from battlemap.rules.core.schema import Bonus, Line, Name, Order, Orders
from battlemap.rules.grid.definitions.effect import Dc
from battlemap.rules.grid.scenario.hero_specs import HeroEntry, HeroFigures


class HeroOrder(Order):
    hero: Name


class Fight(HeroOrder):
    """`damage` is that of one ordinary round of attacks."""

    do: Literal["fight"] = "fight"
    target: Name
    damage: HitPoints


class Hearten(HeroOrder):
    do: Literal["hearten"] = "hearten"
    target: Name


class Challenge(HeroOrder):
    do: Literal["challenge"] = "challenge"
    target: Name


class Stunt(HeroOrder):
    do: Literal["stunt"] = "stunt"
    dc: Dc
    bonus: Bonus = 0
    reward: Orders = ()
    why: Line = ""
    nests = "reward"


class Join(HeroOrder):
    do: Literal["join"] = "join"
    unit: Name
    # If it is left out, a hero who led the unit when they left it leads it again.
    leads: bool | None = None


class Leave(HeroOrder):
    do: Literal["leave"] = "leave"


class AddHero(Order):
    do: Literal["add-hero"] = "add-hero"
    hero: HeroEntry


class EditHero(HeroOrder, HeroFigures):
    do: Literal["edit-hero"] = "edit-hero"


class MakeHero(Order):
    """Of a unit's commander, or of a marker."""

    do: Literal["make-hero"] = "make-hero"
    piece: Name
