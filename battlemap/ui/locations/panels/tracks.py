"""The left panel: the phases, the points, the chance of the Final Confrontation, and who still stands."""

from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import RIGHT, Ink, pen
from battlemap.drawing.locations.scene import standing
from battlemap.drawing.palette import GOLD, NIGHT, THEME, faded, mix
from battlemap.narration.workings import terms
from battlemap.rules.core.dice import ways_by_total
from battlemap.rules.core.modifiers import signed, total
from battlemap.rules.core.names import plural
from battlemap.rules.core.odds import percent
from battlemap.rules.locations.model.state import Phase, Play, Scene
from battlemap.rules.locations.turns import phases as turn_phases
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.card import draw_side
from battlemap.ui.play.odds_card import draw_chart
from battlemap.ui.widgets.basics import Page

_PAD, _PIPS = 15, 8
_3D6 = {total: Fraction(ways, 216) for total, ways in ways_by_total((6, 6, 6)).items()}
_PHASES = {
    Phase.SPOTLIGHT: ("Party Spotlight", "Two Critical Events, then Event Points."),
    Phase.RANGED: ("Ranged", "Unengaged units that can shoot do so, a side at a time."),
    Phase.MOVEMENT: ("Movement", "A move goes to the next location, or engages an enemy in this one."),
    Phase.MELEE: ("Melee", "Engaged units attack, a side at a time."),
    Phase.FINAL: ("Final Confrontation", "The party against the enemy's leader, played at the table."),
}


class Tracks(Page):
    def __init__(self, gm_map: LocationMap) -> None:
        super().__init__()
        self._map = gm_map

    @property
    def _right(self) -> float:
        return self.width() - _PAD

    def compose(self, ink: Ink) -> float:
        view = self._map.view
        battle = view.battle
        limit = battle.house_rules.turn_limit
        ink.text(f"Turn {battle.turn.number}", _PAD, 16, 27, THEME.text, "serif")
        ink.text(f"of {limit} at most" if limit else "", self._right, 19, 12, THEME.muted, align=RIGHT)
        y = self._draw_phases(ink, 40) + 6
        ink.rule(0, y, self.width())
        if Play.SPOTLIGHT in battle.play:
            won = turn_phases.events_won(battle.turn)
            why = f"{won or 'No'} {plural('event', won)} won this turn"
            y = self._draw_points(ink, y, "event_points", why)
        if Play.UNITS in battle.play:
            theirs, ours = turn_phases.losses(self._map.planner.table)
            y = self._draw_points(ink, y, "victory_points", f"{theirs} slain for {ours} lost")
        if battle.turn.phase is not Phase.FINAL:
            y = self._draw_chance(ink, y + 6)
        return self._draw_standing(ink, y + 6) if view.units else y

    def _draw_phases(self, ink: Ink, y: float) -> float:
        view = self._map.view
        turn = view.battle.turn
        phases = [*view.battle.phases, Phase.FINAL] if turn.phase is Phase.FINAL else view.battle.phases
        for number, phase in enumerate(phases):
            now, past = phase is turn.phase, number < phases.index(turn.phase)
            scenes = turn.scenes if phase is Phase.SPOTLIGHT else ()
            rect = QRectF(8, y, self.width() - 16, 34 + 22 * len(scenes))
            if now:
                ink.box(rect, faded(GOLD, 0.14), 7, pen(THEME.accent))
            ink.disc(QPointF(27, y + 17), 10, GOLD if now else None, None if now else pen(THEME.faint))
            if past:
                ink.icon("check", QPointF(27, y + 17), 12, THEME.muted)
            else:
                ink.centred(str(number + 1), QPointF(27, y + 17), 11, NIGHT if now else THEME.muted)
            ink.text(
                _PHASES[phase][0], 46, y + 17, 13, THEME.muted if past else THEME.text, "bold" if now else ""
            )
            if now and phase not in (Phase.SPOTLIGHT, Phase.FINAL):
                left = sum(shown.able for shown in view.units.values())
                ink.text(f"{left or 'none'} to act", self._right, y + 17, 11, THEME.accent, align=RIGHT)
            self.spot(ink, phase, rect, _PHASES[phase][1])
            for row, scene in enumerate(scenes):
                self._draw_scene(ink, scene, y + 40 + 22 * row)
            y = rect.bottom()
        return y

    def _draw_scene(self, ink: Ink, scene: Scene, y: float) -> None:
        icon, word, colour = "right", "", THEME.accent
        if scene.outcome:
            icon, word, colour = (
                ("check", "won", THEME.good) if scene.outcome.won else ("cross", "lost", THEME.bad)
            )
        ink.icon(icon, QPointF(27, y), 12, colour)
        taken = ink.text(word, self._right, y, 11, colour, "bold", align=RIGHT)
        name = self._map.battle.book.events[scene.event].name
        ink.text(name, 46, y, 12, THEME.text, room=self._right - taken - 52)

    def _draw_points(self, ink: Ink, y: float, key: str, why: str) -> float:
        points, coming = getattr(self._map.battle, key), getattr(self._map.view.outlook, key)
        ink.text(key.replace("_", " "), _PAD, y + 20, 11, THEME.muted, "caps")
        ink.text(str(points), self._right, y + 19, 18, THEME.text, "bold", align=RIGHT)
        first, width = max(1, max(points, coming) - _PIPS + 1), (self._right - _PAD + 3) / _PIPS
        for place, value in enumerate(range(first, first + _PIPS)):
            pip, held = QRectF(_PAD + place * width, y + 35, width - 3, 21), value <= points
            fill = THEME.raised if not held else GOLD if value == points else mix(GOLD, THEME.panel, 0.4)
            ink.box(pip, fill, 4, pen(THEME.accent, 1.2, (2, 2)) if points < value <= coming else None)
            ink.centred(str(value), pip.center(), 11, NIGHT if held else THEME.faint)
            change = self._map.game.ordering("points", **{key: value - 1 if value == points else value})
            self.spot(ink, f"{key} {value}", pip, "Click to set the points.", change)
        lead = f"{signed(coming - points)} to come: " if coming != points else ""
        ink.text(
            lead + (why.lower() if lead else why), _PAD, y + 68, 11, THEME.muted, room=self._right - _PAD
        )
        return y + 76

    def _draw_chance(self, ink: Ink, y: float) -> float:
        outlook = self._map.view.outlook
        ink.rule(0, y, self.width())
        ink.text("Final Confrontation", _PAD, y + 20, 11, THEME.muted, "caps")
        x = _PAD + ink.text(percent(outlook.chance), _PAD, y + 50, 26, THEME.accent, "bold") + 10
        needs = (
            f"3d6 {signed(total(outlook.modifiers))}, needs 18"
            if outlook.needed is not None
            else "the turn limit"
        )
        ink.text("as this turn stands", x, y + 42, 12, THEME.text, "bold", room=self.width() - x)
        ink.text(needs, x, y + 59, 12, THEME.muted, room=self.width() - x)
        draw_chart(ink, _3D6, QRectF(_PAD, y + 74, self._right - _PAD + 2, 52), outlook.needed or 0)
        tip = f"At the end of the turn: 3d6{terms(outlook.modifiers)}, with what it has earned so far."
        self.spot(ink, "chance", QRectF(0, y, self.width(), 126), tip)
        return y + 126

    def _draw_standing(self, ink: Ink, y: float) -> float:
        view = self._map.view
        ink.rule(0, y, self.width())
        ink.text("Units standing", _PAD, y + 20, 11, THEME.muted, "caps")
        for side in view.sides.values():
            y += 40
            left, had = standing(view, side.id)
            draw_side(ink, side, f"{left} of {had}", left / (had or 1), y + 3, self._right)
        return y + 30
