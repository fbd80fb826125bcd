"""Fitting BRs to the dice, and back to the book. Nothing here changes a battle, so a search may call it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import ceil, floor, sqrt
from statistics import geometric_mean, median

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.sides import find_side
from battlemap.rules.grid.combat.survivors import counted_as, heads_left
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.measure import (
    LEAST_FITTED,
    LEAST_THAT_STANDS,
    MONSTER_TO_LEVEL,
    MOST_FITTED,
    USUAL_LEVEL,
    Measure,
)
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import Card, is_rated, is_remnant, weight_of

Levels = Mapping[str, float]


def fitted(battle: GridBattle, levels: Levels | None = None) -> GridBattle:
    """Return the battle with each side fitted about its own median at its level, or as the numbers fall."""
    measures = _measures(battle, levels)
    if not measures:
        return unfitted(battle)
    battle, summoned = replace(battle, measures=measures), battle.summoned
    cards = (fitted_card(battle, u.side, u.card, summoned=u.id in summoned) for u in battle.units.values())
    return _with_cards(battle, cards)


def unfitted(battle: GridBattle) -> GridBattle:
    """Return the battle with every BR by the book."""
    return _with_cards(replace(battle, measures={}), (unit.card.unfitted for unit in battle.units.values()))


def is_fitted(battle: GridBattle) -> bool:
    return bool(battle.measures) or any(unit.card.book_br for unit in battle.units.values())


def needs_fitting(battle: GridBattle) -> bool:
    """Return whether any BR by the book is outside what the dice are made for."""
    return any(not LEAST_THAT_STANDS <= unit.card.book <= MOST_FITTED for unit in battle.mustered())


def newcomers(battle: GridBattle, units: Iterable[Unit]) -> list[Unit]:
    """Return these units at the battle's measure. A typed BR is fitted only where such BRs were before."""
    scale, others = battle.house_rules.scale, _in_earnest(battle) if battle.measures else ()
    typed_too = any(unit.card.book_br and not is_rated(unit.card.unfitted, scale) for unit in others)

    def at_its_measure(unit: Unit) -> Unit:
        card = unit.card
        if not (typed_too or card.book_br or is_rated(card, scale)):
            return unit
        return _with_card(unit, fitted_card(battle, unit.side, card), battle.house_rules)

    return list(map(at_its_measure, units))


def fitted_card(battle: GridBattle, side: str, card: Card, *, summoned: bool = False) -> Card:
    """Return the card at that side's measure, or by the book if the battle is not fitted."""
    if not battle.measures:
        return card.unfitted
    measure, remnant = _measure_of(battle, side), is_remnant(card)
    size = weight_of(card.groups) if remnant else card.book * battle.house_rules.scale
    # What one spell calls up is not raised to a company's strength.
    least = 1 if summoned else measure.least
    br = max(least, min(MOST_FITTED, floor(measure.level * sqrt(size / measure.median) + 0.5)))
    if card.great_monster:
        top = 0 if summoned else max(each.level for each in battle.measures.values())
        br = max(br, card.book, ceil(MONSTER_TO_LEVEL * top))
    return replace(card, br=br, book_br=card.book)


def _in_earnest(battle: GridBattle) -> list[Unit]:
    """Return the units that fitting goes by. The fallen count, so that a measure outlasts the fighting."""
    return [unit for unit in battle.mustered() if not is_remnant(unit.card)]


def _measures(battle: GridBattle, levels: Levels | None) -> dict[str, Measure]:
    """Return the measure of each side whose army has units, or none if the book's figures stand."""
    if levels is None and not needs_fitting(battle):
        return {}
    books: dict[str, list[int]] = {}
    for unit in _in_earnest(battle):
        own = books.setdefault(battle.armies[unit.side], [])
        if not unit.card.great_monster:
            own.append(unit.card.book * battle.house_rules.scale)
    medians = {army: float(median(own)) for army, own in books.items() if own}
    # Rounded, so that it is the same on every computer and short in a scenario.
    shared = round(geometric_mean(medians.values() or [USUAL_LEVEL]), 6)
    given = _by_army(battle, levels or {})
    return {
        side: Measure(
            given.get(army, USUAL_LEVEL),
            shared if levels is None else medians.get(army, shared),
            _least(battle, army),
        )
        for side, army in battle.armies.items()
        if army in books
    }


def _least(battle: GridBattle, army: str) -> int:
    """Return the least BR with which a unit of that army outlives any one shot of the enemy's machines."""
    machines = map(GridTable(battle).machine, battle.machines)
    theirs = (each for each in machines if each.casualties and battle.armies.get(each.side) != army)
    heaviest = max((parse_dice(each.casualties).highest for each in theirs), default=0)
    return max(LEAST_FITTED, min(USUAL_LEVEL, heaviest + 1))


def _by_army(battle: GridBattle, levels: Levels) -> dict[str, float]:
    found: dict[str, float] = {}
    for name, level in levels.items():
        side = find_side(name, battle.sides)
        if found.setdefault(battle.armies[side], level) != level:
            raise BadInput(f"levels: {battle.sides[side].name} and its allies share one level")
    return found


def _measure_of(battle: GridBattle, side: str) -> Measure:
    """Return a side's measure. One that came after the fitting has its allies', or else the mean of all."""
    measures = battle.measures
    allies = battle.allies_of(side) if side in battle.sides else ()
    if own := next((measures[each] for each in (side, *allies) if each in measures), None):
        return own
    distinct = dict.fromkeys(measures.values())
    return Measure(geometric_mean(m.level for m in distinct), geometric_mean(m.median for m in distinct))


def _with_cards(battle: GridBattle, cards: Iterable[Card]) -> GridBattle:
    pairs = zip(battle.units.values(), cards, strict=True)
    return replace(battle, units={u.id: _with_card(u, card, battle.house_rules) for u, card in pairs})


def _with_card(unit: Unit, card: Card, rules: HouseRules) -> Unit:
    """Return the unit with that card, the same exact share of its BR, and the same heads standing."""
    if card.br == unit.card.br:
        return unit if card == unit.card else replace(unit, card=card)
    made = replace(unit.rerated(card.br), card=card).with_exact_br(unit.exact_br * card.br / unit.card.br)
    return counted_as(made, [(each.standing, each.escaped) for each in heads_left(unit, rules)])
