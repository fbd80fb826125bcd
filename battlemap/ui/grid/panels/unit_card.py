"""The selected unit's card. Every figure explains itself on hover, and a click types over it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.grid.looks import look_of
from battlemap.drawing.ink import RIGHT, Ink, width_of
from battlemap.drawing.palette import THEME, faded
from battlemap.narration.workings import terms
from battlemap.rules.core.characters import Role
from battlemap.rules.core.modifiers import signed
from battlemap.rules.grid.combat.survivors import ZOMBIES_A_POINT
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Morale, Status
from battlemap.rules.grid.model.unit_card import Group, UnitType
from battlemap.rules.grid.views.gm import UnitView
from battlemap.rules.grid.views.printed_cards import creature_text
from battlemap.ui.command_ids import EDIT_UNIT, PARTY
from battlemap.ui.grid.command_ids import ARRIVE, COMMANDER
from battlemap.ui.grid.heroes.unit_powers import power_chips
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.panels import hero_card, machine_card
from battlemap.ui.play.card import PAD, CardPanel, Chip, Tile

_CHIPS_TOP = 258
_MOST_CREATURES = 3
_NO_COMMANDER = ("No commander", "Disadvantage on its d20s")
_FITTED = (
    "Its starting BR of {} was fitted to the dice, from {}. Type over it to make it your own. "
    "Battle › Battle Ratings › By the book restores them all."
)
CONDITIONS = {
    "routing": "It failed a retreat check. It takes no action, and flees unless it is rallied.",
    "guarding": "Attacks on it have disadvantage, and it strikes enemies that arrive or stay beside it.",
    "flanked": "It was hit from the side or the rear since its last turn.",
    "outnumbered": "The enemies in melee range total at least twice its BR: morale is one level lower.",
    "in-combat": "An enemy is in melee range. Moving draws opportunity attacks unless it disengages.",
    "unorganized": "It has no commander: disadvantage on its d20s.",
    "last-line": "Its morale is never under inspired.",
    "hidden": "It cannot be targeted, and springs an ambush when it attacks or meets an enemy.",
    "ambushing": "Its hits add 1d4 casualties and force a retreat check.",
    "cloaked": "It cannot be targeted until it has fired and been pinpointed, or meets an enemy.",
    "on-the-wall": "Enemies beyond the wall's front need ladders, a siege tower or wings to fight it.",
}


class UnitCard(CardPanel):
    map: GridMap

    @property
    def unit_id(self) -> str | None:
        return self.map.hero or self.map.machine or super().unit_id

    def edit(self, unit: str, keys: Mapping[str, object]) -> None:
        if unit in self.game.view.machines:
            self.game.submit("edit-machine", machine=unit, **keys)
        elif unit in self.game.view.heroes:
            self.game.submit("edit-hero", hero=unit, **keys)
        else:
            super().edit(unit, keys)

    def _chips(self, shown: UnitView) -> list[Chip]:
        unit, chips = shown.unit, self.selection_chips()
        if unit.status is Status.RESERVE:
            when = f"Arrives in round {unit.arrives}" if unit.arrives else "In reserve"
            chips.append(self.command_chip(when, "Click to bring it on now.", ARRIVE, lit=True))
            chips.append(self.reserve_chip(self.game.selection or [unit.id], announced=unit.announced))
        elif not unit.on_field:
            chips.append(
                self.command_chip(unit.status.label, "Edit the unit to bring it back.", EDIT_UNIT, lit=True)
            )
        chips += machine_card.state_chips(shown.conditions, CONDITIONS)
        if machine := shown.machine:
            mans = f"Mans {machine.name} {machine.hp}/{machine.full_hp}"
            chips.append(Chip(mans, "Click for its card.", True, partial(self.map.select, machine)))
        for key, rider in self.game.view.heroes.items():
            if rider.hero.unit == unit.id:
                show = partial(self.map.select_hero, key)
                chips.append(Chip(rider.hero.name, "A hero. Click for their card.", True, show))
        chips += power_chips(self.map, shown)
        chips += (Chip(each.name, each.why) for each in shown.from_creatures)
        chips += map(machine_card.ability_chip, shown.other_abilities)
        if unit.raised:
            zombies = f"{unit.raised * ZOMBIES_A_POINT} zombies"
            chips.append(Chip(zombies, f"BR {unit.raised} of its BR is raised dead."))
        if unit.card.ladders:
            tip = "It can attack up a wall, at disadvantage, and climb an empty one. Click to take them away."
            take = self.game.ordering("edit", unit=unit.id, ladders=False)
            chips.append(Chip("Ladders", tip, click=take, offer="Take the ladders away"))
        if unit.card.flying:
            chips.append(Chip("Flying", "It passes over terrain and units; only where it stops counts."))
        chips += machine_card.condition_chips(self.game, unit.id, shown.timed)
        if unit.player:
            chips.append(self.command_chip(f"Played by {unit.player}", "Click to change the party.", PARTY))
        if self.game.view.heroes:
            chips += _creature_chips(unit.card.groups)
        if unit.card.notes:
            chips.append(self.command_chip("Notes", unit.card.notes[:1500], EDIT_UNIT))
        return chips

    def compose(self, ink: Ink) -> float:
        if machine := self.game.view.machines.get(self.map.machine):
            return machine_card.compose(self, ink, machine)
        if hero := self.game.view.heroes.get(self.map.hero):
            return hero_card.compose(self, ink, self.map, hero)
        shown = self.game.view.units.get(self.unit_id)
        if not shown:
            ink.text("Click a unit to see its card.", PAD, 20, 13, THEME.muted)
            return _CHIPS_TOP + 31
        card = shown.unit.card
        kind = f"{card.kind} · {shown.side.name}"
        creatures = ", ".join(
            f"BR {shown.unit.br} of {card.br} · {each.creature}"
            if shown.hp
            else f"{each.standing} of {each.count} × {each.creature}"
            if each.standing < each.count
            else f"{each.count} × {each.creature}"
            for each in shown.ranks
        )
        self.draw_title(ink, look_of(shown), card.name, kind, creatures or "A quick unit")
        bodies = "\n".join(creature_text(group.creature, named=True) for group in card.groups)
        self.spot(
            ink, "creatures", QRectF(PAD + 58, 44, self.room - 62, 16), f"{creatures}\n{bodies}".strip()
        )
        self._draw_strength(ink, shown, 78)
        self.draw_tiles(ink, self._tiles(shown), 108)
        self._draw_morale(ink, shown, 172)
        self._draw_commander(ink, shown, 204)
        return max(_CHIPS_TOP + 31, self.draw_chips(ink, self._chips(shown), _CHIPS_TOP))

    def _tiles(self, shown: UnitView) -> list[Tile]:
        table, unit = GridTable(self.game.controller.state), shown.unit
        initiative = signed(unit.card.initiative) + terms([figures.leadership(table, unit)])
        bonus = terms(figures.attack_bonus(table, unit))
        tiles = [
            Tile("attack", signed(shown.attack), "Attack", f"Attack roll: d20{bonus}"),
            Tile("dr", str(shown.dr), "Defense", f"Defense Rating: 10{terms(figures.defence(table, unit))}"),
            Tile("speed", str(shown.speed), "Speed", "Feet a round. A turn of 90° costs a quarter of it."),
            Tile("initiative", signed(shown.initiative), "Initiative", initiative),
        ]
        if UnitType.SKIRMISHER in unit.card.types:
            about = "In feet, and 20 more for each 20 above the target."
            tiles[3:] = [Tile("range", str(shown.range), "Range", about), replace(tiles[3], caption="Init")]
        return tiles

    def type_over(self, unit: str, key: str, typed: int) -> dict[str, int]:
        """Return the edit that makes a tile read `typed`, less the bonuses that the tile counts."""
        shown = self.game.view.units.get(unit)
        if shown and key in ("speed", "range", "initiative"):
            typed += getattr(shown.unit.card, key) - getattr(shown, key)
        return {key: typed}

    def _draw_strength(self, ink: Ink, shown: UnitView, y: float) -> None:
        unit, colour = shown.unit, THEME.side(shown.side.colour)
        about = "Its current BR. Casualties that leave it at half or less force a retreat check."
        if shown.hp:
            about = "Its own hit points, times the share of its BR that is left."
            now = Tile("hp", str(shown.hp[0]), "Hit points", about)
            self.draw_meter(ink, now, shown.hp[1], y, colour, THEME.text)
        else:
            now = Tile("current_br", str(unit.br), "Battle Rating", about)
            whole = self.draw_meter(ink, now, unit.card.br, y, colour, mark=THEME.text)
            self.editable(ink, "br", str(unit.card.br), whole, "Its starting BR.")
        if book := unit.card.book_br:
            left = PAD + width_of(now.caption, 12) + 4
            words = f"· {'BR ' if shown.hp else ''}{book} by the book"
            taken = ink.text(words, left, y, 12, THEME.muted, room=self.room - left - 60)
            self.spot(ink, "book_br", QRectF(left, y - 10, taken, 20), _FITTED.format(unit.card.br, book))

    def _draw_morale(self, ink: Ink, shown: UnitView, y: float) -> None:
        level, base = shown.morale, shown.unit.morale
        why = f" ({', '.join(shown.morale_reasons)})" if level is not base else ""
        taken = ink.text(
            f"{level.label} {signed(level.modifier)}", PAD + self.room, y, 12, THEME.text, "bold", align=RIGHT
        )
        ink.text(f"Morale{why}", PAD, y, 12, THEME.muted, room=self.room - taken - 8)
        width, colour = (self.room + 3) / len(Morale), THEME.good if level.modifier >= 0 else THEME.bad
        for each in Morale:
            pip = QRectF(PAD + each.rank * width, y + 13, width - 3, 6)
            lower = faded(colour, 0.45) if each.rank < level.rank else THEME.line
            ink.box(pip, colour if each is level else lower, 3)
            change = self.game.ordering("edit", unit=shown.unit.id, morale=each)
            tip = (
                f"{each.label} {signed(each.modifier)}. Click to make it the base level, which is now {base}."
            )
            self.spot(ink, each, pip.adjusted(-1, -6, 1, 6), tip, change)

    def _draw_commander(self, ink: Ink, shown: UnitView, y: float) -> None:
        commander, rect = shown.commander, QRectF(PAD, y, self.room, 45)
        ink.box(rect, THEME.raised, 7)
        ink.disc(QPointF(PAD + 23, y + 22), 15, THEME.line)
        ink.icon("commander" if commander else "broken-shield", QPointF(PAD + 23, y + 22), 20, THEME.text)
        title, about = (commander.title, _about(commander)) if commander else _NO_COMMANDER
        if commander and shown.unit.card.great_monster and not commander.name:
            title, about = "It leads itself", f"Cha {signed(commander.charisma)}"
        if commander and not commander.name and shown.unit.id in self.map.battle.summoned:
            title, about = "Summoned", "It needs no commander"
        ink.text(title, PAD + 47, y + 14, 13, THEME.text, "bold", room=self.room - 72)
        ink.text(about, PAD + 47, y + 31, 12, THEME.muted, room=self.room - 72)
        ink.icon("right", QPointF(rect.right() - 14, y + 22), 12, THEME.muted)
        if commander and commander.role is Role.HERO:
            self.spot(ink, "commander", rect, "The hero's card", partial(self.map.select_hero, commander.id))
        else:
            self.spot(
                ink, "commander", rect, "Edit, move or kill the commander", partial(self.map.run, COMMANDER)
            )


def _creature_chips(groups: Sequence[Group]) -> Iterator[Chip]:
    """Give the figures that a hero fights against, and say whose they are, as a hero has such figures too."""
    for group in groups[:_MOST_CREATURES]:
        creature, many = group.creature, group.count > 1
        whose = "Troops" if many and len(groups) == 1 else creature.name
        text = f"{whose}: AC {creature.armour_class} · {creature.hit_points} hp{' each' if many else ''}"
        yield Chip(text + (" (assumed)" if creature.assumed else ""), creature_text(creature, named=True))


def _about(commander: Hero) -> str:
    about = f"{'Player character' if commander.pc else 'Commander'} · Cha {signed(commander.charisma)}"
    if commander.wounds:
        about = f"Cha {signed(commander.charisma)} · has taken {commander.wounds} damage"
    return f"{about} · {commander.harm_text}" if commander.harm else about
