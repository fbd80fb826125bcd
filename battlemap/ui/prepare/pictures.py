"""Bringing in pictures for the map and for tokens, without holding up the window."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from battlemap.drawing.background_job import Job
from battlemap.rules.core.pictures import Image
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.file_dialogs import ask_for_file
from battlemap.ui.widgets.notice import Notice

if TYPE_CHECKING:
    from battlemap.files.maps import Picture


class PictureReader(QObject):
    def __init__(self, parent: QWidget, game: OpenBattle, preferences: Preferences, notice: Notice) -> None:
        super().__init__(parent)
        self._parent, self._game, self._preferences, self._notice = parent, game, preferences, notice
        # The reading that is under way. A newer one takes its place.
        self.job: Job | None = None

    def for_map(self, use: Callable[["Picture"], object], path: Path | None = None) -> None:
        # Pillow is loaded only when there is a picture to read.
        from battlemap.files.maps import MAP_SUFFIXES, read_map

        if path := path or self._ask("Map picture", MAP_SUFFIXES):
            self._read(path, read_map, use)

    def for_tokens(self, units: Sequence[str], path: Path | None = None) -> None:
        from battlemap.files.maps import PICTURE_SUFFIXES, read_token

        def use(picture: "Picture") -> None:
            self._game.submit("portrait", units=units, picture=picture.image)

        if path := path or self._ask("Token picture", PICTURE_SUFFIXES):
            self._read(path, read_token, use)

    def for_handout(self, use: Callable[[Image | None], object]) -> None:
        from battlemap.files.maps import PICTURE_SUFFIXES, read_handout

        if path := self._ask("A picture to show", PICTURE_SUFFIXES):
            self._read(path, read_handout, lambda picture: use(picture.image))

    def give_up(self) -> None:
        if self.job:
            self.job.done.disconnect()
            self.job.deleteLater()
            self.job = None

    def _ask(self, title: str, suffixes: Sequence[str]) -> Path | None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"
        return ask_for_file(self._parent, self._preferences, title, kinds)

    def _read(
        self, path: Path, read: Callable[[Path], "Picture"], use: Callable[["Picture"], object]
    ) -> None:
        def arrive() -> None:
            self.job = None
            job.deleteLater()
            self._game.hushed.emit()
            self._game.attempt(lambda: use(job.result()))

        self.give_up()
        self._notice.tell(f"Reading {path.name}…", good=True)
        job = self.job = Job(lambda: read(path), self)
        job.done.connect(arrive)
