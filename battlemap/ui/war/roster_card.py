"""The selected army's roster: each unit's fit, recovering and dead, and its record."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import RIGHT, Ink, plain
from battlemap.drawing.palette import GOLD, THEME
from battlemap.drawing.tokens import paint_chip
from battlemap.drawing.war.scene import look_of
from battlemap.rules.armies.force import Member
from battlemap.rules.armies.troop import ON_THE_ROSTER, Troop
from battlemap.rules.core.characters import Character, Fate
from battlemap.rules.core.names import listing
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.war.state import Army
from battlemap.rules.war.views import whereabouts
from battlemap.ui.play.card import PAD
from battlemap.ui.war import army_forms
from battlemap.ui.war.gm_map import WarMap
from battlemap.ui.widgets.basics import Page, scrolling

_TALLEST = 400


def _colour(which: str) -> str:
    return {"fit": THEME.good, "recovering": GOLD, "dead": THEME.bad}.get(which, THEME.muted)


class RosterCard(Page):
    def __init__(self, war_map: WarMap) -> None:
        super().__init__()
        self._map = war_map
        self.setAccessibleName("Roster")
        # A long roster scrolls, so that the log keeps some room.
        self.holder = scrolling(self)

    def refresh(self) -> None:
        super().refresh()
        self.holder.setFixedHeight(min(self.height(), _TALLEST))

    def compose(self, ink: Ink) -> float:
        war, army, room = self._map.war, self._map.army, self.width() - 2 * PAD
        if not army:
            advice = "Click an army to see its roster, and drag it to a place to march there."
            return 16 + ink.wrapped(
                plain(f"{war.description} {advice}".strip(), THEME.muted), PAD, 6, 13, room
            )
        look, side = look_of(self._map.game.view, army), war.sides[army.side]
        paint_chip(ink, look, QPointF(PAD + 26, 30), 52)
        beside, width = PAD + 62, room - 62
        ink.text(army.name, beside, 14, 24, THEME.text, "serif", room=width, least=17)
        owner = f"{side.name} · secret" if army.secret else side.name
        ink.text(owner, beside, 36, 12, THEME.side(side.colour), "bold", room=width)
        ink.text(whereabouts(army, war.places), beside, 52, 12, THEME.muted, room=width)
        x = float(PAD)
        for which in (each for each in ON_THE_ROSTER if army.count(each) or each == "fit"):
            x += ink.text(f"{army.count(which):,} {which}", x, 76, 12, _colour(which), "bold") + 10
        y = 92.0
        for each in army.members:
            height = self._unit(ink, each, y) if isinstance(each, Troop) else self._other(ink, each, y)
            tip = "\n".join((each.name, *war.record_of(each.id).deeds, "Click to change it"))
            self.spot(
                ink, each.id, QRectF(PAD - 5, y, room + 10, height), tip, partial(self._open, army, each)
            )
            y += height
        return y + 8

    def _open(self, army: Army, member: Member) -> None:
        self._map.game.attempt(lambda: army_forms.member(self._map, army, member))

    def _unit(self, ink: Ink, unit: Troop, y: float) -> float:
        war, room = self._map.war, self.width() - 2 * PAD
        counts = {which: unit.count(which) for which in ON_THE_ROSTER}
        whole, x = sum(counts.values()), float(PAD)
        taken = ink.text(f"{counts['fit']:,} of {whole:,}", PAD + room, y + 11, 12, THEME.text, "bold", RIGHT)
        colour = THEME.text if counts["fit"] else THEME.muted
        ink.text(unit.name, PAD, y + 11, 13, colour, "bold", room=room - taken - 8)
        for which, count in counts.items():
            ink.box(QRectF(x, y + 22, width := room * count / max(1, whole), 5), _colour(which))
            x += width
        notes = [
            "A remnant" if unit.is_remnant and counts["fit"] else "",
            f"{unit.count('disbanded'):,} sent home" if unit.count("disbanded") else "",
            war.record_of(unit.id).text,
            {1: "morale up", -1: "morale down"}.get(war.spirit_of(unit.id), ""),
            unit.commander.name if unit.commander else "",
            listing(each.label for each in unit.locations.advancements or ()),
        ]
        return 37 + self._notes(ink, notes, y)

    def _notes(self, ink: Ink, notes: Iterable[str], y: float) -> float:
        """Write a member's notes beneath its line at `y`, and return their height."""
        text = " · ".join(filter(None, notes))
        return ink.wrapped(plain(text, THEME.muted), PAD, y + 29, 11, self.width() - 2 * PAD) if text else 0

    def _other(self, ink: Ink, member: Machine | Character, y: float) -> float:
        room, notes = self.width() - 2 * PAD, []
        if isinstance(member, Character):
            icon, record = "hero", self._map.war.record_of(member.id)
            state = record.text if member.fate is Fate.WELL else member.fate.label
            notes = [f"{member.hp} of {member.full_hp} hp" if member.hp != member.full_hp else ""]
            notes += [
                "secret" if member.secret else "",
                "features spent" if member.spent else "",
                "slots spent" if member.slots != member.full_slots else "",
                *(e.text for e in member.harm),
            ]
        else:
            damage = member.full_hp - member.hp
            icon, state = "machine", f"{damage} damage" if damage else "Whole"
        ink.icon(icon, QPointF(PAD + 8, y + 13), 16, THEME.accent)
        taken = ink.text(state, PAD + room, y + 13, 11, THEME.muted, "", RIGHT, room / 2)
        ink.text(member.name, PAD + 22, y + 13, 13, THEME.text, "bold", room=room - taken - 30)
        return 26 + self._notes(ink, notes, y - 6)
