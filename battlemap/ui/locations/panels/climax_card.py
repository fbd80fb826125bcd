"""The card of the Final Confrontation: what the GM has prepared, and what the battle has earned."""

from PySide6.QtCore import QRectF

from battlemap.drawing.handouts import paint_handout, size_within
from battlemap.drawing.ink import Ink, plain
from battlemap.drawing.palette import THEME
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.names import listing
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.card import PAD, CardPanel


class ClimaxCard(CardPanel):
    map: LocationMap

    def earned(self) -> list[tuple[str, str]]:
        """Return how each PC has fared and which units each side has there, as names and lines."""
        view = self.map.view
        battle, lines = view.battle, []
        for hero in battle.party.values():
            told = ([] if hero.fate is Fate.WELL else [hero.fate.label]) + [each.text for each in hero.harm]
            lines.append((hero.name, "; ".join(told) or "unharmed"))
        if battle.climax and battle.climax.at in battle.region.locations:
            for side in view.sides.values():
                there = (
                    battle.units[key] for key in view.line_ups.get((battle.climax.at or "", side.id), ())
                )
                names = (f"{unit.name} (broken)" if unit.broken else unit.name for unit in there)
                lines.append((side.name, listing(names) or "no units there"))
        return lines

    def compose(self, ink: Ink) -> float:
        battle = self.map.battle
        if not (climax := battle.climax):
            return 0
        place = battle.region.locations.get(climax.at or "")
        heading = f"The Final Confrontation · {place.name}" if place else "The Final Confrontation"
        ink.text(heading, PAD, 10, 10, THEME.muted, "caps", room=self.room)
        y = 26 + ink.wrapped(plain(climax.foe, THEME.accent), PAD, 20, 25, self.room, "serif")
        if climax.picture:
            frame = QRectF(PAD, y, self.room, size_within(climax.picture, self.room, 110).height())
            paint_handout(ink, climax.picture, frame)
            y = frame.bottom() + 8
        for stage, words in enumerate((climax.read, *climax.stages), start=1):
            colour = THEME.text if stage >= battle.turn.stage else THEME.faint
            number = (f"{stage - 1}  ", THEME.accent if stage == battle.turn.stage else colour, True)
            runs = (number, (words, colour, False)) if stage > 1 else plain(words, colour)
            y += 6 + ink.wrapped(runs, PAD, y, 15, self.room, "italic")
        ink.rule(PAD, y, self.room)
        ink.text("What the battle has earned", PAD, y + 14, 10, THEME.muted, "caps")
        y += 26
        for name, told in self.earned():
            y += 3 + ink.wrapped(
                ((f"{name}  ", THEME.text, True), (told, THEME.muted, False)), PAD, y, 12, self.room
            )
        return y + 8
