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
    def __init__(self, gm_map: LocationMap) -> None:
        super().__init__(gm_map.game, gm_map.canvas.setFocus)
        self._map = gm_map

    def earned(self) -> list[tuple[str, str]]:
        view = self._map.view
        battle, lines = view.battle, []
        for hero in battle.party.values():
            told = [hero.fate.label] * (hero.fate is not Fate.WELL) + [each.text for each in hero.harm]
            lines.append((hero.name, "; ".join(told) or "unharmed"))
        if battle.climax and battle.climax.at in battle.region.locations:
            for side in view.sides.values():
                there = [
                    view.units[key].unit for key in view.line_ups.get((battle.climax.at or "", side.id), ())
                ]
                lines.append(
                    (
                        side.name,
                        listing(unit.name + " (broken)" * unit.broken for unit in there) or "no units there",
                    )
                )
        return lines

    def compose(self, ink: Ink) -> float:
        battle = self._map.view.battle
        if not (climax := battle.climax):
            return 0
        place = battle.region.locations.get(climax.at or "")
        ink.text(
            f"The Final Confrontation{f' · {place.name}' if place else ''}",
            PAD,
            10,
            10,
            THEME.muted,
            "caps",
            room=self.room,
        )
        y = 26 + ink.wrapped(plain(climax.foe, THEME.accent), PAD, 20, 25, self.room, "serif")
        if climax.picture:
            paint_handout(
                ink,
                climax.picture,
                frame := QRectF(PAD, y, self.room, size_within(climax.picture, self.room, 110).height()),
            )
            y = frame.bottom() + 8
        for stage, words in enumerate((climax.read, *climax.stages), start=1):
            colour = THEME.text if stage >= battle.turn.stage else THEME.faint
            mark = ((f"{stage - 1}  ", THEME.accent if stage == battle.turn.stage else colour, True),) * (
                stage > 1
            )
            y += 6 + ink.wrapped((*mark, (words, colour, False)), PAD, y, 15, self.room, "italic")
        ink.rule(PAD, y, self.room)
        ink.text("What the battle has earned", PAD, y + 14, 10, THEME.muted, "caps")
        y += 26
        for name, told in self.earned():
            y += 3 + ink.wrapped(
                ((f"{name}  ", THEME.text, True), (told, THEME.muted, False)), PAD, y, 12, self.room
            )
        return y + 8
