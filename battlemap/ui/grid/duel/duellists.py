"""The heroes of a duel, each with their figures and slots, and those who might join it."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.grid.heroes import hero_chip
from battlemap.drawing.ink import RIGHT, Ink, pen
from battlemap.drawing.palette import ALARM, CREAM, GOLD, THEME, faded
from battlemap.drawing.tokens import paint_chip
from battlemap.rules.grid.duel.challenge import why_not_join
from battlemap.rules.grid.hero_orders import EditHero
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import Ending
from battlemap.rules.grid.views.duel import DuelView
from battlemap.ui.grid.duel.desk import DuelDesk
from battlemap.ui.grid.duel.page import PAD, DuelPage, chip_width
from battlemap.ui.play.card import Chip
from battlemap.ui.widgets.forms import Form

_ROW = 48
_OPEN = (None, Ending.HEROES_DOWN, Ending.WITHDREW)


class Duellists(DuelPage):
    def __init__(self, desk: DuelDesk) -> None:
        super().__init__(desk)
        self._outside: list[tuple[Hero, str | None]] = []
        # The top of the row of the hero who is up.
        self.up_at = 0

    def look_around(self) -> None:
        """Find the heroes who are not in the duel, each with any reason why they cannot join it."""
        duel, table, self._outside = self.desk.view, self.desk.map.planner.table, []
        if duel and (foe := duel.figures) and duel.ending in _OPEN:
            for hero in map(table.hero, table.heroes):
                if hero.id in duel.withdrawn:
                    self._outside.append((hero, None))
                elif hero.fighting and table.is_present(hero) and hero.id not in duel.heroes:
                    self._outside += [(hero, why_not_join(table, hero, foe))] * table.hostile(hero, foe.unit)
            self._outside.sort(key=lambda each: bool(each[1]))

    def compose(self, ink: Ink) -> float:
        if not (duel := self.desk.view):
            return 0
        y, heroes = 0.0, self.desk.map.view.heroes
        for key in duel.heroes:
            if key not in duel.withdrawn:
                y = self._row(ink, duel, heroes[key].hero, y)
        x, y = float(PAD), y + 4
        for hero, why_not in self._outside:
            join = self.desk.game.ordering("duel-join", hero=hero.id)
            about = (
                "They may come back." if hero.id in duel.withdrawn else "It costs their deed for this round."
            )
            name = hero_chip(heroes[hero.id]).name
            chip = Chip(name if why_not else f"{name} joins", why_not or about, not why_not, join)
            if x > PAD and x + chip_width(chip) > self.width() - PAD:
                x, y = PAD, y + 24
            with ink.aside(opacity=0.45 if why_not else 1):
                self.chips(ink, [chip], x, y)
            x += chip_width(chip) + 4
        return y + 24 * bool(self._outside)

    def _row(self, ink: Ink, duel: DuelView, hero: Hero, top: float) -> float:
        desk, right, x, up = self.desk, self.width() - PAD, PAD + (0 if self.narrow else 42), self.desk.up
        pips = self._pips(hero, x, right - 108)
        high = _ROW + max((y for _, _, _, y in pips), default=0)
        row = QRectF(PAD - 5, top + 1, self.width() - 2 * PAD + 10, high - 2)
        self.spot(ink, hero.id, row, "Click to give them the next number.", partial(desk.choose, up=hero.id))
        if up and up.id == hero.id and duel.ending in _OPEN:
            ink.box(row, faded(GOLD, 0.1), 8, pen(GOLD, 1.3))
            self.up_at = round(top)
        if not self.narrow:
            paint_chip(ink, hero_chip(desk.map.view.heroes[hero.id]), QPointF(PAD + 17, top + 24), 34)
        ac = Chip(
            f"AC {'?' if hero.ac is None else hero.ac}",
            "Click to change it.",
            hero.ac is None,
            partial(self._ask, hero),
        )
        self.chips(ink, [ac], right - 30 - chip_width(ac), top + 4, hero.id)
        hp = hero.fate.label if not hero.fighting else "" if hero.hp is None else f"{hero.hp}/{hero.full_hp}"
        low = not hero.fighting or 4 * (hero.hp or 0) < (hero.full_hp or 0)
        edge = right - 36 - chip_width(ac)
        edge -= ink.text(hp, edge, top + 14, 13, THEME.bad if low else THEME.text, "bold", align=RIGHT)
        ink.text(hero.name, x, top + 14, 13, THEME.text, "bold", room=max(1, edge - x - 6))
        for level, left, at, down in pips:
            slot = Chip(
                f"{ordinal(level)} ×{left}",
                f"Spend a slot of {ordinal(level)} level.",
                click=desk.game.ordering("duel-slot", hero=hero.id, slot=level),
            )
            self.chips(ink, [slot], at, top + 25 + down, hero.id)
        if hero.fighting and not duel.ending:
            self._draw_mark(ink, hero, QPointF(right - 12, top + 14))
            chips = [
                Chip(
                    "Withdraw",
                    "They leave the duel.",
                    click=desk.game.ordering("duel-withdraw", hero=hero.id),
                )
            ]
            if hero.hp is None:
                drop = desk.game.ordering("edit-hero", hero=hero.id, status="down")
                chips.insert(0, Chip("Down", "The player says that they have dropped.", click=drop))
            self.chips(ink, chips, right + 4 - sum(chip_width(each) + 4 for each in chips), top + 25, hero.id)
        return top + high

    @staticmethod
    def _pips(hero: Hero, left: float, right: float) -> list[tuple[int, int, float, float]]:
        """Lay out the levels at which slots are left: each level, how many, and how far along and down."""
        found, x, y = [], left, 0.0
        right += 0 if hero.hp is None else 40
        for level, slots in enumerate(hero.slots if hero.fighting else (), start=1):
            if slots:
                width = chip_width(Chip(f"{ordinal(level)} ×{slots}", "")) + 4
                if x > left and x + width > right + (70 if y else 0):
                    x, y = left, y + 22
                found.append((level, slots, x, y))
                x += width
        return found

    def _draw_mark(self, ink: Ink, hero: Hero, at: QPointF) -> None:
        target = self.desk.target
        aimed = bool(target and target.id == hero.id)
        ink.disc(at, 11, ALARM if aimed else THEME.raised)
        ink.icon("spotted", at, 16, CREAM if aimed else THEME.muted)
        about = "The foe attacks them next." if aimed else "Click to have the foe attack them."
        aim = partial(self.desk.choose, target=hero.id)
        self.spot(ink, f"target {hero.id}", QRectF(at.x() - 12, at.y() - 12, 24, 24), about, aim)

    def _ask(self, hero: Hero) -> None:
        form = Form(
            self.desk.map.canvas, hero.name, "With these, the app settles the foe's attacks by itself."
        )
        form.derive(EditHero)
        form.field("ac", value=15 if hero.ac is None else hero.ac)
        form.field("hp", value=hero.full_hp or 0, blank="The player counts")
        form.offer("Apply", lambda values: self.desk.game.submit("edit-hero", hero=hero.id, **values))
