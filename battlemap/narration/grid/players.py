"""What the players are told of a grid battle."""

from battlemap.narration.log import Share
from battlemap.narration.players import E, Onlookers
from battlemap.narration.wordings import Wording
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Event, Who
from battlemap.rules.core.frozen import evolve
from battlemap.rules.grid import events as e
from battlemap.rules.grid.views.players import is_enemy_champion, own_sides, veiled_sides
from battlemap.rules.grid.views.secrets import is_known


class GridOnlookers(Onlookers):
    figures = (
        *("br", "starting_br", "ratings", "dr", "defence", "hp", "ac"),
        *("initiative", "speed", "left", "charisma", "strength"),
        *("caught", "standing", "fallen", "exact", "carried", "percent", "times", "heads"),
    )

    def share(self, event: Event, wording: Wording) -> Share:
        if isinstance(event, common_events.SideHalved) and self.is_veiled(event.side.id):
            return Share.NOTHING
        if isinstance(event, e.SlotSpent | e.SlotsRegained | e.Warded) and self._keeps_sheet(event.who):
            return Share.TITLE if isinstance(event, e.Warded) else Share.NOTHING
        return wording.players(event)

    def withholds_note(self, event: Event) -> bool:
        # A hero's damage is their own figure, whoever dealt it.
        return self.withholds(event.who) if isinstance(event, e.HeroStruck) else super().withholds_note(event)

    def redacted(self, event: E, *, veiled: bool) -> E:
        known = super().redacted(event, veiled=veiled)
        if isinstance(event, e.HeroStruck | e.HeroHealed) and self._keeps_sheet(event.who):
            return evolve(known, {"hp": None})
        return known

    def _keeps_sheet(self, who: Who) -> bool:
        """Return whether this hero's hit points and slots are kept from the players."""
        if who.side in self.sides:
            return False
        hero = (battle := self.after()).heroes.get(who.id)
        return not hero or is_enemy_champion(hero.player, who.side, own_sides(battle, self.audience))

    def is_veiled(self, side: str) -> bool:
        return super().is_veiled(side) and side in veiled_sides(self.after(), self.audience)

    def knows(self, who: Who) -> bool:
        return super().knows(who) or (not who.id and self._knows_by_name(who))

    def _knows_by_name(self, who: Who) -> bool:
        """Return whether the players know a piece that a format-1 line names without an id."""
        # A cloaked piece counts only if all of that name are known.
        battle = self.after()
        ours = own_sides(battle, self.audience)
        named = [
            unit for unit in battle.units.values() if (unit.short_name, unit.side) == (who.name, who.side)
        ]
        return who.side in ours or (
            bool(named) and all(u.cloaked and is_known(battle, u, ours) for u in named)
        )
