"""Bringing in pictures for the map and for tokens, without holding up the window."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from battlemap.drawing.background_job import Job
from battlemap.ui.widgets.file_dialogs import ask_for_file

if TYPE_CHECKING:
    from battlemap.files.maps import Picture
    from battlemap.ui.prepare.workshop import Workshop


def _read(
    workshop: "Workshop", path: Path, read: Callable[[Path], "Picture"], use: Callable[["Picture"], object]
) -> None:
    def arrive() -> None:
        workshop.job = None
        job.deleteLater()
        workshop.game.hushed.emit()
        workshop.game.attempt(lambda: use(job.result()))

    if workshop.job:
        workshop.job.done.disconnect()
        workshop.job.deleteLater()
    workshop.page.notice.tell(f"Reading {path.name}…", good=True)
    job = workshop.job = Job(lambda: read(path), workshop)
    job.done.connect(arrive)


def _ask(workshop: "Workshop", title: str, suffixes: Sequence[str]) -> Path | None:
    kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"
    return ask_for_file(workshop.page, workshop.page.preferences, title, kinds)


def for_map(workshop: "Workshop", path: Path | None = None) -> None:
    # Pillow is loaded only when there is a picture to read.
    from battlemap.files.maps import MAP_SUFFIXES, read_map

    if path := path or _ask(workshop, "Map picture", MAP_SUFFIXES):
        _read(workshop, path, read_map, workshop.hang)


def for_tokens(workshop: "Workshop", units: Sequence[str], path: Path | None = None) -> None:
    from battlemap.files.maps import PICTURE_SUFFIXES, read_token

    def use(picture: "Picture") -> None:
        workshop.game.submit("portrait", units=units, picture=picture.image)

    if path := path or _ask(workshop, "Token picture", PICTURE_SUFFIXES):
        _read(workshop, path, read_token, use)
