"""The foe as the GM sees it: its picture, hit points, AC and attacks."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.drawing.grid.looks import look_of
from battlemap.drawing.ink import RIGHT, Ink, plain
from battlemap.drawing.palette import THEME
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.rules.core.modifiers import Edge, signed
from battlemap.rules.core.names import capitalised, listing
from battlemap.rules.grid.duel.breath import harm_of
from battlemap.rules.grid.effects.foe import Foe
from battlemap.rules.grid.magic.powers import Power
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.rules.grid.model.interlude import FoeKind
from battlemap.rules.grid.views.duel import DuelView
from battlemap.rules.grid.views.gm import GridView
from battlemap.ui.grid.command_ids import BREAK_OFF, COMMANDER, EDIT_HERO
from battlemap.ui.grid.duel.page import PAD, DuelPage, chip_width
from battlemap.ui.play.card import Chip

_SHORT = {Edge.ADVANTAGE: "Adv.", Edge.DISADVANTAGE: "Disadv."}
_FIGURES = {"hp": "hit points", "ac": "AC", "attacks": "attacks"}


def foe_look(view: GridView, duel: DuelView) -> TokenLook:
    unit = look_of(view.units[duel.unit])
    icon = hero_chip(view.heroes[duel.champion]).icon if duel.champion else "commander"
    return TokenLook(
        unit.colour, unit.emblem, unit.icon if duel.kind is FoeKind.MONSTER else icon, portrait=duel.portrait
    )


def _origin(foe: Foe) -> str:
    """Say where its figures come from."""
    raised, assumed = (listing(map(_FIGURES.__getitem__, keys)) for keys in (foe.raised, foe.assumed))
    parts = [raised and f"{raised} raised for level {foe.level}", assumed and f"{assumed} assumed"]
    return capitalised("; ".join(filter(None, parts)))


def _defences(foe: Foe) -> str:
    block = foe.block
    saves = "  ".join(f"{name[:3].title()}\u00a0{signed(bonus)}" for name, bonus in block.saves)
    kinds = {"Resists": block.resists, "Immune to": block.immune, "Vulnerable to": block.vulnerable}
    return ". ".join([*(f"{word} {listing(types)}" for word, types in kinds.items() if types), saves])


class FoeCard(DuelPage):
    def compose(self, ink: Ink) -> float:
        duel = self.desk.view
        if not duel or not (foe := duel.figures):
            return 0
        right, room = self.width() - PAD, self.width() - 2 * PAD
        paint_chip(ink, foe_look(self.desk.map.view, duel), QPointF(PAD + 25, 27), 50)
        ink.text(foe.name, PAD + 59, 14, 22, THEME.text, "serif", room=room - 59, least=15)
        taken = ink.text(f"AC {foe.ac}", right, 39, 17, THEME.text, "bold", align=RIGHT)
        kind = f"{foe.block.name}, CR {foe.block.cr}"
        ink.text(kind, PAD + 59, 40, 12, THEME.muted, room=max(1, room - 67 - taken))
        if foe.person:
            about = "Click to give them a creature, or to change their figures."
            self.spot(ink, "foe", QRectF(PAD - 3, 0, room + 6, 55), about, partial(self._edit, duel))
        left = ink.text(str(foe.hp), PAD, 68, 19, THEME.bad if foe.bloodied else THEME.text, "bold")
        ink.text(f"of {foe.full_hp} hp", PAD + left + 5, 70, 12, THEME.muted)
        if foe.bloodied and not duel.ending:
            offer = Chip(
                "Break off?" if self.narrow else "At half: break off?",
                "It gets away.",
                True,
                partial(self.desk.map.run, BREAK_OFF),
            )
            self.chips(ink, [offer], right - chip_width(offer), 58)
        elif not self.narrow:
            wounds = foe.full_hp - foe.hp
            ink.text(
                f"{wounds} damage taken" if wounds else "Unhurt", right, 70, 12, THEME.muted, align=RIGHT
            )
        ink.bar(QRectF(PAD, 83, room, 7), foe.hp / foe.full_hp, THEME.bad, THEME.line, THEME.text)
        y = 98.0
        for each in foe.attacks:
            made = f"{each.number} × {each.name}" if each.number > 1 else each.name
            y = self._line(ink, made, f"{signed(each.bonus)}, {each.dice}", y)
        for power in self.desk.map.view.units[duel.unit].powers if duel.kind is FoeKind.MONSTER else ():
            if not power.spell.level:
                y = self._power(ink, power, y, usable=not duel.ending)
        y += ink.wrapped(plain(_defences(foe), THEME.text), PAD, y + 2, 12, room) + 2
        edges = [
            Chip(
                _SHORT[each] if self.narrow else each.value.title(),
                "For its next round of attacks.",
                self.desk.edge is each,
                partial(self.desk.choose, edge=each),
            )
            for each in (Edge.ADVANTAGE, Edge.DISADVANTAGE)
        ]
        y = self.chips(ink, edges, PAD, y + 3)
        if origin := _origin(foe):
            y += ink.wrapped(plain(origin, THEME.muted), PAD, y, 11, room)
        return y + 2

    def _power(self, ink: Ink, power: Power, y: float, *, usable: bool) -> float:
        """Draw a power with its save and its dice. A click uses one that deals damage."""
        spell, harm = power.spell, harm_of(power)
        effect, about = harm or spell.effects[0], plain_words(spell)
        save = f"DC {effect.dc or power.dc} {effect.save.label[:3]}" if effect.save else ""
        figures = capitalised(power.waiting or ", ".join(filter(None, (save, effect.amount))))
        rect, use = QRectF(PAD - 4, y - 1, self.width() - 2 * PAD + 8, 19), None
        if harm and usable:
            about, use = f"{about}\nClick to use it on the heroes.", partial(self.desk.breathe, spell.id)
            ink.box(rect, THEME.raised, 5)
        self.spot(ink, spell.name, rect, about, use)
        return self._line(ink, spell.name, figures, y, lit=bool(use and not power.waiting))

    def _line(self, ink: Ink, name: str, figures: str, y: float, *, lit: bool = False) -> float:
        right = self.width() - PAD
        taken = ink.text(figures, right, y + 8, 13, THEME.text, align=RIGHT)
        ink.text(
            name,
            PAD,
            y + 8,
            13,
            THEME.accent if lit else THEME.text,
            "bold",
            room=max(1, right - PAD - taken - 8),
        )
        return y + 18

    def _edit(self, duel: DuelView) -> None:
        gm_map = self.desk.map
        gm_map.select_hero(duel.champion) if duel.champion else gm_map.game.select([duel.unit])
        gm_map.run(EDIT_HERO if duel.champion else COMMANDER)
