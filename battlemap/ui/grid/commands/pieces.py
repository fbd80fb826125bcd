"""The commands for machines, markers, abilities and the interlude."""

from collections.abc import Callable
from functools import partial

from battlemap.rules.grid.combat.targets import distance
from battlemap.rules.grid.views.gm import GridView, MachineView
from battlemap.ui.grid.command_ids import ADD_MARKER, EDIT_MACHINE, END_INTERLUDE, SWING_GATE, WRITE_ABILITY
from battlemap.ui.grid.forms import machines, markers_and_interlude
from battlemap.ui.grid.forms.ability_editor import AbilityEditor
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.placing_props import move_machine
from battlemap.ui.widgets.commands import Command


def _gate(gm_map: GridMap) -> MachineView | None:
    """The selected machine or else, as a gate is often under a unit, the nearest to the selected unit."""
    view: GridView = gm_map.game.view
    if not gm_map.game.selection:
        return gm_map.chosen_machine()
    unit = view.units[gm_map.game.selection[-1]].unit
    gates = (each for each in view.machines.values() if each.machine.gate and each.machine.on_field)
    return min(gates, key=lambda each: distance(unit, each.machine), default=None)


def _machine_commands(gm_map: GridMap) -> list[Command]:
    game = gm_map.game

    def on_machine(
        id_: str, label: str, run: Callable[[MachineView], object], keys: str = "", tip: str = ""
    ) -> Command:
        chosen = partial(_gate, gm_map) if id_ == SWING_GATE else gm_map.chosen_machine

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
        Command("Battle/pieces", "machine.add", "Add a machine or a wall…", partial(machines.add, gm_map)),
        Command(
            "Edit/select",
            "select.next-machine",
            "Select the next machine or wall",
            gm_map.select_next_machine,
            "Shift+PgDown }",
        ),
        on_machine(
            SWING_GATE,
            "Open or shut the gate",
            lambda shown: game.order("gate", machine=shown.machine.id, open=not shown.machine.open),
            "Shift+G",
            "The selected gate, or the nearest to the selected unit",
        ),
        on_machine("machine.damage", "Damage the machine…", partial(machines.damage, gm_map), "Shift+C"),
        on_machine(EDIT_MACHINE, "Edit the machine…", partial(machines.edit, gm_map), "Shift+E"),
        on_machine(
            "machine.place",
            "Place the machine freely",
            partial(move_machine, gm_map),
            tip="Or drag it with Shift held",
        ),
        on_machine(
            "machine.remove",
            "Remove the machine",
            lambda shown: game.order("remove", units=[shown.machine.id]),
        ),
    ]


def piece_commands(gm_map: GridMap) -> list[Command]:
    game = gm_map.game

    def no_marker() -> str | None:
        return None if gm_map.marker in game.view.markers else "Click a marker first"

    return [
        Command(
            "Battle/pieces",
            WRITE_ABILITY,
            "Abilities…",
            lambda: AbilityEditor(gm_map).show(),
            "Ctrl+B",
            "Write your own, from a copy of any other",
        ),
        Command(
            "Battle/pieces",
            ADD_MARKER,
            "Add a marker…",
            partial(markers_and_interlude.marker, gm_map),
            "Ctrl+M",
            "A PC, a notable or a spell's area",
        ),
        *_machine_commands(gm_map),
        Command(
            "Marker",
            "marker.edit",
            "Edit the marker…",
            lambda: markers_and_interlude.marker(gm_map, game.view.markers[gm_map.marker]),
            why_not=no_marker,
        ),
        Command(
            "Marker",
            "marker.remove",
            "Remove the marker",
            lambda: game.order("remove", units=[gm_map.marker]),
            why_not=no_marker,
        ),
        Command(
            "Hazard",
            "hazard.clear",
            "Clear these squares",
            lambda: game.order("clear-hazard", at=gm_map.square),
        ),
        Command(
            "Battle/interlude",
            "interlude.begin",
            "Begin an interlude",
            partial(markers_and_interlude.begin_interlude, gm_map),
            "Ctrl+L",
            "Ten rounds of ordinary combat, for the selected units",
            why_not=gm_map.no_selection,
        ),
        Command(
            "Battle/interlude",
            END_INTERLUDE,
            "End the interlude…",
            partial(markers_and_interlude.end_interlude, gm_map),
            "Ctrl+Shift+L",
            icon="interlude",
            why_not=lambda: None if game.view.interlude else "No interlude is under way",
        ),
    ]
