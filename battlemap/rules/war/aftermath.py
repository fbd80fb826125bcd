"""Reading what a battle of either mode did to the armies that went into it."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.combat.survivors import survivors
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Status
from battlemap.rules.grid.scenario.writing import written_unit
from battlemap.rules.grid.turns import victory
from battlemap.rules.locations.model.state import ENEMY, PARTY, LocationBattle
from battlemap.rules.locations.turns.after_battle import REMNANTS
from battlemap.rules.war.roster import Unit
from battlemap.rules.war.state import Battle, War
from battlemap.rules.war.stowing import plain

_FATES = {Fate.DEAD: HeroStatus.DEAD, Fate.CAPTURED: HeroStatus.CAPTURED}


def winner_of(battle: Battle, state: GridBattle | LocationBattle) -> str | None:
    """The war's side that the battle's own rules say has won, if they say so."""
    if isinstance(state, GridBattle):
        won = victory.winners(state, victory.outcome(state)) if state.turn.round else []
        return next((side for side in battle.sides if side in won), None)
    winner = state.verdict and state.verdict.winner
    return battle.sides[winner == ENEMY] if winner else None


def ahead(battle: Battle, state: GridBattle | LocationBattle) -> str:
    """The side that has kept the larger share of its strength. A broken unit of a location battle is half."""
    left, whole = Counter[str](), Counter[str]()
    if isinstance(state, GridBattle):
        for unit in state.units.values():
            left[unit.side] += unit.br * (unit.fighting or unit.status is Status.RESERVE)
            whole[unit.side] += unit.card.br
    else:
        for each in state.everyone.values():
            left[battle.sides[each.side != PARTY]] += each.on_field * (2 - each.broken)
        # As in the forecast, it is the number of units that counts.
        whole.update(battle.sides)
    return max(battle.sides, key=lambda side: Fraction(left[side], max(1, whole[side])))


def tolls(war: War, battle: Battle, state: Any, felled: Mapping[str, int], deeds: Mapping[str, str]) -> Json:
    """The keys of a `result` order, but for its place and winner. What left the battle is unharmed."""
    armies, grid = [war.armies[key] for key in battle.armies], isinstance(state, GridBattle)
    units = {
        unit.id: (_on_the_grid if grid else _among_locations)(unit, state)
        | {"felled": felled.get(unit.id, 0)}
        for army in armies
        for unit in army.units
        if unit.id in state.everyone
    }
    heroes = {
        hero.id: _hero(hero.id, state) | {"felled": felled.get(hero.id, 0), "deeds": deeds.get(hero.id, "")}
        for army in armies
        for hero in army.heroes
        if hero.id in (state.heroes if grid else state.party)
    }
    engines = [
        state.machines[e.id] for army in armies for e in army.engines if grid and e.id in state.machines
    ]
    left = [each.id for each in engines if not each.guard or not state.units[each.guard].fighting]
    return {
        "units": units,
        "heroes": heroes,
        "machines": {each.id: each.hp for each in engines},
        "abandoned": left,
    }


def _counts(unit: Unit, shares: list[tuple[Fraction, Fraction]]) -> Json:
    """`shares` are those standing and those that got away, of each kind of creature that took the field."""
    fielded = iter(shares)
    kept = [next(fielded, shares[-1]) if each.fit else shares[-1] for each in unit.heads]
    counts = [
        (each.fit, int(each.fit * standing), int(each.fit * away))
        for each, (standing, away) in zip(unit.heads, kept, strict=True)
    ]
    return {
        "recovering": [away for *_, away in counts],
        "dead": [fit - standing - away for fit, standing, away in counts],
    }


def _on_the_grid(unit: Unit, battle: GridBattle) -> Json:
    """It goes by shares, as the GM may have split or recounted the unit in the battle."""
    now = battle.units[unit.id]
    own = now.br - now.raised
    if now.card.bound_to:
        shares = [(Fraction(), Fraction())]
    elif own >= now.card.br or not now.card.groups:
        shares = [(min(Fraction(1), Fraction(own, now.card.br)), Fraction())]
    else:
        shares = [
            (Fraction(e.standing, e.count), Fraction(e.escaped, e.count))
            for e in survivors(now, battle.house_rules)
        ]
    # A commander dies with a destroyed unit, and a common one gathers what is left.
    commander = written_unit(battle, now, ()).get("commander", True) if now.br else True
    return _counts(unit, shares) | {"grid": {"commander": plain(commander, {}) or True}}


def _among_locations(unit: Unit, battle: LocationBattle) -> Json:
    now = battle.everyone[unit.id]
    away = Fraction(REMNANTS[now.survivors or 1].percent, 100)
    shares = (Fraction(1), Fraction()) if now.on_field else (Fraction(), away)
    kept = now.advancements if now.on_field or now.keeps else ()
    return _counts(unit, [shares]) | {"locations": {"advancements": [each.value for each in kept]}}


def _hero(key: str, battle: GridBattle | LocationBattle) -> Json:
    if isinstance(battle, LocationBattle):
        return {"status": _FATES.get(battle.party[key].fate, HeroStatus.FIGHTING)}
    hero = battle.heroes[key]
    worn: Json = {"slots_left": list(hero.slots)} | (
        {} if hero.hp is None else {"current_hp": max(1, hero.hp)}
    )
    return {"status": _FATES.get(hero.fate, HeroStatus.FIGHTING), "worn": worn}
