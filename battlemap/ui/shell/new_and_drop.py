"""The ways into a battle other than Open: New, and a file dropped on the window."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF

from battlemap.files.creatures import SUFFIXES
from battlemap.files.examples import blank
from battlemap.files.scenarios import is_scenario
from battlemap.ui.shell.modes import modes_for_new
from battlemap.ui.widgets.forms import Form

if TYPE_CHECKING:
    from battlemap.ui.shell.window import MainWindow


def ask_for_new(window: "MainWindow", mode: str) -> None:
    form = Form(
        window, "A new battle", "It is saved as you go, and all of it can be changed later but the rules."
    )
    modes = modes_for_new()
    form.text("name", "Name", "A new battle")
    form.choice("mode", "Rules", {each.name: each.title for each in modes}, mode or modes[0].name)
    form.offer("Prepare it", lambda values: window.prepare(blank(values["mode"], values["name"])))


def take_drop(window: "MainWindow", path: Path, point: QPointF) -> None:
    """`point` is in the window. A scenario is opened, unless the GM is preparing: then it lends an army."""
    from battlemap.files.maps import MAP_SUFFIXES

    suffix, page = path.suffix.lower(), window.page
    if suffix in MAP_SUFFIXES and not page:
        window.prepare(blank(modes_for_new()[0].name, path.stem[:100]))
        page = window.page
    scenario = suffix in (".toml", ".json") and is_scenario(path)
    if page and (suffix in MAP_SUFFIXES or (scenario and page.preparing.on)):
        on_map = page.canvas.viewport().mapFrom(window, point)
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

        import_creatures(window, path)
