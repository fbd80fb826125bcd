"""A machine's or a wall's card."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from battlemap.drawing.grid.looks import machine_chip
from battlemap.drawing.ink import Ink, plain
from battlemap.drawing.palette import GOLD, THEME
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import capitalised
from battlemap.rules.grid.effects.wording import condition_text, condition_title
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.machine import Kind, Machine
from battlemap.rules.grid.views.gm import AbilityView, MachineView
from battlemap.ui.grid.command_ids import EDIT_MACHINE, SWING_GATE
from battlemap.ui.grid.commands.unit_actions import status_of
from battlemap.ui.grid.forms.ability_lists import explained
from battlemap.ui.play.card import PAD, CardPanel, Chip, Tile
from battlemap.ui.play.open_battle import OpenBattle

_KINDS = {
    Kind.ENGINE: (
        "Siege engine",
        "It fires at units and light machines with disadvantage, unless they are large.",
    ),
    Kind.MACHINE: ("Light machine", "It cannot fire at siege engines or walls."),
    Kind.HYBRID: ("Hybrid machine", "It fires at anything without penalty."),
    Kind.WALL: (
        "Wall",
        "Those on it are out of melee range from its front, but for ladders, towers and flyers.",
    ),
}
_CONDITIONS = {
    "unmanned": "It has no guard unit: it cannot move, and its abilities are off.",
    "in-combat": "Its guard unit is in combat: speed 0, and it can fire only at what touches it.",
    "destroyed": "It has no hit points, and cannot be manned.",
    "open": "An open gate blocks nobody.",
    "overgrown": "The first small hit of this round will be soaked.",
}


def condition_chips(game: OpenBattle, bearer: str, conditions: Sequence[Condition]) -> list[Chip]:
    """Return a chip for each of the first few conditions, which lifts it when it is clicked."""
    return [
        Chip(
            condition_title(each),
            f"{capitalised(condition_text(each))}. Click to lift it.",
            True,
            game.ordering("lift", units=[bearer], name=each.name),
            f"End {each.name}",
        )
        for each in conditions[:8]
    ]


def state_chips(states: Iterable[str], meanings: Mapping[str, str]) -> list[Chip]:
    return [Chip(each.replace("-", " ").capitalize(), meanings[each]) for each in states if each in meanings]


def ability_chip(shown: AbilityView) -> Chip:
    chosen = bool(shown.ability.chosen or shown.ability.chosen_with)
    return Chip(status_of(shown), explained(shown.ability), chosen and not shown.waiting)


def _wall_chip(game: OpenBattle, wall: Machine, shown: AbilityView) -> Chip:
    """Return the chip of a wall's ability, which offers to take it from all of that side's walls."""
    chip, key = ability_chip(shown), shown.ability.id
    walls = (each.machine for each in game.view.machines.values() if each.machine.wall)
    held = {each.id: [own.id for own in each.abilities] for each in walls if each.side == wall.side}
    edits = [
        {"do": "edit-machine", "machine": section, "abilities": [each for each in ids if each != key]}
        for section, ids in held.items()
        if key in ids
    ]
    offer = f"Take {shown.ability.name} away" + f" from all {len(edits)} sections" * (len(edits) > 1)
    tip = f"{chip.tip}\nIt is for the unit that mans the section. Click to take it away."
    return replace(chip, tip=tip, click=partial(game.attempt, partial(game.submit_all, edits)), offer=offer)


def _tiles(shown: MachineView) -> list[Tile]:
    machine = shown.machine
    tiles = [Tile("ac", str(machine.ac), "AC", "An attack hits on this or more.")]
    if machine.wall:
        about = "In feet. Skirmishers on it shoot that much farther."
        tiles.append(Tile("height", str(machine.height), "Height", about))
    else:
        tiles.append(Tile("speed", str(machine.speed), "Speed", "Its guard unit moves at this speed."))
        tiles.append(Tile("space", str(machine.space), "Space", "What it takes of its guard unit's 400."))
    if machine.range is not None:
        tiles.append(Tile("bonus", signed(machine.bonus), "Attack", "Added to its guard unit's BR modifier."))
        tiles.append(Tile("range", str(machine.range), "Range", "In feet, from its own squares."))
    return tiles


def compose(card: CardPanel, ink: Ink, shown: MachineView) -> float:
    machine, (kind, rule) = shown.machine, _KINDS[shown.machine.kind]
    guard = card.game.view.units[machine.guard].unit if machine.guard else None
    whose = f"{'Gate' if machine.gate else kind} · {shown.side.name if shown.side else 'Nobody’s'}"
    detail = f"Manned by {guard.name}" if guard else f"Facing {machine.facing}"
    card.draw_title(ink, machine_chip(shown), machine.name, whose, detail)
    card.draw_meter(
        ink, Tile("current_hp", str(machine.hp), "Hit points", "Its hit points."), machine.full_hp, 78, GOLD
    )
    card.draw_tiles(ink, _tiles(shown), 108)
    if machine.range is not None:
        rule = f"{machine.casualties} casualties, or {machine.damage or 'no'} damage. {rule}"
    elif not machine.wall:
        rule = "It cannot attack."
    y = 174 + ink.wrapped(plain(rule, THEME.muted), PAD, 164, 12, card.room)
    states = [each for each in shown.conditions if not (machine.wall and each == "unmanned")]
    chips = state_chips(states, _CONDITIONS)
    if machine.flammable:
        chips.append(Chip("Flammable", "Flaming missiles and shots can harm it."))
    chips += (_wall_chip(card.game, machine, a) if machine.wall else ability_chip(a) for a in shown.abilities)
    if machine.gate and machine.on_field:
        swing = "Shut it" if machine.open else "Open it"
        chips.append(card.command_chip(swing, "It costs nothing.", SWING_GATE, lit=True))
    chips.append(
        card.command_chip("Edit…", machine.notes[:1500] or "Its figures and abilities.", EDIT_MACHINE)
    )
    return max(289, card.draw_chips(ink, chips, y))
