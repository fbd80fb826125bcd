"""What surrounds a deed: the dash that it may need, the blow that it draws, and the way back."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.table import nobody
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spellbook import look_up
from battlemap.rules.grid.heroes import contact, fates, riding
from battlemap.rules.grid.heroes.events import CameBack, StayedOut
from battlemap.rules.grid.heroes.sally_planner import Errand, Sally, blows_text, planner_for
from battlemap.rules.grid.heroes.walking import feet_left
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.geometry import HALF, feet, feet_apart, squares_apart
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.play import features, hero_turns
from battlemap.rules.grid.play.errands import errand_of

Rule = Callable[[GridTable, Any], None]


def plan(table: GridTable, order: Deed) -> Sally | None:
    """Return the dash to the order's square or else the best, or None if none is needed or none will do."""
    hero = hero_turns.able(table, order.hero)
    errand = errand_of(order, table, hero)
    if isinstance(order.sally, tuple):
        return planner_for(table, hero).to(order.sally, errand)
    return None if errand.works(table, hero) else planner_for(table, hero).best(errand)


def offer(table: GridTable, order: Deed) -> tuple[Deed, Sally | None]:
    """Return the deed with the sally that it needs, if it needs one and there is one, and that sally."""
    try:
        sally = plan(table, order)
    except (Refusal, BadInput):
        return order, None
    return (order.model_copy(update={"sally": sally.at}) if sally else order), sally


def is_out_of_reach(table: GridTable, order: Deed) -> bool:
    """Return whether the deed is aimed further than it works from where the hero stands."""
    with suppress(Refusal, BadInput):
        return not errand_of(order, table, hero := table.find_hero(order.hero)).works(table, hero)
    return False


def risk_of(table: GridTable, order: Deed) -> str:
    """Word the blows that the deed would draw where the hero stands, or return a blank."""
    hero = table.find_hero(order.hero)
    return blows_text(table, hero, errand_of(order, table, hero).strikers(table, hero))


def _is_in_a_duel(table: GridTable, order: Deed) -> bool:
    if not table.battle.interlude or not isinstance(order, Cast):
        return False
    return features.is_in_a_duel(table, order, look_up(table.battle.spells, order.spell))


def do_deed(table: GridTable, order: Deed, rule: Rule) -> None:
    """Do a deed by its own `rule`, from wherever the order has the hero go. All is checked beforehand."""
    if _is_in_a_duel(table, order):
        rule(table, order)
        return
    if not order.sally:
        _act(table, order, rule)
        return
    hero = hero_turns.able(table, order.hero)
    if isinstance(order.sally, tuple):
        hero_turns.require_on_map(table, order.sally)
    if not (sally := plan(table, order)):
        if is_out_of_reach(table, order):
            _refuse_as_too_far(table, order, rule)
        _act(table, order, rule)
        return
    rule(sally.stand(table), order)
    reachable = planner_for(table, hero).reaches(sally.at)
    table.refuse_if(None if reachable else hero_turns.out_of_reach(table, hero, sally.at))
    hero_turns.walk(table, hero, sally.path, sally.cost)
    table.then(_act_if_able, order, rule, hero.id, hero_turns.no_deed(table, hero))
    if sally.home:
        table.then(_go_back, hero.id, sally.home, sally.errand.stays)


def _refuse_as_too_far(table: GridTable, order: Deed, rule: Rule) -> None:
    """Refuse a sally that falls short, unless the deed has a fault that no distance would mend."""
    hero, trial = table.find_hero(order.hero), table.fork(nobody)
    trial.force = True
    rule(trial, order)
    apart = max(feet_apart(hero.box, box) for box in errand_of(order, table, hero).boxes)
    left = feet(feet_left(table, hero))
    table.refuse(f"{hero.name} is {feet(apart)} away, and cannot get near enough with {left} left")


def _act_if_able(table: GridTable, order: Deed, rule: Rule, key: str, overruled: str | None) -> None:
    """Do the deed, unless something on the way has stopped the hero or finished off their target."""
    try:
        rule(table.fork(nobody), order)
    except Refusal:
        return
    if hero_turns.no_deed(table, table.hero(key)) in (None, overruled):
        _act(table, order, rule)


def _act(table: GridTable, order: Deed, rule: Rule) -> None:
    """Do the deed where the hero stands. A lone hero's reckoning waits for the end of their turn."""
    hero = table.find_hero(order.hero)
    free = isinstance(order, Cast) and look_up(table.battle.spells, order.spell).timing is Timing.FREE
    if free or not (hero.unit or hero_turns.is_sallying(table, hero)):
        rule(table, order)
        return
    errand, home = errand_of(order, table, hero), table.home_of(hero)
    if home and not hero.unit and errand.exposes and squares_apart(hero.at, home.at) <= HALF:
        table.then(ambush.give_away, home.id)
    rule(table, order)
    met = bool(errand.foe and contact.touches(table, hero, table[errand.foe]))
    if met or not hero.unit:
        table.then(_answer, hero.id, errand, met)


def _answer(table: GridTable, key: str, errand: Errand, met: bool) -> None:
    """Strike a hero for a deed away from their unit. The foe that they `met` has had its blow in the deed."""
    hero, turn = table.hero(key), table.turn
    striker = next(iter(errand.strikers(table, hero)), None)
    if (striker or met) and key not in turn.struck:
        table.note_turn(turn.active or "", struck=(*turn.struck, key))
        if striker and not (met and striker.id == errand.foe):
            fates.strike(table, key, striker.id)


def come_back_from_duel(table: GridTable) -> None:
    """Once the duel that a sally began is over, walk its hero back."""
    if not table.battle.interlude and (key := table.turn.duelling):
        table.note_turn(table.turn.active or "", duelling=None)
        if key in table.heroes and (home := table.home_of(table.heroes[key])):
            _go_back(table, key, home.id, False)


def _go_back(table: GridTable, key: str, unit: str, stays: bool) -> None:
    """Walk the hero back to their unit, if they mean to and still can."""
    hero, home = table.hero(key), table[unit]
    if not hero.on_field or not home.on_field:
        return
    if table.battle.interlude and hero.home:
        table.note_turn(table.turn.active or "", duelling=key)
        return
    way = None if stays else planner_for(table, hero).way_to(home)
    if not way:
        table.record(StayedOut(table.who(hero), table.who(home)))
        return
    table.record(CameBack(table.who(hero), table.who(home), way.path, way.cost))
    hero_turns.pace(table, hero, way.path, way.cost)
    table.then(_rejoin, key, home.id)


def _rejoin(table: GridTable, key: str, unit: str) -> None:
    if table[unit].on_field and not table.heroes[key].lost:
        riding.mount(table, key, unit)
