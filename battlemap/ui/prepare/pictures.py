"""Bringing in pictures for the map and for tokens, without holding up the window."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from battlemap.files.decoding.reading import Reading
from battlemap.rules.core.pictures import Image
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.file_dialogs import ask_for_file
from battlemap.ui.widgets.notice import Notice
from battlemap.ui.widgets.pasted_pictures import Given, as_source
from battlemap.ui.widgets.picture_progress import PictureProgress, in_short

if TYPE_CHECKING:
    from battlemap.files.maps import Picture


class PictureReader(QObject):
    def __init__(self, parent: QWidget, game: OpenBattle, preferences: Preferences, notice: Notice) -> None:
        super().__init__(parent)
        self._parent, self._game, self._preferences, self._notice = parent, game, preferences, notice
        # The reading that is under way. A newer one takes its place.
        self.busy: PictureProgress | None = None

    def for_map(self, use: Callable[["Picture"], object], given: Given | None = None) -> None:
        # Pillow is loaded only when there is a picture to read.
        from battlemap.files.maps import MAP_SUFFIXES, read_map

        if given := given or self._ask("Map picture", MAP_SUFFIXES):
            self._read(given, read_map, use)

    def for_tokens(self, units: Sequence[str], given: Given | None = None) -> None:
        from battlemap.files.maps import PICTURE_SUFFIXES, read_token

        def use(picture: "Picture") -> None:
            self._game.submit("portrait", units=units, picture=picture.image)

        if given := given or self._ask("Token picture", PICTURE_SUFFIXES):
            self._read(given, read_token, use)

    def for_handout(
        self, use: Callable[[Image | None], object], form: QWidget, given: Given | None = None
    ) -> None:
        from battlemap.files.maps import PICTURE_SUFFIXES, read_handout

        if given := given or self._ask("A picture to show", PICTURE_SUFFIXES):
            self._read(given, read_handout, lambda picture: use(picture.image), form)

    def for_portrait(
        self, use: Callable[[Image | None], object], form: QWidget, given: Given | None = None
    ) -> None:
        from battlemap.files.maps import PICTURE_SUFFIXES, read_token

        if given := given or self._ask("A portrait", PICTURE_SUFFIXES):
            self._read(given, read_token, lambda picture: use(picture.image), form)

    def _ask(self, title: str, suffixes: Sequence[str]) -> Path | None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"
        return ask_for_file(self._parent, self._preferences, title, kinds)

    def _read(
        self,
        given: Given,
        read: Callable[[Path | bytes, Reading], "Picture"],
        use: Callable[["Picture"], object],
        owner: QWidget | None = None,
    ) -> None:
        """Read a picture and then use it, unless the GM cancels or its owner is closed."""

        def take() -> None:
            use(progress.job.result())
            if progress.reading.remarks:
                self._notice.tell(in_short(progress.reading.remarks))

        def arrive() -> None:
            self._give_up()
            self._game.hushed.emit()
            self._game.attempt(take)

        self._give_up()
        progress = PictureProgress(owner or self._parent, lambda reading: read(as_source(given), reading))
        progress.job.done.connect(arrive)
        progress.show_soon()
        self.busy = progress

    def _give_up(self) -> None:
        # It has gone already if its form was closed.
        if self.busy and isValid(self.busy):
            self.busy.job.done.disconnect()
            self.busy.finish()
        self.busy = None
