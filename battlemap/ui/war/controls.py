"""A war in the window: what ties its panels, tools and commands together."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from battlemap.controller.controller import Controller
from battlemap.drawing.war.scene import look_of
from battlemap.rules.core.names import listing
from battlemap.rules.war.orders import Advance
from battlemap.rules.war.party import WarSeating
from battlemap.rules.war.state import Army, Battle
from battlemap.rules.war.views import whereabouts
from battlemap.ui.command_ids import EDIT_UNIT, GO_ON, HOUSE_RULES
from battlemap.ui.play import battle_forms
from battlemap.ui.play.action_bar import ActionBar
from battlemap.ui.play.battle_commands import selecting, set_up
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.prepare.palette import Item, Palette, Section
from battlemap.ui.war import army_forms, map_forms
from battlemap.ui.war.gm_map import WarMap
from battlemap.ui.war.meetings import Meetings
from battlemap.ui.war.roster_card import RosterCard
from battlemap.ui.war.tools import WarPointer
from battlemap.ui.widgets.basics import scrolling
from battlemap.ui.widgets.commands import Command

MARCH, SPLIT, MERGE, RAISE = "army.march", "army.split", "army.merge", "army.raise"
ALLIANCES = "war.alliances"
FIGHT, SETTLE, TELL, PASS_DAYS = "war.fight", "war.settle", "war.tell", "war.pass-days"


class WarControls(PlayControls):
    label = "War"
    gestures = (
        ("Click an army", "See its roster"),
        ("Drag an army to a place", "March there by the quickest roads"),
        ("Shift and drag", "Put an army in a place at once, or move a place"),
        ("Click a line of the roster", "Rename it, add recruits, merge it or disband it"),
        ("Click a road's days", "Change them"),
        ("Click a place", "Open its last battle"),
    )
    seating = WarSeating
    map: WarMap
    bar: ActionBar

    def build(self) -> None:
        self.map = WarMap(self.game, self.canvas, self.actions)
        self.meetings = Meetings(self.map, self.entered.emit)
        self.overview, self.roster = Palette("The war", self._sections), RosterCard(self.map)
        self.progress, self.card, self.bar = scrolling(self.overview), self.roster.holder, ActionBar()
        # A war has no end but the one that the GM tells.
        self.victory_panel = QWidget(self.canvas)
        self.victory_panel.hide()
        self.canvas.tool = self.canvas.usual_tool = WarPointer(
            self.map, self._click_place, partial(map_forms.road, self.map), preparing=False
        )
        self.game.selected.connect(self.refresh)

    def _click_place(self, key: str) -> None:
        war, self.meetings.chosen = self.map.war, key
        self.game.select([])
        if (battle := war.last_played(key)) and (key not in war.meetings or war.unfinished(key)):
            self._open(battle)

    def _open(self, battle: Battle) -> None:
        self.game.attempt(partial(self.meetings.open, battle))

    def came_back(self, inner: Controller) -> None:
        self.meetings.came_back(inner)

    def _sections(self) -> list[Section]:
        war, place = self.map.war, self.meetings.place
        meetings = [
            Item(
                war.places[key].name,
                partial(self._click_place, key),
                "swords",
                place is war.places[key],
                detail="Being fought" if war.unfinished(key) else "Enemies have met",
            )
            for key in (war.meetings if war.day else ())
        ]
        sections = [Section(f"Day {war.day}" if war.day else "Not begun", meetings)]
        for side in war.sides.values():
            armies = [
                Item(
                    each.name,
                    partial(self.map.show_unit, each.id),
                    "hidden" if each.secret else side.emblem,
                    each is self.map.army,
                    f"{each.name}\n{where}",
                    f"{each.count('fit'):,} · {f'To {war.places[each.way[-1]].name}' if each.way else where}",
                    side.colour,
                )
                for each in war.armies.values()
                if each.side == side.id
                for where in [whereabouts(each, war.places) if each.on_map else "No more"]
            ]
            if armies:
                sections.append(Section(side.name, armies))
        battles = [
            Item(
                war.places[each.at].name if each.at in war.places else each.name,
                partial(self._open, each),
                "victory",
                tip=each.name,
                detail=f"Day {each.day} · {war.sides[each.winner].name} won",
            )
            for each in reversed(war.battles.values())
            if each.winner
        ]
        return [*sections, Section("Battles", battles)] if battles else sections

    def _pass_days(self) -> None:
        intro = "They stop early when enemies meet, or a beat comes due."
        form = OrderForm(self.map, Advance, "Let days pass", intro)
        form.field("days", value=self.map.war.house_rules.recovery_days)
        form.give("Go on")

    def _go_on(self) -> None:
        if self.meetings.place:
            self.meetings.fight()
        else:
            self.game.submit("advance" if self.map.war.day else "start")

    def commands(self) -> list[Command]:
        war_map, game, meetings = self.map, self.game, self.meetings

        on_army = war_map.unit_command("Unit/army")
        turn = partial(Command, "Battle/turn", why_not=game.busy)

        def ask(form: Callable[[WarMap, Army], object]) -> Callable[[], object]:
            return lambda: war_map.army and form(war_map, war_map.army)

        def alone() -> str | None:
            lonely = war_map.army and not war_map.beside(war_map.army)
            return "No friendly army is in that place" if lonely else war_map.no_selection()

        remove = ask(lambda _, army: game.submit("remove-army", army=army.id))

        meeting = partial(turn, why_not=lambda: game.busy() or meetings.none())
        return [
            turn(GO_ON, "Next day, or to battle", self._go_on, "Space"),
            turn(PASS_DAYS, "Let days pass…", self._pass_days, "Shift+Space", icon="effect"),
            meeting(FIGHT, "Fight it", meetings.fight, tip="A battle of its own, with both rosters drawn up"),
            meeting(SETTLE, "Settle it…", meetings.settle, "X", "The autopilot plays it once", "dice"),
            meeting(TELL, "Say what happened…", meetings.tell, "T", "Name the winner and the losses", "edit"),
            on_army(MARCH, "March…", ask(army_forms.march), "M", icon="move"),
            on_army(SPLIT, "Split…", ask(army_forms.split), "S", icon="copy"),
            on_army(MERGE, "Merge…", ask(army_forms.merge), "J", icon="plus", why_not=alone),
            on_army(RAISE, "Add troops or heroes…", ask(army_forms.raise_more), "A", icon="banner"),
            on_army(EDIT_UNIT, "Edit…", ask(army_forms.edit_army), "E", icon="edit"),
            on_army("army.remove", "Remove or disband", remove, "Del"),
            selecting("select.next-army", "Select the next army", partial(self._select_next, 1), "]"),
            selecting(
                "select.previous-army", "Select the previous army", partial(self._select_next, -1), "["
            ),
            set_up(ALLIANCES, "Alliances…", partial(battle_forms.ask_for_alliances, war_map)),
            set_up(HOUSE_RULES, "House rules…", partial(battle_forms.house_rules, war_map)),
        ]

    def _select_next(self, step: int) -> None:
        self.map.select_next(list(self.map.war.armies), step)

    def make_buttons(self) -> None:
        self.bar.add_buttons(
            self.actions, dict.fromkeys((SETTLE, TELL, MARCH, SPLIT, MERGE, RAISE, PASS_DAYS), ""), GO_ON
        )

    def refresh(self) -> None:
        war, army, place = self.map.war, self.map.army, self.meetings.place
        self.overview.refresh()
        self.roster.refresh()
        if place:
            begun = war.unfinished(place.id)
            going = "Go on with the battle" if begun else "Fight it"
            self.bar.offer(
                {SETTLE: "Settle the rest" if begun else "Settle it", TELL: "Say what happened", GO_ON: going}
            )
            self.bar.tell(
                None, f"Day {war.day}: {place.name}", listing(each.name for each in war.armies_at(place.id))
            )
        else:
            days = {PASS_DAYS: "Days", GO_ON: "Next day" if war.day else "Begin"}
            if army:
                merge = {MERGE: "Merge"} if self.map.beside(army) else {}
                self.bar.offer({MARCH: "March", SPLIT: "Split", RAISE: "Add"} | merge | days)
                self.bar.tell(look_of(self.game.view, army), f"Day {war.day}", army.name)
            else:
                self.bar.offer(days)
                self.bar.tell(None, f"Day {war.day}", "Drag an army to a place")
        self.canvas.redraw()

    def escape(self) -> None:
        if self.canvas.tool is self.canvas.usual_tool:
            self.game.select([])
        super().escape()
