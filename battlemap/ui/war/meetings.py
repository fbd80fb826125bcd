"""When enemies meet: the three choices, going into a battle, and bringing its result back."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from battlemap.controller.controller import Controller
from battlemap.narration.war.wording import ABSENCES
from battlemap.rules.armies.force import together
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import few, listing
from battlemap.rules.war import orders
from battlemap.rules.war.events import Absence
from battlemap.rules.war.fighting.line_up import absent_from, leader_of, line_up_at, opponents, within_a_day
from battlemap.rules.war.state import Battle, LineUp, Place, Why
from battlemap.tactics.war.opening import open_battle, state_so_far
from battlemap.tactics.war.settling import SettlingTrial
from battlemap.ui.autopilot.fitting import Fitting
from battlemap.ui.play.battle_forms import ANNOUNCED
from battlemap.ui.play.order_form import OrderForm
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
        war, armies = self._map.war, opponents(self._map.war, place)
        heads, verb = Counter[str](), "brought" if war.unfinished(place.id) else "has"
        for army in armies:
            heads[war.sides[army.side].name] += army.count()
        hosts = [f"{name} {verb} {count:,}" for name, count in heads.items()]
        form = Form(self._map.canvas, f"{title} at {place.name}", f"{listing(hosts)}. {intro}")
        form.setMinimumWidth(520)
        return form

    def _ask_for_reserves(self, form: Form, place: Place) -> None:
        war, near = self._map.war, {}
        for army in within_a_day(war, place):
            owner = war.sides[army.side].name + (", secret" if army.secret else "")
            near[army.id] = f"{army.name} ({owner}), {army.count():,} strong"
        form.checks("reserves", "Call as reserves", near, ())

    def fight(self) -> None:
        if not (place := self.place):
            return

        def begin(values: Values) -> None:
            self._game.submit("fight", at=place.id, **values)
            if battle := self._map.war.unfinished(place.id):
                self.open(battle)

        war = self._map.war
        if battle := war.unfinished(place.id):
            self.open(battle)
            return
        absent = _absences(line_up_at(war, place, ()))
        if not absent and not within_a_day(war, place):
            begin({})
            return
        called = "Armies a day away can come in round 3." if within_a_day(war, place) else ""
        form = self._form(place, "Fight it", f"{absent} {called}".strip())
        self._ask_for_reserves(form, place)
        if called:
            form.check("announced", ANNOUNCED, caption="Announced")
        form.offer("To battle", begin)

    def settle(self) -> None:
        if not (place := self.place):
            return
        title, intro = "Settle it", "The autopilot plays it once. You can watch that afterwards."
        if self._map.war.unfinished(place.id):
            title, intro = "Settle the rest", "The autopilot plays on from where the battle stands."
        form = self._form(place, title, f"{intro} {_absences(line_up_at(self._map.war, place, ()))}".strip())
        self._ask_for_reserves(form, place)
        form.place(forecast := Fitting())

        def follow() -> None:
            war = self._map.war
            try:
                line_up = line_up_at(war, place, [war.armies[key] for key in form.values()["reserves"]])
                battle = state_so_far(self._game.controller, line_up)
                forecast.follow(SettlingTrial(line_up.place.mode, battle, _RUNS, line_up=line_up))
            except BadInput as error:
                forecast.stop(str(error))

        for key in form.fields:
            form.on_change(key, follow)
        form.offer("Settle it", lambda values: self._decide("settle", place.id, **values))
        follow()

    def tell(self) -> None:
        if not (place := self.place):
            return
        war, begun = self._map.war, self._map.war.unfinished(place.id)
        further = "What has been fought so far counts. Further losses" if begun else "Losses"
        form = self._form(place, "What happened", f"{further} are percent of those who are fit.")
        names = {army.side: war.sides[army.side].name for army in opponents(war, place)}
        camps = {
            camp[0]: listing(names[s] for s in camp)
            for camp in (tuple(s for s in names if s in war.camp_of(side)) for side in names)
        }
        wins = {("tell", side): f"Victory for {name}" for side, name in camps.items()}
        withdrawals = {("withdraw", side): f"Withdrawal by {name}" for side, name in camps.items()}
        form.choice("outcome", "Outcome", wins | withdrawals)
        for side, name in names.items():
            form.number(f"losses/{side}", f"{name} loses, %", 0 if begun else 20, 0, 100)
            form.number(f"captured/{side}", "And as captives, %", 0, 0, 100)
            form.enable(f"losses/{side}", "outcome", wins)
            form.enable(f"captured/{side}", "outcome", wins)
        form.derive(orders.Tell)
        form.add("words")

        def submit(values: Values) -> None:
            do, side = values["outcome"]
            counts = {
                key: {each: values[f"{key}/{each}"] for each in names} for key in ("losses", "captured")
            }
            keys = {"winner": side} | counts if do == "tell" else {"side": side}
            self._decide(do, place.id, words=values["words"], **keys)

        form.offer("Enter it", submit)

    def _decide(self, do: str, at: str, **keys: object) -> None:
        """Give an order that ends a meeting. A battle that was begun gets that end too, for the chronicle."""
        begun = self._map.war.unfinished(at)
        self._game.submit(do, at=at, **keys)
        if begun and (ended := self._map.war.battles[begun.id]).winner and ended.line_up:
            open_battle(self._game.controller, ended)

    def open(self, battle: Battle) -> None:
        """Go into a battle. One that was settled is played again first, which takes a moment."""
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            inner = open_battle(self._game.controller, battle)
        finally:
            QApplication.restoreOverrideCursor()
        self._enter(inner)

    def came_back(self, inner: Controller) -> None:
        """Offer to enter the result of a battle that is over. A result that the war has is never replaced."""
        key, war = getattr(inner.store, "key", ""), self._map.war
        battle = next((each for each in war.battles.values() if each.key == key), None)
        if not battle or not battle.line_up or inner.system.opening(inner.state):
            return
        leader, why = leader_of(battle.line_up, inner.state)
        overturned = battle.winner and why is Why.WON and leader not in war.camp_of(battle.winner)
        if overturned and battle.why is not Why.RULING:
            self._game.complain(
                f"The war keeps its first result. To change that, go back to day {battle.day} in its history"
            )
        elif not battle.winner and inner.presenter.gm_sight(inner.state).ended:
            intro = "Its losses go into the rosters, and the loser falls back."
            form = OrderForm(self._map, orders.Result, f"{battle.name} is over", intro)
            camps = {camp[0]: listing(war.sides[side].name for side in camp) for camp in battle.line_up.camps}
            form.choice("winner", "The winner", camps, next(s for s in camps if leader in war.camp_of(s)))
            form.add("words")
            form.offer("Enter the result", lambda values: self._decide("result", battle.at, **values))


def _absences(line_up: LineUp) -> str:
    """Say who is at a battle's place and will not be on its field, and why."""
    absent, members = absent_from(line_up), together(line_up.armies).members
    groups = {why: [each.name for each in members if absent.get(each.id) is why] for why in Absence}
    nouns = {Absence.REMNANT: "units", Absence.MACHINE: "machines", Absence.NO_CREW: "machines"}
    return " ".join(
        f"Left out: {few(names, nouns.get(why, 'heroes'))}. {ABSENCES[why]}."
        for why, names in groups.items()
        if names
    )
