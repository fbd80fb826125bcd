"""The commands for machines, markers, abilities and the interlude."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from battlemap.rules.grid.combat.targets import distance
from battlemap.rules.grid.views.gm import GridView, MachineView
from battlemap.ui.grid.command_ids import ADD_MARKER, EDIT_MACHINE, END_INTERLUDE, SWING_GATE, WRITE_ABILITY
from battlemap.ui.grid.forms import machines, markers_and_interlude
from battlemap.ui.grid.forms.ability_editor import AbilityEditor
from battlemap.ui.widgets.commands import Command

if TYPE_CHECKING:
    from battlemap.ui.grid.controls import GridControls


def _gate(mode: "GridControls") -> MachineView | None:
    """The selected machine or else, as a gate is often under a unit, the nearest to the selected unit."""
    view: GridView = mode.game.view
    if not mode.game.selection:
        return mode.chosen_machine()
    unit = view.units[mode.game.selection[-1]].unit
    gates = (each for each in view.machines.values() if each.machine.gate and each.machine.on_field)
    return min(gates, key=lambda each: distance(unit, each.machine), default=None)


def _machine_commands(mode: "GridControls") -> list[Command]:
    game = mode.game

    def on_machine(
        id_: str, label: str, run: Callable[[MachineView], object], keys: str = "", tip: str = ""
    ) -> Command:
        chosen = partial(_gate, mode) if id_ == SWING_GATE else mode.chosen_machine

        def why_not() -> str | None:
            shown = chosen()
            if shown and id_ == SWING_GATE and not shown.machine.gate:
                return f"{shown.machine.name}: not a gate"
            return (
                None if shown else f"Select {'a gate' if id_ == SWING_GATE else 'a machine or a wall'} first"
            )

        return Command(
            "Battle/machine",
            id_,
            label,
            lambda: (shown := chosen()) and run(shown),
            keys,
            tip,
            why_not=why_not,
            under="The selected machine or wall",
        )

    return [
        Command("Battle/pieces", "machine.add", "Add a machine or a wall…", partial(machines.add, mode)),
        Command(
            "Edit/select",
            "select.next-machine",
            "Select the next machine or wall",
            mode.select_next_machine,
            "Shift+PgDown }",
        ),
        on_machine(
            SWING_GATE,
            "Open or shut the gate",
            lambda shown: game.order("gate", machine=shown.machine.id, open=not shown.machine.open),
            "Shift+G",
            "The selected gate, or the nearest to the selected unit",
        ),
        on_machine("machine.damage", "Damage the machine…", partial(machines.damage, mode), "Shift+C"),
        on_machine(EDIT_MACHINE, "Edit the machine…", partial(machines.edit, mode), "Shift+E"),
        on_machine(
            "machine.place",
            "Place the machine freely",
            partial(machines.move, mode),
            tip="Or drag it with Shift held",
        ),
        on_machine(
            "machine.remove",
            "Remove the machine",
            lambda shown: game.order("remove", units=[shown.machine.id]),
        ),
    ]


def piece_commands(mode: "GridControls") -> list[Command]:
    game = mode.game

    def no_marker() -> str | None:
        return None if mode.marker in game.view.markers else "Click a marker first"

    return [
        Command(
            "Battle/pieces",
            WRITE_ABILITY,
            "Abilities…",
            lambda: AbilityEditor(mode).show(),
            "Ctrl+B",
            "Write your own, from a copy of any other",
        ),
        Command(
            "Battle/pieces",
            ADD_MARKER,
            "Add a marker…",
            partial(markers_and_interlude.marker, mode),
            "Ctrl+M",
            "A PC, a notable or a spell's area",
        ),
        *_machine_commands(mode),
        Command(
            "Marker",
            "marker.edit",
            "Edit the marker…",
            lambda: markers_and_interlude.marker(mode, game.view.markers[mode.marker]),
            why_not=no_marker,
        ),
        Command(
            "Marker",
            "marker.remove",
            "Remove the marker",
            lambda: game.order("remove", units=[mode.marker]),
            why_not=no_marker,
        ),
        Command(
            "Hazard",
            "hazard.clear",
            "Clear these squares",
            lambda: game.order("clear-hazard", at=mode.square),
        ),
        Command(
            "Battle/interlude",
            "interlude.begin",
            "Begin an interlude",
            partial(markers_and_interlude.begin_interlude, mode),
            "Ctrl+L",
            "Ten rounds of ordinary combat, for the selected units",
            why_not=mode.no_selection,
        ),
        Command(
            "Battle/interlude",
            END_INTERLUDE,
            "End the interlude…",
            partial(markers_and_interlude.end_interlude, mode),
            "Ctrl+Shift+L",
            icon="interlude",
            why_not=lambda: None if game.view.interlude else "No interlude is under way",
        ),
    ]
