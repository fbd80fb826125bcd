"""The form that says how the autopilot is to play the selected units."""

from collections.abc import Callable

from battlemap.rules.core.system import Json
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.forms import Form, Values

_KINDS = {
    "": "As it thinks best",
    "attack": "Attack, whatever the odds",
    "hold": "Hold its ground",
    "skirmish": "Skirmish: take no risks",
    "go-to": "Go to a place, and hold it",
    "go-for": "Go for a target",
}
# For each further field, the kind of stance that needs it.
_NEEDS = {"at": "go-to", "target": "go-for"}


def ask_for_stance(
    gm_map: GmMap,
    targets: dict[str, str],
    places: dict[str, str] | None,
    give: Callable[[list[str], Json | None], object],
) -> None:
    """Ask for a stance, and `give` it to the selected units. With no `places`, it does not ask where."""
    chosen = [gm_map.battle.units[key] for key in gm_map.game.selection]
    unit, now = chosen[-1], chosen[-1].stance
    whom = unit.name if len(chosen) == 1 else f"{len(chosen)} units"
    form = Form(gm_map.canvas, "Stance", f"How the autopilot is to play {whom}.")
    kinds = {kind: text for kind, text in _KINDS.items() if targets or kind != "go-for"}
    form.choice("kind", "Stance", kinds, now.kind if now else "")
    if places is not None:
        form.choice("at", "Place", places, (now and now.at) or unit.at)
    form.choice("target", "Target", targets or {None: "None"}, now and now.target)

    def submit(values: Values) -> None:
        kind = values["kind"]
        stance = {"kind": kind} | {key: values.get(key) for key, of in _NEEDS.items() if of == kind}
        give([each.id for each in chosen], stance if kind else None)

    for key in _NEEDS.keys() & form.fields.keys():
        form.enable(key, "kind", [_NEEDS[key]])
    form.on_change("kind", form.adjustSize)
    form.offer("Apply", submit)


def stance_command(gm_map: GmMap, ask: Callable[[], object]) -> Command:
    tip = "How the autopilot is to play it"
    return Command("Unit/edit", "unit.stance", "Stance…", ask, "Shift+Z", tip, why_not=gm_map.no_selection)
