"""The form that begins a new battle: two armies, a field and the party, fitted to how it should feel."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from battlemap.controller.systems import rule_system
from battlemap.files.examples import blank, generated
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.files.saved.battle_file import BattleFile
from battlemap.rules.armies.party.seat import Seat
from battlemap.rules.armies.wish import Feel, FieldKind, Wish
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.rules.core.system import Json
from battlemap.tactics.balance import changed_scenario
from battlemap.tactics.workers import Trial
from battlemap.ui.autopilot.field_form import FieldForm
from battlemap.ui.bestiary.army_field import add_army_field
from battlemap.ui.party import kept
from battlemap.ui.party.table import PartyTable
from battlemap.ui.shell.modes import mode_called, modes_for_new
from battlemap.ui.widgets.basics import Button, label, stacked, timer
from battlemap.ui.widgets.forms import Values

_ALONE = "Type both armies, and the battle will be fitted to how it should feel."
_ARMIES = {
    "first": ("Your army", "Rohan: 1500 spearmen, 500 archers, 200 cavalry"),
    "second": ("The enemy", "Isengard: 6000 orcs, 10 trolls and a ram"),
}


def _battle_modes() -> list[str]:
    return [each.name for each in modes_for_new() if each.is_battle]


class NewBattle(FieldForm):
    """`begin` opens a battle, and is told whether to start it. What is typed is kept in `draft`."""

    def __init__(self, parent: QWidget, begin: Callable[[BattleFile, bool], object], draft: Values) -> None:
        super().__init__(parent, "A new battle")
        self._begin, self._draft = begin, draft
        self.seed = draft.get("seed", self.seed)
        # The scenario that is shown, with the chance that it is being fitted to.
        self._shown: tuple[Json, float | None] | None = None
        # The last scenario to be generated, with its mode and wish, as a large one takes a while.
        self._made: tuple[str, Wish, Json] | None = None
        self._shrink = timer(self, lambda: self.resize(self.width(), self.sizeHint().height()), 50)
        self._add_armies()
        self._add_party()
        self.column()
        self.add_field_and_feel(Feel.EVEN)
        for key in ("field", "feel"):
            self.enable(key, "mode", _battle_modes())
        self._columns.setStretch(0, 1)
        self.page.setStretchFactor(self._columns, 1)
        self.start = Button("Start", lambda: self._once_checked(self._start))
        self.prepare = Button("Prepare it", lambda: self._once_checked(self._open))
        self.clear = Button("Clear the form", self._clear, tone="flat").by_keyboard()
        self.add_buttons(Button("Cancel", self.reject), self.prepare, self.start).insertWidget(0, self.clear)
        for key in self.fields.keys() - {"name"}:
            self.on_change(key, self._quiet.start)
        for key in (*_ARMIES, "mode", "field"):
            self.on_change(key, self._arrange)
        for key, value in draft.get("changes", {}).items():
            self.show_value(key, value)
        self._arrange()

    def _add_armies(self) -> None:
        modes = modes_for_new()
        self.choice("mode", "Rules", {each.name: each.title for each in modes})
        self.text("name", "Name")
        reader = modes[0].army_reader(library)
        self.armies = [add_army_field(self, key, it[0], reader, hint=it[1]) for key, it in _ARMIES.items()]
        for army, other in zip(self.armies, reversed(self.armies), strict=True):
            army.enemy = other.box.toPlainText
            army.taught.connect(self._read_again)
            army.box.paused.connect(self._quiet.start)
        for key in _ARMIES:
            self.enable(key, "mode", _battle_modes())

    def _add_party(self) -> None:
        def fill(typed: tuple[tuple[Seat, ...], str]) -> None:
            party.rows.clear()
            party.add(typed[0])
            party.entry.setText(typed[1])

        party = self.party = PartyTable()
        # The table says so itself if the library's party cannot be read.
        with suppress(BadInput):
            party.add(kept.seats())
        box = QWidget()
        column = stacked(box, label("The party", size=19, style="serif"), party)
        column.setSpacing(6)
        column.addStretch()
        self.own_field("party", "", party.entry, lambda: (tuple(party.rows), party.entry.text()), fill, box)
        party.changed.connect(self._quiet.start)
        self.enable("party", "mode", _battle_modes())

    def present(self, mode: str = "", army: str = "") -> None:
        """Show the form, in this mode and with this army if either is given."""
        if mode:
            self.show_value("mode", mode)
        if army:
            self.show_value("second" if self.values()["first"].strip() else "first", army)
        for each in self.armies:
            each.box.moveCursor(QTextCursor.MoveOperation.End)
        self.refresh()
        self.show()
        self.activateWindow()
        self.fields["first" if self.picture.isVisible() else "name"].setFocus(Qt.FocusReason.TabFocusReason)

    def _lines(self) -> tuple[str, ...]:
        is_battle = mode_called(self.values()["mode"]).is_battle
        return tuple(army.box.toPlainText().strip() if is_battle else "" for army in self.armies)

    def _seats(self) -> tuple[Seat, ...]:
        """Return the party, which comes only with an army."""
        return self.party.seats() if self._lines()[0] else ()

    def _arrange(self) -> None:
        """Show only what these rules use, and make Start the main button once there are two armies."""
        mode, lines = mode_called(self.values()["mode"]), self._lines()
        if any(lines) and not self.kinds.currentIndex():
            self.show_value("field", FieldKind.PLAIN)
        for widget in (self.picture, self.fitting):
            self._rows.setRowVisible(widget, mode.is_battle)
        self.start.setVisible(mode.is_battle)
        main, other = (self.start, self.prepare) if all(lines) else (self.prepare, self.start)
        main.tone, other.tone, self.start.dimmed = "primary", "", not all(lines)
        main.setDefault(True)
        for button in (main, other):
            button.update()
        self.another.setVisible(bool(self.kinds.currentIndex()))
        self.clear.setVisible(any(lines))
        if self.maximumWidth() != (width := 1240 if mode.is_battle else 560):
            self.setMinimumSize(width, 0)
            self.setMaximumWidth(width)
            # Hiding the fit has dropped it.
            self._shown = None
            self._shrink.start()

    def _clear(self) -> None:
        for key in self.changes().keys() - {"mode"}:
            self.show_value(key, self._initial[key])
        self.show_value("field", None)
        self.present()

    def _scenario(self, values: Values, seats: tuple[Seat, ...]) -> Json:
        if not mode_called(values["mode"]).is_battle:
            return blank(values["mode"], values["name"] or "A new war")
        if not values["field"]:
            return blank(values["mode"], values["name"])
        wish = Wish(values["field"], self.seed, self._lines(), values["name"], seats)
        if not self._made or self._made[:2] != (values["mode"], wish):
            self._made = (values["mode"], wish, generated(values["mode"], wish, library))
        return self._made[2]

    def _read_again(self) -> None:
        self._made = None
        self.refresh()

    def refresh(self) -> None:
        """Show the battle as it is typed now. The search begins again only if the odds may have changed."""
        self._quiet.stop()
        values, fault = self.values(), ""
        for army in self.armies:
            army.reader = mode_called(values["mode"]).army_reader(library)
            army.refresh()
        try:
            # Neither the name nor who rolls has a bearing on the odds.
            seats = tuple(replace(seat, dice=None) for seat in self._seats())
            self._show(self._scenario(values | {"name": ""}, seats), values["mode"], values["feel"].chance)
        except BadInput as error:
            self._shown = None
            self.drop_the_fit(asking=any(army.beneath.asking for army in self.armies))
            # An army's own faults are shown beneath it.
            typing = self.party.entry.hasFocus() and self.party.entry.text()
            if not typing and all(army.understood and not army.box.typing for army in self.armies):
                fault = capitalised(str(error))
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))

    def _show(self, scenario: Json, mode: str, wanted: float | None) -> None:
        if self._shown == (scenario, wanted):
            return
        self.complain("")
        battle = rule_system(mode).set_up(scenario, library)
        same_ground = self._shown is not None and self._shown[0] == scenario
        self._shown, drawn = (scenario, wanted), "units" in scenario
        self.fit(mode, battle if drawn else None, wanted, _ALONE, same_ground=same_ground)
        self.fields["name"].setProperty("placeholderText", battle.name)
        if drawn:
            first = next(iter(battle.sides))
            self.party.set_companies({key: u.name for key, u in battle.units.items() if u.side == first})

    def _start(self, values: Values) -> None:
        if not all(self._lines()):
            raise BadInput("type both armies to start at once, or choose Prepare it")
        self._open(values, start=True)

    def _open(self, values: Values, *, start: bool = False) -> None:
        self.refresh()
        scenario = self._scenario(values, self._seats())
        if self.fitting.change.orders:
            trial = Trial(values["mode"], rule_system(values["mode"]).set_up(scenario, library))
            scenario = changed_scenario(scenario, trial, self.fitting.change)
        file = new_battle(scenario)
        if mode_called(values["mode"]).is_battle:
            seats = self.party.seats()
            # A library that cannot be written is no reason not to play.
            with suppress(BadInput):
                kept.remember(seats)
        self._keep_draft()
        self._begin(file, start)

    def _keep_draft(self) -> None:
        self._draft.update(seed=self.seed, changes=self.changes())

    def done(self, result: int) -> None:
        if not result:
            self._keep_draft()
        super().done(result)
