"""A hero's orders, and the GM's for heroes. `move`, `end` and a few more take a hero's id as a unit's."""

from battlemap.rules.core.characters.sheets import HitPoints
from battlemap.rules.core.schema import Bonus, Line, Name, Order, Orders
from battlemap.rules.grid.definitions.effect import Dc
from battlemap.rules.grid.definitions.uses import AbilityRefs
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.scenario.hero_specs import HeroEntry, HeroFigures


class HeroOrder(Order):
    hero: Name


class Fight(Deed, do="fight"):
    """`damage` is that of one ordinary round of attacks."""

    target: Name
    damage: HitPoints
    # Some of it is fire or acid, which stops regeneration.
    burns: bool = False
    # The class features that go with it.
    use: AbilityRefs = ()


class Hearten(Deed, do="hearten"):
    target: Name


class Challenge(Deed, do="challenge"):
    """`target` is a unit, or a champion with one. `foe` is "commander", "monster" or a champion's id."""

    target: Name
    foe: Name | None = None


class Stunt(Deed, do="stunt"):
    dc: Dc
    bonus: Bonus = 0
    reward: Orders = ()
    why: Line = ""
    nests = "reward"


class Join(HeroOrder, do="join"):
    unit: Name
    # If it is left out, a hero who led the unit when they left it leads it again.
    leads: bool | None = None


class Leave(HeroOrder, do="leave"):
    pass


class AddHero(Order, do="add-hero"):
    hero: HeroEntry


class EditHero(HeroOrder, HeroFigures, do="edit-hero"):
    # Puts them with that unit at once, wherever it is. Blank stands them alone.
    unit: Line | None = None


class MakeHero(Order, do="make-hero"):
    """Of a unit's commander, or of a marker."""

    piece: Name
