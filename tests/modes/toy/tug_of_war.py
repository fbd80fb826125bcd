"""A third mode, from another package as far as Battlemap knows: two sides pull on a rope."""

from dataclasses import dataclass, replace
from typing import Literal

from battlemap.modes.mode import Mode
from battlemap.narration import common
from battlemap.narration.log import Cue, Importance, Share, say
from battlemap.narration.presenter import Presenter
from battlemap.narration.workings import working
from battlemap.rules.core import common_events
from battlemap.rules.core.common_events import RoundBegan, Won, WonBy
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.events import Event, Throw, Who, events_in
from battlemap.rules.core.gm.battle_settings import Start
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.schema import Order, OrderBook
from battlemap.rules.core.sides import Side, SideEntry, with_sides
from battlemap.rules.core.table import Table
from battlemap.rules.core.views import Ledger, PlayersView, SideStrength, Sight

GOAL = 10


@dataclass(frozen=True)
class Rope:
    name: str
    sides: dict[str, Side]
    gained: dict[str, int]
    round: int = 0

    @property
    def winner(self):
        return next((side for side, gained in self.gained.items() if gained >= GOAL), None)


class Pull(Order, do="pull"):
    side: Literal["blue", "red"]


class Cheat(Order, do="cheat"):
    side: Literal["blue", "red"]


class Pulled(Event):
    side: Who
    throw: Throw


class Cheated(Event):
    side: Who


class RopeTable(Table):
    def __init__(self, rope, answerer, force):
        super().__init__(answerer, force=force)
        self.rope = rope

    def commit(self):
        return self.rope


def resolve(table, order):
    rope = table.rope
    if isinstance(order, Start):
        table.rope = replace(rope, round=1)
        table.record(RoundBegan(1))
        return
    table.require(not rope.winner, "The tug is over")
    side = rope.sides[order.side].who
    if isinstance(order, Cheat):
        table.record(Cheated(side._replace(known_to=(side.id,))))
        return
    throw = Throw((6,), table.roll(Roll((6,), f"Pull: {side.name}", side=side.id)))
    table.rope = replace(rope, gained=rope.gained | {side.id: rope.gained[side.id] + throw.total})
    table.lead(Pulled(side, throw))
    if table.rope.winner:
        table.record(Won((side,), WonBy.OBJECTIVE))


class RopeRules:
    mode = "tug-of-war"
    state_type = Rope
    events = events_in(common_events) | {"Pulled": Pulled, "Cheated": Cheated}
    read_order = OrderBook([Start, Pull, Cheat]).read

    def set_up(self, scenario, library):
        sides = with_sides({}, [SideEntry(id="blue"), SideEntry(id="red")])
        return Rope(scenario["name"], sides, dict.fromkeys(sides, 0))

    def check(self, state):
        if state.gained.keys() != state.sides.keys():
            raise BadInput("a side has no end of the rope")

    def warnings(self, state):
        return []

    def opening(self, state):
        return None if state.round else Start()

    def table(self, state, order, answerer):
        table = RopeTable(state, answerer, order.force)
        table.then(resolve, order)
        return table

    def typed(self, state, roll):
        return False

    def progress(self, state):
        return f"Won by {state.sides[state.winner].name}" if state.winner else f"Round {state.round}"

    def legal_orders(self, state, unit=None):
        return [] if state.winner else [Pull(side=side) for side in state.sides]

    def report(self, state):
        return {"gained": state.gained, "winner": state.winner}


words = common.for_mode()
words.add(Cheated, "{side} greased the rope", icon="hidden", players=Share.NOTE)


@words.of(Pulled, icon="attack", importance=Importance.BLOW, players=Share.NOTE)
def pulled(event):
    return say(event.side, " heaved", workings=[working(event.throw)])


class RopePresenter(Presenter):
    wordings = words

    def gm_sight(self, state):
        standings = tuple(
            SideStrength(side, (state.gained[key], GOAL), "feet") for key, side in state.sides.items()
        )
        titles = f"Round {state.round}", RopeRules().progress(state)
        return Sight("tug-of-war", state.name, *titles, state, state.sides, standings, round=state.round)

    def players_view(self, state, audience):
        return PlayersView(**vars(self.gm_sight(state)))

    def ledger(self, sight):
        return Ledger(("Side", "Feet"), tuple((each.side.name, each.strength[0]) for each in sight.standings))

    def animate(self, event):
        return [Cue("word", event.side.id, text="Heave!")] if isinstance(event, Pulled) else []


class TugOfWar(Mode):
    name = "tug-of-war"
    title = "Tug of war"

    def rules(self):
        return RopeRules()

    def presenter(self):
        return RopePresenter()

    def scene(self):
        from PySide6.QtCore import QRectF
        from PySide6.QtGui import QColor

        from battlemap.drawing.scene import BattleScene

        class RopeScene(BattleScene):
            def show(self, view):
                self.bounds, self.ground = QRectF(0, 0, 400, 200), view

            def paint_ground(self, painter, area, zoom):
                blue, red = self.ground.gained.values()
                painter.fillRect(self.bounds, QColor("green"))
                painter.fillRect(QRectF(190 + 10 * (red - blue), 0, 20, 200), QColor("white"))

        return RopeScene
