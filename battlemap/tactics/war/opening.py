"""Opening one of a war's battles, whose steps are kept in the war's own file."""

from bisect import bisect_left
from dataclasses import replace
from typing import cast

from battlemap.controller.controller import Controller
from battlemap.controller.store import line_to
from battlemap.controller.systems import rule_system
from battlemap.rules.armies.leaving import AnyBattle
from battlemap.rules.armies.outcome import has_one_army_left, winner_of
from battlemap.rules.armies.result import awaits_survivors
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import find_named
from battlemap.rules.war.fighting.drawing_up import drawn_up
from battlemap.rules.war.fighting.line_up import sides_in_the_battle
from battlemap.rules.war.state import Battle, LineUp, War, Way, Why
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, pilot_for


def last_battle_at(war: War, place: str) -> Battle:
    """Find the battle to open at the place of that name."""
    found = find_named(place, war.places, "place")
    if not (battle := war.last_played(found.id)):
        raise BadInput(f'no battle has been played at {found.name}. Give the order "fight" first')
    return battle


def open_battle(outer: Controller, battle: Battle) -> Controller:
    """Return a battle's controller. One that was settled is played again as it went, the first time."""
    if not battle.line_up:
        raise BadInput(f"{battle.name} was not played, so there is nothing to look at")
    if kept := outer.store.inner(battle.key):
        inner = Controller(kept, outer.library, (outer, battle.key))
    else:
        inner = _begun(outer, battle, battle.line_up)
    if battle.winner and not inner.can_redo and not inner.waiting:
        _conclude(inner, battle, battle.line_up)
    return inner


def state_so_far(outer: Controller, line_up: LineUp) -> AnyBattle:
    """Return the battle of a line-up as it stands if it is being fought, and otherwise as it would begin."""
    war: War = outer.state
    battle = war.unfinished(line_up.place.id)
    kept = outer.store.inner(battle.key) if battle else None
    return kept.state_at(kept.head.cursor) if kept else drawn_up(war, line_up, war.day, outer.library)


def _war_then(outer: Controller, battle: Battle) -> War:
    """Return the war as it was when the battle was joined, since its places and sides bear on the set-up."""

    def has_it(step: int) -> bool:
        return any(each.key == battle.key for each in outer.store.state_at(step).battles.values())

    position = bisect_left(outer.line, True, hi=outer.position, key=has_it)
    return cast("War", outer.store.state_at(outer.line[position]))


def _begun(outer: Controller, battle: Battle, line_up: LineUp) -> Controller:
    """Give a battle its place in the war's file, with any steps that were played before it was settled."""
    earlier = outer.store.inner(battle.begun_as[0]) if battle.begun_as else None
    first = (
        earlier.state_at(0)
        if earlier
        else drawn_up(_war_then(outer, battle), line_up, battle.day, outer.library)
    )
    store = outer.store.begin_inner(battle.key, rule_system(line_up.place.mode), first, battle.seed)
    with store.saved_at_the_end():
        if earlier and battle.begun_as:
            last = 0
            for step in line_to(earlier, battle.begun_as[1])[1:]:
                last = store.add(last, earlier.state_at(step), earlier.step_at(step))
            store.save(replace(store.head, cursor=last, tip=last))
        inner = Controller(store, outer.library, (outer, battle.key))
        if battle.way is Way.SETTLED:
            pilot = pilot_for(line_up.place.mode, battle.seed)
            steps = Driver(inner, pilot, EVERYTHING, rolls=inner.roll, explains=True).play()
            # One that an earlier release settled has no `why`, and was played on regardless.
            while not (battle.why and has_one_army_left(inner.state)) and next(steps, None):
                pass
    inner.save()
    return inner


def _conclude(inner: Controller, battle: Battle, line_up: LineUp) -> None:
    """End a battle as the war has it, unless it has an end of its own, and roll for any survivors."""
    if not inner.state.verdict and not winner_of(inner.state):
        (winner,) = sides_in_the_battle(line_up, [battle.winner or ""])
        why = "It had lost the smaller share of its strength" if battle.why is Why.AHEAD else ""
        inner.give(inner.read({"do": "finish", "winner": winner}), inner.roll, why)
    if awaits_survivors(inner.state):
        inner.give(inner.read({"do": "survivors"}), inner.roll)
