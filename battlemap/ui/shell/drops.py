"""Sending what is dropped on the window, or pasted on the welcome screen, to where it belongs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, QPointF
from PySide6.QtWidgets import QApplication, QWidget

from battlemap.files.examples import blank
from battlemap.ui.command_ids import PARTY
from battlemap.ui.shell.modes import modes_for_new
from battlemap.ui.widgets.pasted_pictures import Given, has_picture, picture_in

if TYPE_CHECKING:
    from battlemap.ui.party.table import PartyTable
    from battlemap.ui.shell.battle_page import BattlePage


def can_take(data: QMimeData) -> bool:
    return any(url.isLocalFile() for url in data.urls()) or bool(data.text().strip()) or has_picture(data)


@dataclass(frozen=True)
class Drops:
    window: QWidget
    # Returns the open battle's page, if there is one.
    page: Callable[[], "BattlePage | None"]
    open: Callable[[Path], object]
    new_with_army: Callable[[str], object]
    prepare: Callable[[dict[str, Any]], object]
    tell: Callable[[str], object]

    def take_paste(self) -> None:
        self._take_content(QApplication.clipboard().mimeData(), None)

    def take_drop(self, data: QMimeData, point: QPointF) -> None:
        from battlemap.files.characters.reading import holds_character

        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if not paths:
            self._take_content(data, point)
        elif any(holds_character(path) for path in paths if path.suffix.lower() in (".json", ".txt")):
            self._take_characters(paths)
        elif len(paths) == 1:
            self._take_file(paths[0], point)
        else:
            self.tell("Drop one file at a time, unless they are the party's characters")

    def _take_characters(self, paths: list[Path]) -> None:
        """Add characters to the party's table: the one that is open, the battle's, or a new battle's."""
        from battlemap.files.characters.reading import read_characters

        found, faults = read_characters(paths)
        if not found:
            self.tell(faults[0])
            return
        if not self._party_table():
            if not (page := self.page()):
                self.new_with_army("")
            elif page.controls.seating:
                page.controls.map.actions.run(PARTY)
            else:
                self.tell("These rules have no party")
        if table := self._party_table():
            table.add_characters(found, faults)
            table.window().activateWindow()
        elif not self.page():
            self.tell("Begin the war first, and then drop the characters on it")

    def _party_table(self) -> "PartyTable | None":
        from battlemap.ui.party.table import PartyTable

        return next((table for table in self.window.findChildren(PartyTable) if table.isVisible()), None)

    def _take_content(self, data: QMimeData | None, point: QPointF | None) -> None:
        """Take a picture as the map, and text as an army's line or else as stat blocks."""
        from battlemap.rules.armies.lines.line import is_an_army

        text = data.text().strip() if data else ""
        if picture := picture_in(data):
            self._take_on_map(picture, point)
        elif not is_an_army(text):
            self._import_creatures(text)
        elif page := self.page():
            page.preparing.enter_and(lambda workshop: workshop.add_army(text))
        else:
            self.new_with_army(text)

    def _take_file(self, path: Path, point: QPointF) -> None:
        """Take a file that was dropped at `point`. A scenario is opened or, in Prepare, lends an army."""
        from battlemap.files.creatures import SUFFIXES
        from battlemap.files.maps import MAP_SUFFIXES
        from battlemap.files.scenarios import is_scenario

        suffix, page = path.suffix.lower(), self.page()
        scenario = suffix in (".toml", ".json") and is_scenario(path)
        if suffix in MAP_SUFFIXES or (scenario and page and page.preparing.on):
            self._take_on_map(path, point)
        elif scenario or suffix == ".battle":
            self.open(path)
        elif suffix in SUFFIXES:
            self._import_creatures(path)
        else:
            self.tell(f"{path.name} is not a picture, a battle, an army, a character or a file of creatures")

    def _import_creatures(self, source: Path | str) -> None:
        """Offer to import the creatures in a file, or in pasted text."""
        if page := self.page():
            page.preparing.workshop.import_creatures(source)
        else:
            from battlemap.ui.bestiary.importing import import_creatures

            import_creatures(self.window, source)

    def _take_on_map(self, given: Given, point: QPointF | None) -> None:
        """Hand a picture or an army to Prepare, in a new battle if none is open."""
        if not self.page():
            name = given.stem[:100] if isinstance(given, Path) else "Pasted map"
            self.prepare(blank(modes_for_new()[0].name, name))
        if page := self.page():
            view = page.canvas.viewport()
            on_map = QPointF(-1, -1) if point is None else view.mapFrom(self.window, point)
            over = view.rect().contains(on_map.toPoint())
            page.preparing.drop(given, page.canvas.to_scene(on_map) if over else None)
