"""Writing an ability in a form, with what it will do said in plain language all the while."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QHBoxLayout, QVBoxLayout, QWidget

from battlemap.drawing.ink import font
from battlemap.files.library import keep, shipped
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.uses import read_ability
from battlemap.rules.grid.definitions.vocabulary import ChosenWith, Holder, When
from battlemap.ui.grid.forms.ability_lists import known_abilities
from battlemap.ui.grid.forms.ability_parts import Fields, Rows, StandingRow, TriggerRow
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.basics import Button, label, menu_text, screen_of, scrolling
from battlemap.ui.widgets.forms import Values
from battlemap.ui.widgets.numbers import require_numbers

_TRIGGER = {"when": [When.CHOSEN], "to": "enemies", "effects": [{"do": "casualties", "amount": "1d4"}]}
_WITH = {
    None: "not tied to an attack",
    ChosenWith.ATTACK: "chosen with an attack",
    ChosenWith.FIRING: "chosen with firing",
}


class AbilityFields(Fields):
    """The fields for a whole ability."""

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.lines.setContentsMargins(0, 0, 8, 0)
        self.line("Name")
        self.text("name", "such as Dragon breath", 220)
        self.choice("holder", {holder: f"for a {holder}" for holder in Holder})
        self.choice("chosen_with", _WITH)
        self.check("takes_action", "takes the action")
        self.check("on_unmanned_walls", "on unmanned walls too")
        self.line("How often")
        self.number("every", "every {} rounds", 1, 1000, "no cooldown")
        self.number("uses", "{} uses", 1, 1000, "no limit of uses")
        self.number("recharge", "recharges on {}+", 2, 6, "no recharge")
        self.triggers = Rows(TriggerRow, values.get("triggers", ()), "Add a trigger", _TRIGGER)
        self.modifiers = Rows(
            StandingRow, values.get("modifiers", ()), "Add a standing modifier", {"amount": "1"}
        )
        for rows in (self.triggers, self.modifiers):
            rows.changed.connect(self.changed)
            self.lines.addWidget(rows)
        self.lines.addStretch()

    def unwanted(self) -> list[str]:
        chosen = any(When.CHOSEN in row.read("when") for row in self.triggers.rows)
        soaks = any(row.read("what") == "soak" for row in self.modifiers.rows)
        return ["chosen_with" if chosen else "takes_action", *([] if soaks else ["on_unmanned_walls"])]

    def values(self) -> Values:
        parts = {"triggers": self.triggers.values(), "modifiers": self.modifiers.values()}
        return super().values() | parts | {"notes": self.given.get("notes", "")}


class AbilityEditor(QDialog):
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__(gm_map.canvas)
        self._map, self._game = gm_map, gm_map.game
        self.known = list(known_abilities(gm_map.game).values())
        self.setWindowTitle("Abilities")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(840, min(640, screen_of(self).availableSize().height() - 70))
        self.source = QComboBox(maxVisibleItems=24)
        self.source.setAccessibleName("Start from")
        self.source.addItems(
            ["A blank ability", *(f"{each.name[:40]} ({each.holder})" for each in self.known)]
        )
        self.source.currentIndexChanged.connect(self._start_from)
        self.preview = label(wrap=True)
        self.preview.setFont(font(18, "italic"))
        self.preview.setMinimumHeight(66)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.error = label(tone="bad", wrap=True)
        self.give_box, self.keep_box = QCheckBox(), QCheckBox("Keep it in my library, for other battles")
        self.save_button = Button("Save", self._save, tone="primary")
        self._area = scrolling(QWidget())
        self._lay_out()
        self._start_from(0)

    def _lay_out(self) -> None:
        heading = label("Write an ability")
        heading.setFont(font(24, "serif"))
        top, bottom, page = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        page.setContentsMargins(20, 14, 20, 14)
        top.addWidget(heading, stretch=1)
        top.addWidget(label("Start from", "muted"))
        top.addWidget(self.source)
        bottom.addWidget(self.give_box)
        bottom.addWidget(self.keep_box)
        bottom.addStretch()
        for button in (Button("Cancel", self.reject), self.save_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAutoDefault(True)
            bottom.addWidget(button)
        self.save_button.setDefault(True)
        page.addLayout(top)
        page.addWidget(self._area, stretch=1)
        page.addWidget(self.preview)
        page.addWidget(self.error)
        page.addLayout(bottom)

    def _start_from(self, index: int) -> None:
        """Edit an ability of the GM's own, or copy a built-in one under a new name."""
        values: Values = self.known[index - 1].written() if index else {"triggers": [_TRIGGER]}
        if index and self.known[index - 1].id in shipped("abilities"):
            values["name"] = f"My {values['name'].lower()}"
        self.sheet = AbilityFields(values)
        self._area.setWidget(self.sheet)
        self.sheet.changed.connect(self._describe)
        self.sheet.reveal()
        self._describe()
        # The sheet is made last, and belongs between the source and the buttons.
        inside = [
            each
            for each in self.sheet.findChildren(QWidget)
            if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.window() is self
        ]
        for before, after in pairwise([self.source, *(each for each in inside if not each.focusProxy())]):
            self.setTabOrder(before, after)
        if not index:
            self.sheet.fields["name"].setFocus()

    def _describe(self) -> None:
        try:
            self.preview.setText(plain_language(read_ability({"name": "It"} | self.sheet.values())))
            self._complain("")
        except BadInput as error:
            self.preview.clear()
            self._complain(str(error))
        whom = self._holder()
        self.give_box.setText(menu_text(f"Give it to {whom[:30]}"))
        self.give_box.setChecked(
            self.give_box.isChecked() or self.give_box.isHidden() or not self.isVisible()
        )
        self.give_box.setVisible(bool(whom))

    def _complain(self, text: str) -> None:
        self.error.setText(capitalised(text))
        self.error.setVisible(bool(text))

    def _holder(self) -> str:
        """The name of whoever is selected and could have the ability."""
        holder, machine, chosen = (
            self.sheet.read("holder"),
            self._map.chosen_machine(),
            self._game.selection[-1:],
        )
        if holder is Holder.MACHINE or not chosen:
            return machine.machine.name if machine and holder is Holder.MACHINE else ""
        unit = self._game.view.units[chosen[0]].unit
        return str(unit.name if holder is Holder.UNIT else unit.commander.title if unit.commander else "")

    def _recipient(self, ability: Ability) -> str | None:
        machine = self._map.chosen_machine()
        if not self.give_box.isChecked() or not self._holder():
            return None
        return (
            machine.machine.id if machine and ability.holder is Holder.MACHINE else self._game.selection[-1]
        )

    def ability(self) -> Ability:
        return read_ability(self.sheet.values())

    def _save(self) -> None:
        try:
            require_numbers(self)
            ability = self.ability()
            if self.keep_box.isChecked():
                keep("abilities", [ability.written()])
            self._game.submit("define", ability=ability.written(), give=self._recipient(ability))
        except BadInput as error:
            self._complain(str(error))
        else:
            self.accept()

    def done(self, result: int) -> None:
        super().done(result)
        self._map.canvas.activateWindow()
