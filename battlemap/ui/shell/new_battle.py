"""The form that begins a new battle."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from battlemap.files.examples import blank
from battlemap.rules.core.system import Json
from battlemap.ui.shell.modes import modes_for_new
from battlemap.ui.widgets.forms import Form


def ask_for_new(parent: QWidget, mode: str, prepare: Callable[[Json], object]) -> None:
    form = Form(
        parent, "A new battle", "It is saved as you go, and all of it can be changed later but the rules."
    )
    modes = modes_for_new()
    form.text("name", "Name", "A new battle")
    form.choice("mode", "Rules", {each.name: each.title for each in modes}, mode or modes[0].name)
    form.offer("Prepare it", lambda values: prepare(blank(values["mode"], values["name"])))
