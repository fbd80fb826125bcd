"""Marches, the passing of days, and what follows from where the armies stand."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import ceil

import networkx as nx

from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import Event
from battlemap.rules.core.gm.battle_settings import Start
from battlemap.rules.core.names import listing
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.war import orders
from battlemap.rules.war.events import Arrived, DayCame, Met, Rejoined, SetOut, Took
from battlemap.rules.war.state import LAST_DAY, Army, War
from battlemap.rules.war.table import WarTable


def roads_for(war: War, army: Army) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.empty_graph(war.places)
    graph.add_edges_from((*road.between, {"weight": army.days_for(road.days)}) for road in war.roads)
    return graph


def _days_on_road(war: War, army: Army) -> int:
    return army.days_for(war.days_between[army.behind or "", army.way[0]])


def bound_for(war: War, army: Army, to: str) -> tuple[Army, int] | None:
    """Return the army on its quickest way there, and the days of that. On a road it may turn round."""
    starts = [(army, army.at or "", 0)]
    if not army.at:
        back = replace(army, behind=army.way[0], way=(army.behind or "",), along=1 - army.along)
        starts = [
            (each, each.way[0], ceil((1 - each.along) * _days_on_road(war, army))) for each in (army, back)
        ]
    days, paths = nx.single_source_dijkstra(roads_for(war, army), to)
    assert isinstance(days, dict) and isinstance(paths, dict)
    # A path begins with the place that it starts from, which is no part of the way of an army that is there.
    skipped = 1 if army.at else 0
    found = [
        (replace(each, way=tuple(paths[first][::-1][skipped:])), so_far + int(days[first]))
        for each, first, so_far in starts
        if first in days
    ]
    return min(found, key=lambda pair: pair[1], default=None)


def march(table: WarTable, order: orders.March) -> None:
    army = table.army(order.army)
    table.require_free(army)
    if army.is_captive:
        raise Refusal(f"{army.name} has surrendered. Free its captives first", final=True)
    goal = table.place(order.to or army.at or army.way[0])
    if not (found := bound_for(table.war, army, goal.id)):
        raise Refusal(f"No road leads {army.name} to {goal.name}", final=True)
    if found[0] != army:
        table.keep(found[0])
        table.record(SetOut(army.who, goal.who, found[1]))


def start(table: WarTable, _: Start) -> None:
    if table.war.day:
        raise Refusal("The war has begun already", final=True)
    if not table.war.places:
        raise Refusal("The war has no places yet", final=True)
    table.amend(day=1)
    table.record(DayCame(1))


def advance(table: WarTable, order: orders.Advance, beat_is_due: Callable[[War, War], bool]) -> None:
    before = table.war
    if not before.day:
        raise Refusal("The war has not begun", final=True)
    table.require_no_battle()
    if before.day == LAST_DAY:
        raise Refusal(f"A war can last at most {LAST_DAY:,} days", final=True)
    places = listing(before.places[key].name for key in before.meetings)
    table.require(not before.meetings, f"Enemies face each other at {places}")
    war, news = before, list[Event]()
    for _ in range(min(order.days, LAST_DAY - before.day)):
        war = _held(_rested(_marched(war, news), war, news), news)
        if war.meetings or beat_is_due(war, before):
            break
    table.lay_over(war)
    for event in (DayCame(war.day), *news):
        table.record(
            replace(event, earlier=event.day < war.day) if isinstance(event, Arrived | Took) else event
        )


def a_day_on(war: War, army: Army) -> Army:
    """Move an army a day further along its road, which may be past the end of it."""
    if army.at:
        army = replace(army, at=None, behind=army.at, along=Fraction())
    return replace(army, along=army.along + Fraction(1, _days_on_road(war, army)))


def _crossings(war: War, moved: dict[str, Army]) -> Iterator[tuple[str, str]]:
    """Find each army that passes or catches an enemy on a road today, and the nearer end of that road."""
    on_road: dict[tuple[str, ...], list[tuple[Army, Fraction, Fraction]]] = {}
    for army in (each for each in moved.values() if each.on_field):
        ends = (army.behind or "", army.way[0])
        was = Fraction() if war.armies[army.id].at else war.armies[army.id].along
        # From the first end in the alphabet, so that both ways are measured alike.
        was, now = (each if ends[0] < ends[1] else 1 - each for each in (was, min(Fraction(1), army.along)))
        on_road.setdefault(tuple(sorted(ends)), []).append((army, was, now))
    for road, armies in on_road.items():
        for (one, was, now), (other, other_was, other_now) in combinations(armies, 2):
            before, after = was - other_was, now - other_now
            if other.side not in war.camp_of(one.side) and before and before * after <= 0:
                where = was + (now - was) * before / (before - after)
                yield from ((each.id, road[where > Fraction(1, 2)]) for each in (one, other))


def _marched(war: War, news: list[Event]) -> War:
    moved = {key: a_day_on(war, army) for key, army in war.armies.items() if army.way}
    stopped = dict(reversed(list(_crossings(war, moved))))
    for key, army in moved.items():
        if key in stopped or army.along >= 1:
            at, was = stopped.get(key, army.way[0]), war.armies[key]
            # One that is thrown back to where it set out from keeps its way, and the side that it came by.
            keys = {"way": army.way[1:]} if at == army.way[0] else {"behind": was.behind if was.at else None}
            moved[key] = army = replace(army, at=at, along=Fraction(), **keys)
            if not army.way:
                news.append(Arrived(army.who, war.places[at].who, war.day + 1))
    return replace(war, day=war.day + 1, armies=war.armies | moved)


def _rested(war: War, yesterday: War, news: list[Event]) -> War:
    """Give a day's rest to whoever did not fight, and more to armies that spent it in a friend's place."""
    needed, changed, records = war.house_rules.recovery_days, {}, {}

    def mended(machine: Machine) -> Machine:
        if machine.hp == machine.full_hp:
            return machine
        record = war.record_of(machine.id)
        records[machine.id] = replace(record, rested=record.rested + 1 if record.rested + 1 < needed else 0)
        return machine if records[machine.id].rested else replace(machine, hp=machine.full_hp)

    def healed(troop: Troop) -> Troop:
        if not any(each.mending for each in troop.heads):
            return troop
        return troop.with_heads(lambda each: each.rested(needed))

    def rested(troop: Troop) -> Troop:
        if war.record_of(troop.id).fought >= yesterday.day:
            return troop
        if troop.commander and troop.commander.wounds:
            troop = replace(troop, commander=troop.commander.rested())
        return troop.rested()

    for key, army in war.armies.items():
        heroes = (h.rested() if war.record_of(h.id).fought < yesterday.day else h for h in army.heroes)
        after = replace(army, heroes=tuple(heroes)).with_troops(rested)
        stayed = army.at and army.at == yesterday.armies[key].at
        if stayed and war.places[army.at or ""].holder in war.camp_of(army.side):
            after = replace(after.with_troops(healed), machines=tuple(map(mended, army.machines)))
            if back := after.count() - army.count():
                news.append(Rejoined(army.who, back, war.day))
        if after != army:
            changed[key] = after
    return replace(war, armies=war.armies | changed, records=war.records | records)


def _held(war: War, news: list[Event]) -> War:
    """Give each place to the army alone in it, unless an ally holds it. A secret army takes it unseen."""
    changed, meetings = {}, war.meetings
    for key, sides in war.sides_at.items():
        place, camp = war.places[key], war.camp_of(sides[0])
        if key in meetings or (place.holder in camp and place.known_holder == place.holder):
            continue
        army = min(war.armies_at(key), key=lambda each: each.secret)
        holder = next((side for side in (place.holder, place.known_holder) if side in camp), army.side)
        known = place.known_holder if army.secret else holder
        if (place.holder, place.known_holder) != (holder, known):
            changed[key] = replace(place, holder=holder, known_holder=known)
            # To tell that a place is taken back would tell that it had been taken in secret.
            who = army.who
            if holder == place.known_holder:
                who = who._replace(known_to=() if army.secret else (place.holder or "",))
            news.append(Took(who, place.who, war.day))
    return replace(war, places=war.places | changed) if changed else war


def take_stock(table: WarTable, before: War) -> None:
    """Work out who holds what and who has met, after every order. An army that has met one is no secret."""
    if not table.war.day:
        return
    news: list[Event] = []
    table.lay_over(_held(table.war, news))
    for key in table.war.meetings:
        armies = table.war.armies_at(key)
        if any(army.secret for army in armies):
            late = table.war.called_in_secret
            table.keep(*(armies := [army if army.id in late else army.discovered() for army in armies]))
        if key not in before.meetings or not before.day:
            # The first is named as meeting the rest, so it is the one with the fewest allies.
            armies.sort(key=lambda army: len(table.war.camp_of(army.side)))
            news.append(Met(table.war.places[key].who, tuple(army.who for army in armies)))
    for event in news:
        table.record(event)
