"""The form that begins a new battle: a field and two armies, with a picture of them and the odds."""

import re
import secrets
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from battlemap.controller.systems import rule_system
from battlemap.drawing.ink import CENTRE, Ink, inking
from battlemap.drawing.palette import THEME
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.scenes import scene_of
from battlemap.files.examples import blank, generated
from battlemap.files.library import library
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.rules.core.system import Json
from battlemap.tactics.workers import Trial
from battlemap.ui.autopilot.quick_forecast import QuickForecast
from battlemap.ui.shell.modes import mode_called, modes_for_new
from battlemap.ui.widgets.basics import Button, Panel, label
from battlemap.ui.widgets.forms import Form, Values

_RUNS = 60


class _Picture(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(520, 370)
        self.setAccessibleName("A picture of the battle")
        self._pixmap: QPixmap | None = None

    def show_scene(self, scene: BattleScene | None) -> None:
        self._pixmap = None
        if scene:
            size = scene.bounds.size().scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
            density, zoom = self.devicePixelRatioF(), size.width() / scene.bounds.width()
            self._pixmap = QPixmap((size * density).toSize())
            self._pixmap.setDevicePixelRatio(density)
            with inking(self._pixmap) as ink:
                ink.painter.scale(zoom, zoom)
                ink.painter.translate(-scene.bounds.topLeft())
                # A little more detail than the size calls for, so that woods have their trees.
                scene.paint_whole(ink.painter, zoom * 1.3)
        self.update()

    def draw(self, ink: Ink) -> None:
        frame = QRectF(self.rect())
        ink.box(frame, THEME.raised, 8)
        if self._pixmap:
            size = self._pixmap.deviceIndependentSize()
            ink.painter.drawPixmap(frame.center() - QPointF(size.width(), size.height()) / 2, self._pixmap)
        else:
            x, y = frame.center().x(), frame.center().y()
            ink.text("An empty map, to draw on yourself", x, y, 14, THEME.muted, align=CENTRE)


class NewBattle(Form):
    def __init__(self, parent: QWidget, mode: str) -> None:
        super().__init__(
            parent, "A new battle", "It is saved as you go, and all of it can be changed later but the rules."
        )
        modes = modes_for_new()
        self.seed = secrets.randbelow(10**6)
        self.text("name", "Name", hint="A new battle")
        self.choice("mode", "Rules", {each.name: each.title for each in modes}, mode or modes[0].name)
        self.choice("field", "Field", {None: "Empty", **{kind: kind.label for kind in FieldKind}})
        self.prose("first", "The players' army", enter_submits=True, hint="Rohan: 1500 spearmen, 500 archers")
        self.prose("second", "The enemy", enter_submits=True, hint="Isengard: 10,000 orcs, 12 trolls, ram")
        self.text("players", "Players", hint="Ada, Ben: each is handed a unit")
        for key in ("field", "first", "second", "players"):
            self.enable(key, "mode", [each.name for each in modes if each.is_battle])
        self.fault = label(tone="bad", wrap=True)
        self.place(self.fault)
        self.column()
        self.picture, self.forecast = _Picture(), QuickForecast()
        self.another = Button("Another field", self._roll_again, icon="dice")
        self.another.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for widget in (self.picture, self.another, self.forecast):
            self.place(widget)
        self.setMinimumWidth(1020)
        self._quiet = QTimer(self, singleShot=True, interval=300)
        self._quiet.timeout.connect(self.refresh)
        for key in ("mode", "field", "first", "second", "players"):
            self.on_change(key, self._quiet.start)
        self.refresh()

    def _roll_again(self) -> None:
        self.seed += 1
        self.refresh()

    def scenario(self, values: Values) -> Json:
        armies = (values["first"], values["second"])
        if not mode_called(values["mode"]).is_battle:
            return blank(values["mode"], values["name"] or "A new war")
        if not values["field"] and not "".join(armies).strip():
            return blank(values["mode"], values["name"])
        players = tuple(name.strip() for name in re.split("[,;]| and ", values["players"]) if name.strip())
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
        self.picture.show_scene(scene_of(system.mode, system.view(battle)) if drawn else None)
        contested = len({unit.side for unit in battle.units.values()}) > 1
        self.forecast.follow(Trial(system.mode, battle, _RUNS) if contested else None)


def ask_for_new(parent: QWidget, mode: str, prepare: Callable[[Json], object]) -> None:
    form = NewBattle(parent, mode)

    def submit(values: Values) -> None:
        form.fault.clear()
        prepare(form.scenario(values))

    form.offer("Prepare it", submit)
