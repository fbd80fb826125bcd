"""What the active unit can do beyond moving and attacking: its chosen abilities, machines and hiding."""

from collections.abc import Callable
from functools import partial

from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.combat.targets import can_fire, distance
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.terrain import Look
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.siege import crews
from battlemap.rules.grid.views.gm import AbilityView
from battlemap.ui.grid.command_ids import ABANDON, ABILITIES, FIRE, HIDE, MAN, PINPOINT
from battlemap.ui.grid.commands.turn import aiming_command, no_active_unit, order_command, turn
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.using_ability import UsingAbility
from battlemap.ui.widgets.commands import Command, submenu

_COVER = (Look.WOODS, Look.SCRUB, Look.HOUSES, Look.MARSH, Look.CROPS, Look.RUBBLE)
_HIDING = "An action. You judge the cover; the nearest enemy tests it at once"
_PINPOINTING = "Free, once a turn: Perception, 10 or more, finds a cloaked machine that has fired"


def status_of(shown: AbilityView) -> str:
    """Return an ability's name, with its cooldown or its uses left."""
    left = shown.waiting or (f"{shown.uses_left} left" if shown.uses_left else "")
    return f"{shown.ability.name}: {left}" if left else shown.ability.name


def chosen_abilities(gm_map: GridMap) -> dict[str, AbilityView]:
    """Return the active unit's abilities that the GM chooses when to use, by the ids of their commands."""
    held = gm_map.view.active.abilities if gm_map.view.active else ()
    chosen = (each for each in held if each.ability.chosen or each.ability.chosen_with)
    return dict(zip(ABILITIES, chosen, strict=False))


def _ability_command(gm_map: GridMap, number: int, id_: str, armed: Callable[[], object]) -> Command:
    def ability() -> AbilityView | None:
        return chosen_abilities(gm_map).get(id_)

    def why_not() -> str | None:
        shown, planner = ability(), gm_map.planner
        if (reason := no_active_unit(gm_map)) or not shown or not planner.active:
            return reason or "The active unit has no such ability to choose"
        return status_of(shown) if shown.waiting else planner.cannot_use(planner.active, shown.ability)

    def choose() -> None:
        shown, planner, tool = ability(), gm_map.planner, gm_map.canvas.tool
        if not shown or not planner.active or no_active_unit(gm_map):
            gm_map.game.complain(why_not() or "")
        elif shown.ability.chosen_with:
            (planner.armed.remove if shown.ability in planner.armed else planner.armed.append)(shown.ability)
            gm_map.canvas.put_down()
            armed()
        elif isinstance(tool, UsingAbility) and tool.ability is shown.ability:
            tool.step() if shown.ability.picking else tool.commit()
        else:
            gm_map.canvas.start_tool(tool := UsingAbility(gm_map, planner.active, shown.ability))
            tool.step()

    return turn(
        id_,
        f"Use chosen ability {number}",
        choose,
        str(number),
        icon="ability",
        why_not=why_not,
        overrulable=True,
        caption=lambda: status_of(shown) if (shown := ability()) else "",
        explain=lambda: plain_language(shown.ability) if (shown := ability()) else "",
        series=f"Use chosen ability 1 to {len(ABILITIES)}",
    )


def _nearest_machine(gm_map: GridMap, unit: Unit) -> Machine | None:
    """Return the selected machine if it is free, else one that the unit can man, else the nearest."""
    table, selected = gm_map.planner.table, gm_map.machine
    free = [each for each in table.machines.values() if each.on_field and not each.guard]
    # A bare wall gives nothing to whoever mans it, so it is taken only when it is asked for.
    free = [each for each in free if each.id == selected or not each.wall or each.range or each.abilities]
    return min(
        free,
        key=lambda each: (
            each.id != selected,
            bool(crews.cannot_man(table, unit, each)),
            distance(unit, each),
        ),
        default=None,
    )


def action_commands(gm_map: GridMap, armed: Callable[[], object]) -> list[Command]:
    """Make the commands. `armed` is called when an ability is chosen for the next attack, or taken back."""

    def man(unit: str) -> orders.Man | str:
        machine = _nearest_machine(gm_map, gm_map.battle.units[unit])
        return orders.Man(unit=unit, machine=machine.id) if machine else "There is no free machine to man"

    def pinpoint(unit: str) -> orders.Pinpoint | str:
        table, seeker = gm_map.planner.table, gm_map.battle.units[unit]
        lurking = (table[key] for key in table.battle.lurking)
        cloaked = [each for each in lurking if each.cloak and table.unseen(each, seeker)]
        cloaked.sort(key=lambda each: (not (each.cloak and each.cloak.fired), distance(seeker, each)))
        return orders.Pinpoint(unit=unit, target=cloaked[0].id) if cloaked else "No enemy is cloaked"

    order = partial(order_command, gm_map)
    return [
        *submenu(
            "Machines and hiding",
            aiming_command(gm_map, FIRE, "Fire the machine", "V", "The guard unit's action", firing=True),
            order(
                MAN, "Man a machine", man, "N", "It must touch the machine, and spends its action", "machine"
            ),
            order(ABANDON, "Abandon the machine", orders.Abandon, "U", "It costs nothing", "cross"),
            order(HIDE, "Hide", orders.Hide, "I", _HIDING, "hidden"),
            order(PINPOINT, "Pinpoint", pinpoint, "O", _PINPOINTING, "spotted"),
        ),
        *(_ability_command(gm_map, number, id_, armed) for number, id_ in enumerate(ABILITIES, start=1)),
    ]


def action_captions(gm_map: GridMap) -> dict[str, str]:
    """Return the captions of the buttons that are of use just now, by command id."""
    table, commands = gm_map.planner.table, gm_map.actions.commands
    if not (unit := gm_map.planner.active):
        return {}
    machine = _nearest_machine(gm_map, unit)
    covered = table.battle.field[unit.at].look in _COVER and not unit.hidden
    offered = {
        FIRE: "Fire" if can_fire(table, unit) else "",
        **{id_: status_of(shown) for id_, shown in chosen_abilities(gm_map).items()},
        MAN: f"Man {machine.name}" if machine and not commands[MAN].why_not() else "",
        ABANDON: "Abandon" if unit.machine else "",
        PINPOINT: "" if commands[PINPOINT].why_not() else "Pinpoint",
        HIDE: "Hide" if covered and not commands[HIDE].why_not() else "",
    }
    return {id_: caption[:40] for id_, caption in offered.items() if caption}
