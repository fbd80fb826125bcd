"""The turn order, turns and rounds."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

from battlemap.rules.core.common_events import RoundBegan
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat import ambush, regeneration
from battlemap.rules.grid.combat.events import AmbushEnded
from battlemap.rules.grid.conditions import clock
from battlemap.rules.grid.definitions.vocabulary import When
from battlemap.rules.grid.derived.figures import initiative
from battlemap.rules.grid.magic import powers
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.house_rules import InitiativeTies
from battlemap.rules.grid.model.state import Turn
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.movement.moving import guard_attack, guards_among
from battlemap.rules.grid.siege.crews import mend_cloak
from battlemap.rules.grid.turns import reserves
from battlemap.rules.grid.turns.breaking import break_the_beaten
from battlemap.rules.grid.turns.events import BattleBegan, InitiativeChanged, InitiativeRolled
from battlemap.rules.grid.turns.story import STORY

# The app rolls for a larger tie, which with real dice would be a long run of like prompts.
# A player still rolls for a unit of their own, unless so many tie that some are sure to tie again.
MOST_TIES_BY_HAND, MOST_TIES_WITH_PLAYERS = 2, 10


def start(table: GridTable) -> None:
    if table.turn.round:
        raise Refusal("The battle has already started", final=True)
    if not table.battle.units:
        raise Refusal("The battle has no units yet", final=True)
    table.lead(BattleBegan())
    ranked_by = {key: _initiative(table, key) for key in (*table.battle.units, *table.heroes)}
    table.amend(order=_settle_order(table), ranked_by=ranked_by)
    for key in table.heroes:
        give_place(table, key)
    for unit in table.units():
        triggers.set_off(table, When.BATTLE_STARTS, unit.id)
    table.then(_next_round)


def _settle_order(table: GridTable) -> tuple[str, ...]:
    """Sort the units by initiative, rolling to break ties as the house rules say."""
    ties, armies = table.battle.house_rules.initiative_ties, table.battle.armies
    by_army = ties is InitiativeTies.ARMY
    rollers = {unit.id: armies[unit.side] if by_army else unit.id for unit in table.units() if unit.on_field}
    scores = {unit.id: [initiative(table, unit)] for unit in table.units()}
    crowd = 0
    while ties is not InitiativeTies.LISTED and (tied := _tied(scores, rollers)):
        faces: dict[str, int] = {}
        crowd = max(crowd, len(set(tied.values())))
        for key, roller in tied.items():
            if roller not in faces:
                most = MOST_TIES_WITH_PLAYERS if table[key].player else MOST_TIES_BY_HAND
                faces[roller] = _break_tie(table, table[key], by_army, crowd > most)
            scores[key].append(faces[roller])
    return tuple(sorted(scores, key=scores.__getitem__, reverse=True))


def _tied(scores: dict[str, list[int]], rollers: dict[str, str]) -> dict[str, str]:
    """Return who rolls for each unit that shares its score with another roller's, in the order listed."""
    sharing = defaultdict(set)
    for key, roller in rollers.items():
        sharing[tuple(scores[key])].add(roller)
    return {key: roller for key, roller in rollers.items() if len(sharing[tuple(scores[key])]) > 1}


def _break_tie(table: GridTable, unit: Unit, by_army: bool, chore: bool) -> int:
    side, score = table.battle.sides[unit.side], initiative(table, unit)
    name, who, roller = (side.name, side.who, None) if by_army else (unit.name, table.who(unit), unit.id)
    detail = f"Tied on {signed(score)}: the highest goes first"
    (face,) = table.roll(Roll((20,), f"Initiative: {name}", detail, unit=roller, side=unit.side, chore=chore))
    table.record(InitiativeRolled(who, score, face))
    return face


def _end_sallies(table: GridTable) -> None:
    """Make a lone hero of each who has not come back to their unit."""
    for hero in table.heroes.values():
        if hero.home:
            table.change_hero(hero.id, home=None)
            if home := table.home_of(hero):
                mend_cloak(table, home.id)


def end_turn(table: GridTable, unit: Unit) -> None:
    if table.heroes:
        _end_sallies(table)
    for guard in guards_among(table, unit, table.opponents(unit)):
        table.then(guard_attack, guard.id, unit.id)
    triggers.set_off(table, When.TURN_ENDS, unit.id)
    if unit.ambush:
        table.then(_wear_off_ambush, unit.id)
    pass_the_turn(table)


def pass_the_turn(table: GridTable) -> None:
    """Queue the end of the conditions that were to last through this turn, and then the next turn."""
    if table.conditions:
        table.then(clock.end_turn)
    table.then(next_turn)


def _wear_off_ambush(table: GridTable, key: str) -> None:
    unit = table.change(key, ambush=max(0, table[key].ambush - 1))
    if not unit.ambush and unit.on_field:
        table.record(AmbushEnded(table.who(unit)))


def next_turn(table: GridTable) -> None:
    if table.heroes:
        _end_sallies(table)
    if upcoming := _upcoming(table):
        begin_turn(table, upcoming)
    else:
        _next_round(table)


def _upcoming(table: GridTable) -> Unit | Hero | None:
    now, changed, units = table.turn.round, table.changed, table.battle.units
    for key in table.battle.order:
        unit = changed.get(key) or units.get(key) or table.heroes[key]
        if unit.last_round < now and unit.on_field:
            return unit
    return None


def _next_round(table: GridTable) -> None:
    if table.turn.round and table.battle.plot.objectives:
        STORY.end_round(table)
    coming = {u.id: u.arrives for u in table.units() if u.arrives and u.status is Status.RESERVE}
    # With nobody on the field, the rounds until the next arrival pass at once.
    empty = coming and not any(unit.on_field for unit in table.units())
    table.turn = Turn(max(table.turn.round + 1, min(coming.values()) if empty else 0))
    table.lead(RoundBegan(table.turn.round))
    if table.battle.house_rules.breaking_point:
        break_the_beaten(table)
    _rank_anew(table)
    for key, arrives in coming.items():
        if arrives <= table.turn.round and table[key].status is Status.RESERVE:
            reserves.arrive(table, key)
    for hero in table.heroes.values():
        if hero.arrives and hero.arrives <= table.turn.round:
            reserves.bring_hero_on(table, hero.id)
    ambush.uncover_the_met(table)
    ambush.watch_for_the_hidden(table)
    table.then(_first_turn)


def _first_turn(table: GridTable) -> None:
    if first := _upcoming(table):
        begin_turn(table, first)


def begin_turn(table: GridTable, unit: Unit | Hero) -> None:
    """Start the turn of a unit or a hero. Its riders act in it, unless they have had one this round."""
    now, heroes = table.turn.round, tuple[str, ...]()
    if table.heroes:
        _end_sallies(table)
        heroes = tuple(k for k, h in table.heroes.items() if unit.id in (k, h.unit) and h.last_round < now)
        for key in heroes:
            table.change_hero(key, last_round=now)
    table.turn = Turn(
        now, unit.id, unit.at, heroes=heroes, deeds=table.turn.deeds, entered=table.turn.entered
    )
    if isinstance(unit, Unit) and (unit.burned or traits.regenerates(unit.card, table.battle.house_rules)):
        # Before any fire that it stands in, which counts against its next turn.
        regeneration.regenerate(table, unit.id)
    if table.conditions:
        clock.start_turn(table, unit.id)
    if isinstance(unit, Hero):
        return
    table.change(unit.id, last_round=now, guarding=False, flanked=False)
    if unit.spent:
        table.then(powers.recharge, unit.id)
    if table.battle.book.abilities:
        table.then(triggers.recharge, unit.id)
        triggers.set_off(table, When.TURN_STARTS, unit.id)


def _initiative(table: GridTable, key: str) -> int:
    return table.heroes[key].initiative if key in table.heroes else initiative(table, table[key])


def _is_first_turn(table: GridTable) -> bool:
    """Return whether nobody has yet finished a turn in this battle."""
    turn = table.turn
    actors: list[Unit | Hero] = [*table.units(), *table.heroes.values()]
    return turn.round == 1 and all(e.last_round < 1 or e.id in (turn.active, *turn.heroes) for e in actors)


def give_place(table: GridTable, hero: str) -> None:
    """Give a new hero a place in the turn order. One who joins the active unit acts in this turn."""
    order, turn, joined = list(table.battle.order), table.turn, table.heroes[hero]
    order.insert(place := _place_in(table, order, joined.initiative, hero), hero)
    passed = not joined.unit and turn.active in order[place:] and not _is_first_turn(table)
    if turn.active and (joined.unit == turn.active or passed):
        table.change_hero(hero, last_round=turn.round)
        table.note_turn(joined.unit or hero, heroes=(*turn.heroes, hero))
    ranked_by = table.battle.ranked_by | ({hero: joined.initiative} if turn.round else {})
    table.amend(order=tuple(order), ranked_by=ranked_by)


def _place_in(table: GridTable, order: list[str], score: int, piece: str = "") -> int:
    """Return the place in `order` for this initiative: after its equals, but a unit before a hero.

    The GM may have moved units out of initiative order, so it is the place that suits the most of them.
    """
    ranked_by = table.battle.ranked_by
    heroes = () if piece in table.heroes else table.heroes
    theirs = ((ranked_by[k] if k in ranked_by else _initiative(table, k)) - (k in heroes) / 2 for k in order)
    suits = [0, *accumulate(1 if each >= score else -1 for each in theirs)]
    return max(reversed(range(len(suits))), key=suits.__getitem__)


def _rank_anew(table: GridTable) -> None:
    """Move each unit or hero whose initiative has changed to its new place in the order."""
    for key, was in table.battle.ranked_by.items():
        if (key in table.heroes or table[key].br) and (now := _initiative(table, key)) != was:
            order = [each for each in table.battle.order if each != key]
            order.insert(_place_in(table, order, now, key), key)
            if tuple(order) != table.battle.order:
                table.record(InitiativeChanged(table.who(table.actor(key)), was, now))
            table.amend(order=tuple(order), ranked_by=table.battle.ranked_by | {key: now})


def join_order(table: GridTable, *units: Unit) -> None:
    """Add new units to the battle, and to the order by initiative. One whose place has passed waits."""
    scores, joined = {unit.id: initiative(table, unit) for unit in units}, {unit.id: unit for unit in units}
    table.amend(units=table.commit().units | joined)
    order = list(table.battle.order)
    for score in sorted(set(scores.values()), reverse=True):
        place, alike = _place_in(table, order, score), [key for key in scores if scores[key] == score]
        if table.turn.active in order[place:]:
            joined |= {key: replace(joined[key], last_round=table.turn.round) for key in alike}
        order[place:place] = alike
    ranked_by = table.battle.ranked_by | (scores if table.turn.round else {})
    table.amend(units=table.battle.units | joined, order=tuple(order), ranked_by=ranked_by)
