"""The open battle's file: showing that it is saved, Save As, and its backups."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from battlemap.files.opening import file_stem
from battlemap.files.saved.backups import back_up, keep_unsaved, take_unsaved
from battlemap.rules.core.errors import SaveFailed
from battlemap.ui.command_ids import SAVE_AS
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.preferences import Preferences
from battlemap.ui.shell.header import Header
from battlemap.ui.widgets.basics import timer
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.file_dialogs import and_kept, ask_to_save
from battlemap.ui.widgets.notice import Notice

_BACKUP_MS = 5 * 60 * 1000
_RETRY_MS = 3000


class Saving(QObject):
    def __init__(
        self, game: OpenBattle, preferences: Preferences, header: Header, notice: Notice, page: QWidget
    ) -> None:
        super().__init__(page)
        self._game, self._preferences, self._header = game, preferences, header
        self._notice, self._page = notice, page
        self._controller = game.controller
        self._remembered = ""
        self._backed_up: object = None
        self._unsaved: object = None
        timer(self, self.back_up, _BACKUP_MS, repeats=True).start()
        self._retry = timer(self, self._try_again, _RETRY_MS, repeats=True)
        header.save_error = None
        game.changed.connect(self.refresh)
        game.complained.connect(notice.tell)
        game.hushed.connect(notice.dismiss)
        game.replaced.connect(lambda copy: notice.tell(f"It is in your library{and_kept(copy)}", good=True))

    def commands(self) -> list[Command]:
        about = "Keep this battle in a file of your choice"
        return [Command("File/save", SAVE_AS, "Save as…", self._save_as, "Ctrl+Shift+S Ctrl+S", about)]

    def refresh(self) -> None:
        self._notice.dismiss()
        self._show()

    def _try_again(self) -> None:
        if self._controller.retry():
            self._notice.tell("The battle is saved again", good=True)
        self._show()

    def _show(self) -> None:
        header, error = self._header, self._controller.save_error
        if error and error != header.save_error:
            self._notice.tell(f"Not saved: {error}. You can play on.", self._save_as, "Save as…")
            self.back_up()
        file = self._game.file.outermost
        if error and file.path and self._unsaved != (now := (file.contents.extent, file.contents.head)):
            self._unsaved = now
            keep_unsaved(file.path, file)
        self._retry.start() if error and self._game.file.path else self._retry.stop()
        header.title, header.kept_at = self._controller.state.name, str(self._game.file.path)
        header.window().setWindowTitle(f"{header.title.replace('[*]', '[*][*]')} – Battlemap")
        header.save_error = error
        header.refresh()
        if self._remembered != self._progress():
            self.remember()

    def offer_unsaved(self, open_battle: Callable[[Path], object]) -> None:
        """Offer whatever was played in this file's place while it could not be saved."""
        file = self._game.file
        if file.path and not self._controller.save_error and (copy := take_unsaved(file.path, file)):
            news = "The last time, steps were played that could not be saved here. They are kept"
            self._notice.tell(news, partial(open_battle, copy), "Open them")

    def _progress(self) -> str:
        return self._controller.system.progress(self._controller.state)

    def remember(self) -> None:
        """Put the battle at the top of the recent ones."""
        file = self._game.file.outermost
        if file.path:
            self._remembered, state = self._progress(), file.state_at(file.head.cursor)
            self._preferences.remember(file.path, state.name, file.system.progress(state))

    def back_up(self) -> None:
        """Back the battle up, if it has anything new and more than its start."""
        file = self._game.file.outermost
        now = (file.path, len(file.parents), file.head.inner)
        if file.path and len(file.parents) > 1 and self._backed_up != now:
            self._backed_up = now
            back_up(file.path, file)

    def _save_as(self) -> None:
        stem = file_stem(self._controller.state.name)
        if path := ask_to_save(self._page, self._preferences, "Save as", stem, "battle"):
            try:
                kept = self._game.file.save_as(path)
            except SaveFailed as failure:
                self._notice.tell(str(failure))
            else:
                self._controller.save()
                self.remember()
                news = f"From now on the battle is saved in {path.name}{and_kept(kept)}"
                left_out = self._game.file.outermost.left_out
                self._notice.tell(f"{news}. {left_out}" if left_out else news, good=True)
