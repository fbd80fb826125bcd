"""When enemies meet: the three ways to decide it, and what any battle leaves behind."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import networkx as nx

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.names import find, fresh_id
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.schema import Library
from battlemap.rules.core.sides import find_side
from battlemap.rules.core.system import Json
from battlemap.rules.war import aftermath, orders
from battlemap.rules.war.events import BattleDecided, BattleJoined, Cost, EngineTaken, FellBack, Surrendered
from battlemap.rules.war.fields import SYSTEMS, battle_scenario, name_of
from battlemap.rules.war.marching import bound_for, roads_for
from battlemap.rules.war.roster import Engine, Hero, Record, Unit
from battlemap.rules.war.state import MOST_BATTLES, Army, Battle, Place, War, Way
from battlemap.rules.war.stowing import plain, stowed
from battlemap.rules.war.table import WarTable

# Of those that the GM says were lost, one in so many recovers, as on the grid.
_ESCAPING = 10


def opponents(war: War, place: Place) -> dict[str, list[Army]]:
    """The first two sides there, in the war's order. Any third meets the winner afterwards."""
    sides = [side for side in war.sides if side in war.sides_at.get(place.id, ())][:2]
    if len(sides) < 2:
        raise Refusal(f"No enemies face each other at {place.name}", final=True)
    return {side: [army for army in war.armies_at(place.id) if army.side == side] for side in sides}


def within_a_day(war: War, place: Place) -> list[Army]:
    """The armies that could come to its battle as reserves."""
    sides = opponents(war, place)
    free = (a for a in war.armies.values() if a.side in sides and a.on_field and a.at not in war.meetings)
    return [army for army in free if (way := bound_for(war, army, place.id)) and way[1] <= 1]


def scenario_at(war: War, place: Place, reserves: Sequence[Army], library: Library) -> Json:
    hosts = {
        side: own + [army for army in reserves if army.side == side]
        for side, own in opponents(war, place).items()
    }
    return battle_scenario(war, place, hosts, library)


def _open(table: WarTable, at: str, way: Way) -> Battle:
    """One that was being fought there gives way, and its steps stay in the file."""
    war, place = table.war, table.place(at)
    if not war.day:
        raise Refusal("The war has not begun", final=True)
    hosts, earlier = opponents(war, place), war.unfinished(place.id)
    if earlier and way is Way.FOUGHT:
        raise Refusal(f"{earlier.name} is being fought already", final=True)
    if len(war.battles) >= MOST_BATTLES:
        raise BadInput(f"a war can have at most {MOST_BATTLES} battles")
    key, (first, second) = (
        earlier.id if earlier else fresh_id(f"{place.id[:40]} {war.day}", war.battles),
        hosts,
    )
    armies = tuple(army.id for own in hosts.values() for army in own)
    return Battle(key, name_of(place), place.id, war.day, (first, second), armies, way)


def _draw_up(table: WarTable, order: orders.Joining, way: Way) -> tuple[Battle, Json]:
    battle = _open(table, order.at, way)
    war, place = table.war, table.war.places[battle.at]
    reserves = [
        army
        for army in {a.id: a for a in map(table.army, order.reserves)}.values()
        if army.id not in battle.armies
    ]
    for army in reserves:
        table.require_free(army)
        if army.side not in battle.sides:
            raise BadInput(f"{army.name} is of neither side there")
        table.require(army in within_a_day(war, place), f"{army.name} cannot be at {place.name} in a day")
    scenario = scenario_at(war, place, reserves, table.staff.library)
    table.keep(
        *(
            replace(a, at=place.id, behind=a.at or a.behind, way=(), along=Fraction(), secret=False)
            for a in reserves
        )
    )
    high, low = table.roll(Roll((1000, 1000), "The battle's own dice", chore=True))
    armies = (*battle.armies, *(army.id for army in reserves))
    return replace(battle, armies=armies, scenario=stowed(scenario, {}), seed=1000 * high + low), scenario


def fight(table: WarTable, order: orders.Fight) -> None:
    battle, scenario = _draw_up(table, order, Way.FOUGHT)
    SYSTEMS[scenario["mode"]].set_up(scenario, table.staff.library)
    table.amend(battles=table.war.battles | {battle.id: battle})
    table.record(BattleJoined(table.war.places[battle.at].who, battle.name))


def settle(table: WarTable, order: orders.Settle) -> None:
    battle, scenario = _draw_up(table, order, Way.SETTLED)
    mode = scenario["mode"]
    end, felled = table.staff.play_out(mode, SYSTEMS[mode].set_up(scenario, table.staff.library), battle.seed)
    winner = aftermath.winner_of(battle, end) or aftermath.ahead(battle, end)
    _close(
        table,
        battle,
        orders.Result(at=battle.at, winner=winner, **aftermath.tolls(table.war, battle, end, felled, {})),
    )


def enter_result(table: WarTable, order: orders.Result) -> None:
    place = table.place(order.at)
    if not (battle := table.war.unfinished(place.id)):
        raise Refusal(f"No battle is being fought at {place.name}", final=True)
    _close(table, battle, order)


def _side_in(table: WarTable, battle: Battle, name: str) -> str:
    if (side := find_side(name, table.war.sides)) not in battle.sides:
        raise BadInput(f"{table.war.sides[side].name} has no part in {battle.name}")
    return side


def tell(table: WarTable, order: orders.Tell) -> None:
    battle, tolls = _open(table, order.at, Way.TOLD), {}
    losses, captured = (
        {_side_in(table, battle, side): n for side, n in each.items()}
        for each in (order.losses, order.captured)
    )
    for army in map(table.war.armies.__getitem__, battle.armies):
        lost, taken = losses.get(army.side, 0), captured.get(army.side, 0)
        if lost + taken > 100:
            raise BadInput(f"{table.war.sides[army.side].name} cannot lose more than 100%")
        for unit in (each for each in army.units if any(kind.fit for kind in each.heads)):
            gone = [each.fit * lost // 100 for each in unit.heads]
            tolls[unit.id] = orders.Toll(
                recovering=tuple(n // _ESCAPING for n in gone),
                dead=tuple(n - n // _ESCAPING for n in gone),
                captive=tuple(
                    each.fit * (lost + taken) // 100 - n for each, n in zip(unit.heads, gone, strict=True)
                ),
            )
    _close(table, battle, orders.Result(at=battle.at, winner=order.winner, units=tolls))


def withdraw(table: WarTable, order: orders.Withdraw) -> None:
    battle = _open(table, order.at, Way.WITHDRAWN)
    side = _side_in(table, battle, order.side)
    armies = [army for army in table.war.armies_at(battle.at) if army.side == side]
    table.require(
        all(_refuge(table.war, army) for army in armies), "No road is open to them, so they would surrender"
    )
    _close(table, battle, orders.Result(at=battle.at, winner=battle.sides[side == battle.sides[0]]))


def _unit_after(unit: Unit, toll: orders.Toll, spirit: int, day: int) -> Unit:
    heads = []
    for number, each in enumerate(unit.heads):
        counts = [
            own[number] if number < len(own) else 0 for own in (toll.recovering, toll.dead, toll.captive)
        ]
        if sum(counts) > each.fit:
            raise BadInput(f"{unit.name} had only {each.fit:,} to lose")
        heads.append(each.after(*counts))
    after = replace(unit, heads=tuple(heads), spirit=spirit, fought=day)
    record = unit.record.plus(Record(1, after.count("dead") - unit.count("dead"), toll.felled))
    return replace(
        after,
        record=record,
        grid=unit.grid | plain(toll.grid, {}),
        locations=unit.locations | plain(toll.locations, {}),
    )


def _hero_after(hero: Hero, toll: orders.HeroToll, battle: Battle) -> Hero:
    deeds = (f"{battle.name}: {toll.deeds}",) * bool(toll.deeds)
    record = hero.record.plus(Record(1, 0, toll.felled, deeds))
    return replace(hero, status=toll.status, worn=plain(toll.worn, {}), fought=battle.day, record=record)


def _army_after(army: Army, battle: Battle, result: orders.Result) -> Army:
    spirit, hp = 1 if army.side == battle.winner else -1, result.machines
    units = (
        _unit_after(u, result.units[u.id], spirit, battle.day) if u.id in result.units else u
        for u in army.units
    )
    heroes = (
        _hero_after(h, result.heroes[h.id], battle) if h.id in result.heroes else h for h in army.heroes
    )
    engines = (
        replace(e, damage=max(0, e.card["hp"] - hp[e.id]), rested=0) if e.id in hp else e
        for e in army.engines
        if hp.get(e.id) != 0
    )
    return replace(army, units=tuple(units), heroes=tuple(heroes), engines=tuple(engines))


def _close(table: WarTable, battle: Battle, result: orders.Result) -> None:
    war = table.war
    winner = _side_in(table, battle, result.winner)
    battle, before = replace(battle, winner=winner), [war.armies[key] for key in battle.armies]
    for given, kind, what in (
        (result.units, "units", "unit"),
        (result.heroes, "heroes", "hero"),
        (result.machines, "engines", "machine"),
    ):
        known = [each.id for army in before for each in getattr(army, kind)]
        if unknown := next((key for key in given if key not in known), None):
            raise BadInput(f'"{unknown}" should be the id "{find(unknown, known, what)}"')
    after = [_army_after(army, battle, result) for army in before]
    table.amend(battles=war.battles | {battle.id: battle})
    table.keep(*after)

    def lost(side: str, which: str) -> int:
        return sum(
            now.count(which) - was.count(which)
            for was, now in zip(before, after, strict=True)
            if was.side == side
        )

    costs = (
        Cost(war.sides[side].who, *(lost(side, which) for which in Cost._fields[1:])) for side in battle.sides
    )
    table.lead(
        BattleDecided(war.places[battle.at].who, battle.name, war.sides[winner].who, battle.way, tuple(costs))
    )
    victor = max((army for army in after if army.side == winner), key=lambda army: army.on_field)
    for army in (each for each in after if each.side != winner):
        _fall_back(table, army, victor.id, result.abandoned)


def _refuge(war: War, army: Army) -> str | None:
    """One road towards its side's nearest place, or else back the way it came, and never into an enemy."""
    graph, here = roads_for(war, army), army.at or ""
    graph.remove_nodes_from(
        [key for key, sides in war.sides_at.items() if key != here and sides != [army.side]]
    )
    days, paths = nx.single_source_dijkstra(graph, here)
    assert isinstance(days, dict) and isinstance(paths, dict)
    homes = [key for key in days if key != here and war.places[key].holder == army.side]
    if homes:
        return str(paths[min(homes, key=days.__getitem__)][1])
    return min(graph[here], key=lambda key: (key != army.behind, days[key]), default=None)


def _fall_back(table: WarTable, army: Army, victor: str, abandoned: Sequence[str]) -> None:
    to = _refuge(table.war, army)
    taken: list[Engine] = [
        each for each in army.engines if each.id in abandoned or not to or not army.on_field
    ]
    army = replace(army, engines=tuple(each for each in army.engines if each not in taken), way=())
    if to:
        table.keep(replace(army, at=to, behind=army.at))
        table.record(FellBack(army.who, table.war.places[to].who))
    else:
        units = (
            replace(u, heads=tuple(replace(each, fit=0, mending=(), captive=each.living) for each in u.heads))
            for u in army.units
        )
        table.keep(replace(army, units=tuple(units)))
        table.record(Surrendered(army.who))
    host = table.war.armies[victor]
    table.keep(replace(host, engines=(*host.engines, *taken)))
    for each in taken:
        table.record(EngineTaken(host.who, each.name))
