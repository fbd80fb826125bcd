"""The form in which an army is typed."""

from collections.abc import Callable

from battlemap.rules.armies.line import ArmyLine, read_line
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form, Values


def army_form(gm_map: GmMap, side: str, in_words: Callable[[ArmyLine], str]) -> Form:
    """Begin a form with the fields `line` and `side`, which says what the line makes as it is typed."""

    def understood(values: Values) -> str:
        try:
            return in_words(line) if (line := read_line(values["line"])).entries else ""
        except BadInput as error:
            return capitalised(str(error))

    form = Form(
        gm_map.canvas, "Add an army", "Such as: 1500 spearmen, 500 elf archers, 200 goblins on worgs, ram"
    )
    form.prose("line", "Troops", enter_submits=True)
    form.choice("side", "It joins", gm_map.side_names, side)
    form.remark(understood)
    form.setMinimumWidth(520)
    return form
