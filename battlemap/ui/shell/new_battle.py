"""The form that begins a new battle: a field and two armies, with a picture of them and the odds."""

import re
import secrets
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from battlemap.controller.systems import rule_system
from battlemap.drawing.ink import pixmap_of
from battlemap.drawing.scene import BattleScene, scene_of
from battlemap.files.examples import blank, generated
from battlemap.files.library import library
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.rules.core.system import Json
from battlemap.tactics.workers import Trial
from battlemap.ui.autopilot.quick_forecast import QuickForecast
from battlemap.ui.shell.modes import mode_called, modes_for_new
from battlemap.ui.widgets.basics import Button, PicturePanel, label, timer
from battlemap.ui.widgets.forms import Form, Values

_RUNS = 60


def _picture_of(scene: BattleScene, panel: QWidget) -> QImage:
    """Paint the whole scene at the size that fits the panel."""
    zoom = min(panel.width() / scene.bounds.width(), panel.height() / scene.bounds.height())
    scale = zoom * panel.devicePixelRatioF()
    # A little more detail than the size calls for, so that woods have their trees.
    return pixmap_of(scene.bounds, scale, lambda ink: scene.paint_whole(ink.painter, zoom * 1.3)).toImage()


class NewBattle(Form):
    def __init__(self, parent: QWidget, mode: str, prepare: Callable[[Json], object], army: str = "") -> None:
        super().__init__(
            parent, "A new battle", "It is saved as you go, and all of it can be changed later but the rules."
        )
        modes = modes_for_new()
        self.seed = secrets.randbelow(10**6)
        self.text("name", "Name", hint="A new battle")
        self.choice("mode", "Rules", {each.name: each.title for each in modes}, mode or modes[0].name)
        self.choice("field", "Field", {None: "Empty", **{kind: kind.label for kind in FieldKind}})
        self.prose(
            "first", "The players' army", army, enter_submits=True, hint="Rohan: 1500 spearmen, 500 archers"
        )
        self.prose("second", "The enemy", enter_submits=True, hint="Isengard: 10,000 orcs, 12 trolls, ram")
        self.text("players", "Players", hint="Ada, Ben: each is handed a unit")
        for key in ("field", "first", "second", "players"):
            self.enable(key, "mode", [each.name for each in modes if each.is_battle])
        self.fault = label(tone="bad", wrap=True)
        self.place(self.fault)
        self.column()
        self.picture, self.forecast = PicturePanel("An empty map, to draw on yourself"), QuickForecast()
        self.picture.setFixedSize(520, 370)
        self.picture.setAccessibleName("A picture of the battle")
        self.another = Button("Another field", self._roll_again, icon="dice")
        self.another.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for widget in (self.picture, self.another, self.forecast):
            self.place(widget)
        self.setMinimumWidth(1020)
        self._quiet = timer(self, self.refresh, 300)
        for key in ("mode", "field", "first", "second", "players"):
            self.on_change(key, self._quiet.start)
        self.refresh()
        self._prepare = prepare
        self.offer("Prepare it", self._begin)

    def _begin(self, values: Values) -> None:
        self.fault.clear()
        self._prepare(self.scenario(values))

    def _roll_again(self) -> None:
        self.seed += 1
        self.refresh()

    def scenario(self, values: Values) -> Json:
        armies = (values["first"], values["second"])
        if not mode_called(values["mode"]).is_battle:
            return blank(values["mode"], values["name"] or "A new war")
        if not values["field"] and not "".join(armies).strip():
            return blank(values["mode"], values["name"])
        players = tuple(read_party(re.sub("[,;]| and ", "\n", values["players"]), library))
        wish = Wish(values["field"] or FieldKind.PLAIN, self.seed, armies, values["name"], players)
        return generated(values["mode"], wish, library)

    def refresh(self) -> None:
        values = self.values()
        self._quiet.stop()
        self.error.hide()
        try:
            system, scenario = rule_system(values["mode"]), self.scenario(values)
            battle = system.set_up(scenario, library)
        except BadInput as error:
            self.fault.setText(capitalised(str(error)))
            self.forecast.follow(None)
            return
        self.fault.clear()
        self.another.setVisible(drawn := "units" in scenario)
        scene = scene_of(system.mode, system.view(battle)) if drawn else None
        self.picture.show_image(_picture_of(scene, self.picture) if scene else QImage())
        contested = len({unit.side for unit in battle.units.values()}) > 1
        self.forecast.follow(Trial(system.mode, battle, _RUNS) if contested else None)
