"""Directives and objectives, from format 2."""

from battlemap.files.migrations.to_format_3.upgrading import StateUpgrades, each, remembered, without
from battlemap.rules.core.system import Json


@remembered
def _plot(plot: Json, single: Json | None, quarry_gone: bool) -> Json:
    """Return the plot with the single objective first in its list."""
    if not single:
        return plot
    main = single | {"main": True, "met": single["met"] or quarry_gone}
    return plot | {"objectives": [main, *plot["objectives"]]}


def _is_quarry_gone(state: Json) -> bool:
    """Whether the single objective has won by destroying a unit, which format 1 never marked as met."""
    single = state.get("objective")
    if not single or single["kind"] != "destroy" or single["points"] or not state["turn"]["round"]:
        return False
    return state["units"].get(single["unit"], {}).get("status") in ("destroyed", "fled")


def _unit(unit: Json) -> Json:
    """Return a unit with its brigade's order as a directive. A stance has a directive's fields already."""
    if not (brigade := unit["brigade"]):
        return unit
    directive = brigade["order"] and {"kind": brigade["order"], "at": brigade["to"], "post": brigade["post"]}
    return unit | {"brigade": {"name": brigade["name"], "directive": directive}}


def _grid(state: Json) -> Json:
    plot = _plot(state["plot"], state.get("objective"), _is_quarry_gone(state))
    return without(state, "objective") | {"plot": plot, "units": each(state, "units", _unit)}


STATES: StateUpgrades = {"grid": _grid}
