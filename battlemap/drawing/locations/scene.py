"""The scene of a location battle."""

from dataclasses import replace
from functools import reduce
from math import ceil, inf
from operator import or_
from time import perf_counter

from PySide6.QtCore import QLineF, QPointF, QRectF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations import places
from battlemap.drawing.locations.backdrop import SHEET, BackdropArt, route_pen
from battlemap.drawing.locations.places import PlaceLook, Proclamation
from battlemap.drawing.palette import CREAM, INK, faded
from battlemap.drawing.scene import DISTANT, BattleScene
from battlemap.drawing.tokens import TokenLook
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.modifiers import signed
from battlemap.rules.locations.model.region import Location, Terrain
from battlemap.rules.locations.model.state import ENEMY, PARTY, LocationBattle, Phase
from battlemap.rules.locations.spotlight.scenes import stage_words
from battlemap.rules.locations.views.gm import LocationView, UnitView

_SPARE = QRectF(-230, -170, 460, 340)


def look_of(shown: UnitView) -> TokenLook:
    unit = shown.unit
    badges = {
        "broken-shield": unit.broken,
        signed(unit.footing): bool(unit.footing),
        "crown": unit.boss,
        "effect": bool(unit.effects),
    }
    held = tuple(badge for badge, holds in badges.items() if holds)
    side = shown.side
    return TokenLook(
        side.colour,
        side.emblem,
        shown.kind.icon,
        unit.short_name,
        badges=held,
        shaken=unit.broken,
        portrait=shown.portrait,
    )


def standing(view: LocationView, side: str) -> tuple[int, int]:
    """Count the side's units that are on the map, and all that it has had."""
    units = [shown.unit for shown in view.units.values() if shown.unit.side == side]
    return sum(unit.on_field for unit in units), len(units)


def _proclamation(battle: LocationBattle) -> Proclamation:
    turn = battle.turn
    party = tuple(hero.name for hero in battle.party.values() if hero.fate is Fate.WELL)
    if battle.climax and turn.stage:
        return Proclamation(
            "The Final Confrontation", battle.climax.foe, "crown", stage_words(battle)[:600], party
        )
    if turn.phase is Phase.FINAL:
        text = "The armies draw apart, and the enemy's leader comes through. Whoever wins here wins the day."
        return Proclamation(f"Turn {turn.number}", "The Final Confrontation", "crown", text, party)
    if not turn.scenes:
        text = (
            battle.description
            or "The armies are locked together, and the day will turn on what a few people do."
        )
        return Proclamation(f"Turn {turn.number}", battle.name, "banner", text[:600], party)
    scene = turn.scenes[-1]
    event, cast = battle.book.events[scene.event], tuple(battle.party[pc].name for pc in scene.pcs)
    heading = f"Critical Event {len(turn.scenes)}" + (f" · {scene.outcome}" if scene.outcome else "")
    return Proclamation(heading, event.name, event.icon, scene.words or event.scene, cast)


class LocationScene(BattleScene):
    art: BackdropArt

    def __init__(self) -> None:
        super().__init__()
        self.heroes: dict[str, QPointF] = {}
        # Whether the key to the routes is drawn.
        self.keyed = True
        # While the GM prepares, there is spare ground to put locations on.
        self.drafting = False
        self._charted: object = None
        # By location: its units, and the zoom and density that it and they were last drawn for.
        self._held: dict[str, list[str]] = {}
        self._drawn: dict[str, tuple[float, float]] = {}

    def show(self, view: LocationView) -> None:
        self.goals = view.goals
        battle = view.battle
        if (charted := (battle.region, battle.frame, self.drafting)) != self._charted:
            self.art = BackdropArt(battle.region, self._least(battle), padded=not battle.frame)
            self._charted, self.ground, self.bounds = charted, object(), self.art.bounds
        self.set_picture(battle.image, battle.frame)
        self.heroes, self._held, self._drawn = {}, {}, {}
        if not battle.region.locations:
            self.place(self.props, {} if self.drafting else {"": (_proclamation(battle), QPointF())})
            self.place(self.tokens, {})
            return
        tokens: dict[str, tuple[TokenLook, QPointF]] = {}
        areas = {
            key: (self._lay_out(view, location, tokens), QPointF(*location.position))
            for key, location in battle.region.locations.items()
        }
        self.place(self.props, areas, level=-1)
        scene = battle.turn.scenes[-1] if battle.turn.scenes else None
        self.staged = self.props[scene.at].body if scene and scene.at in self.props else QRectF()
        self.place(self.tokens, tokens)

    def _least(self, battle: LocationBattle) -> QRectF:
        if battle.frame:
            return QRectF(*battle.frame)
        if not self.drafting:
            return QRectF()
        rooms = (_SPARE.translated(*each.position) for each in battle.region.locations.values())
        used = reduce(or_, rooms, QRectF())
        # The sheet stays put while the locations fit on it, so that the map does not shift under the pointer.
        return SHEET if used.isNull() or SHEET.contains(used) else used | SHEET.translated(used.center())

    def _lay_out(
        self, view: LocationView, location: Location, tokens: dict[str, tuple[TokenLook, QPointF]]
    ) -> PlaceLook:
        battle, centre = view.battle, QPointF(*location.position)
        enemies, friends = (view.line_ups.get((location.id, side), []) for side in (ENEMY, PARTY))
        self._held[location.id] = enemies + friends
        most, edges = max(len(enemies), len(friends)), {}
        for line, towards in ((enemies, 1), (friends, -1)):
            points, size = places.line_up(len(line), most, enemy=towards > 0) if line else ([], 1)
            plate = places.plate_for(len(line))
            for key, (x, y) in zip(line, points, strict=True):
                look = replace(look_of(view.units[key]), ready=view.units[key].up, size=size, plate=plate)
                tokens[key] = (look, centre + QPointF(x, y))
                edges[key] = (x, y + towards * look.body.bottom())
        scene, width = battle.turn.scene, places.width_for(most)
        staged = scene if scene and scene.at == location.id else None
        away = scene.pcs if scene and scene.at else ()
        heroes = [
            hero
            for hero in battle.party.values()
            if (bool(staged) if hero.id in away else hero.at == location.id) and hero.fate is not Fate.DEAD
        ]
        self.heroes |= {
            hero.id: centre + places.hero_point(n, len(heroes), width) for n, hero in enumerate(heroes)
        }
        event = battle.book.events[staged.event] if staged else None
        links = [(edges[enemy], edges[friend]) for enemy in enemies for friend in battle.units[enemy].engaged]
        return PlaceLook(
            name=location.name,
            icon=location.icon,
            terrain=location.terrain,
            cover=location.cover,
            width=width,
            colours=(view.sides[ENEMY].colour, view.sides[PARTY].colour),
            held=(bool(enemies), bool(friends)),
            links=tuple(links),
            heroes=tuple((hero.name, hero.fate is Fate.WELL) for hero in heroes),
            event=(event.name, event.icon) if event else None,
            party=tuple(hero.name for hero in battle.party.values()) if heroes else (),
        )

    def sharpen(self, area: QRectF, zoom: float, density: float, until: float = inf) -> bool:
        """Draw a location at a time, so that a frame never goes through hundreds of finished tokens."""
        near, began = area.adjusted(-200, -200, 200, 200), perf_counter()
        # A location is not left half drawn, so the last one is begun well before the time is up.
        until, drew = (began + until) / 2, False
        self._sight = (near, zoom, density)
        for key, prop in self.props.items():
            wanted = (zoom if near.intersects(prop.body) else min(zoom, DISTANT), density)
            if self._drawn.get(key) != wanted:
                if drew and perf_counter() > until:
                    return False
                for sprite in (prop, *(self.tokens[unit] for unit in self._held.get(key, ()))):
                    sprite.draw_for(*wanted)
                self._drawn[key], drew = wanted, True
        # The ground's turn is in a frame of its own.
        return not drew or until == inf

    def surroundings(self, body: QRectF) -> QRectF:
        place = self.prop_at(body.center())
        return self.props[place].body if place else body

    def leave_out_under(self, size: float) -> None:
        if ceil(size) != self._least_text:
            self._drawn = {}
        super().leave_out_under(size)

    def token_at(self, point: QPointF, besides: str | None = None) -> str | None:
        held = reversed(self._held.get(self.prop_at(point) or "", []))
        return next((key for key in held if key != besides and self.tokens[key].body.contains(point)), None)

    def hero_at(self, point: QPointF) -> str | None:
        near = (pc for pc, at in self.heroes.items() if QLineF(at, point).length() <= places.HERO_RADIUS + 2)
        return next(near, None)

    def paint_key(self, ink: Ink, frame: QRectF, zoom: float) -> None:
        used = {terrain for _, terrain in self.art.routes.values()}
        if not used or not self.keyed:
            return
        box = QRectF(frame.left() + 12, frame.bottom() - 40, 108 * len(used) + 8, 28)
        ink.box(box, faded(CREAM, 0.94), 4, pen(faded(INK, 0.55), 1))
        for place, terrain in enumerate(each for each in Terrain if each in used):
            x, y = box.left() + 10 + 108 * place, box.center().y()
            ink.style(None, route_pen(terrain, 3.4)).drawLine(QLineF(x, y, x + 21, y))
            ink.text(terrain.label, x + 28, y, 11, INK)
