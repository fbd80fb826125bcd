"""What befalls a hero: blows, healing, and the rout or ruin of their unit."""

from collections.abc import Sequence

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import Modifier, total
from battlemap.rules.core.questions import Choice
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat.casualties import mourn
from battlemap.rules.grid.conditions.clock import end_concentration
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.effects import hero_harm
from battlemap.rules.grid.effects.events import HeroFell
from battlemap.rules.grid.heroes import riding
from battlemap.rules.grid.heroes.events import ChoseToFlee, HeroEscaped
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.siege.crews import mend_cloak

MOST_STRIKE_DICE = 6
# Each full 2 points of AC over this take a die off a blow.
PLAIN_ARMOUR = 14
_ROUT = {"flees": "Flees with it", "stands": "Stands alone"}
_RUIN = {"escapes": "Escapes", "down": "Down", "captured": "Captured", "dead": "Dead"}


def require_present(table: GridTable, hero: Hero) -> Hero:
    if not table.is_present(hero):
        raise Refusal(f"{hero.name}: {'not on the field' if hero.fighting else hero.status}", final=True)
    return hero


def strike_dice(table: GridTable, hero: Hero, enemy: Unit) -> int:
    """Return how many d6 the unit strikes the hero for."""
    dice = min(MOST_STRIKE_DICE, 1 + total(figures.br_modifier(table, enemy)))
    return max(1, dice - max(0, (hero.ac or 0) - PLAIN_ARMOUR) // 2)


def strike(table: GridTable, key: str, enemy: str) -> None:
    """Roll the damage that an enemy unit deals a hero, if both are still fighting."""
    if table[enemy].fighting and table.heroes[key].fighting:
        hero = table.heroes[key]
        source = f"BR {table[enemy].br}" + (f" against AC {hero.ac}" if hero.ac else "")
        hurt(table, key, [Modifier(source, dice=(6,) * strike_dice(table, hero, table[enemy]))], enemy)


def hurt(table: GridTable, key: str, pool: Sequence[Modifier], by: str | None) -> None:
    """Deal damage to a hero. One who goes down loses their concentration at once."""
    hero_harm.hurt(table, key, pool, by)
    if not table.heroes[key].fighting:
        end_concentration(table, key)


def fall(table: GridTable, key: str, fate: Fate) -> None:
    """Bring a fate upon a hero. One who is only down stays with their unit, and any other leaves it."""
    hero = table.hero(key)
    if hero.fate is not fate:
        table.lead(HeroFell(table.who(hero), fate))
    gone = fate is not Fate.DOWN or bool(hero.unit and not table[hero.unit].br)
    if gone and hero.unit and table.leads(hero):
        # Even if they were down, their abilities answer the loss of the unit's commander.
        table.change_hero(key, fate=Fate.WELL)
        mourn(table, hero.unit)
        triggers.answer(table)
    table.then(_set_fallen, key, fate, gone)


def _set_fallen(table: GridTable, key: str, fate: Fate, gone: bool) -> None:
    hero = table.hero(key)
    hp = hero.hp if hero.hp is None or fate is Fate.CAPTURED else 0
    table.change_hero(key, fate=fate, hp=hp, unit=None if gone else hero.unit)
    if hero.unit and table.leads(hero):
        if gone:
            table.change(hero.unit, leader=None, commander=None)
        mend_cloak(table, hero.unit)
    end_concentration(table, key)


def follow_their_units(table: GridTable, before: GridBattle) -> None:
    """Once an order is resolved, ask what became of each hero whose unit has routed or been destroyed."""
    for hero in table.heroes.values():
        if hero.unit and table[hero.unit].status is Status.DESTROYED:
            table.then(_outlive, hero.id)
        elif hero.unit and hero.fighting and table[hero.unit].routing:
            was = before.units.get(hero.unit)
            if was and not was.routing and before.turn.round:
                table.then(_flee_or_stand, hero.id)


def _flee_or_stand(table: GridTable, key: str) -> None:
    hero = table.hero(key)
    unit = table[hero.unit or ""]
    choice = Choice(f"What does {hero.name} do?", _ROUT, f"{unit.name} routed", key)
    if stands := table.choose(choice) == "stands":
        hero = riding.dismount(table, key)
    table.record(ChoseToFlee(table.who(hero), table.who(unit), stands))


def _outlive(table: GridTable, key: str) -> None:
    """Ask the GM what becomes of a hero whose unit has been destroyed."""
    hero = table.hero(key)
    unit = table[hero.unit or ""]
    options = _RUIN if hero.fighting else {fate: label for fate, label in _RUIN.items() if fate != "escapes"}
    fate = table.choose(Choice(f"What becomes of {hero.name}?", options, f"{unit.name}: destroyed"))
    if fate == "escapes":
        table.record(HeroEscaped(table.who(riding.dismount(table, key)), table.who(unit)))
    else:
        fall(table, key, Fate(fate))
