"""When enemies meet: the three choices, going into a battle, and bringing its result back."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from battlemap.controller.controller import Controller
from battlemap.controller.storybook import Storybook
from battlemap.controller.systems import rule_system
from battlemap.narration import recaps
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing
from battlemap.rules.locations.model.state import ENEMY, PARTY
from battlemap.rules.war import aftermath
from battlemap.rules.war.battles import opponents, scenario_at, within_a_day
from battlemap.rules.war.state import Battle, Fought, Place, Way
from battlemap.rules.war.stowing import unstowed
from battlemap.tactics import settling
from battlemap.tactics.workers import Trial
from battlemap.ui.autopilot.quick_forecast import QuickForecast
from battlemap.ui.war.gm_map import WarMap
from battlemap.ui.widgets.forms import Form, Values

_RUNS = 60


class Meetings:
    def __init__(self, war_map: WarMap, enter: Callable[[Controller], object]) -> None:
        self._map, self._game, self._enter = war_map, war_map.game, enter
        # Which of the war's meetings the buttons are for.
        self.chosen = ""

    @property
    def place(self) -> Place | None:
        war, army = self._map.war, self._map.army
        wanted = [army.at if army else None, self.chosen, *war.meetings]
        return next((war.places[key] for key in wanted if key and war.day and key in war.meetings), None)

    def none(self) -> str | None:
        return None if self.place else "No enemies face each other"

    def _form(self, place: Place, title: str, intro: str) -> Form:
        war = self._map.war
        hosts = [
            f"{war.sides[side].name} has {sum(a.count('fit') for a in own):,}"
            for side, own in opponents(war, place).items()
        ]
        form = Form(self._map.canvas, f"{title} at {place.name}", f"{listing(hosts)}. {intro}")
        form.setMinimumWidth(520)
        return form

    def _ask_for_reserves(self, form: Form, place: Place) -> None:
        for number, army in enumerate(within_a_day(self._map.war, place)):
            form.check(
                f"reserves/{army.id}",
                f"{army.name}, {army.count('fit'):,} strong",
                caption="" if number else "Call as reserves",
            )

    def fight(self) -> None:
        if not (place := self.place):
            return

        def begin(reserves: list[str]) -> None:
            self._game.submit("fight", at=place.id, reserves=reserves)
            if battle := self._map.war.unfinished(place.id):
                self.open(battle)

        if battle := self._map.war.unfinished(place.id):
            self.open(battle)
        elif not within_a_day(self._map.war, place):
            begin([])
        else:
            self._ask_for_reserves(
                form := self._form(place, "Fight it", "Armies a day away can come in round 3."), place
            )
            form.offer("To battle", lambda _: begin(form.ticked("reserves")))

    def settle(self) -> None:
        if not (place := self.place):
            return
        form, forecast = (
            self._form(place, "Settle it", "The autopilot plays it once. You can watch that afterwards."),
            QuickForecast(),
        )
        library = self._game.controller.library
        self._ask_for_reserves(form, place)
        form.place(forecast)

        def follow() -> None:
            war = self._map.war
            try:
                scenario = scenario_at(
                    war, place, [war.armies[key] for key in form.ticked("reserves")], library
                )
                forecast.follow(Trial(place.mode, rule_system(place.mode).set_up(scenario, library), _RUNS))
            except BadInput as error:
                forecast.setText(str(error))

        for key in form.fields:
            form.on_change(key, follow)
        form.offer(
            "Settle it", lambda _: self._game.submit("settle", at=place.id, reserves=form.ticked("reserves"))
        )
        follow()

    def tell(self) -> None:
        if not (place := self.place):
            return
        war, form = (
            self._map.war,
            self._form(place, "What happened", "Losses are percent of those who are fit."),
        )
        names = {side: war.sides[side].name for side in opponents(war, place)}
        outcomes = {("tell", side): f"{name} wins" for side, name in names.items()}
        form.choice(
            "outcome",
            "Outcome",
            outcomes | {("withdraw", side): f"{name} withdraws" for side, name in names.items()},
        )
        for side, name in names.items():
            for key, caption, usual in (
                ("losses", f"{name} loses, %", 20),
                ("captured", "And as captives, %", 0),
            ):
                form.number(f"{key}/{side}", caption, usual, 0, 100)
                form.enable(f"{key}/{side}", "outcome", outcomes)

        def submit(values: Values) -> None:
            do, side = values["outcome"]
            counts = {
                key: {each: values[f"{key}/{each}"] for each in names} for key in ("losses", "captured")
            }
            self._game.submit(
                do, at=place.id, **({"winner": side} | counts if do == "tell" else {"side": side})
            )

        form.offer("Enter it", submit)

    def open(self, battle: Battle) -> None:
        """Its steps are in the war's file, from the first time that it is opened."""
        outer, war = self._game.controller, self._map.war
        if not battle.scenario:
            self._game.complain(f"{battle.name} was not played, so there is nothing to look at")
            return
        if kept := self._game.file.inner(battle.key):
            self._enter(Controller(kept, outer.library))
            return
        scenario = unstowed(battle.scenario, war.pictures)
        system = rule_system(scenario["mode"])
        file = self._game.file.begin_inner(
            battle.key, system, system.set_up(scenario, outer.library), battle.seed
        )
        inner = Controller(file, outer.library)
        roles = dict(
            zip(
                battle.sides, (PARTY, ENEMY) if system.mode == Fought.LOCATIONS else battle.sides, strict=True
            )
        )
        inner.set_audience(
            replace(outer.audience, sides=tuple(roles[s] for s in outer.audience.sides if s in roles))
        )
        if battle.way is Way.SETTLED:
            QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            try:
                with file.saved_at_the_end():
                    settling.replay(inner)
            finally:
                QApplication.restoreOverrideCursor()
            inner.save()
        self._enter(inner)

    def came_back(self, inner: Controller) -> None:
        """The GM is asked before the war changes, and a result that it has already is never replaced."""
        key = getattr(inner.store, "key", "")
        battle = next((each for each in self._map.war.battles.values() if each.key == key), None)
        if not battle or inner.system.opening(inner.state):
            return
        won, war = aftermath.winner_of(battle, inner.state), self._map.war
        if battle.winner and won not in (None, battle.winner):
            self._game.complain(
                f"The war keeps its first result. To change that, go back to day {battle.day} in its history"
            )
        elif not battle.winner and inner.presenter.gm_sight(inner.state).ended:
            form = Form(
                self._map.canvas,
                f"{battle.name} is over",
                "Its losses go into the rosters, and the loser falls back.",
            )
            form.choice(
                "winner",
                "The winner",
                {s: war.sides[s].name for s in battle.sides},
                won or aftermath.ahead(battle, inner.state),
            )
            form.offer("Enter the result", lambda values: self._enter_result(battle, inner, values["winner"]))

    def _enter_result(self, battle: Battle, inner: Controller, winner: str) -> None:
        if self._map.war.battles.get(battle.id) != battle:
            raise BadInput("the war has changed since. Open the battle again")
        settling.last_rites(inner)
        lines = [each.line for each in Storybook(inner.chronicle(players=False)).whole()]
        everyone, felled = inner.state.everyone, Counter[str]()
        for line in lines:
            for doer in line.doers:
                side = getattr(everyone.get(doer), "side", PARTY)
                felled[doer] += len(
                    {f.who.id for f in line.fates if f.who.side != side and f.who.id in inner.state.units}
                )
        deeds = {
            hero.id: recaps.deeds(lines, hero.id)
            for key in battle.armies
            for hero in self._map.war.armies[key].heroes
        }
        self._game.submit(
            "result",
            at=battle.at,
            winner=winner,
            **aftermath.tolls(self._map.war, battle, inner.state, felled, deeds),
        )
