"""The party's roster: who they are, where they are, and what the battle has cost them."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import RIGHT, Ink, plain
from battlemap.drawing.locations.places import paint_hero
from battlemap.drawing.palette import THEME
from battlemap.rules.core.characters import Fate
from battlemap.rules.locations.model.state import Pc, Phase
from battlemap.rules.locations.spotlight.harm_to_pcs import FATES
from battlemap.rules.locations.spotlight.party import due
from battlemap.ui import command_ids
from battlemap.ui.locations.forms import spotlight
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.card import PAD, CardPanel

_FINAL = "The party meets the enemy's leader. Play it at the table: whoever wins it wins the battle."


class PartyCard(CardPanel):
    map: LocationMap

    def compose(self, ink: Ink) -> float:
        battle, room = self.map.battle, self.room
        final = battle.turn.phase is Phase.FINAL and not battle.verdict
        ink.text("The Final Confrontation" if final else "The party", PAD, 16, 24, THEME.text, "serif")
        y = 36.0
        if final:
            y += ink.wrapped(plain(_FINAL, THEME.accent), PAD, y, 16, room, "italic") + 8
        waiting = due(self.map.planner.table) if battle.turn.phase is Phase.SPOTLIGHT else []
        for hero in battle.party.values():
            overdue = hero in waiting and hero.played == waiting[0].played < waiting[-1].played
            y = self._draw_hero(ink, hero, y, overdue=overdue)
        ink.icon("plus", QPointF(PAD + 14, y + 14), 14, THEME.muted)
        ink.text("Add or change PCs", PAD + 38, y + 14, 12, THEME.muted)
        self.spot(
            ink, "add", QRectF(8, y, self.width() - 16, 28), "", partial(self.map.run, command_ids.PARTY)
        )
        return y + 36

    def _draw_hero(self, ink: Ink, hero: Pc, top: float, *, overdue: bool) -> float:
        battle, right, well = self.map.battle, self.width() - PAD, hero.fate is Fate.WELL
        names = [each.name for each in battle.party.values()]
        paint_hero(ink, hero.name, QPointF(PAD + 14, top + 20), 14, well=well, party=names)
        state = FATES[hero.fate] if not well else "due" if overdue else ""
        taken = ink.text(state, right, top + 12, 11, THEME.accent if well else THEME.bad, "bold", align=RIGHT)
        room = right - PAD - 38
        ink.text(hero.name, PAD + 38, top + 12, 13, THEME.text, "bold", room=room - taken - 6)
        place = (
            f"with {battle.units[hero.unit].name}" if hero.unit else hero.at and battle.region[hero.at].name
        )
        facts = ("Secret" if battle.is_unknown(hero) else "", f"Level {hero.level}", place)
        ink.text(" · ".join(filter(None, facts)), PAD + 38, top + 29, 12, THEME.muted, room=room)
        y = top + 41
        if hero.harm:
            harm = "; ".join(cost.text for cost in hero.harm[-12:])
            y += ink.wrapped(plain(harm, THEME.text), PAD + 38, y - 2, 12, room) + 3
        tip = "\n".join(
            [
                *(f"{cost.source}: {cost.text}" for cost in hero.harm[: hero.earlier_harm][-40:]),
                *(f"Turn {cost.turn}, {cost.source}: {cost.text}" for cost in hero.costs[-40:]),
                "Click to edit.",
            ]
        )
        edit = partial(spotlight.hero, self.map, hero.id)
        self.spot(ink, hero.id, QRectF(8, top, self.width() - 16, y - top), tip, edit)
        return y
