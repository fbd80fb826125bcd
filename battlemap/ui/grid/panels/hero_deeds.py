"""The part of a hero's card that says what they can do now, best first, and folds the rest away."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

from PySide6.QtCore import QObject, QRectF, QTimer

from battlemap.drawing.ink import RIGHT, Ink, paragraph, plain
from battlemap.drawing.palette import THEME
from battlemap.rules.core.names import capitalised
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.derived.features import pool_of
from battlemap.rules.grid.hero_orders import Fight
from battlemap.rules.grid.magic.feature_wording import feature_text, uses_text, words_for
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.play.features import fellow_duellists, is_by_hand, not_now
from battlemap.rules.grid.play.hero_turns import cannot_act
from battlemap.rules.grid.views.gm import HeroView
from battlemap.tactics.grid.heroes.prospects import Prospect, Unranked, prospects, short_list
from battlemap.ui.grid.heroes import fighting
from battlemap.ui.grid.heroes.aiming_spell import AimingSpell
from battlemap.ui.grid.heroes.spell_list import begin, list_spells
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.aiming import PickingTarget
from battlemap.ui.play.card import PAD, CardPanel, Chip

_MOST_DEEDS, _MOST_SENTENCES = 4, 4
# In pixels: what the window needs besides the card down to its last sentence, the log included.
_BELOW = 310
# In seconds: how long the deeds are weighed for before the window is drawn again. One slice usually does.
_SLICE = 0.05


class HeroDeeds(QObject):
    """Weighs the selected hero's deeds a few at a time, and draws them."""

    def __init__(self, card: CardPanel, gm_map: GridMap) -> None:
        super().__init__(card)
        self._card, self._map = card, gm_map
        self._of: tuple[GridBattle, str] | None = None
        self._coming: Iterator[Prospect | Unranked] = iter(())
        self._found: list[Prospect | Unranked] = []
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._go_on)

    @property
    def pending(self) -> bool:
        return self._timer.isActive()

    def _weigh(self, shown: HeroView) -> None:
        """Start afresh if the battle or the hero is another."""
        table, key = self._map.planner.table, shown.hero.id
        if not self._of or self._of[0] is not table.battle or self._of[1] != key:
            self._of, self._found = (table.battle, key), []
            self._coming = iter(()) if shown.idle else prospects(table, table.hero(key))
            self._advance()

    def _advance(self) -> None:
        self._timer.stop()
        until = perf_counter() + _SLICE
        for each in self._coming:
            self._found.append(each)
            if perf_counter() > until:
                self._timer.start()
                return

    def _go_on(self) -> None:
        self._advance()
        if not self.pending:
            self._card.refresh()

    def draw(self, ink: Ink, shown: HeroView, y: float) -> tuple[float, list[Chip]]:
        """Draw the deeds and the features. Return where they end, and a chip for each lot of other spells."""
        self._weigh(shown)
        found = [] if self.pending else self._found
        best = short_list([each for each in found if isinstance(each, Prospect)], _MOST_DEEDS)
        ink.rule(PAD, y, self._card.room)
        y += 6
        if not best:
            none = "Weighing their deeds…" if self.pending else "No enemy is in reach, even by a sally"
            ink.text(shown.idle or none, PAD, y + 10, 12, THEME.muted, room=self._card.room)
            y += 24
        for place, each in enumerate(best):
            y = self._draw_deed(ink, shown.hero, each, place, y)
        reasons = {each.spell.id: each.reason for each in found if isinstance(each, Unranked)}
        for place, spell in enumerate(shown.features[:_MOST_SENTENCES]):
            y = self._draw_feature(ink, shown.hero, spell, reasons.get(spell.id, ""), place, y)
        listed = {each.spell.id for each in best if each.spell}
        return y + 4, self._folded(shown, reasons, listed)

    def _draw_deed(self, ink: Ink, hero: Hero, deed: Prospect, place: int, y: float) -> float:
        room, spell = self._card.room, deed.spell
        detail = " · ".join(filter(None, [uses_text(spell, hero) if spell else "", deed.detail]))
        rect = QRectF(PAD - 6, y, room + 12, 23 + paragraph(plain(detail, THEME.muted), 11, room)[1])
        ink.box(rect, THEME.raised, 6)
        taken = ink.text(deed.result, PAD + room, y + 11, 13, THEME.accent, "bold", align=RIGHT)
        ink.text(deed.title, PAD, y + 11, 13, THEME.text, "bold", room=room - taken - 8, least=11)
        ink.wrapped(plain(detail, THEME.muted), PAD, y + 20, 11, room)
        about = f"{deed.title}: {deed.result}\n{words_for(spell, hero) if spell else ''}".strip()
        self._card.spot(ink, f"deed {place}", rect, about, self._attempt(self._start, hero, deed))
        return rect.bottom() + 3

    def _draw_feature(self, ink: Ink, hero: Hero, spell: Spell, reason: str, place: int, y: float) -> float:
        """Draw a feature with its sentence if there is room or, while it is of no use, with the reason."""
        table, room = self._map.planner.table, self._card.room
        duelling = hero.fighting and fellow_duellists(table, hero, spell)
        sentence, waiting = feature_text(spell, hero), None if duelling else cannot_act(table, hero)
        if is_by_hand(table, hero, spell):
            sentence = "In a duel it is only crossed off, and its player plays it at the table."
        reason = "" if waiting else reason or not_now(table, hero, spell) or ""
        ready = not (reason or waiting) and spell.timing is not Timing.ALWAYS
        taken = ink.text(
            spell.name, PAD, y + 11, 12, THEME.accent if ready else THEME.text, "bold", room=room
        )
        aside = capitalised(reason) or uses_text(spell, hero)
        ink.text(
            aside, PAD + room, y + 11, 11, THEME.muted, align=RIGHT, room=max(1, room - taken - 8), least=9
        )
        fits = (
            y + paragraph(plain(sentence, THEME.muted), 11, room)[1] < self._card.window().height() - _BELOW
        )
        below = 0 if reason or not fits else ink.wrapped(plain(sentence, THEME.muted), PAD, y + 19, 11, room)
        rect = QRectF(PAD - 6, y, room + 12, 21 + below)
        about = "\n".join(filter(None, [sentence, capitalised(uses_text(spell, hero))]))
        use = None if spell.timing is Timing.ALWAYS else self._attempt(begin, self._map, hero, spell)
        self._card.spot(ink, f"feature {place}", rect, about, use)
        if spell.feature and (gone := hero.spent.count(pool := pool_of(spell))):
            spent = Counter(hero.spent)
            spent[pool] = max(0, gone - spell.feature.cost)
            back = self._map.game.ordering("edit-hero", hero=hero.id, spent=dict(spent))
            count = QRectF(PAD + room - 70, y + 2, 76, 18)
            self._card.spot(ink, f"uses {place}", count, "Click to give back a use.", back)
        return rect.bottom()

    def _folded(self, shown: HeroView, reasons: dict[str, str], listed: set[str]) -> list[Chip]:
        lots: dict[str, list[Spell]] = {"": []}
        for spell in (*shown.features[_MOST_SENTENCES:], *reversed(shown.spells)):
            if spell.id not in listed:
                lots.setdefault(reasons.get(spell.id, ""), []).append(spell)
        others = "more to cast" if listed else "to cast"
        return [
            Chip(
                f"{capitalised(reason)} ({len(lot)})…" if reason else f"{len(lot)} {others}…",
                ", ".join(each.name for each in lot),
                not (reason or shown.idle),
                partial(list_spells, self._map, shown.hero, lot),
            )
            for reason, lot in lots.items()
            if lot
        ]

    def _attempt(self, action: Callable[..., object], *args: object) -> Callable[[], object]:
        return partial(self._map.game.attempt, partial(action, *args))

    def _start(self, hero: Hero, deed: Prospect) -> None:
        """Begin the deed, aimed as it was weighed. The GM can still aim it elsewhere."""
        gm_map, order = self._map, deed.order
        gm_map.game.require_free()
        if isinstance(order, Fight):
            fighting.ask_damage(gm_map, order)
        elif isinstance(order, Cast) and deed.spell and deed.spell.revives:
            gm_map.game.do(order)
        elif deed.spell:
            begin(gm_map, hero, deed.spell, deed.at)
            target, aiming = order.written().get("target"), gm_map.canvas.tool
            if (
                target in gm_map.battle.heroes
                and isinstance(aiming, AimingSpell)
                and aiming.spell == deed.spell
            ):
                aiming.pick(gm_map.planner.table.hero(target))
        else:
            gm_map.run(f"hero.{order.do}")
            if isinstance(tool := gm_map.canvas.tool, PickingTarget):
                tool.aim(order.written()["target"])
