"""The frame of a form that edits whatever units are selected."""

from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form


def edit_form(gm_map: GmMap, title: str, intro: str) -> Form:
    """`title` has a {} for the unit's name, or for how many there are."""
    selection = gm_map.game.selection
    name = gm_map.game.view.units[selection[-1]].unit.name
    if len(selection) > 1:
        name, intro = f"{len(selection)} units", f"It shows {name}. Whatever you change is set for them all."
    return Form(gm_map.canvas, title.format(name), intro)


def with_changes(had: list[str], shown: list[str], ticked: list[str]) -> list[str]:
    """One unit's list, after the boxes that the GM has ticked or cleared."""
    kept = [each for each in had if each in ticked or each not in shown]
    return kept + [each for each in ticked if each not in shown and each not in kept]
