"""What the players are told of a location battle. An event that is not named here does not reach them."""

from collections.abc import Callable

from battlemap.narration.players import Onlookers, Share
from battlemap.narration.told import Told
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Event
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Audience
from battlemap.rules.locations.combat import events as combat
from battlemap.rules.locations.gm import events as gm
from battlemap.rules.locations.model.state import LocationBattle
from battlemap.rules.locations.movement import events as movement
from battlemap.rules.locations.spotlight import events as spotlight
from battlemap.rules.locations.turns import events as turns
from battlemap.rules.locations.views.players import event_key, is_veiled, own_sides

# What the map and the scene show happening, whatever caused it.
_PLAIN_TO_SEE: dict[type[Event], Share] = {
    combat.Destroyed: Share.FIGURES,
    combat.Broke: Share.FIGURES,
    combat.Fled: Share.FIGURES,
    common_events.Won: Share.NOTE,
    common_events.SideHalved: Share.NOTE,
    **dict.fromkeys(
        (common_events.HandoutShown, common_events.ObjectiveMet, common_events.Escaped), Share.NOTE
    ),
    spotlight.SceneWentOn: Share.NOTE,
    turns.ClimaxShown: Share.NOTE,
    common_events.BattleEnded: Share.NOTE,
    spotlight.CriticalEventBegan: Share.NOTE,
    spotlight.Tallied: Share.NOTE,
    spotlight.TwistCame: Share.NOTE,
    spotlight.CriticalEventEnded: Share.NOTE,
    spotlight.LeftUnplayed: Share.NOTE,
    turns.EventPointsScored: Share.NOTE,
    turns.VictoryPointsScored: Share.NOTE,
    turns.AdvancementEarned: Share.NOTE,
    turns.ConfrontationBegan: Share.NOTE,
}
_SHARES: dict[type[Event], Share] = _PLAIN_TO_SEE | {
    common_events.ModifierEnded: Share.FIGURES,
    combat.Attacked: Share.FIGURES,
    combat.SureKillUsed: Share.FIGURES,
    combat.AttackRolled: Share.FIGURES,
    combat.SawItComing: Share.FIGURES,
    combat.AmbushSprung: Share.FIGURES,
    combat.NoAmbushCame: Share.FIGURES,
    combat.FootingShifted: Share.FIGURES,
    combat.Recovered: Share.FIGURES,
    combat.Checked: Share.FIGURES,
    combat.HeldFirm: Share.FIGURES,
    combat.FoundAWay: Share.FIGURES,
    combat.LuckyEscape: Share.FIGURES,
    combat.GotAway: Share.FIGURES,
    movement.Moved: Share.FIGURES,
    movement.Engaged: Share.FIGURES,
    movement.Hastened: Share.FIGURES,
    turns.Passed: Share.FIGURES,
    turns.Arrived: Share.FIGURES,
    turns.ConfrontationPutOff: Share.FIGURES,
    turns.SurvivorsRolled: Share.FIGURES,
    spotlight.BoonGranted: Share.FIGURES,
    spotlight.NobodyQualified: Share.FIGURES,
    spotlight.Frozen: Share.FIGURES,
    spotlight.Steeled: Share.FIGURES,
    gm.Rallied: Share.FIGURES,
    gm.Separated: Share.FIGURES,
    gm.ModifierLaid: Share.FIGURES,
    gm.ModifierLifted: Share.FIGURES,
    gm.Joined: Share.FIGURES,
    spotlight.AttritionCame: Share.NOTE,
    spotlight.Picked: Share.NOTE,
    spotlight.Imperilled: Share.NOTE,
    spotlight.Harmed: Share.NOTE,
    spotlight.RerollSpent: Share.TITLE,
    spotlight.PcJoined: Share.NOTE,
    spotlight.PcEdited: Share.NOTE,
    spotlight.PcLeft: Share.NOTE,
}
# The orders whose consequences wait until the GM reveals the event.
_WITH_CONSEQUENCES = frozenset({"outcome", "tolls", "tally", "twist"})


class LocationOnlookers(Onlookers):
    figures = ("needed", "harder", "count")

    def __init__(self, order: Json, after: Callable[[], LocationBattle], audience: Audience) -> None:
        super().__init__(own_sides(audience), audience.withheld)
        self._audience = audience
        self._held_back = (
            order.get("do") in _WITH_CONSEQUENCES and event_key(after()) not in audience.revealed
        )

    def share(self, event: Event) -> Share:
        if isinstance(event, Told):
            return event.share if event.plain_to_see or not self._held_back else Share.NOTHING
        return (_PLAIN_TO_SEE if self._held_back else _SHARES).get(type(event), Share.NOTHING)

    def is_veiled(self, side: str) -> bool:
        return is_veiled(side, self._audience)
