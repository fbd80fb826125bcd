"""The bar under the map: who is acting, what they can do, and the button that moves play on."""

from PySide6.QtCore import QMargins, QPoint, QPointF, QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu

from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import GOLD, THEME
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.ui.widgets.basics import Button, Panel, side_by_side
from battlemap.ui.widgets.commands import Actions, submenu

# The title and the status before a battle starts.
READY = ("Ready to begin", "Ctrl+D sets who rolls")
_STATUS_WIDTH = 176
# For a button with its caption under its icon, each tried in turn.
_WIDEST = (240, 130, 100, 84)


class ActionBar(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.look: TokenLook | None = None
        self.title = self.status = ""
        self.share: float | None = None
        self.buttons: dict[str, Button] = {}
        self.more = Button("More", self._show_the_rest, icon="more")
        self._offered: list[str] = []
        self._row = side_by_side(self, margins=QMargins(0, 0, 12, 0))
        self._row.setSpacing(5)
        self._row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumWidth(520)

    def add_buttons(self, actions: Actions, captions: dict[str, str], primary: str) -> None:
        """Add the buttons. `captions` gives their texts by command id."""
        self._actions = actions
        self._row.addStretch()
        for command, caption in captions.items():
            self.buttons[command] = actions.button(command, caption)
            self._row.addWidget(self.buttons[command])
        self._row.addWidget(self.more)
        self._row.addSpacing(6)
        self.buttons[primary] = self.primary = actions.button(primary, tone="primary")
        self._row.addWidget(self.primary)
        self._offered = list(self.buttons)

    def offer(self, captions: dict[str, str]) -> None:
        """Show only these commands' buttons."""
        for command, button in self.buttons.items():
            button.relabel(captions.get(command, ""))
        self._offered = [command for command in self.buttons if command in captions]

    def tell(self, look: TokenLook | None, title: str, status: str, share: float | None = None) -> None:
        """Show who is acting and their status, with a bar if there is a `share`."""
        self.look, self.title, self.status, self.share = look, title, status, share
        for command in self._offered:
            self._actions.refresh(self.buttons[command], command)
        self._fit()
        self.update()

    def _crowded(self, buttons: list[Button]) -> bool:
        return sum(each.sizeHint().width() + 5 for each in buttons) > self.width() - _STATUS_WIDTH - 18

    def _fit(self) -> None:
        """Fit the buttons to the bar: first put captions under icons, then move the last ones into a menu."""
        if not self.buttons:
            return
        shown = [self.buttons[command] for command in self._offered]
        lesser = [button for button in shown if button is not self.primary]
        for widest in (None, *_WIDEST):
            for button in (*lesser, self.more):
                button.squeezed = widest
            if not self._crowded(shown):
                break
        else:
            shown.append(self.more)
            while lesser and self._crowded(shown):
                shown.remove(lesser.pop())
        for button in (*self.buttons.values(), self.more):
            button.setVisible(button in shown)
            button.updateGeometry()
        self._row.activate()

    def _show_the_rest(self) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        rest = (self._actions.commands[each] for each in self._offered if self.buttons[each].isHidden())
        self._actions.list_in(menu, submenu("", *rest))
        menu.popup(self.more.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def draw(self, ink: Ink) -> None:
        self.fill(ink, THEME.window)
        ink.rule(0, 0, self.width())
        x = 59 if self.look else 16
        lefts = (button.x() for button in (*self.buttons.values(), self.more) if not button.isHidden())
        room = max(10, min(lefts, default=self.width()) - x - 10)
        if self.look:
            paint_chip(ink, self.look, QPointF(31, 34), 38)
        y = 25 if self.share is None else 21
        ink.text(self.title, x, y, 13, THEME.text, "bold", room=room)
        ink.text(self.status, x, y + 18, 12, THEME.muted, room=room)
        if self.share is not None:
            ink.bar(QRectF(x, 50, min(room, 130), 4), self.share, GOLD, THEME.line)
