"""What the players are told of a grid battle."""

from collections.abc import Callable

from battlemap.narration.log import Share
from battlemap.narration.players import Onlookers
from battlemap.narration.wordings import Wording
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Event, Who
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.views.players import own_sides, veiled_sides
from battlemap.rules.grid.views.secrets import is_known


class GridOnlookers(Onlookers):
    figures = (
        *("br", "starting_br", "ratings", "dr", "defence", "hp", "ac"),
        *("initiative", "speed", "left", "charisma", "strength"),
        *("caught", "standing", "fallen", "exact", "carried", "percent", "times", "heads"),
    )

    def __init__(self, after: Callable[[], GridBattle], audience: Audience) -> None:
        super().__init__(audience.sides, audience.withheld)
        self._after, self._audience = after, audience

    def share(self, event: Event, wording: Wording) -> Share:
        if isinstance(event, common_events.SideHalved) and self.is_veiled(event.side.id):
            return Share.NOTHING
        return wording.players(event)

    def is_veiled(self, side: str) -> bool:
        return not self._audience.enemy_figures and side in veiled_sides(self._after(), self._audience)

    def knows(self, who: Who) -> bool:
        return super().knows(who) or (not who.id and self._knows_by_name(who))

    def _knows_by_name(self, who: Who) -> bool:
        """A line from format 1 holds no id, so a cloaked piece counts only if all of that name are known."""
        battle = self._after()
        ours = own_sides(battle, self._audience)
        named = [
            unit for unit in battle.units.values() if (unit.short_name, unit.side) == (who.name, who.side)
        ]
        return who.side in ours or (
            bool(named) and all(u.cloaked and is_known(battle, u, ours) for u in named)
        )
