"""What the GM has in hand in a duel, and the order that each gesture gives."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.grid.duel.under_way import quarry, standing, yet_to_strike
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS, Duel, Ending, FoeKind
from battlemap.rules.grid.views.duel import DuelView
from battlemap.ui.command_ids import GO_ON
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.commands import Command


class DuelDesk(QObject):
    # Something in hand has changed, although the battle has not.
    changed = Signal()

    def __init__(self, gm_map: GridMap) -> None:
        super().__init__(gm_map.canvas)
        self.map, self.game = gm_map, gm_map.game
        self.clear()

    def clear(self) -> None:
        # What is in the box: damage or, once the duel is decided, the GM's words.
        self.typed = ""
        self.edge, self.fate = Edge.NONE, "down"
        self._up = self._target = ""

    @property
    def view(self) -> DuelView | None:
        return self.map.view.duel

    @property
    def duel(self) -> Duel:
        interlude = self.map.battle.interlude
        assert interlude and interlude.duel
        return interlude.duel

    @property
    def up(self) -> Hero | None:
        """The hero whom a typed number is for: the one who was clicked, or else the next to strike."""
        table, duel, view = self.map.planner.table, self.duel, self.view
        if self._up in duel.heroes and self._up not in duel.withdrawn:
            return table.hero(self._up)
        return next(
            iter(yet_to_strike(table, duel, view.round if view else 0) or standing(table, duel)), None
        )

    @property
    def target(self) -> Hero | None:
        """The hero whom the foe will attack."""
        table, duel = self.map.planner.table, self.duel
        return next((each for each in standing(table, duel) if each.id == self._target), quarry(table, duel))

    def choose(self, *, up: str = "", target: str = "", edge: Edge | None = None, fate: str = "") -> None:
        self._up, self._target, self.fate = up or self._up, target or self._target, fate or self.fate
        if edge:
            self.edge = Edge.NONE if edge is self.edge else edge
        self.changed.emit()

    def type(self, text: str) -> None:
        self.typed = text
        self.changed.emit()

    def _with_number(self, do: str, key: str, hero: Hero | None, *, needed: bool = True) -> None:
        """Give an order whose `key` is the sum that was typed. If it is turned down, the sum stays."""

        def give() -> None:
            if needed and not self.typed.strip("+"):
                raise BadInput("Type the amount first")
            number = sum(int(each) for each in self.typed.split("+") if each.isdecimal())
            self.game.submit(do, **{key: number}, hero=hero.id if hero else None)
            self._up = ""
            self.type("")

        self.game.attempt(give)

    def strike(self) -> None:
        """Deal what was typed to the foe. With nothing typed, the hero has missed."""
        self._with_number("duel-damage", "damage", self.up, needed=False)

    def heal(self, hero: Hero | None) -> None:
        self._with_number("duel-heal", "amount", hero)

    def hurt(self) -> None:
        self._with_number("duel-attack", "damage", self.target)

    def attack(self, *, ends_round: bool = False) -> None:
        target = self.target
        self.game.order("duel-attack", hero=target and target.id, edge=self.edge, ends_round=ends_round)
        self.edge = Edge.NONE
        self.changed.emit()

    def breathe(self, power: str) -> None:
        """Deal any damage in the box, and then use a power. It ends a round in which all have struck."""
        if self.typed:
            self.strike()
        if (view := self.view) and not view.ending and not self.typed:
            waiting = yet_to_strike(self.map.planner.table, self.duel, view.round)
            self.game.order("duel-attack", power=power, ends_round=not waiting)

    def end(self) -> None:
        view = self.view
        fell = view and view.ending is Ending.FOE_FELL and view.kind is FoeKind.CHAMPION
        self.game.order("interlude-end", outcome=self.typed.strip(), fate=self.fate if fell else None)

    def enter(self) -> None:
        self.end() if self.view and self.view.ending else self.strike()

    def go_on(self) -> None:
        """Let the foe attack and end the round, after any damage that is still in the box."""
        if self.view and self.view.ending:
            self.end()
            return
        if self.typed:
            self.strike()
        if self.view and not self.view.ending and not self.typed:
            self.attack(ends_round=True)

    def next_round(self) -> None:
        if self.view and self.view.round < INTERLUDE_ROUNDS:
            self.game.order("interlude-round")
        else:
            self.game.order("duel-attack", damage=0, ends_round=True)

    def captions(self) -> dict[str, str]:
        """Return the bar's buttons, by their commands."""
        view, target = self.view, self.target
        if not view or view.ending or not target:
            return {GO_ON: "Back to the battle"}
        return {
            ids.FOE_ATTACKS: "Attack only",
            ids.NEXT_ROUND: "Next round" if view.round < INTERLUDE_ROUNDS else "Time is up",
            ids.BREAK_OFF: "Break off",
            ids.END_INTERLUDE: "End…",
            GO_ON: f"Foe attacks {hero_chip(self.map.view.heroes[target.id]).name}",
        }

    def _why_not(self) -> str | None:
        if not self.view:
            return "No duel is under way"
        return "The duel is decided" if self.view.ending else self.game.busy()

    def commands(self) -> list[Command]:
        def command(id_: str, label: str, run: Callable[[], None], tip: str, icon: str) -> Command:
            def caption() -> str:
                return label if self.view else ""

            place = "Battle/interlude"
            return Command(place, id_, label, run, tip=tip, icon=icon, why_not=self._why_not, caption=caption)

        return [
            command(ids.FOE_ATTACKS, "The foe attacks", self.attack, "And the round goes on", "attack"),
            command(ids.NEXT_ROUND, "The duel's next round", self.next_round, "With no attack", "effect"),
            command(
                ids.BREAK_OFF,
                "The foe breaks off",
                self.game.ordering("duel-break-off"),
                "It gets away, and keeps its wounds",
                "run",
            ),
        ]
