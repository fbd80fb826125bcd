"""The card of the Critical Event in play: all that a GM needs to run it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainterPath

from battlemap.drawing.ink import RIGHT, Ink, paragraph, pen, plain
from battlemap.drawing.palette import CREAM, NIGHT, THEME, faded
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.names import capitalised
from battlemap.rules.locations.model.book import CriticalEvent
from battlemap.rules.locations.model.state import Scene
from battlemap.rules.locations.spotlight.critical_events import EVENTS_A_TURN
from battlemap.rules.locations.spotlight.scenes import counters
from battlemap.rules.locations.spotlight.wording import harm_text, number_text, stakes
from battlemap.rules.locations.views.secrets import event_key, scenes_by_key
from battlemap.ui.locations.command_ids import FAILURE, REWORD, STAGE, SUCCESS
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.card import PAD, CardPanel, Chip


class EventCard(CardPanel):
    map: LocationMap

    def compose(self, ink: Ink) -> float:
        battle = self.map.battle
        if not battle.turn.scenes:
            return 0
        scene = battle.turn.scenes[-1]
        event = battle.book.events[scene.event]
        y = self._draw_banner(ink, scene, event)
        high = ink.wrapped(plain(scene.words or event.scene, THEME.text), PAD, y, 16, self.room, "italic")
        if not scene.outcome:
            self.spot(ink, "words", self._row(y, high), "Click to reword it.", partial(self.map.run, REWORD))
        y += high + 7
        y += ink.wrapped(plain(event.play, THEME.muted), PAD, y, 12, self.room) + 8
        y = self.draw_chips(ink, self._veils(), y, "veil")
        y = self._draw_cast(ink, scene, y)
        y = self._draw_numbers(ink, scene, event, y)
        y = self._draw_counters(ink, scene, y)
        if event.challenge:
            y = self._draw_challenge(ink, scene, event, y)
        lines = list(zip(("PCs", "Units"), stakes(event), strict=True))
        if scene.twist:
            twist = battle.book.twists[scene.twist]
            effects = "; ".join(map(harm_text, twist.pcs))
            lines.insert(0, (twist.name, f"{twist.scene} {capitalised(effects)}."))
        return self._draw_stakes(ink, [line for line in lines if line[1]], y) + 8

    def _veils(self) -> Iterator[Chip]:
        """Yield a switch for this event's consequences, and for those of an earlier one that are veiled."""
        battle, controller = self.map.battle, self.game.controller
        for key, scene in reversed(scenes_by_key(battle).items()):
            toggle, latest = partial(controller.toggle_revealed, key), key == event_key(battle)
            if key in controller.audience.revealed:
                if latest:
                    yield Chip("Revealed · Veil", "Keep its consequences back again.", click=toggle)
            elif not scene.veiled:
                what = "Consequences" if latest else battle.book.events[scene.event].name
                about = (
                    "The players have not been shown what it does to the PCs and units. Click to show them."
                )
                yield Chip(f"{what} veiled · Reveal", about, True, toggle)

    def _row(self, y: float, height: float) -> QRectF:
        return QRectF(PAD - 5, y, self.room + 10, height)

    def _draw_banner(self, ink: Ink, scene: Scene, event: CriticalEvent) -> float:
        battle, rect = self.map.battle, QRectF(8, 0, self.width() - 16, 74)
        glow, outline = QLinearGradient(0, 0, 0, 74), QPainterPath()
        glow.setColorAt(0, QColor("#8A3D14"))
        glow.setColorAt(1, QColor("#4A2414"))
        outline.addRoundedRect(rect, 9, 9)
        ink.shape(outline, QBrush(glow))
        with ink.inside(outline), ink.aside(opacity=0.35):
            ink.icon(event.icon, QPointF(rect.right() - 36, 38), 58, "#FFB866")
        count, room = len(battle.turn.scenes), self.room - 10
        heading = f"Critical Event {count} of {max(count, EVENTS_A_TURN)}" + (
            f" · {scene.outcome}" if scene.outcome else ""
        )
        ink.text(heading, PAD + 4, 14, 10, "#F3CD98", "caps")
        ink.text(event.name, PAD + 4, 37, 27, "#FFFFFF", "serif", room=room, least=18)
        parts = (
            scene.at and battle.region[scene.at].name,
            f"rolled {scene.rolled}" if scene.rolled else "picked",
            scene.veiled and "not yet shown",
            scene.repeat and not scene.outcome and "a repeat: R rolls again",
        )
        detail = " · ".join(part for part in parts if isinstance(part, str))
        ink.text(detail, PAD + 4, 61, 12, faded(CREAM, 0.9), room=room)
        if not scene.outcome:
            about = "Choose the place and the PCs. Or click a location."
            self.spot(ink, "stage", rect, about, partial(self.map.run, STAGE))
        return 82

    def _draw_cast(self, ink: Ink, scene: Scene, y: float) -> float:
        battle, chips = self.map.battle, []
        for hero in battle.party.values():
            playing = hero.id in scene.pcs
            if playing or (not scene.outcome and hero.fate is Fate.WELL):
                cast = [pc for pc in scene.pcs if pc != hero.id] if playing else [*scene.pcs, hero.id]
                last = f"Last in an event in turn {hero.played}" if hero.played else "Not yet in an event"
                toggle = None if scene.outcome else self.game.ordering("stage", pcs=cast)
                about = f"{last}. Click to take them {'out' if playing else 'in'}." if toggle else ""
                chips.append(Chip(hero.name, about, playing, toggle))
        return self.draw_chips(ink, chips, y)

    def _draw_numbers(self, ink: Ink, scene: Scene, event: CriticalEvent, y: float) -> float:
        for place, number in enumerate(event.numbers):
            text = (
                number_text(number, scene.numbers[place], len(scene.pcs)) if scene.numbers else "not rolled"
            )
            taken = ink.text(
                text, PAD + self.room, y + 10, 13, THEME.accent, "bold", align=RIGHT, room=self.room * 0.6
            )
            ink.text(
                f"{number.name} ({number.roll})", PAD, y + 10, 12, THEME.text, room=self.room - taken - 8
            )
            again = None if scene.outcome else self.game.ordering("numbers", name=number.name)
            self.spot(ink, number.name, self._row(y, 21), "Click to roll it again.", again)
            y += 21
        return y + 6 if event.numbers else y

    def _draw_counters(self, ink: Ink, scene: Scene, y: float) -> float:
        chips = [Chip(text, "", lit=True) for text in counters(self.map.battle)]
        if scene.foes is not None and not scene.outcome:
            chips += [
                Chip(text, tip, click=self.game.ordering("foes", by=by))
                for text, tip, by in (("−1", "A foe is down", -1), ("+1", "Another foe joins", 1))
            ]
        return self.draw_chips(ink, chips, y, "counter")

    def _draw_challenge(self, ink: Ink, scene: Scene, event: CriticalEvent, y: float) -> float:
        ink.rule(PAD, y, self.room)
        ink.text("Party Challenge", PAD, y + 14, 10, THEME.muted, "caps")
        y += 24 + ink.wrapped(plain(event.tests, THEME.muted), PAD, y + 23, 12, self.room)
        most = self.map.battle.house_rules.challenge_failures
        for command, word, caption, icon, colour, count, needed in (
            (SUCCESS, "success", "Successes", "check", THEME.good, scene.successes, event.challenge or 0),
            (FAILURE, "failure", "Failures", "cross", THEME.bad, scene.failures, most),
        ):
            # A short row of marks shares the line of its caption.
            left, top = (PAD + 72, y) if needed * 22 <= self.room - 122 else (PAD, y + 20)
            step = min(22, self.room / needed)
            ink.text(caption, PAD, y + 13, 12, THEME.text, "bold")
            for place in range(needed):
                centre = QPointF(left + step * (place + 0.45), top + 13)
                if place < count:
                    ink.disc(centre, step * 0.42, colour)
                    ink.icon(icon, centre, step * 0.56, NIGHT if THEME.dark else CREAM)
                else:
                    ink.disc(centre, step * 0.42, None, pen(THEME.faint, 1.2))
            ink.text(f"{count} of {needed}", PAD + self.room, y + 13, 12, colour, "bold", align=RIGHT)
            tally = None if scene.outcome else partial(self.map.run, command)
            self.spot(ink, command, self._row(y + 1, top - y + 24), f"Click to count a {word}.", tally)
            y = top + 24
        return y + 7

    def _draw_stakes(self, ink: Ink, lines: list[tuple[str, str]], y: float) -> float:
        for label, text in lines:
            runs = ((f"{label}  ", THEME.accent, True), (text, THEME.text, False))
            height = paragraph(runs, 12, self.room - 8)[1]
            ink.box(self._row(y, height + 11), THEME.window, 6)
            ink.wrapped(runs, PAD + 4, y + 6, 12, self.room - 8)
            y += height + 14
        return y
