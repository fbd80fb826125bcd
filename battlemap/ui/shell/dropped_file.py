"""What becomes of a file that is dropped on the window."""

from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from battlemap.files.creatures import SUFFIXES
from battlemap.files.examples import blank
from battlemap.files.scenarios import is_scenario
from battlemap.rules.core.system import Json
from battlemap.ui.shell.battle_page import BattlePage
from battlemap.ui.shell.modes import modes_for_new
from battlemap.ui.widgets.notice import Notice


class BattleOpener(Protocol):
    """What a dropped file needs of the window."""

    page: BattlePage | None
    notice: Notice

    def open(self, name: str | Path) -> None: ...

    def prepare(self, scenario: Json) -> None: ...


def take_drop(window: BattleOpener, widget: QWidget, path: Path, point: QPointF) -> None:
    """Take a file dropped at `point` in `widget`. A scenario is opened or, in Prepare, lends an army."""
    from battlemap.files.maps import MAP_SUFFIXES

    suffix, page = path.suffix.lower(), window.page
    if suffix in MAP_SUFFIXES and not page:
        window.prepare(blank(modes_for_new()[0].name, path.stem[:100]))
        page = window.page
    scenario = suffix in (".toml", ".json") and is_scenario(path)
    if page and (suffix in MAP_SUFFIXES or (scenario and page.preparing.on)):
        on_map = page.canvas.viewport().mapFrom(widget, point)
        over = page.canvas.viewport().rect().contains(on_map.toPoint())
        page.preparing.drop(path, page.canvas.to_scene(on_map) if over else None)
    elif scenario or suffix == ".battle":
        window.open(path)
    elif suffix not in SUFFIXES:
        window.notice.tell(f"{path.name} is not a picture, a battle, an army or a file of creatures")
    elif page:
        page.preparing.workshop.import_creatures(path)
    else:
        from battlemap.ui.bestiary.importing import import_creatures

        import_creatures(widget, path)
