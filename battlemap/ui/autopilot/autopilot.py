"""The autopilot's commands, and the pace at which it plays in the window."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from battlemap.narration.log import Weight
from battlemap.narration.story import StoryLine
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, ROUND_LIMIT, Decision, Halt, Pilot, Remit, pilot_for
from battlemap.tactics.playout import rehearse
from battlemap.ui.autopilot.caption import Caption
from battlemap.ui.autopilot.suggestion import PlanArrows, Suggestion
from battlemap.ui.command_ids import FORECAST, PLAY_UNIT
from battlemap.ui.map.animations import Animations
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.map.tool import CommittingTool
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.basics import timer
from battlemap.ui.widgets.commands import Command

if TYPE_CHECKING:
    from battlemap.ui.autopilot.forecast_window import ForecastWindow

# In milliseconds after an order that has a reason: time to see it played, or only to glimpse it.
_WATCHED, _HURRIED = 650, 60
# With brigades, so many orders that can be seen are shown at once.
_ABREAST = 16
_MORE = "Autopilot"


class _Playing(CommittingTool):
    """The tool in hand while the autopilot plays, so that Escape, a gesture or another order stops it."""

    def __init__(self, canvas: Canvas, wake: Callable[[], object]) -> None:
        super().__init__(canvas)
        self._wake = wake

    def commit(self) -> None:
        self._wake()

    def drop(self) -> None:
        self._wake()


class Autopilot(QObject):
    def __init__(
        self,
        parent: QWidget,
        controls: PlayControls,
        preferences: Preferences,
        animations: Animations,
        watched: Callable[[], bool],
    ) -> None:
        super().__init__(parent)
        self._parent, self.game, self._canvas = parent, controls.game, controls.canvas
        self._controls, self._victory_panel = controls, controls.victory_panel
        self._preferences, self._animations = preferences, animations
        # Whether the players' screen is on.
        self._watched = watched
        self.paused = False
        self.caption = Caption(self.play_unit, self._canvas.put_down)
        self.driver: Driver | None = None
        self.forecast: ForecastWindow | None = None
        self._playing = _Playing(self._canvas, self.wake)
        self._stepping = False
        # Where play stood when the autopilot's order stopped to ask the table something.
        self._asked_at: int | None = None
        self._clock = timer(self, self._step)
        self.game.changed.connect(self._follow)

    @cached_property
    def pilot(self) -> Pilot[Any]:
        return pilot_for(self.game.controller.system.mode, self.game.controller.dice.seed)

    def commands(self) -> list[Command]:
        command = partial(Command, "Battle/autopilot", why_not=self.game.busy)
        more = partial(command, under=_MORE)
        return [
            command(
                "autopilot.suggest",
                "Suggest",
                self.suggest,
                "Z",
                "Draw what the autopilot would do, to accept or ignore",
            ),
            more(
                "autopilot.plans",
                "Show the plans",
                self.show_plans,
                "Alt+Z",
                "What the autopilot means each side to do. The players do not see it",
            ),
            command(
                PLAY_UNIT,
                "Play this unit",
                self.play_unit,
                "X",
                "The autopilot plays this unit's turn. Shift+X plays its side; Z only suggests",
                "play",
            ),
            more(
                "autopilot.play-side",
                "Play this side",
                self.play_side,
                "Shift+X",
                "Until another side or a player's unit is up",
            ),
            command(
                "autopilot.play-npcs",
                "Play until a player's unit is up",
                self.play_npcs,
                "Ctrl+Space",
                "If no unit has a player, to the end of the round",
            ),
            more(
                "autopilot.finish",
                "Finish the battle",
                partial(self._start, EVERYTHING),
                tip="The autopilot plays every unit, the players' too. Esc stops it",
            ),
            Command(
                "Battle/autopilot",
                "autopilot.pauses",
                "Pause at headlines",
                partial(self._preferences.toggle, "pauses"),
                tip="The autopilot waits when a unit breaks, a wall falls or reserves come",
                checked=lambda: self._preferences.flag("pauses"),
                under=_MORE,
            ),
            Command(
                "Battle/forecast",
                FORECAST,
                "Forecast…",
                self.show_forecast,
                "Ctrl+F",
                tip="Who is likely to win",
                icon="chart",
            ),
        ]

    def _this_unit(self) -> str | Halt:
        """Return the unit whose turn it is or, where a side has a choice, the one that is selected."""
        controller, tool = self.game.controller, self._canvas.tool
        if isinstance(tool, Suggestion) and tool.unit:
            return tool.unit
        if controller.system.opening(controller.state):
            return Halt("The battle has not started")
        up = self.pilot.units_up(controller.state)
        if isinstance(up, Halt):
            return up
        return next((unit for unit in self.game.selection if unit in up), up[0])

    def suggest(self) -> None:
        controller, unit = self.game.controller, self._this_unit()
        first = unit if isinstance(unit, Halt) else self.pilot.decide(controller.state, Remit(unit))
        self._canvas.put_down()
        self._stop("")
        self.caption.clear()
        if isinstance(first, Halt):
            self.caption.tell(first.why or "Best to do no more", playing=False)
            return
        turn = rehearse(controller.system, self.pilot, controller.state, first)
        self._canvas.start_tool(Suggestion(self._controls, turn, self.play_unit, self.caption.clear))
        self.caption.suggest(
            [*dict.fromkeys(each.why for each in turn.decisions if each.why)] or ["End the turn"]
        )

    def show_plans(self) -> None:
        battle = self.game.controller.state
        self._canvas.put_down()
        self._stop("")
        plans = [(plan, battle.sides[plan.side].colour) for plan in self.pilot.briefings(battle)]
        self._canvas.take_up(PlanArrows(self._controls, plans, self.caption.clear))
        self.caption.brief([plan.words for plan, _ in plans] or ["No unit is on the field"])

    def play_unit(self) -> None:
        if self.driver and (self.driver.remit.unit or self.paused):
            # A second press hurries the turn in hand.
            self.wake()
        elif isinstance(unit := self._this_unit(), Halt):
            self.game.complain(unit.why)
        else:
            self._start(Remit(unit))

    def play_side(self) -> None:
        battle = self.game.controller.state
        if isinstance(unit := self._this_unit(), Halt):
            self.game.complain(unit.why)
        else:
            side = getattr(battle, "everyone", battle.units)[unit].side
            self._start(
                Remit(sides=frozenset(next(army for army in self.pilot.armies(battle) if side in army)))
            )

    def play_npcs(self) -> None:
        controller = self.game.controller
        players = any(
            not each.down and each.player for each in controller.presenter.gm_sight(controller.state).party
        )
        players |= any(unit.player and unit.on_field for unit in controller.state.units.values())
        self._start(Remit(), ROUND_LIMIT if players else 1)

    def _start(self, remit: Remit, rounds: int = ROUND_LIMIT) -> None:
        self.game.hushed.emit()
        self._canvas.take_up(self._playing)
        self.caption.clear()
        self.driver = Driver(self.game.controller, self.pilot, remit, rounds, explains=True)
        self._step()

    def wake(self) -> None:
        self._clock.start(0)

    def _step(self) -> None:
        """Give the next order or, with brigades, the next several."""
        driver, controller = self.driver, self.game.controller
        self._clock.stop()
        self.paused = False
        if not driver or self._canvas.tool is not self._playing:
            self._stop("Stopped")
            return
        step: Decision | Halt | None = Halt("Stopped")
        told: list[StoryLine] = []
        seen, most = 0, _ABREAST if self.pilot.in_brigades(controller.state) else 1
        self._stepping = True
        try:
            with controller.together():
                while seen < most:
                    before = controller.position
                    step = driver.step()
                    # The players can see a pause, so only what they have been told may cause one.
                    chronicle = controller.chronicle(players=self._watched())
                    lines = chronicle.story(chronicle.last) if controller.position > before else ()
                    told += lines
                    seen += bool(lines and step and step.why)
                    if most == 1 or not isinstance(step, Decision) or self._pauses_at(driver, lines):
                        break
        except (Refusal, BadInput) as error:
            step = Halt("Stopped")
            self.game.complain(f"The autopilot stopped: {error}")
        finally:
            self._stepping = False
            self._asked_at = controller.position if controller.waiting else None
            self._pace(driver, step, told, bool(seen))

    def _pauses_at(self, driver: Driver, lines: Sequence[StoryLine]) -> bool:
        wanted = self._preferences.flag("pauses") and not (driver.remit.unit or driver.remit.everything)
        return wanted and any(line.weight is Weight.HEADLINE for line in lines)

    def _pace(
        self, driver: Driver, step: Decision | Halt | None, told: Sequence[StoryLine], seen: bool
    ) -> None:
        """Show the reason for the last order, and then stop, pause or set the clock for the next."""
        if isinstance(step, Halt):
            self._stop(step.why)
        elif step:
            self.paused = self._pauses_at(driver, told) and not self._victory_panel.isVisible()
            self.caption.tell(step.why, playing=True, paused=self.paused)
            watched = seen and self._preferences.flag("animations")
            self._clock.start((_HURRIED if driver.remit.everything else _WATCHED) if watched else 0)
            if self.paused:
                self._clock.stop()

    def _stop(self, why: str) -> None:
        if self.driver:
            self.driver, self._asked_at, self.paused = None, None, False
            if self._canvas.tool is self._playing:
                self._canvas.put_down()
            self._clock.stop()
            if self._victory_panel.isVisible():
                # The result says it all.
                self.caption.clear()
            elif not isinstance(self._canvas.tool, Suggestion):
                self.caption.tell(why, playing=False)

    def _follow(self, _: object) -> None:
        """After any change, play on if it was the autopilot's own order, or the answer to one."""
        controller, asked_at = self.game.controller, self._asked_at
        # Putting a beat off makes no step.
        answered = asked_at is not None and bool(
            controller.waiting or controller.position > asked_at or controller.put_off
        )
        if not self.driver:
            self.caption.clear()
        elif answered and not self._stepping and controller.presenter.gm_sight(controller.state).handout:
            self._stop("Stopped for the handout")
        elif self._stepping or answered:
            self._canvas.take_up(self._playing)
            self._clock.start(_WATCHED if self._animations.playing else 0)
        if not controller.waiting:
            self._asked_at = None

    def show_forecast(self) -> None:
        # Loaded only now, with all that it takes to start other processes.
        from battlemap.ui.autopilot.forecast_window import ForecastWindow

        if not self.forecast:
            self.forecast = ForecastWindow(self._parent, self.game, self.pilot)
        self.forecast.present()
