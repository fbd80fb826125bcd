"""The selected unit's card. Every figure explains itself on hover, and a click types over it."""

from functools import partial

from battlemap.drawing.ink import Ink
from battlemap.drawing.locations.scene import look_of
from battlemap.rules.core.modifiers import effect_text, signed
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.spotlight.wording import range_text, traits
from battlemap.rules.locations.views.gm import UnitView
from battlemap.ui.command_ids import EDIT_UNIT
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.card import CardPanel, Chip, Tile

_BROKEN = (
    "Disadvantage on all its rolls, and attacks on it have advantage. It recovers by destroying an enemy."
)
_FIGURES = {
    "armour": "2d6 must reach it to escape being destroyed.",
    "move": "2d6 must reach it in a Move check.",
    "morale": "2d6 must reach it in a Morale check, or the unit breaks.",
    "footing": "On its melee attacks, until its last engagement ends.",
    "range": "In routes.",
}


class UnitCard(CardPanel):
    map: LocationMap

    def compose(self, ink: Ink) -> float:
        view = self.map.view
        shown = view.units.get(self.unit_id or "")
        if not shown:
            return 0
        unit = shown.unit
        where = view.battle.region[unit.at].name + (f" · {unit.count:,} strong" if unit.count else "")
        self.draw_title(ink, look_of(shown), unit.name, f"{shown.kind.name} · {shown.side.name}", where)
        self.draw_tiles(ink, self._tiles(shown), 68)
        return self.draw_chips(ink, self._chips(shown), 124)

    def _tiles(self, shown: UnitView) -> list[Tile]:
        unit = shown.unit
        values = {
            "armour": str(shown.armour or "none"),
            "move": str(unit.move),
            "morale": str(shown.morale),
            "footing": signed(unit.footing) if unit.footing else "0",
        }
        if unit.range is not None:
            values["range"] = range_text(unit.range)
        return [Tile(key, value, key.title(), _FIGURES[key]) for key, value in values.items()]

    def type_over(self, unit: str, key: str, typed: int) -> dict[str, int]:
        """Return the edit that makes a tile read `typed`, less the advancements that the tile counts."""
        shown = self.map.view.units[unit]
        better = {
            "armour": (shown.unit.armour or 13) - (shown.armour or 13),
            "morale": shown.unit.morale - shown.morale,
        }
        return {key: typed + better.get(key, 0)}

    def _chips(self, shown: UnitView) -> list[Chip]:
        battle, unit, edit = self.map.battle, shown.unit, partial(self.map.run, EDIT_UNIT)
        turn = battle.turn
        frozen = unit.id in turn.frozen
        hastened = any(unit.id == each for _, each in turn.activations.hastened)
        states = {
            Chip("Destroyed", "Edit the unit to bring it back.", True, edit): not unit.on_field,
            Chip("Broken", _BROKEN, True): unit.broken,
            Chip("Boss", "The party's sure kill cannot be used on it.", True): unit.boss,
            Chip("Cannot move this turn", "It failed a Move check, or an event holds it.", True): frozen,
            Chip("Sure Morale", "It passes all Morale checks this turn.", True): unit.id in turn.sure_morale,
            Chip("Hastened", "It may move twice in all.", True): hastened,
            Chip(f"Melee {signed(shown.kind.melee)}", "From its type."): bool(shown.kind.melee),
        }
        chips = self.selection_chips() + [chip for chip, holds in states.items() if holds]
        chips += [Chip(trait, f"From its type: {trait}") for trait in traits(shown.kind)]
        for each in unit.advancements:
            used = each in unit.spent
            chips.append(
                Chip(f"{each.label} (used)" if used else each.label, figures.ADVANCEMENTS[each], not used)
            )
        for effect in unit.effects[:8]:
            lift = self.game.ordering("lift", units=[unit.id], name=effect.name)
            about = f"{effect_text(effect.modifier, effect.test.label)}. Click to lift it."
            chips.append(Chip(effect.name, about, True, lift, f"End {effect.name}"))
        for key in unit.engaged[:6]:
            show = partial(self.map.show_unit, key)
            chips.append(Chip(f"Fighting {battle.units[key].short_name}", "Engaged.", click=show))
        chips += [
            Chip(f"With {hero.name}", "A PC goes with it.")
            for hero in battle.party.values()
            if hero.unit == unit.id
        ]
        extras = (
            (unit.trait, unit.trait),
            (unit.player and f"Played by {unit.player}", ""),
            (unit.notes and "Notes", unit.notes),
        )
        return chips + [Chip(text, tip[:1500], click=edit) for text, tip in extras if text]
