"""The row of a form in which a commander or a champion is given a creature."""

from typing import Any

from battlemap.rules.core.characters.stat_block import StatBlock
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Library
from battlemap.ui.widgets.basics import tip
from battlemap.ui.widgets.forms import Form

_ABOUT = "What they fight a duel with. For a stat block of your own, import it into the bestiary."


def add_creature(form: Form, library: Library, block: StatBlock | None, caption: str = "In a duel") -> None:
    """Add the field `creature`. Choosing one fills in the form's `hp` and `ac`, if it has them."""
    bestiary = library("creatures")
    options: dict[Any, str] = {block: f"{block.name} (CR {block.cr}), as it is"} if block else {}
    options[""] = "The toughest of their unit"
    options |= {each["name"]: f"{each['name']} (CR {each['cr']})" for _, each in sorted(bestiary.items())}
    form.choice("creature", caption, options, block or "")
    form.fields["creature"].setToolTip(tip(_ABOUT))
    # Otherwise it would be as tall as the screen.
    form.fields["creature"].setStyleSheet("QComboBox { combobox-popup: 0; }")

    def follow() -> None:
        figures = creature_keys(form.values()["creature"], library)
        for key in form.fields.keys() & {"hp", "ac"}:
            form.show_value(key, figures.get(key) or 0)

    form.on_change("creature", follow)


def creature_keys(chosen: StatBlock | str, library: Library) -> dict[str, Any]:
    """Return the keys of what the field holds, which are none for the usual foe."""
    if isinstance(chosen, StatBlock):
        return chosen.written()
    known = library("creatures").get(fold(chosen), {})
    return {key: known[key] for key in ("name", "hp", "ac") if known.get(key)}
