"""The war's rules as the controller sees them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import networkx as nx

from battlemap.rules.core.errors import BadInput, in_entry
from battlemap.rules.core.gm.battle_settings import Start, set_house_rules
from battlemap.rules.core.gm.preparing import EditSide, Title, edit_side, title
from battlemap.rules.core.names import fold
from battlemap.rules.core.questions import Answerer, Roll
from battlemap.rules.core.schema import Library, Order, Together, adapter_for, rules_in, validate
from battlemap.rules.core.sides import declare_sides, merge_alliances, with_sides
from battlemap.rules.core.story.orders import WriteBeat
from battlemap.rules.core.system import Json
from battlemap.rules.core.table import nobody
from battlemap.rules.locations.model.layout import lay_out
from battlemap.rules.war import map_editing, marching, orders, party, raising, regrouping, writing
from battlemap.rules.war.events import EVENTS
from battlemap.rules.war.every_battle import with_keys_for_every_battle
from battlemap.rules.war.fighting import battles
from battlemap.rules.war.specs import WarScenario
from battlemap.rules.war.state import LAST_DAY, War
from battlemap.rules.war.story import WarStory
from battlemap.rules.war.table import Staff, WarTable
from battlemap.rules.war.views import WarView, report, view_of


def _not_a_battle(*_: object) -> Json:
    raise BadInput("that is for a battle, and this is a war")


class WarRules:
    mode = "war"
    state_type = War
    events = EVENTS
    odds_report = army = pieces = written_entry = staticmethod(_not_a_battle)

    def __init__(self, staff: Staff) -> None:
        self.staff, self.story = staff, WarStory()
        self.rules: dict[type[Order], Any] = {
            **rules_in(marching, battles, raising, regrouping, party, map_editing),
            Title: title,
            EditSide: edit_side,
            orders.SetHouseRules: set_house_rules,
            orders.Advance: lambda table, order: marching.advance(table, order, self.story.is_due),
            Together: self._together,
        }
        self.story.join(self.rules, self._table)

    def _together(self, table: WarTable, order: Together) -> None:
        for each in order.orders:
            table.then(self.rules[type(each)], each)

    def _table(self, state: War, order: Order, answerer: Answerer) -> WarTable:
        table = WarTable(state, answerer, force=order.force)
        table.staff = self.staff
        table.then(self.rules[type(order)], order)
        table.then(marching.take_stock, state)
        return table

    def table(self, state: War, order: Order, answerer: Answerer) -> WarTable:
        table = self._table(state, order, answerer)
        if state.story.beats or isinstance(order, WriteBeat):
            table.then(self.story.notice, state, order)
        return table

    def read_order(self, data: Any, library: Library) -> Order:
        return self.story.read_order(data, library)

    def set_up(self, scenario: Json, library: Library) -> War:
        read = validate(adapter_for(WarScenario), scenario, library)
        war = War(
            read.name,
            with_sides({}, declare_sides(read.sides)),
            read.description,
            house_rules=read.house_rules,
        )
        war = with_keys_for_every_battle(war, dict(read.every_battle), library)
        for kind, number, name, order in _steps(read):
            with in_entry(kind, number, name):
                table = self._table(war, order, nobody)
                table.staff = replace(self.staff, library=library)
                table.run()
                war = table.commit()
        war = replace(war, alliances=merge_alliances(read.alliances, war.sides))
        if image := read.map.image:
            war = replace(
                war, image=image, frame=read.map.frame or map_editing.region_of(war).frame_for(image)
            )
        return self.story.taken_in(war, read.beats, library)

    def check(self, state: War) -> None:
        for army in state.armies.values():
            stops = (army.at or army.behind or "", *army.way)
            placed = stops[0] in state.places and all(leg in state.days_between for leg in pairwise(stops))
            if army.side not in state.sides or not placed or not (army.at or army.way):
                raise BadInput(f"{army.name} is of no side, or in no place")
        if any(key not in state.places for road in state.roads for key in road.between):
            raise BadInput("a road leads nowhere")

    def warnings(self, state: War) -> list[str]:
        apart = map_editing.region_of(state).warnings("road") if state.day else []
        return apart + self.story.warnings(state)

    def opening(self, state: War) -> Order | None:
        return None if state.day else Start()

    def typed(self, state: War, roll: Roll) -> bool:
        return False

    def progress(self, state: War) -> str:
        return f"Day {state.day}" if state.day else "Not started"

    def view(self, state: War, earlier: object = None) -> WarView:
        return view_of(state)

    def legal_orders(self, state: War, unit: str | None = None) -> Iterator[Order]:
        if not state.day:
            return
        for army in state.armies.values():
            if unit in (None, army.id) and not army.is_captive and not state.battle_of(army):
                goals = (to for to in state.places if to != army.at and marching.bound_for(state, army, to))
                yield from (orders.March(army=army.id, to=to) for to in goals)
        if not unit:
            yield from (orders.Settle(at=key) for key in state.meetings)
            if not state.meetings and state.day < LAST_DAY:
                yield orders.Advance()

    def report(self, state: War) -> Json:
        return report(state) | {"beats": self.story.report(state)}

    def written(self, state: War) -> Json:
        return writing.scenario(state, self.story.written(state, self.story.names(state))[0])

    def left_out(self, state: War) -> list[str]:
        return writing.left_out(state) + self.story.written(state, self.story.names(state))[1]


def _steps(read: WarScenario) -> Iterator[tuple[str, int, str, Order]]:
    """Turn a scenario into the orders that would build it, each with its place in the file."""
    spelt = {fold(name): each.id for each in read.places for name in (each.name or each.id, each.id)}
    graph: nx.Graph[str] = nx.empty_graph([each.id for each in read.places])
    ends = ([spelt.get(fold(name), "") for name in road.between] for road in read.roads)
    graph.add_edges_from((one, other) for one, other in ends if one and other)
    positions, seen = lay_out(graph, {each.id: each.position for each in read.places if each.position}), set()
    for number, place in enumerate(read.places, start=1):
        if fold(place.id) in seen:
            raise BadInput(f'places: "{place.id}" is given twice')
        seen.add(fold(place.id))
        placed = place.model_copy(update={"position": positions[place.id]})
        yield "places", number, place.id, orders.SetPlace(place=placed)
    for number, road in enumerate(read.roads, start=1):
        yield "roads", number, "", orders.SetRoad(between=road.between, days=road.days)
    for number, army in enumerate(read.armies, start=1):
        yield "armies", number, army.id, orders.AddArmy(army=army)
