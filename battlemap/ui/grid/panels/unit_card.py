"""The selected unit's card. Every figure explains itself on hover, and a click types over it."""

from collections.abc import Mapping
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
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Morale, Status
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.views.gm import UnitView
from battlemap.rules.grid.views.printed_cards import creature_text
from battlemap.ui.command_ids import DICE, EDIT_UNIT
from battlemap.ui.grid.command_ids import ARRIVE, COMMANDER
from battlemap.ui.grid.heroes import deeds
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.panels import hero_card, machine_card
from battlemap.ui.play.card import PAD, CardPanel, Chip, Tile

_CHIPS_TOP = 258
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
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__(gm_map.game, gm_map.canvas.setFocus)
        self._map = gm_map

    @property
    def unit_id(self) -> str | None:
        return self._map.hero or self._map.machine or super().unit_id

    def edit(self, unit: str, keys: Mapping[str, object]) -> None:
        if unit in self.game.view.machines:
            self.game.order("edit-machine", machine=unit, **keys)
        elif unit in self.game.view.heroes:
            self.game.order("edit-hero", hero=unit, **keys)
        else:
            super().edit(unit, keys)

    @property
    def shown(self) -> UnitView | None:
        shown: UnitView | None = self.game.view.units.get(self.unit_id)
        return shown

    def _chips(self, shown: UnitView) -> list[Chip]:
        unit, edit = shown.unit, partial(self._map.run, EDIT_UNIT)
        chips = [Chip(f"{len(self.game.selection)} units selected", "Rulings apply to them all.", True)] * (
            len(self.game.selection) > 1
        )
        if unit.status is Status.RESERVE:
            when = f"Arrives in round {unit.arrives}" if unit.arrives else "In reserve"
            chips.append(Chip(when, "Click to bring it on now.", True, partial(self._map.run, ARRIVE)))
        elif not unit.on_field:
            chips.append(Chip(unit.status.label, "Edit the unit to bring it back.", True, edit))
        chips += [
            Chip(each.replace("-", " ").capitalize(), CONDITIONS[each])
            for each in shown.conditions
            if each in CONDITIONS
        ]
        if machine := shown.machine:
            show = partial(self._map.select, machine)
            chips.append(
                Chip(f"Mans {machine.name} {machine.hp}/{machine.full_hp}", "Click for its card.", True, show)
            )
        for key, rider in self.game.view.heroes.items():
            if rider.hero.unit == unit.id:
                chips.append(
                    Chip(
                        rider.hero.name,
                        "A hero. Click for their card.",
                        True,
                        partial(self._map.select_hero, key),
                    )
                )
        for spell, _, _, waiting in shown.powers:
            use = partial(deeds.use_power, self._map, unit, spell)
            chips.append(
                Chip(
                    f"{spell.name}: {waiting}" if waiting else spell.name,
                    plain_words(spell),
                    not waiting,
                    use,
                )
            )
        chips += map(machine_card.ability_chip, shown.abilities)
        if unit.raised:
            chips.append(
                Chip(
                    f"{unit.raised * ZOMBIES_A_POINT} zombies", f"BR {unit.raised} of its BR is raised dead."
                )
            )
        chips += [
            Chip("Ladders", "It can attack up a wall, at disadvantage, and climb an empty one.")
        ] * unit.card.ladders
        if unit.card.flying:
            chips.append(Chip("Flying", "It passes over terrain and units; only where it stops counts."))
        chips += machine_card.condition_chips(self.game, unit.id, shown.timed)
        if unit.player:
            chips.append(
                Chip(
                    f"Played by {unit.player}",
                    "Battle › Dice sets who rolls.",
                    click=partial(self._map.run, DICE),
                )
            )
        if self.game.view.heroes and (groups := unit.card.groups):
            creature = groups[0].creature
            body = f"AC {creature.armour_class} · {creature.hit_points} hp{' (assumed)' * creature.assumed}"
            chips.append(Chip(body, creature_text(creature, named=True)))
        if unit.card.notes:
            chips.append(Chip("Notes", unit.card.notes[:1500], click=edit))
        return chips

    def compose(self, ink: Ink) -> float:
        if machine := self.game.view.machines.get(self._map.machine):
            return machine_card.compose(self, ink, self._map, machine)
        if hero := self.game.view.heroes.get(self._map.hero):
            return hero_card.compose(self, ink, self._map, hero)
        shown = self.shown
        if not shown:
            ink.text("Click a unit to see its card.", PAD, 20, 13, THEME.muted)
            return _CHIPS_TOP + 31
        card = shown.unit.card
        kind = f"{', '.join(card.types).capitalize()} · {shown.side.name}"
        creatures = ", ".join(
            f"{each.standing} of {each.count} × {each.creature}"
            if each.standing < each.count
            else f"{each.count} × {each.creature}"
            for each in shown.survivors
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
        chips = self.lay_chips(self._chips(shown), _CHIPS_TOP)
        self.draw_chips(ink, chips)
        return (chips[-1][1].bottom() if chips else _CHIPS_TOP + 21) + 10

    def _tiles(self, shown: UnitView) -> list[Tile]:
        table, unit = GridTable(self.game.controller.state), shown.unit
        initiative = signed(unit.card.initiative) + terms([figures.leadership(table, unit)])
        tiles = [
            Tile(
                "attack",
                signed(shown.attack),
                "Attack",
                f"Attack roll: d20{terms(figures.attack_bonus(table, unit))}",
            ),
            Tile("dr", str(shown.dr), "Defense", f"Defense Rating: 10{terms(figures.defence(table, unit))}"),
            Tile("speed", str(shown.speed), "Speed", "Feet a round. A turn of 90° costs a quarter of it."),
            Tile("initiative", signed(shown.initiative), "Initiative", initiative),
        ]
        if UnitType.SKIRMISHER in unit.card.types:
            tiles[3:] = [
                Tile(
                    "range", str(shown.range), "Range", "In feet, and 20 more for each 20 above the target."
                ),
                Tile("initiative", signed(shown.initiative), "Init", initiative),
            ]
        return tiles

    def type_over(self, unit: str, key: str, typed: int) -> dict[str, int]:
        """The tiles show totals, so what is typed is turned into the figure beneath."""
        if unit not in self.game.view.units:
            return {key: typed}
        shown: UnitView = self.game.view.units[unit]
        card = shown.unit.card
        beneath = {
            "speed": {"speed": typed - shown.speed + card.speed},
            "range": {"range": typed - shown.range + card.range},
            "initiative": {"initiative": typed - shown.initiative + card.initiative},
        }
        return beneath.get(key, {key: typed})

    def _draw_strength(self, ink: Ink, shown: UnitView, y: float) -> None:
        unit, right = shown.unit, PAD + self.room
        ink.text("Battle Rating", PAD, y, 12, THEME.muted)
        whole = ink.text(f"of {unit.card.br}", right, y + 1, 12, THEME.muted, "", RIGHT) + 6
        ink.text(str(unit.br), right - whole, y, 17, THEME.text, "bold", RIGHT)
        ink.bar(
            QRectF(PAD, y + 14, self.room, 7),
            unit.br / unit.card.br,
            THEME.side(shown.side.colour),
            THEME.line,
            THEME.text,
        )
        width = max(56, width_of(str(unit.br), 17, "bold") + 20)
        half = "Its current BR. Casualties that leave it at half or less force a retreat check."
        self.editable(
            ink, "current_br", str(unit.br), QRectF(right - whole - width + 4, y - 14, width, 27), half
        )
        self.editable(
            ink, "br", str(unit.card.br), QRectF(right - whole + 4, y - 14, whole + 8, 27), "Its starting BR."
        )

    def _draw_morale(self, ink: Ink, shown: UnitView, y: float) -> None:
        level, base = shown.morale, shown.unit.morale
        why = f" ({', '.join(shown.morale_reasons)})" if level is not base else ""
        taken = ink.text(
            f"{level.label} {signed(level.modifier)}", PAD + self.room, y, 12, THEME.text, "bold", RIGHT
        )
        ink.text(f"Morale{why}", PAD, y, 12, THEME.muted, room=self.room - taken - 8)
        width, colour = (self.room + 3) / len(Morale), THEME.good if level.modifier >= 0 else THEME.bad
        for each in Morale:
            pip = QRectF(PAD + each.rank * width, y + 13, width - 3, 6)
            ink.box(
                pip,
                colour if each is level else faded(colour, 0.45) if each.rank < level.rank else THEME.line,
                3,
            )
            change = partial(self.game.order, "edit", unit=shown.unit.id, morale=each)
            tip = (
                f"{each.label} {signed(each.modifier)}. Click to make it the base level, which is now {base}."
            )
            self.spot(ink, each, pip.adjusted(-1, -6, 1, 6), tip, change)

    def _draw_commander(self, ink: Ink, shown: UnitView, y: float) -> None:
        commander, rect = shown.commander, QRectF(PAD, y, self.room, 45)
        ink.box(rect, THEME.raised, 7)
        ink.disc(QPointF(PAD + 23, y + 22), 15, THEME.line)
        ink.icon("commander" if commander else "broken-shield", QPointF(PAD + 23, y + 22), 20, THEME.text)
        ink.text(
            commander.title if commander else "No commander",
            PAD + 47,
            y + 14,
            13,
            THEME.text,
            "bold",
            room=self.room - 72,
        )
        ink.text(
            _about(commander) if commander else "Disadvantage on its d20s",
            PAD + 47,
            y + 31,
            12,
            THEME.muted,
            room=self.room - 72,
        )
        ink.icon("right", QPointF(rect.right() - 14, y + 22), 12, THEME.muted)
        if commander and commander.role is Role.HERO:
            self.spot(ink, "commander", rect, "The hero's card", partial(self._map.select_hero, commander.id))
        else:
            self.spot(
                ink, "commander", rect, "Edit, move or kill the commander", partial(self._map.run, COMMANDER)
            )


def _about(commander: Hero) -> str:
    return f"{'Player character' if commander.pc else 'Commander'} · Cha {signed(commander.charisma)}"
