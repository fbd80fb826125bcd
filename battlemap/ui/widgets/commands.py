"""One table of actions feeds the menus, the context menus, the buttons and the shortcut sheet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.ui.widgets.basics import Button, menu_text, tip
from battlemap.ui.widgets.keyboards import for_this_system
from battlemap.ui.widgets.refused import offer_of

# These sections lead their menus, as they are wanted most. The rest follow as they come.
_LEADING = ("Battle/turn", "Battle/event", "Battle/autopilot", "Battle/forecast")


def no_reason() -> None:
    return None


@dataclass(frozen=True)
class Command:
    """A thing that the GM can ask for. Code knows it by its `id`; its `label` is only text."""

    # A menu, and after a slash its section: "Unit/rulings".
    place: str
    id: str
    label: str
    run: Callable[[], object]
    keys: str = ""
    tip: str = ""
    icon: str = ""
    why_not: Callable[[], str | None] = no_reason
    # The command runs in spite of `why_not`, so that the rules refuse it and offer "Do it anyway".
    overrulable: bool = False
    checked: Callable[[], bool] | None = None
    # For a command whose meaning changes: its name and its tip just now. With no name it is in no menu.
    caption: Callable[[], str] | None = None
    explain: Callable[[], str] | None = None
    # The submenu that holds it.
    under: str = ""
    # Whether it runs again and again while its key is held.
    repeats: bool = False
    # For numbered commands, the text of the one row that they share in the shortcut sheet.
    series: str = ""
    # Its key works while a form or another window of the app is in front.
    everywhere: bool = False

    @property
    def title(self) -> str:
        return self.caption() if self.caption else self.label

    def advice(self) -> str:
        """Return the command's tooltip, which says why it cannot run, if it cannot."""
        reason, about = self.why_not(), self.explain() if self.explain else ""
        return tip(f"{reason or ''}\n{about}".strip() or self.tip or self.label)

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return [QKeySequence(keys) for keys in for_this_system(self.keys)]

    @property
    def key_name(self) -> str:
        return self.shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText) if self.keys else ""


def submenu(title: str, *commands: Command) -> list[Command]:
    return [replace(command, under=title) for command in commands]


class Actions(QObject):
    """The window's commands. Their shortcuts stay live when they cannot run, so as to say why not."""

    def __init__(self, window: QWidget, complain: Callable[..., None]) -> None:
        super().__init__(window)
        self._window, self._complain = window, complain
        # By id. It starts empty, so that a mode can be handed it before the commands have been gathered.
        self.commands: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            if command.id in self.commands:
                raise ValueError(f'two commands have the id "{command.id}"')
            self.commands[command.id], self._actions[command.id] = command, self._action(command)
            self._window.addAction(self._actions[command.id])

    def _action(self, command: Command) -> QAction:
        action = QAction(menu_text(command.label), self)
        action.setShortcuts(command.shortcuts)
        action.setCheckable(command.checked is not None)
        action.setShortcutVisibleInContextMenu(True)
        if command.everywhere:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setAutoRepeat(command.repeats)
        action.triggered.connect(lambda: self.run(command.id))
        return action

    def press(self, event: QKeyEvent) -> bool:
        """Run the command that has this key, if one has."""
        pressed = QKeySequence(event.keyCombination())
        command = next((each for each in self.commands.values() if pressed in each.shortcuts), None)
        if command and (command.repeats or not event.isAutoRepeat()):
            self.run(command.id)
        return command is not None

    def retire(self) -> None:
        """Give up every shortcut, so that another set of commands can take them."""
        for action in self._actions.values():
            action.setShortcuts([])
        self.deleteLater()

    def run(self, id_: str) -> None:
        command = self.commands[id_]
        if (reason := command.why_not()) and not command.overrulable:
            self._complain(reason)
            return
        try:
            command.run()
        except (BadInput, Refusal) as error:
            self._complain(str(error), offer_of(error))

    def fill(self, menu: QMenu, places: Iterable[str]) -> None:
        """Add the commands of these menus or sections, as they stand now."""
        sections: dict[str, list[Command]] = {place: [] for place in _LEADING}
        for place in places:
            for command in self.commands.values():
                if place in (command.place, command.place.partition("/")[0]) and command.title:
                    sections.setdefault(command.place, []).append(command)
        # A submenu that would be all that there is takes the menu's place.
        flat = len({command.under for commands in sections.values() for command in commands}) == 1
        for commands in filter(None, sections.values()):
            menu.addSeparator()
            self.list_in(menu, submenu("", *commands) if flat else commands)

    def pop_up(self, parent: QWidget, places: Iterable[str], at: QPointF) -> None:
        """Show a context menu of these sections, at a point of the screen."""
        menu = QMenu(parent)
        menu.aboutToHide.connect(menu.deleteLater)
        self.fill(menu, places)
        menu.popup(at.toPoint())

    def list_in(self, menu: QMenu, commands: Iterable[Command]) -> None:
        menus = {"": menu}
        for command in sorted(commands, key=lambda command: bool(command.under)):
            if command.under not in menus:
                menus[command.under] = QMenu(command.under, menu)
                menu.addMenu(menus[command.under])
            menus[command.under].setToolTipsVisible(True)
            menus[command.under].addAction(self._entry(command, menus[command.under]))

    def _entry(self, command: Command, menu: QMenu) -> QAction:
        reason = command.why_not()
        # A stand-in that only shows the shortcut, so that disabling it leaves the key alive.
        entry = QAction(f"{menu_text(command.title)}\t{command.key_name}", menu)
        entry.setMenuRole(QAction.MenuRole.NoRole)
        entry.setEnabled(not reason or command.overrulable)
        entry.setToolTip(command.advice())
        entry.setCheckable(command.checked is not None)
        entry.setChecked(bool(command.checked and command.checked()))
        # Queued, as the command may replace the menu that is showing it.
        entry.triggered.connect(self._actions[command.id].trigger, Qt.ConnectionType.QueuedConnection)
        return entry

    def button(self, id_: str, text: str | None = None, tone: str = "") -> Button:
        command = self.commands[id_]
        key = "" if tone == "flat" else command.key_name
        caption = command.label if text is None else text
        return Button(caption, lambda: self.run(id_), icon=command.icon, key=key, tone=tone)

    def refresh(self, button: Button, id_: str) -> None:
        command = self.commands[id_]
        button.dimmed = bool(command.why_not())
        button.setToolTip(command.advice())
        button.update()
