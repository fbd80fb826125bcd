"""What the players are told of a grid battle. An event that is not named here does not reach them."""

from collections.abc import Callable

from battlemap.narration.players import Onlookers, Share
from battlemap.narration.told import Told
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Event, Who
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.abilities import events as abilities
from battlemap.rules.grid.combat import events as combat
from battlemap.rules.grid.gm import events as gm
from battlemap.rules.grid.heroes import events as heroes
from battlemap.rules.grid.magic import events as magic
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.movement import events as movement
from battlemap.rules.grid.siege import events as siege
from battlemap.rules.grid.turns import events as turns
from battlemap.rules.grid.views.players import own_sides, veiled_sides
from battlemap.rules.grid.views.secrets import is_known

_SHARES: dict[type[Event], Share] = {
    common_events.Won: Share.NOTE,
    **dict.fromkeys(
        (common_events.HandoutShown, common_events.ObjectiveMet, common_events.Escaped), Share.NOTE
    ),
    common_events.ModifierEnded: Share.FIGURES,
    common_events.SideHalved: Share.FIGURES,
    turns.BattleBegan: Share.FIGURES,
    turns.Arrived: Share.FIGURES,
    turns.FoundNoRoom: Share.FIGURES,
    turns.StoodGuard: Share.FIGURES,
    turns.Disengaged: Share.FIGURES,
    movement.Moved: Share.FIGURES,
    movement.Turned: Share.FIGURES,
    movement.NeverGotAway: Share.FIGURES,
    movement.RanIntoHazard: Share.FIGURES,
    movement.TookWall: Share.FIGURES,
    movement.Fled: Share.FIGURES,
    combat.Attacked: Share.FIGURES,
    combat.PaidForAttack: Share.FIGURES,
    combat.Struck: Share.FIGURES,
    combat.Suffered: Share.FIGURES,
    combat.Destroyed: Share.FIGURES,
    combat.Healed: Share.FIGURES,
    combat.MoraleChecked: Share.FIGURES,
    combat.CheckWaived: Share.FIGURES,
    combat.MoraleShifted: Share.FIGURES,
    combat.Routed: Share.FIGURES,
    combat.Rallied: Share.FIGURES,
    combat.TookCover: Share.FIGURES,
    combat.AmbushSprung: Share.FIGURES,
    combat.AmbushEnded: Share.FIGURES,
    abilities.AbilityChosen: Share.FIGURES,
    abilities.AbilityUsed: Share.FIGURES,
    abilities.AbilityEnded: Share.FIGURES,
    abilities.RechargeRolled: Share.FIGURES,
    abilities.DeadRaised: Share.FIGURES,
    abilities.HazardLaid: Share.FIGURES,
    abilities.RidingOn: Share.FIGURES,
    abilities.ModifierLaid: Share.FIGURES,
    abilities.ModifierLifted: Share.FIGURES,
    siege.Manned: Share.FIGURES,
    siege.Abandoned: Share.FIGURES,
    siege.GateSwung: Share.FIGURES,
    siege.MachineAttacked: Share.FIGURES,
    siege.Soaked: Share.FIGURES,
    siege.Damaged: Share.FIGURES,
    siege.WallFell: Share.FIGURES,
    siege.MachineDestroyed: Share.FIGURES,
    siege.FellWithWall: Share.FIGURES,
    **dict.fromkeys((magic.SpellCast, magic.AreaEntered, magic.Caught, magic.Hindered), Share.FIGURES),
    **dict.fromkeys(
        (magic.HindranceEnded, magic.SpellEnded, magic.GroundChanged, magic.WallRaised), Share.FIGURES
    ),
    **dict.fromkeys((magic.DamageRolled, magic.HeroCaught), Share.NOTE),
    **dict.fromkeys((turns.HeroArrived, heroes.HeroMoved, heroes.JoinedUnit, heroes.LeftUnit), Share.FIGURES),
    **dict.fromkeys((heroes.Fought, heroes.Heartened, heroes.Challenged, heroes.StuntTried), Share.FIGURES),
    **dict.fromkeys(
        (heroes.HeroHealed, heroes.HeroFell, heroes.HeroEscaped, heroes.ChoseToFlee), Share.FIGURES
    ),
    heroes.HeroStruck: Share.FIGURES,
    gm.Joined: Share.FIGURES,
    gm.RitualBroke: Share.FIGURES,
    # The notes of these can name a second unit, or are the GM's own.
    turns.InitiativeChanged: Share.TITLE,
    combat.Spotted: Share.TITLE,
    combat.Discovered: Share.TITLE,
    combat.Pinpointed: Share.TITLE,
    gm.CommanderAppointed: Share.TITLE,
    gm.CommanderDismissed: Share.TITLE,
    gm.CommanderFell: Share.TITLE,
    gm.CommanderMoved: Share.TITLE,
    gm.InterludeBegan: Share.TITLE,
    gm.InterludeCounted: Share.TITLE,
    gm.InterludeEnded: Share.TITLE,
}


class GridOnlookers(Onlookers):
    figures = (
        *("br", "starting_br", "ratings", "dr", "defence", "hp", "ac"),
        *("initiative", "speed", "left", "charisma", "strength"),
        *("caught", "standing", "fallen", "exact", "carried", "percent", "times", "heads"),
    )

    def __init__(self, after: Callable[[], GridBattle], audience: Audience) -> None:
        super().__init__(audience.sides, audience.withheld)
        self._after, self._audience = after, audience

    def share(self, event: Event) -> Share:
        if type(event) is common_events.SideHalved and self.is_veiled(event.side.id):
            return Share.NOTHING
        return event.share if isinstance(event, Told) else _SHARES.get(type(event), Share.NOTHING)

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
