"""Choosing an ability: its area, its targets and its odds, before it is used."""

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.ink import Ink
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.attacks.odds import ability_odds
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.vocabulary import When
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.rulebook import rehearse
from battlemap.ui.grid.map.auras import aura_of, paint_aura
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.map.odds_sheet import ability_chances
from battlemap.ui.grid.tools.base import NO_TARGET, PickingPiece
from battlemap.ui.map.rings import paint_brackets
from battlemap.ui.play.odds_card import OddsSheet


class UsingAbility(PickingPiece):
    def __init__(self, gm_map: GridMap, unit: Unit, ability: Ability) -> None:
        super().__init__(gm_map)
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
        pick = "a target, or pick one with the arrows and Enter" if picking else "or press Enter to use it"
        self.hint = f"{ability.name}: Click {pick} · Esc cancels"

    @property
    def order(self) -> orders.Use:
        return orders.Use(unit=self._unit.id, ability=self.ability.id, target=self.target)

    def aim(self, target: str | None) -> None:
        self.target, tokens = target, self.canvas.battle_scene.tokens
        self.canvas.redraw()
        if self.ability.picking and not target:
            self.map.odds.withdraw()
            return
        units = list(dict.fromkeys([*filter(None, [target]), *self._caught]))
        names, objection = [self.planner.table[key].name for key in units], self.planner.objection(self.order)
        whom = names[0] if len(names) == 1 else f"{len(names)} units"
        subtitle = f"On {whom}" if names else "It reaches nobody"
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
        self.map.odds.present(sheet, job, lambda odds: ability_chances(odds, names), area, area)

    def step(self, by: int = 1) -> None:
        super().step(by) if self.candidates else self.aim(None)

    def commit(self) -> None:
        if self.target or not self.ability.picking:
            self.canvas.put_down()
            self.map.game.do(self.order)
        else:
            self.map.game.complain(NO_TARGET)

    def target_at(self, point: QPointF) -> str | None:
        unit = self.unit_at(point)
        return unit.id if self.ability.picking and unit and unit.on_field else None

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        return super().press(point, modifiers) or not self.ability.picking

    def drop(self) -> None:
        self.map.odds.withdraw()

    def paint(self, ink: Ink) -> None:
        tokens, zoom = self.canvas.battle_scene.tokens, self.canvas.zoom
        for aura in self._auras:
            paint_aura(ink, aura, zoom, strong=not self.ability.picking)
        for key in {*self.candidates, *self._caught, *filter(None, [self.target])}:
            struck = key == self.target or key in self._caught
            paint_brackets(ink, tokens[key].pos(), zoom, strong=struck, whole=struck)
