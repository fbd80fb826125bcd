"""The left panel: the round, the turn order and each side's strength."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QPixmap
from PySide6.QtWidgets import QWidget

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.drawing.grid.looks import look_of
from battlemap.drawing.ink import RIGHT, Ink, Runs, inking, paragraph, pen, plain, width_of
from battlemap.drawing.palette import GOLD, NIGHT, THEME, faded
from battlemap.drawing.tokens import TokenLook, paint_chip, plain_look
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import listing
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.views.brigades import BrigadeView
from battlemap.rules.grid.views.gm import GridView, UnitView
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.commanding import select_brigade
from battlemap.ui.play.card import draw_side
from battlemap.ui.widgets.basics import Panel, stacked
from battlemap.ui.widgets.rows import RowList

_ROW, _SIDE_ROW = 44, 42
_ABOUT_STRENGTH = (
    "The Battle Rating still fighting, of what each side has brought on. Routing units do not count."
    " A figure after + is in reserve."
)


class OrderList(RowList):
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__("Turn order")
        self._map, self._game = gm_map, gm_map.game

        # Each is a piece's id, or a brigade that stands for its units.
        self.rows: list[str | BrigadeView] = []
        self._unfolded: set[tuple[str, str]] = set()

    def fold(self) -> None:
        """List the turn order, with each brigade in one row at the place of its first unit.

        The active unit and the players' units always have their own rows.
        """
        view: GridView = self._game.view
        brigade_of = {key: each for each in view.brigades for key in each.units}
        rows: dict[str | tuple[str, str], str | BrigadeView] = {}
        for key in view.order:
            if brigade := brigade_of.get(key):
                rows.setdefault(name := (brigade.side.id, brigade.name), brigade)
            always = not brigade or key == view.turn.active or view.units[key].unit.player
            if always or name in self._unfolded:
                rows[key] = key
        self.rows = list(rows.values())
        self.lay_out()

    def heights(self) -> list[float]:
        return [_ROW] * len(self.rows)

    def clicked(self, index: int, modifiers: Qt.KeyboardModifier) -> None:
        if isinstance(row := self.rows[index], str):
            self._map.show_unit(row, modifiers)
        else:
            self._unfolded ^= {(row.side.id, row.name)}
            self.fold()
            select_brigade(self._map, row)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self.row_at(event.pos())) is None:
            return
        if isinstance(row := self.rows[index], str):
            if row not in self._game.selection:
                self._map.show_unit(row)
            places = ["Unit/hero"] if row in self._game.view.heroes else ["Unit/rulings", "Unit/edit"]
        else:
            select_brigade(self._map, row)
            places = ["Unit/brigade"]
        self._map.actions.pop_up(self._map.canvas, places, QPointF(event.globalPos()))

    def tip_for(self, index: int) -> str:
        if not isinstance(key := self.rows[index], str):
            return f"{key.name} ({key.side.name})\nClick to list its units, or to fold them away"
        view: GridView = self._game.view
        row, side = _row_of(view, key), (view.units.get(key) or view.heroes[key]).side
        riders = listing(each.hero.name for each in view.heroes.values() if each.hero.unit == key)
        about = f"{row.name} ({side.name})\nInitiative {signed(row.initiative)}"
        return f"{about}\nWith {riders}" if riders else about

    def _draw_brigade(self, ink: Ink, brigade: BrigadeView, rect: QRectF) -> None:
        units, right = [self._game.view.units[key].unit for key in brigade.units], rect.right() - 7
        left, whole = sum(unit.br for unit in units if unit.fighting), sum(unit.card.br for unit in units)
        with ink.aside(y=rect.top(), opacity=1 if left else 0.38):
            look, fighting = plain_look(brigade.side, "banner"), sum(unit.fighting for unit in units)
            _draw_strength(ink, look, left / whole, f"{fighting} of {len(units)}")
            ink.text(brigade.name, 53, 14, 13, THEME.text, room=right - 74)
            unfolded = (brigade.side.id, brigade.name) in self._unfolded
            ink.icon("down" if unfolded else "right", QPointF(right - 6, 14), 12, THEME.muted)
            ink.text(
                brigade.order.label.lower() if brigade.order else "", right, 31, 11, THEME.muted, align=RIGHT
            )

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        if not isinstance(key := self.rows[index], str):
            self._draw_brigade(ink, key, rect)
            return
        row = _row_of(self._game.view, key, selected=key in self._game.selection)
        # An order changes a row or two, and the rest are copied.
        pixmap = _drawn(row, round(rect.width()), self.devicePixelRatioF(), THEME.dark)
        ink.painter.drawPixmap(rect.topLeft().toPoint(), pixmap)


class _Row(NamedTuple):
    """All that decides a row's pixels."""

    token: TokenLook
    name: str
    short_name: str
    initiative: int
    left: int
    whole: int
    state: str
    active: bool
    selected: bool
    done: bool
    present: bool
    ridden: bool


@lru_cache(maxsize=96)
def _drawn(row: _Row, width: int, density: float, _dark: bool) -> QPixmap:
    pixmap = QPixmap(ceil(width * density), ceil(_ROW * density))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    with inking(pixmap) as ink:
        _draw(ink, row, QRectF(0, 0, width, _ROW))
    return pixmap


def _draw_strength(ink: Ink, look: TokenLook, share: float, figure: str) -> None:
    paint_chip(ink, look, QPointF(30, 22), 29)
    ink.bar(QRectF(53, 29, 38, 4), share, THEME.side(look.colour), THEME.line, THEME.muted)
    ink.text(figure, 96, 31, 11, THEME.muted)


def _draw(ink: Ink, row: _Row, rect: QRectF) -> None:
    right, lit = rect.right() - 7, THEME.accent if row.active else THEME.muted
    if row.active:
        ink.box(rect.adjusted(8, 1, -1, -1), faded(GOLD, 0.14), 7, pen(THEME.accent))
    elif row.selected:
        ink.box(rect.adjusted(8, 1, -1, -1), THEME.raised, 7)
    with ink.aside(opacity=0.38 if not row.present else 0.66 if row.done else 1):
        _draw_strength(
            ink, row.token, row.left / row.whole, f"{row.left}/{row.whole}" if row.whole > 1 else ""
        )
        if row.ridden:
            ink.disc(QPointF(42, 34), 7, GOLD, pen(NIGHT))
            ink.icon("hero", QPointF(42, 34), 10, NIGHT)
        style, room = "bold" if row.active else "", right - 74
        name = row.name if width_of(row.name, 12, style) <= room else row.short_name
        ink.text(name, 53, 14, 13, THEME.text, style, room=room, least=11)
        if row.done and row.present:
            ink.icon("check", QPointF(right - 7, 14), 13, THEME.muted)
        else:
            ink.text(signed(row.initiative), right, 14, 12, lit, style, align=RIGHT)
    ink.text(row.state, right, 31, 11, THEME.bad if row.state in ("routing", "down") else lit, align=RIGHT)


def _row_of(view: GridView, key: str, *, selected: bool = False) -> _Row:
    active = key == view.turn.active
    piece: Unit | Hero
    if shown := view.units.get(key):
        piece, token, initiative, state = shown.unit, look_of(shown), shown.initiative, _state(shown, active)
        left, whole = shown.hp or (shown.unit.br, shown.unit.card.br)
    else:
        piece = hero = view.heroes[key].hero
        token, initiative, state = hero_chip(view.heroes[key]), hero.initiative, _hero_state(hero, active)
        left, whole = (hero.hp or 0, hero.full_hp) if hero.full_hp else (int(hero.fighting), 1)
    return _Row(
        token=token,
        name=piece.name,
        short_name=piece.short_name,
        initiative=initiative,
        left=left,
        whole=whole,
        state=state,
        active=active,
        selected=selected,
        done=not active and 0 < view.turn.round <= piece.last_round,
        present=piece.on_field,
        ridden=any(each.hero.unit == key for each in view.heroes.values()),
    )


def _hero_state(hero: Hero, active: bool) -> str:
    if hero.reserve:
        return f"round {hero.arrives}" if hero.arrives else "reserve"
    return hero.status if not hero.fighting else "acting" if active else ""


def _state(shown: UnitView, active: bool) -> str:
    unit = shown.unit
    states = {
        f"round {unit.arrives}": unit.arrives and not unit.on_field,
        unit.status.value: not unit.fighting,
        "acting": active,
        "hidden": unit.secret,
        "guarding": unit.guarding,
        "in combat": shown.opponents,
        "manned": unit.machine,
    }
    return next((state for state, holds in states.items() if holds), "")


class _Round(Panel):
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__()
        self._game = gm_map.game
        self.setFixedHeight(60)

    def draw(self, ink: Ink) -> None:
        view: GridView = self._game.view
        present = [each for each in self._game.controller.state.everyone.values() if each.on_field]
        ink.text(f"Round {view.turn.round}" if view.turn.round else "Ready", 15, 16, 27, THEME.text, "serif")
        if view.turn.round:
            begun = max(1, sum(unit.last_round >= view.turn.round for unit in present))
            ink.text(f"turn {begun} of {len(present)}", self.width() - 15, 19, 12, THEME.muted, align=RIGHT)
        ink.text("Turn order", 15, 48, 11, THEME.muted, "caps")
        ink.text("Init", self.width() - 15, 48, 11, THEME.muted, "caps", align=RIGHT)


class _Strength(Panel):
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__()
        self._map = gm_map

    def _contents(self) -> tuple[int, int, Runs]:
        """Return the height of a side's row, where those rows end, and the objectives under them."""
        view = self._map.view
        step = min(_SIDE_ROW, max(20, 170 // max(1, len(view.strengths))))
        unmet = [goal.text for goal in view.goals if not goal.objective.met]
        aims = "\n".join([*unmet[:3], *view.scores])
        return step, 38 + step * len(view.strengths), plain(aims, THEME.accent) if aims else ()

    def refresh(self) -> None:
        _, end, aims = self._contents()
        self.setFixedHeight(round(end + paragraph(aims, 12, 190)[1]) if aims else end)
        self.update()

    def draw(self, ink: Ink) -> None:
        step, end, aims = self._contents()
        ink.rule(0, 0, self.width())
        ink.text("Strength", 15, 19, 11, THEME.muted, "caps")
        for place, each in enumerate(self._map.view.strengths):
            figure = f"{each.br} of {each.starting}" + (f" +{each.reserve}" if each.reserve else "")
            share = each.br / (each.starting or 1) if step > 30 else None
            draw_side(ink, each.side, figure, share, 42 + place * step, self.width() - 15, mark=THEME.text)
        ink.wrapped(aims, 15, end - 6, 12, 190)
        self.spot(ink, "strength", QRectF(self.rect()), _ABOUT_STRENGTH)


class TurnOrder(QWidget):
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__()
        self._map = gm_map
        self.list, self._round, self._strength = OrderList(gm_map), _Round(gm_map), _Strength(gm_map)
        stacked(self, self._round, self.list, self._strength)

    def refresh(self) -> None:
        self._strength.refresh()
        self._round.update()
        self.list.fold()
        if (active := self._map.view.turn.active) and self.isVisible():
            self.list.reveal(self.list.rows.index(active), margin=_ROW * 2)
