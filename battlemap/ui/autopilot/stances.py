"""The form that says how the autopilot is to play the selected units."""

from typing import Any

from PySide6.QtWidgets import QFormLayout

from battlemap.ui.play.controls import PlayControls
from battlemap.ui.widgets.forms import Form, Values

_KINDS = {
    "": "As it thinks best",
    "attack": "Attack, whatever the odds",
    "hold": "Hold its ground",
    "skirmish": "Skirmish: take no risks",
    "go-to": "Go to a place, and hold it",
    "go-for": "Go for a target",
}


def ask_for_stance(mode: PlayControls) -> None:
    game, battle = mode.game, mode.game.controller.state
    chosen = [battle.units[key] for key in game.selection]
    unit, now, grid = chosen[-1], chosen[-1].stance, game.controller.system.mode == "grid"
    whom = unit.name if len(chosen) == 1 else f"{len(chosen)} units"
    form = Form(mode.canvas, "Stance", f"How the autopilot is to play {whom}.")
    targets = _targets(battle, unit.side, grid=grid)
    kinds = {kind: text for kind, text in _KINDS.items() if targets or kind != "go-for"}
    form.choice("kind", "Stance", kinds, now.kind if now else "")
    at = now and now.at
    if not grid:
        form.choice(
            "at", "Place", {key: each.name for key, each in battle.region.locations.items()}, at or unit.at
        )
    form.choice("target", "Target", targets or {None: "None"}, now and now.target)

    def submit(values: Values) -> None:
        kind, units = values["kind"], [each.id for each in chosen]
        stance = {"kind": kind} | {
            key: values.get(key) for key, of in (("at", "go-to"), ("target", "go-for")) if of == kind
        }
        if not grid:
            for key in units:
                game.submit("edit", unit=key, stance=stance if kind else None)
        elif kind == "go-to":
            from battlemap.ui.autopilot.stance_tool import Pointing

            mode.canvas.take_up(Pointing(mode, units, at or unit.at))
            mode.canvas.setFocus()
        else:
            game.submit("stance", units=units, stance=stance if kind else None)

    def show_what_it_needs() -> None:
        for key, kind in (("at", "go-to"), ("target", "go-for")):
            if key in form.fields:
                rows.setRowVisible(form.fields[key], form.values()["kind"] == kind)
        form.adjustSize()

    rows: Any = form.findChild(QFormLayout)
    box: Any = form.fields["kind"]
    box.currentIndexChanged.connect(show_what_it_needs)
    show_what_it_needs()
    form.offer("Apply", submit)


def _targets(battle: Any, side: str, *, grid: bool) -> dict[str, str]:
    armies = battle.armies if grid else {key: key for key in battle.sides}
    pieces = [*battle.units.values(), *(battle.machines.values() if grid else ())]
    return {each.id: each.name for each in pieces if each.on_field and armies.get(each.side) != armies[side]}
