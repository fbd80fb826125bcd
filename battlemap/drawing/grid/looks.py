"""What each piece of a grid battle looks like, and where it lies in the scene."""

from math import floor

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.grid.machines_and_walls import MachineLook, MarkerLook, WallLook
from battlemap.drawing.palette import GOLD
from battlemap.drawing.tokens import TokenLook
from battlemap.rules.core.characters import Role
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.sides import Emblem
from battlemap.rules.grid.definitions.creature_words import CreatureType
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Box, Square
from battlemap.rules.grid.model.machine import Build, Machine
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.model.unit import Status
from battlemap.rules.grid.model.unit_card import RATINGS, Card, UnitType
from battlemap.rules.grid.views.gm import MachineView, UnitView

_TYPE_ICONS = {UnitType.CAVALRY: "horse", UnitType.SKIRMISHER: "bow", UnitType.SPEAR: "spears"}
_CREATURE_ICONS: dict[CreatureType | None, str] = {
    CreatureType.BEAST: "wolf",
    CreatureType.CELESTIAL: "wings",
    CreatureType.CONSTRUCT: "helm",
    CreatureType.DRAGON: "dragon",
    CreatureType.ELEMENTAL: "magic",
    CreatureType.FIEND: "flame",
    CreatureType.GIANT: "ogre",
    CreatureType.MONSTROSITY: "wolf",
    CreatureType.PLANT: "oak",
    CreatureType.UNDEAD: "skull",
}
_MACHINE_ICONS = {
    Build.RAM: "siege-ram",
    Build.TOWER: "siege-tower",
    Build.MANTLET: "arrows-shield",
    Build.STONE: "wall",
}
_MARKERS = {
    MarkerKind.PC: ("hero", GOLD),
    MarkerKind.NOTABLE: ("crown", "#3B3F48"),
    MarkerKind.AREA: ("magic", "#67458F"),
}
_NOBODYS = "#8A8474"
BADGES = {
    "routing": "rout",
    "hidden": "hidden",
    "cloaked": "cloaked",
    "ambushing": "ambush",
    "guarding": "guard",
    "flanked": "flanked",
    "outnumbered": "outnumbered",
    "unorganized": "broken-shield",
    "last-line": "tower",
}
# The abilities that a wall or a machine lends its guard, with their badges.
_LENT = {"cover": "wall", "hot-oil": "cauldron"}


def centre_of(square: Square) -> QPointF:
    return QPointF((square[0] + 0.5) * SQUARE_FEET, (square[1] + 0.5) * SQUARE_FEET)


def square_at(point: QPointF) -> Square:
    return floor(point.x() / SQUARE_FEET), floor(point.y() / SQUARE_FEET)


def area_of(box: Box) -> QRectF:
    return QRectF(QPointF(*box[:2]) * SQUARE_FEET, QPointF(box[2] + 1, box[3] + 1) * SQUARE_FEET)


def icon_of(card: Card) -> str:
    """Return the unit's own icon, or else that of its type, or else that of its chief creature."""
    if icon := card.icon or next((icon for kind, icon in _TYPE_ICONS.items() if kind in card.types), ""):
        return icon
    chief = max(card.groups, key=lambda group: group.count * RATINGS[group.creature.cr], default=None)
    return _CREATURE_ICONS.get(chief.creature.type if chief else None, "swords")


def machine_icon(machine: Machine) -> str:
    return "gate" if machine.gate else _MACHINE_ICONS.get(machine.look, machine.look.value)


def look_of(shown: UnitView) -> TokenLook:
    unit, machine, waiting = shown.unit, shown.machine, shown.unit.status is Status.RESERVE
    badges = [BADGES[condition] for condition in shown.conditions if condition in BADGES]
    badges += dict.fromkeys(each.rules.icon for each in shown.timed if each.status)
    badges += [_LENT[each.ability.id] for each in shown.abilities if each.ability.id in _LENT]
    commander = shown.commander
    marks = {
        signed(shown.morale.modifier): shown.morale.modifier and not unit.routing,
        "general": shown.general,
        "ladders": unit.card.ladders,
        "effect": waiting or any(not each.status for each in shown.timed),
        "wings": unit.flying,
        "hero": commander and commander.pc and commander.role is Role.COMMANDER,
    }
    badges += [badge for badge, holds in marks.items() if holds]
    hauled = machine if machine and not machine.wall else None
    return TokenLook(
        shown.side.colour,
        shown.side.emblem,
        machine_icon(hauled) if hauled else icon_of(unit.card),
        unit.short_name,
        front=unit.facing.quarters if shown.has_flanks else None,
        strength=shown.hp or (unit.br, unit.card.br),
        badges=tuple(badges),
        shaken=not unit.fighting and not waiting,
        machine=hauled.hp / hauled.full_hp if hauled else None,
        veiled=unit.secret,
        portrait=None if hauled else shown.portrait,
        heads=heads[0] if (heads := shown.heads) else None,
        lone=bool(unit.card.groups) and not (heads or shown.hp),
        measure="hp" if shown.hp else "",
    )


def machine_look(shown: MachineView) -> MachineLook | WallLook:
    machine, colour = shown.machine, shown.side.colour if shown.side else _NOBODYS
    front, health = machine.facing.quarters, machine.hp / machine.full_hp
    if not machine.wall:
        return MachineLook(machine_icon(machine), colour, front, health)
    timber, vines = machine.look is Build.PALISADE, "overgrown" in shown.conditions
    return WallLook(colour, front, health, timber=timber, gate=machine.gate, open=machine.open, vines=vines)


def machine_chip(shown: MachineView) -> TokenLook:
    """Return the look of a machine's small picture in a panel."""
    side = shown.side
    return TokenLook(
        side.colour if side else _NOBODYS, side.emblem if side else Emblem.LILY, machine_icon(shown.machine)
    )


def marker_look(marker: Marker) -> MarkerLook:
    return MarkerLook(*_MARKERS[marker.kind], marker.name[:24], marker.secret)
