"""The GM's window: the welcome screen, or one open battle."""

import gc
import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QStackedWidget

from battlemap.rules.core.errors import BadInput
from battlemap.ui.preferences import Preferences
from battlemap.ui.shell.docks import Docks
from battlemap.ui.shell.drops import Drops, can_take
from battlemap.ui.shell.header import Header, app_icon
from battlemap.ui.shell.menus import Menus
from battlemap.ui.shell.theme import apply_theme
from battlemap.ui.shell.welcome import Welcome
from battlemap.ui.widgets.basics import screen_of
from battlemap.ui.widgets.commands import Actions, Command
from battlemap.ui.widgets.fault_guard import Guarded
from battlemap.ui.widgets.file_dialogs import ask_for_file
from battlemap.ui.widgets.keyboards import as_us_key
from battlemap.ui.widgets.notice import Notice

if TYPE_CHECKING:
    from battlemap.controller.controller import Controller
    from battlemap.files.saved.battle_file import BattleFile
    from battlemap.ui.shell.battle_page import BattlePage
    from battlemap.ui.shell.inner_battles import InnerBattles
    from battlemap.ui.shell.saving import Saving

# Called once, so that the garbage collector never spends frames on the loaded code.
_freeze_loaded_code = cache(gc.freeze)


class MainWindow(Guarded, QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        apply_theme(self.preferences.flag("dark"))
        self.page: BattlePage | None = None
        self.saving: Saving | None = None
        self.inner: InnerBattles | None = None
        # What the New battle form held when it was last closed without a battle.
        self._draft: dict[str, Any] = {}
        self.header = Header()
        self.welcome = Welcome(self.open, self.browse, self.new)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.notice = Notice(self._pages)
        self.docks = Docks(self)
        self._drops = Drops(
            self, lambda: self.page, self.open, partial(self.new, ""), self.prepare, self.notice.tell
        )
        self._menus = Menus(self, self.header, self.notice, self.preferences, lambda: self.page, self.open)
        self.setMenuWidget(self.header)
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)
        self.setWindowIcon(app_icon())
        self.resize(screen_of(self).availableSize().boundedTo(QSize(1600, 900)))
        # A window as large as the screen would be pushed off it by its own title bar.
        self.cramped = not self.restoreGeometry(self.preferences.layout("geometry")) and (
            screen_of(self).availableSize().height() < self.height() + 60
        )
        self._show_welcome()

    @property
    def commands(self) -> Actions:
        return self._menus.commands

    def start(self, name: str | Path) -> None:
        """Open a battle, scenario or example, or raise BadInput and leave the open one as it is."""
        # The rules are loaded only now, so that the welcome screen comes up quickly.
        from battlemap.files.opening import open_to_play
        from battlemap.ui.widgets.picture_progress import showing_progress

        if not self.page or os.path.realpath(name) != str(self.page.game.file.path):
            with showing_progress(self, self.notice.tell):
                controller, file = open_to_play(name)
                if watched := self._is_watched and self.preferences.flag("lit"):
                    # It may be next week's battle.
                    self.preferences.toggle("lit")
                self._go_on_to(controller, file)
            if watched and not self.notice.isVisible():
                self.notice.tell("The players' screen is blank. B shows them this battle", good=True)

    @property
    def _is_watched(self) -> bool:
        return self.page is not None and self.page.projector.window.projection is not None

    def new(self, mode: str = "", army: str = "") -> None:
        from battlemap.ui.shell.new_battle import NewBattle

        shown = (form for form in self.findChildren(NewBattle) if form.isVisible())
        begin = partial(self._begin, begun=self._draft.clear)
        (next(shown, None) or NewBattle(self, begin, self._draft)).present(mode, army)

    def prepare(self, scenario: dict[str, Any]) -> None:
        """Begin a battle that has not started, or raise BadInput and leave the open one as it is."""
        from battlemap.files.opening import new_battle

        self._begin(new_battle(scenario))

    def _begin(
        self, file: "BattleFile", start: bool = False, begun: Callable[[], object] = lambda: None
    ) -> None:
        from battlemap.files.opening import open_to_prepare

        def go_on() -> None:
            controller, opened = open_to_prepare(file)
            if start:
                controller.begin()
            self._go_on_to(controller, opened)
            begun()

        self._once_saved(go_on)

    def _go_on_to(
        self, controller: "Controller", file: "BattleFile", outer: "Controller | None" = None
    ) -> "BattlePage":
        """Show another battle, and take the players' window along if it is open."""
        watched = self._is_watched
        page = self._show_battle(controller, file, outer)
        if watched:
            page.projector.toggle_window()
        return page

    def _show_battle(
        self, controller: "Controller", file: "BattleFile", outer: "Controller | None" = None
    ) -> "BattlePage":
        from battlemap.ui.play.open_battle import OpenBattle
        from battlemap.ui.shell.battle_page import BattlePage
        from battlemap.ui.shell.inner_battles import InnerBattles
        from battlemap.ui.shell.saving import Saving

        _freeze_loaded_code()
        game = OpenBattle(controller, file)
        actions = Actions(self, self.notice.tell)
        page = BattlePage(game, self.preferences, self.notice, actions)
        self._put_away()
        self.page, self.saving = page, Saving(game, self.preferences, self.header, self.notice, page)
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        self.docks.show([page.battle_layout.side, page.battle_layout.cards, page.log])
        if not self.restoreState(self.preferences.layout("docks")):
            self.docks.arrange()
        self.inner = InnerBattles(page, outer, self._go_on_to)
        own = [*self.inner.commands, *self._battle_commands(page)]
        self._set_commands(actions, [*self.saving.commands(), *page.commands(), *own])
        page.controls.make_buttons()
        page.preparing.workshop.make_buttons()
        self.header.mode = page.controls.label
        # Queued, as the form that asks for it goes with this page.
        page.preparing.workshop.sequel.connect(self._begin, Qt.ConnectionType.QueuedConnection)
        for signal in (page.preparing.switched, page.projector.changed, game.looked):
            signal.connect(self._refresh_header)
        self._refresh_header()
        page.refresh()
        page.battle_layout.take_focus()
        if controller.system.opening(controller.state) and not controller.waiting:
            page.preparing.enter()
        self.saving.refresh()
        page.warn()
        game.changed.connect(page.warn_after_order)
        if file.damage and file.path:
            fault = f"{file.path.name} {file.damage}. The rest of it has opened. {file.left_out}"
            self.offer_backup(file.path, fault, opened=True)
        elif not outer:
            self.saving.offer_unsaved(self.open)
        return page

    def _refresh_header(self) -> None:
        if self.page:
            self.header.preparing = self.page.preparing.on
            self.header.projector = self.page.projector.status
            self.header.refresh()

    def open(self, name: str | Path) -> None:
        self._once_saved(partial(self._open, name))

    def _open(self, name: str | Path) -> None:
        try:
            self.start(name)
        except BadInput as error:
            self.offer_backup(Path(name), str(error))

    def offer_backup(self, path: Path, fault: str, *, opened: bool = False) -> bool:
        """Tell of a fault in a file. Offer its backup or else its remains, and return whether either is."""
        from battlemap.files.saved.backups import last_good, remains_of, restore

        def go_back() -> None:
            try:
                self.open(restore(path))
            except BadInput as error:
                self.notice.tell(str(error))

        def salvage(remains: "BattleFile") -> None:
            self._begin(remains)
            if self.page and self.page.game.file is remains:
                self.notice.tell(f"This is a new battle, from what could be read. {remains.left_out}")

        if last_good(path):
            self.notice.tell(fault, go_back, "Open its last backup")
        elif not opened and (remains := remains_of(path)):
            self.notice.tell(fault, partial(salvage, remains), "Open what can be read")
        else:
            self.notice.tell(fault)
        return self.notice.offer is not None

    def _show_replaced(self) -> None:
        from battlemap.ui.shell.replaced_files import ReplacedFiles

        form = ReplacedFiles(self, self.notice, self.open)
        if self.page:
            form.library_changed.connect(self.page.preparing.workshop.imported)

    def resume(self) -> None:
        """Go back to the battle that was open when the app last stopped."""
        if not (path := self.preferences.text("open")):
            return
        # Forgotten first, so that whatever this battle does to the app, the next launch goes without it.
        self.preferences.set("open", "")
        self.preferences.sync()
        try:
            self.open(path)
        except Exception as error:
            from battlemap.ui.shell.faults import report_fault

            self.page = self.saving = None
            self._close_battle()
            report_fault(self.notice, error)

    def browse(self) -> None:
        kinds = "Battles and scenarios (*.battle *.toml *.json)"
        if path := ask_for_file(self, self.preferences, "Open", kinds):
            self.open(path)

    def close_battle(self) -> None:
        self._once_saved(self._close_battle)

    def _close_battle(self) -> None:
        self._put_away()
        self.preferences.set("open", "")
        self._show_welcome()

    def _once_saved(self, leave: Callable[[], object]) -> None:
        if self._may_leave(leave):
            leave()

    def _may_leave(self, anyway: Callable[[], object]) -> bool:
        """Return whether the open battle is saved. If it is not, say so, and offer to run `anyway`."""
        if self.page and not self.page.game.controller.retry():
            self.notice.tell(
                "This battle is not saved. Use File › Save as to keep it.", anyway, "Leave it unsaved"
            )
            return False
        return True

    def _put_away(self) -> None:
        self.notice.dismiss()
        if self.page and self.saving:
            self.saving.remember()
            self.saving.back_up()
            self.page.put_away()
            self.preferences.set("docks", self.saveState())
            self.page.game.close()
            self._pages.removeWidget(self.page)
            self.page.deleteLater()
            # The closed battle's pixmaps lie in cycles, which the collector might not visit for a long time.
            QTimer.singleShot(0, self, gc.collect)
        self.docks.show([])
        self.page = self.saving = None

    def _show_welcome(self) -> None:
        self.header.title = ""
        self.setWindowTitle("Battlemap")
        self.welcome.show_recent(self.preferences.recent())
        self._pages.setCurrentWidget(self.welcome)
        paste = Command(
            "File/paste", "file.paste", "Paste a stat block or a map", self._drops.take_paste, "Ctrl+V"
        )
        self._set_commands(Actions(self, self.notice.tell), [paste, self._menus.overrule()])
        self.welcome.examples[0].setFocus()

    def _set_commands(self, actions: Actions, commands: list[Command]) -> None:
        first = [
            Command("File/open", "file.new", "New battle…", self.new, "Ctrl+N"),
            Command("File/open", "file.open", "Open…", self.browse, "Ctrl+O"),
            Command("File/open", "file.replaced", "Replaced files…", self._show_replaced),
        ]
        self._menus.show(actions, [*first, *commands])

    def _battle_commands(self, page: "BattlePage") -> list[Command]:
        return [
            Command(
                "File/close",
                "file.close",
                "Close battle",
                self.close_battle,
                "Ctrl+W",
                "Back to the welcome screen",
            ),
            self._menus.overrule(),
            Command("Edit/rules", "escape", "Abandon the gesture", page.escape, "Esc"),
            Command("View/focus", "view.reset-panels", "Reset the panels", self.docks.arrange),
        ]

    def _quit(self) -> None:
        self._put_away()
        self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Try a key that nothing has used again, as the key at its place on a US keyboard."""
        if not (plain := as_us_key(event)):
            super().keyPressEvent(event)
            return
        focus = self.focusWidget() or self
        asking = QKeyEvent(QEvent.Type.ShortcutOverride, plain.key(), plain.modifiers(), plain.text())
        asking.ignore()
        QApplication.sendEvent(focus, asking)
        if asking.isAccepted() or not self.commands.press(plain):
            QApplication.sendEvent(focus, plain)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if can_take(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self._drops.take_drop(event.mimeData(), event.position())
        # Never a move, which would have the file manager delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave(self._quit):
            event.ignore()
            return
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self.preferences.set("geometry", self.saveGeometry())
        self._put_away()
        self.preferences.sync()
