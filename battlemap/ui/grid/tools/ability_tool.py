"""Choosing an ability: its area, its targets and its odds, before it is used."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.ink import Ink
from battlemap.rules.core.odds import mean, percent
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.abilities.definition import Ability
from battlemap.rules.grid.abilities.vocabulary import When
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.combat.odds import AbilityOdds, Prospect, ability_odds
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.system import rehearse
from battlemap.ui.grid.tools.auras import aura_of, paint_aura
from battlemap.ui.grid.tools.gestures import GridTool
from battlemap.ui.map.rings import paint_brackets
from battlemap.ui.map.tool import ARROWS
from battlemap.ui.play.odds_card import Chances, Figure, OddsSheet

if TYPE_CHECKING:
    from battlemap.ui.grid.controls import GridControls

_MOST_LISTED = 6


class UsingAbility(GridTool):
    def __init__(self, mode: "GridControls", unit: Unit, ability: Ability) -> None:
        super().__init__(mode)
        self._unit, self.ability = unit, ability
        table, picking = self.planner.table, ability.picking
        chosen = [each for each in ability.triggers if When.CHOSEN in each.when]
        self._auras = [aura_of(table, unit, ability, each) for each in chosen if each.to.spreads]
        self._caught = [
            other.id
            for each in chosen
            if not each.to.picked
            for other in triggers.reached(table, unit, ability, each)
        ]
        found = triggers.reached(table, unit, ability, picking) if picking else []
        self.candidates = [other.id for other in sorted(found, key=lambda other: other is unit)]
        self.target: str | None = None
        pick = (
            "Click a target, or pick one with the arrows and Enter"
            if picking
            else "Click or press Enter to use it"
        )
        self.hint = f"{ability.name}: {pick} · Esc cancels"

    @property
    def order(self) -> orders.Use:
        return orders.Use(unit=self._unit.id, ability=self.ability.id, target=self.target)

    def aim(self, target: str | None) -> None:
        self.target, tokens = target, self.canvas.battle_scene.tokens
        self.canvas.redraw()
        if self.ability.picking and not target:
            self.mode.odds.withdraw()
            return
        units = list(dict.fromkeys([*filter(None, [target]), *self._caught]))
        names, objection = [self.planner.table[key].name for key in units], self.planner.objection(self.order)
        subtitle = (
            f"On {names[0]}"
            if len(names) == 1
            else f"On {len(names)} units"
            if names
            else "It reaches nobody"
        )
        look = tokens[units[0] if units else self._unit.id].look
        sheet = OddsSheet(
            look, self.ability.name, subtitle, [], objection or plain_language(self.ability), bool(objection)
        )
        job = (
            None if objection or not units else ability_odds(rehearse(self.planner.battle, self.order), units)
        )
        area = tokens[self._unit.id].body
        for key in units:
            area |= tokens[key].body
        self.mode.odds.present(sheet, job, lambda odds: _chances(odds, names), area, area)

    def step(self, by: int = 1) -> None:
        if self.candidates:
            place = self.candidates.index(self.target) + by if self.target in self.candidates else 0
            self.aim(self.candidates[place % len(self.candidates)])
        else:
            self.aim(None)

    def commit(self) -> None:
        if self.target or not self.ability.picking:
            self.canvas.put_down()
            self.mode.game.do(self.order)

    def move(self, point: QPointF, held: bool) -> None:
        unit = self.unit_at(point)
        if self.ability.picking and unit and unit.on_field and unit.id != self.target:
            self.aim(unit.id)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        unit = self.unit_at(point)
        self.move(point, True)
        return not self.ability.picking or bool(unit and unit.id == self.target)

    def release(self, point: QPointF) -> None:
        self.commit()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return super().key(event)
        self.step(sum(ARROWS[event.key()]))
        return True

    def drop(self) -> None:
        self.mode.odds.withdraw()

    def paint(self, ink: Ink) -> None:
        tokens, zoom = self.canvas.battle_scene.tokens, self.canvas.zoom
        for aura in self._auras:
            paint_aura(ink, aura, zoom, strong=not self.ability.picking)
        for key in {*self.candidates, *self._caught, *filter(None, [self.target])}:
            struck = key == self.target or key in self._caught
            paint_brackets(ink, tokens[key].pos(), zoom, strong=struck, whole=struck)


def _figures(fate: Prospect) -> list[Figure]:
    """Only what can happen at all."""
    amounts = ((mean(fate.casualties), "BR lost", "text"), (fate.gain, "BR gained", "good"))
    chances = ((fate.routs, "to rout"), (fate.destroyed, "destroyed"), (fate.shaken, "lose heart"))
    return [
        *(Figure(f"{float(amount):.1f}", caption, tone) for amount, caption, tone in amounts if amount),
        *(Figure(percent(chance), caption, "bad") for chance, caption in chances if chance),
    ]


def _chances(odds: AbilityOdds, names: Sequence[str]) -> Chances:
    fates = list(odds.fates.values())
    if len(fates) == 1:
        chart = fates[0].casualties if len(fates[0].casualties) > 1 else {}
        return Chances(_figures(fates[0])[:4], "Casualties", chart, exact=odds.exact)
    lines = [
        f"{name}: {', '.join(f'{each.value} {each.caption}' for each in _figures(fate))}"
        for name, fate in zip(names, fates, strict=True)
        if _figures(fate)
    ]
    lost, routs = (
        sum(each, Fraction()) for each in ([mean(f.casualties) for f in fates], [f.routs for f in fates])
    )
    totals = [
        Figure(f"{float(n):.1f}", what) for n, what in ((lost, "BR lost in all"), (routs, "units rout")) if n
    ]
    more = [f"and {len(lines) - _MOST_LISTED} more"] * (len(lines) > _MOST_LISTED)
    return Chances(totals, risk="\n".join(lines[:_MOST_LISTED] + more), exact=odds.exact)
