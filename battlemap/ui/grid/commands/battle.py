"""The commands for a grid battle's set-up, its machines and markers, and the interlude."""

from collections.abc import Callable
from functools import partial

from battlemap.rules.grid.combat.targets import distance
from battlemap.rules.grid.fitting import is_fitted, needs_fitting
from battlemap.rules.grid.views.gm import MachineView
from battlemap.ui.grid.command_ids import (
    ADD_MARKER,
    ALLIANCES,
    EDIT_MACHINE,
    END_INTERLUDE,
    SWING_GATE,
    WRITE_ABILITY,
)
from battlemap.ui.grid.forms import machines, units
from battlemap.ui.grid.forms.ability_editor import AbilityEditor
from battlemap.ui.grid.forms.markers_and_interlude import begin_interlude, end_interlude, marker
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.placing import move_machine
from battlemap.ui.grid.tools.ruler import Ruler
from battlemap.ui.play.battle_commands import selecting, set_up, set_up_commands
from battlemap.ui.play.battle_forms import ask_for_alliances
from battlemap.ui.widgets.commands import Command, submenu


def _gate(gm_map: GridMap) -> MachineView | None:
    """Return the selected machine or, if a unit is selected, the gate nearest to it."""
    if not gm_map.game.selection:
        return gm_map.chosen_machine()
    gates = (each for each in gm_map.view.machines.values() if each.machine.gate and each.machine.on_field)
    return min(gates, key=lambda each: distance(gm_map.selected.unit, each.machine), default=None)


def _machine_commands(gm_map: GridMap) -> list[Command]:
    game = gm_map.game
    command = partial(Command, "Battle/machine", under="The selected machine or wall")

    def no_machine() -> str | None:
        return None if gm_map.chosen_machine() else "Select a machine or a wall first"

    def no_gate() -> str | None:
        if not (shown := _gate(gm_map)):
            return "Select a gate first"
        return None if shown.machine.gate else f"{shown.machine.name}: not a gate"

    def swing_gate() -> None:
        if shown := _gate(gm_map):
            game.order("gate", machine=shown.machine.id, open=not shown.machine.open)

    def on_machine(
        id_: str, label: str, run: Callable[[GridMap, MachineView], object], keys: str = "", tip: str = ""
    ) -> Command:
        def act() -> object:
            return (shown := gm_map.chosen_machine()) and run(gm_map, shown)

        return command(id_, label, act, keys, tip, why_not=no_machine)

    which_gate = "The selected gate, or the nearest to the selected unit"
    return [
        Command("Battle/pieces", "machine.add", "Add a machine or a wall…", partial(machines.add, gm_map)),
        selecting(
            "select.next-machine",
            "Select the next machine or wall",
            gm_map.select_next_machine,
            "Shift+PgDown }",
        ),
        command(SWING_GATE, "Open or shut the gate", swing_gate, "Shift+G", which_gate, why_not=no_gate),
        on_machine("machine.damage", "Damage the machine…", machines.damage, "Shift+C"),
        on_machine(EDIT_MACHINE, "Edit the machine…", machines.edit, "Shift+E"),
        on_machine(
            "machine.place", "Place the machine freely", move_machine, tip="Or drag it with Shift held"
        ),
        on_machine(
            "machine.remove",
            "Remove the machine",
            lambda _, shown: game.order("remove", units=[shown.machine.id]),
        ),
    ]


def _fitting_commands(gm_map: GridMap) -> list[Command]:
    """Make the two commands for the battle's BRs. Each is in the menu only when it would do something."""

    def command(id_: str, label: str, tip: str, why_not: Callable[[], str | None], **keys: bool) -> Command:
        run = partial(gm_map.game.order, "fit", **keys)
        return set_up(id_, label, run, tip=tip, why_not=why_not, caption=lambda: "" if why_not() else label)

    def no_fitting() -> str | None:
        if is_fitted(gm_map.battle):
            return "The BRs are fitted already"
        return None if needs_fitting(gm_map.battle) else "Every BR suits the dice as it is"

    def no_restoring() -> str | None:
        return None if is_fitted(gm_map.battle) else "Every BR is by the book already"

    return submenu(
        "Battle Ratings",
        command("battle.fit", "Fit to the dice", "Bring the BRs into 8 to 30. Heads stay", no_fitting),
        command("battle.unfit", "By the book", "Restore every fitted BR", no_restoring, by_the_book=True),
    )


def battle_commands(gm_map: GridMap) -> list[Command]:
    game = gm_map.game
    on_marker = partial(Command, "Marker", why_not=gm_map.no_marker)
    piece, interlude = partial(Command, "Battle/pieces"), partial(Command, "Battle/interlude")
    write = "Write your own, from a copy of any other"
    return [
        Command("View/tools", "view.ruler", "Ruler", lambda: gm_map.canvas.take_up(Ruler(gm_map)), "L"),
        *set_up_commands(gm_map),
        *_fitting_commands(gm_map),
        set_up(ALLIANCES, "Alliances…", partial(ask_for_alliances, gm_map)),
        set_up("battle.reinforce", "Reinforcements…", partial(units.reinforce, gm_map), "Ctrl+R"),
        piece(WRITE_ABILITY, "Abilities…", lambda: AbilityEditor(gm_map).show(), "Ctrl+B", write),
        piece(
            ADD_MARKER,
            "Add a marker…",
            partial(marker, gm_map),
            "Ctrl+M",
            "A PC, a notable or a spell's area",
        ),
        *_machine_commands(gm_map),
        on_marker(
            "marker.edit", "Edit the marker…", lambda: marker(gm_map, game.view.markers[gm_map.marker])
        ),
        on_marker("marker.remove", "Remove the marker", lambda: game.order("remove", units=[gm_map.marker])),
        Command(
            "Hazard",
            "hazard.clear",
            "Clear these squares",
            lambda: game.order("clear-hazard", at=gm_map.square),
        ),
        interlude(
            "interlude.begin",
            "Begin an interlude",
            partial(begin_interlude, gm_map),
            "Ctrl+L",
            "Ten rounds of ordinary combat, for the selected units",
            why_not=gm_map.no_selection,
        ),
        interlude(
            END_INTERLUDE,
            "End the interlude…",
            partial(end_interlude, gm_map),
            "Ctrl+Shift+L",
            icon="interlude",
            why_not=lambda: None if game.view.interlude else "No interlude is under way",
        ),
    ]
