"""What the active unit can do beyond moving and attacking: its chosen abilities, machines and hiding."""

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
from battlemap.ui.grid.commands.turn import TurnCommands, turn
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


class UnitActions:
    def __init__(self, gm_map: GridMap, turn_commands: TurnCommands) -> None:
        self._map, self._turn = gm_map, turn_commands

    @property
    def chosen(self) -> list[AbilityView]:
        """The active unit's abilities that the GM chooses when to use."""
        active = self._map.game.view.active
        return [
            each
            for each in (active.abilities if active else ())
            if each.ability.chosen or each.ability.chosen_with
        ]

    def _at(self, place: int) -> AbilityView | None:
        return self.chosen[place] if place < len(self.chosen) else None

    def commands(self) -> list[Command]:
        order = self._turn.turn_command
        aim, no_target = partial(self._turn.aim, True), partial(self._turn.no_target, True)
        fire = turn(
            FIRE, "Fire the machine", aim, "V", "The guard unit's action", "machine", why_not=no_target
        )
        machines_and_hiding = (
            fire,
            order(
                MAN,
                "Man a machine",
                self._man,
                "N",
                "It must touch the machine, and spends its action",
                "machine",
            ),
            order(
                ABANDON,
                "Abandon the machine",
                lambda unit: orders.Abandon(unit=unit.id),
                "U",
                "It costs nothing",
                "cross",
            ),
            order(HIDE, "Hide", lambda unit: orders.Hide(unit=unit.id), "I", _HIDING, "hidden"),
            order(PINPOINT, "Pinpoint", self._pinpoint, "O", _PINPOINTING, "spotted"),
        )
        return [
            *submenu("Machines and hiding", *machines_and_hiding),
            *map(self._ability_command, range(len(ABILITIES))),
        ]

    def _ability_command(self, place: int) -> Command:
        return turn(
            ABILITIES[place],
            f"Use chosen ability {place + 1}",
            partial(self._choose, place),
            str(place + 1),
            icon="ability",
            why_not=partial(self._why_not, place),
            overrulable=True,
            caption=partial(self._caption, place),
            explain=lambda: plain_language(shown.ability) if (shown := self._at(place)) else "",
            series=f"Use chosen ability 1 to {len(ABILITIES)}",
        )

    def _caption(self, place: int) -> str:
        shown = self._at(place)
        return status_of(shown) if shown else ""

    def _why_not(self, place: int) -> str | None:
        shown, planner = self._at(place), self._map.marks.planner
        if (reason := self._turn.no_active_unit()) or not shown or not planner.active:
            return reason or "The active unit has no such ability to choose"
        return status_of(shown) if shown.waiting else planner.cannot_use(planner.active, shown.ability)

    def _choose(self, place: int) -> None:
        gm_map, shown = self._map, self._at(place)
        planner, tool = gm_map.marks.planner, gm_map.canvas.tool
        if not shown or not planner.active or self._turn.no_active_unit():
            gm_map.game.complain(self._why_not(place) or "")
        elif shown.ability.chosen_with:
            self._turn.arm(shown.ability)
        elif isinstance(tool, UsingAbility) and tool.ability is shown.ability:
            tool.step() if shown.ability.picking else tool.commit()
        else:
            gm_map.canvas.start_tool(tool := UsingAbility(gm_map, planner.active, shown.ability))
            tool.step()

    def _nearest_machine(self, unit: Unit) -> Machine | None:
        """Return the selected machine if it is free, else one that the unit can man, else the nearest."""
        table = self._map.marks.planner.table
        free = [each for each in table.machines.values() if each.on_field and not each.guard]
        # A bare wall gives nothing to whoever mans it, so it is taken only when it is asked for.
        free = [
            each
            for each in free
            if each.id == self._map.machine or not each.wall or each.range or each.abilities
        ]
        return min(
            free,
            key=lambda each: (
                each.id != self._map.machine,
                bool(crews.cannot_man(table, unit, each)),
                distance(unit, each),
            ),
            default=None,
        )

    def _man(self, unit: Unit) -> orders.UnitOrder | str:
        machine = self._nearest_machine(unit)
        return orders.Man(unit=unit.id, machine=machine.id) if machine else "There is no free machine to man"

    def _pinpoint(self, unit: Unit) -> orders.UnitOrder | str:
        table = self._map.marks.planner.table
        cloaked = [
            each
            for each in map(table.__getitem__, table.battle.lurking)
            if each.cloak and table.unseen(each, unit)
        ]
        target = min(
            cloaked,
            key=lambda each: (not (each.cloak and each.cloak.fired), distance(unit, each)),
            default=None,
        )
        return orders.Pinpoint(unit=unit.id, target=target.id) if target else "No enemy is cloaked"

    def captions(self) -> dict[str, str]:
        """Return the captions of the buttons that are of use just now, by command id."""
        planner, commands = self._map.marks.planner, self._map.actions.commands
        if not (unit := planner.active):
            return {}
        table, machine = planner.table, self._nearest_machine(unit)
        covered = table.battle.field[unit.at].look in _COVER and not unit.hidden
        offered = {
            FIRE: "Fire" if can_fire(table, unit) else "",
            **{id_: self._caption(place) for place, id_ in enumerate(ABILITIES)},
            MAN: f"Man {machine.name}" if machine and not commands[MAN].why_not() else "",
            ABANDON: "Abandon" if unit.machine else "",
            PINPOINT: "" if commands[PINPOINT].why_not() else "Pinpoint",
            HIDE: "Hide" if covered and not commands[HIDE].why_not() else "",
        }
        return {id_: caption[:40] for id_, caption in offered.items() if caption}
