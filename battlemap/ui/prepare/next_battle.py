"""The form for the next battle: who marches on, whom they meet, on what field, and how it should feel."""

from collections.abc import Callable
from typing import Any

from battlemap.files.opening import following, next_state
from battlemap.files.saved.battle_file import BattleFile
from battlemap.installed_modes import find_mode, working_modes
from battlemap.rules.armies.wish import Feel, FieldKind, Wish
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised, numbered
from battlemap.tactics.balance import changed
from battlemap.tactics.workers import Trial
from battlemap.ui.autopilot.field_form import FieldForm
from battlemap.ui.bestiary.army_field import add_army_field
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.basics import Button, label, timer
from battlemap.ui.widgets.forms import Values

_INTRO = "The survivors march on to a new map, with what they have earned. This battle is kept."
_ALONE = "Give them an enemy, and the battle will be fitted to how it should feel."


class NextBattle(FieldForm):
    """`begin` is called with the new battle or war."""

    def __init__(self, gm_map: GmMap, advice: str, begin: Callable[[BattleFile], object]) -> None:
        super().__init__(gm_map.canvas, "Next battle")
        self._controller, self._begin = gm_map.game.controller, begin
        battle, self._mode = self._controller.state, self._controller.system.mode
        # The battle that is shown, with the chance that it is being fitted to.
        self._shown: tuple[Any, float | None] | None = None
        self._shrink = timer(self, self.adjustSize, 50)
        self.place(label(f"{_INTRO} {advice}".strip(), "muted", wrap=True))
        self.text("name", "Name", numbered(battle.name, {battle.name}))
        self.checks("sides", "Survivors of", gm_map.side_names, battle.sides)
        wars = {mode.name: "A war, with places and days" for mode in working_modes() if not mode.is_battle}
        self.choice("next", "And then", {self._mode: "One more battle"} | wars)
        reader = find_mode(self._mode).army_reader(self._controller.library)
        self.enemy = add_army_field(self, "enemy", "Fresh enemies", reader, hint="3000 orcs and 10 trolls")
        self.enable("enemy", "next", [self._mode])
        self.column()
        self.add_field_and_feel(Feel.AS_THE_NUMBERS_FALL)
        for key in ("field", "feel"):
            self.enable(key, "next", [self._mode])
        self.prepare = Button("Prepare it", lambda: self._once_checked(self._open), tone="primary")
        self.add_buttons(Button("Cancel", self.reject), self.prepare)
        for key in self.fields.keys() - {"name"}:
            self.on_change(key, self._quiet.start)
        for key in ("next", "enemy", "field"):
            self.on_change(key, self._arrange)
        self.enemy.taught.connect(self.refresh)
        self.enemy.box.paused.connect(self._quiet.start)
        self._arrange()
        self.refresh()
        self.come_up()

    def _arrange(self) -> None:
        """Show only what a battle or a war uses. Fresh enemies need a field to be drawn up on."""
        values = self.values()
        if values["enemy"].strip() and not values["field"]:
            self.show_value("field", FieldKind.PLAIN)
        is_battle = values["next"] == self._mode
        for widget in (self.picture, self.fitting):
            self._rows.setRowVisible(widget, is_battle)
        self.another.setVisible(bool(self.kinds.currentIndex()))
        if self.minimumWidth() != (width := 1100 if is_battle else 480):
            self.setMinimumWidth(width)
            # Hiding the fit has dropped it.
            self._shown = None
            self._shrink.start()

    def _state(self, values: Values, name: str) -> Any:
        enemy, field = values["enemy"].strip(), values["field"]
        wish = Wish(field, self.seed, ("", enemy)) if field else None
        return next_state(self._controller, values["next"], name, values["sides"], wish)

    def refresh(self) -> None:
        self._quiet.stop()
        values, fault = self.values(), ""
        self.enemy.refresh()
        try:
            if values["next"] == self._mode:
                self._show(self._state(values, ""), values["feel"].chance)
        except BadInput as error:
            self._shown = None
            self.drop_the_fit(asking=bool(self.enemy.beneath.asking))
            # The enemy's own faults are shown beneath it.
            if self.enemy.understood and not self.enemy.box.typing:
                fault = capitalised(str(error))
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))

    def _show(self, battle: Any, wanted: float | None) -> None:
        if self._shown != (battle, wanted):
            self.complain("")
            same_ground = self._shown is not None and self._shown[0] == battle
            self._shown = (battle, wanted)
            self.fit(self._mode, battle, wanted, _ALONE, same_ground=same_ground)

    def _open(self, values: Values) -> None:
        self.refresh()
        state = self._state(values, values["name"])
        if values["next"] == self._mode and self.fitting.change.orders:
            state = changed(Trial(self._mode, state), self.fitting.change)
        self._begin(following(self._controller, values["next"], state))
