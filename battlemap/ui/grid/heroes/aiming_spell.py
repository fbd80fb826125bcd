"""Aiming a spell, a power or the GM's blast: its area under the pointer, and what each unit would lose."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QPointF

from battlemap.drawing.blasts import paint_area
from battlemap.drawing.grid.looks import area_of, centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import INK, faded
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.schema import Order
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.effects.blasts import swept_up
from battlemap.rules.grid.effects.delivery import heroes_reached
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.preview import Outlook, outlooks
from battlemap.rules.grid.magic.wording import outlook_text
from battlemap.rules.grid.model.areas import outlines
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.spellcasting.prospects import cost_in_concentration, prospect
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.map.sally_marks import comes_from_above
from battlemap.ui.grid.tools.base import NO_TARGET, PickingSquare
from battlemap.ui.grid.tools.deed_offer import Offer
from battlemap.ui.map.callout import Remark, callout
from battlemap.ui.map.rings import paint_brackets


class AimingSpell(PickingSquare):
    """The tool that aims a spell. `keys` is its order without a place, and `aim` is that order's rule."""

    def __init__(
        self,
        gm_map: GridMap,
        spell: Spell,
        title: str,
        keys: dict[str, Any],
        aim: Callable[[GridTable, Any], Casting],
        advice: str = "",
    ) -> None:
        super().__init__(gm_map, square_at(gm_map.canvas.centre))
        self.spell, self.keys, self._title, self._rule = spell, keys, title, aim
        user = keys.get("hero") or keys.get("unit") or keys.get("from")
        self._user = self.planner.table.actor(user) if user else None
        self._fixed: list[Square] = []
        more = f"up to {spell.centres} places, or Enter for fewer" if spell.centres > 1 else "to use it"
        self.hint = " · ".join(filter(None, [f"{title}: Click {more}", advice, "Esc cancels"]))
        if self.canvas.pointer is not None:
            self.at = square_at(self.canvas.to_scene(self.canvas.pointer))
        elif self._user:
            self.at = self._user.at
        self._aimed: Square | None = None
        self._picked: Hero | None = None
        self.aim(None)

    @property
    def order(self) -> Order | None:
        return self.offer.order if self.offer else None

    def go_to(self, square: Square) -> None:
        # A cone or a line may be pointed at a square beyond the map.
        self.at = square

    def pick(self, hero: Hero) -> None:
        """Aim at a hero until another square is pointed at. Their own would pick the unit they ride with."""
        self.at, self._picked, self._aimed = hero.at, hero, None
        self.aim(None)

    def aim(self, point: QPointF | None) -> None:
        if self.at == self._aimed:
            return
        self._aimed = self.at
        self.offer: Offer | None = None
        self.casting: Casting | None = None
        self.outlooks: list[Outlook] = []
        self.objection = self._heroes = ""
        piece = self._target() if self.spell.targeted else None
        if piece or not self.spell.targeted:
            where = {"target": piece.id} if piece else {"at": [*self._fixed, self.at]}
            self._look_ahead(self.map.game.controller.read(self.keys | where))
        self.map.point_out(self.order)
        self.canvas.redraw()

    def _target(self) -> Piece | Hero | None:
        if self.spell.on_its_user:
            return self._user
        if self._picked and self._picked.at == self.at:
            return self._picked
        self._picked = None
        point, table = centre_of(self.at), self.planner.table
        key = self.canvas.battle_scene.prop_at(point) or ""
        return table.hero(key) if key in table.heroes and self.spell.takes_a_hero else self.piece_at(point)

    def _look_ahead(self, order: Order) -> None:
        offer = self.offer = Offer(self.map, order)
        self.objection, table = offer.objection, GridTable(self.planner.battle, force=True, quiet=True)
        # What is refused is still drawn, as the GM may do it anyway.
        with suppress(Refusal, BadInput):
            self.casting = self._rule(table := offer.sally.stand(table) if offer.sally else table, order)
            self.outlooks = outlooks(table, self.casting)
            warning, result = cost_in_concentration(table, self.casting), prospect(table, self.casting)
            offer.remarks += [Remark(text, text == warning) for text in (result, warning) if text]
            caught = heroes_reached(table, self.casting.delivery) if self.spell.size else []
            for each in self.outlooks:
                if unit := table.battle.units.get(each.piece):
                    swept = swept_up(table, self.casting.delivery, unit, each.loss)
                    caught += [hero for hero in swept if hero not in caught]
            self._heroes = ", ".join(hero.name for hero in caught)

    def release(self, point: QPointF) -> None:
        if len(self._fixed) + 1 < self.spell.centres and not self.objection:
            self._fixed.append(self.at)
        else:
            self.commit()

    def commit(self) -> None:
        if order := self.order:
            self.canvas.put_down()
            self.map.game.do(order)
        else:
            self.map.game.complain(NO_TARGET)

    def drop(self) -> None:
        self.map.point_out(None)

    def paint(self, ink: Ink) -> None:
        table = self.planner.table
        zoom, scene, reach = self.canvas.zoom, self.canvas.battle_scene, self.spell.range
        if self._user and reach:
            ring = area_of(box_of(self._user)).adjusted(-reach, -reach, reach, reach)
            ink.box(ring, None, 6, pen(faded(INK, 0.7), 1.6 / zoom, (4, 4)))
        area = self.casting.delivery.area if self.casting else None
        for outline in outlines(area) if area else ():
            paint_area(ink, outline, self.spell.look, zoom, 0.2 if self.objection else 0.6)
        if self.offer:
            self.offer.paint_way(ink)
        for each in self.outlooks:
            if sprite := scene.sprite(each.piece):
                piece = table.bearer(each.piece)
                ours = self._user and not self.spell.aids and not table.hostile(self._user, piece)
                paint_brackets(ink, sprite.pos(), zoom, strong=True, whole=True, body=sprite.look.body)
                loss, heads = outlook_text(each, piece)
                at = QPointF(sprite.home.x(), sprite.body.top())
                if each.piece not in scene.tokens and each.piece not in scene.props:
                    # A manned machine shares its crew's token, and so is labelled beneath it.
                    at, heads = QPointF(at.x(), sprite.body.bottom() + 52 / zoom), piece.name
                callout(ink, at, loss, f"Friends! {heads}" if ours else heads, warns=bool(ours))
        if self.objection or self._heroes or not self.outlooks or (self.offer and self.offer.remarks):
            self._paint_label(ink)

    def _paint_label(self, ink: Ink) -> None:
        """Name the spell with its warnings, clear of the labels of losses, which are above the units."""
        point, offer = centre_of(self.at), self.offer
        detail = self.objection or (f"It catches {self._heroes}" if self._heroes else "")
        below = bool(self.outlooks) or comes_from_above(offer.sally if offer else None, point)
        aside = 12 + (50 if self.outlooks else min(40, self.spell.size or 0))
        at, remarks = point + QPointF(0, aside if below else -aside), offer.remarks if offer else ()
        callout(ink, at, self._title, detail, warns=bool(detail), remarks=remarks, below=below)
