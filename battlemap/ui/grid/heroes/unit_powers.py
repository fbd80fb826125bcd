"""A unit's powers and spells in the window: their buttons, their chips on its card, and aiming one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from battlemap.rules.core.names import counted
from battlemap.rules.core.system import Json
from battlemap.rules.grid.magic.powers import Power
from battlemap.rules.grid.magic.wording import ordinal, power_cost, power_words
from battlemap.rules.grid.play.actions import no_action
from battlemap.rules.grid.play.spells import aim_power
from battlemap.rules.grid.views.gm import UnitView
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.heroes.aiming_spell import AimingSpell
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.play.card import Chip
from battlemap.ui.play.gm_map import step_from
from battlemap.ui.widgets.basics import menu_text, tip
from battlemap.ui.widgets.commands import Command

# A caster's card names so many spells, and a menu has them all.
_SPELLS_ON_A_CARD = 4


class _Button(NamedTuple):
    caption: str
    tip: str
    waiting: str | None
    press: Callable[[], object]


def _aim(gm_map: GridMap, unit: str, power: Power) -> None:
    """Start aiming a power. If it is a spell that is being aimed already, go on to the next slot up."""
    tool, spell = gm_map.canvas.tool, power.spell
    free = list((power.slots or ()) if spell.grows else (power.slots or ())[:1])
    held = tool.keys.get("slot") if isinstance(tool, AimingSpell) and tool.spell == spell else None
    slot = step_from(held, free) if free else None
    keys: Json = {"do": "power", "unit": unit, "power": spell.id} | ({"slot": slot} if slot else {})
    title = f"{spell.name}, {ordinal(slot)} level" if slot else spell.name
    advice = "Choose it again for a higher slot" if len(free) > 1 else ""
    gm_map.canvas.start_tool(AimingSpell(gm_map, spell, title, keys, aim_power, advice))


def _list_spells(gm_map: GridMap, shown: UnitView) -> None:
    menu = QMenu(gm_map.canvas, toolTipsVisible=True)
    menu.aboutToHide.connect(menu.deleteLater)
    for power in (each for each in shown.powers if each.caster):
        label = f"{menu_text(power.spell.name)}\t{power.waiting or power_cost(power)}"
        menu.addAction(label, partial(_aim, gm_map, shown.unit.id, power)).setToolTip(tip(power_words(power)))
    menu.popup(QCursor.pos())


def power_chips(gm_map: GridMap, shown: UnitView) -> list[Chip]:
    """Return a chip for each power and for the best spells that are left, and one that lists the rest."""

    def chip(power: Power) -> Chip:
        state = power.waiting or (power.uses and power_cost(power))
        name = f"{power.spell.name}: {state}" if state else power.spell.name
        return Chip(name, power_words(power), not power.waiting, partial(_aim, gm_map, shown.unit.id, power))

    spells = sorted((each for each in shown.powers if each.caster), key=lambda each: bool(each.waiting))
    rest = spells[_SPELLS_ON_A_CARD - 1 :] if len(spells) > _SPELLS_ON_A_CARD else []
    chips = [chip(each) for each in (*(e for e in shown.powers if not e.caster), *spells) if each not in rest]
    if rest:
        names, ready = ", ".join(each.spell.name for each in rest), not rest[0].waiting
        chips.append(
            Chip(f"{counted(len(rest), 'more spell')}…", names, ready, partial(_list_spells, gm_map, shown))
        )
    return chips


def power_buttons(gm_map: GridMap) -> dict[str, _Button]:
    """Return the active unit's buttons by command: one for each power, and one for all its spells."""
    if not (shown := gm_map.view.active) or not shown.powers:
        return {}
    buttons = [
        _Button(
            each.spell.name,
            power_words(each),
            each.waiting and f"{each.spell.name}: {each.waiting}",
            partial(_aim, gm_map, shown.unit.id, each),
        )
        for each in shown.powers
        if not each.caster
    ]
    if spells := [each for each in shown.powers if each.caster]:
        waiting = "It has no spell left" if all(each.waiting for each in spells) else None
        cast = _Button("Cast", "One of its creatures' spells", waiting, partial(_list_spells, gm_map, shown))
        buttons.insert(len(ids.POWERS) - 1, cast)
    return dict(zip(ids.POWERS, buttons, strict=False))


def power_command(gm_map: GridMap, number: int, id_: str) -> Command:
    def held() -> _Button | None:
        return power_buttons(gm_map).get(id_)

    def why_not() -> str | None:
        planner, button = gm_map.planner, held()
        if not button or not planner.active:
            return "The active unit has no such power"
        return gm_map.game.busy() or button.waiting or no_action(planner.table, planner.active)

    def use() -> None:
        if (button := held()) and not gm_map.game.busy():
            button.press()
        else:
            gm_map.game.complain(why_not() or "")

    return Command(
        "Unit/turn",
        id_,
        f"Use power {number}",
        use,
        keys="Shift+A" if number == 1 else "",
        icon="flame",
        why_not=why_not,
        overrulable=True,
        caption=lambda: button.caption if (button := held()) else "",
        explain=lambda: button.tip if (button := held()) else "",
    )
