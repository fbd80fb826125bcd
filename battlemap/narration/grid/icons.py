"""The icon beside each line of a grid battle's log. An edit has the pencil."""

from battlemap.narration import common
from battlemap.rules.core.events import Event
from battlemap.rules.grid.abilities import events as abilities
from battlemap.rules.grid.combat import events as combat
from battlemap.rules.grid.definitions.reasons import Why
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.gm import events as gm
from battlemap.rules.grid.heroes import events as heroes
from battlemap.rules.grid.magic import events as magic
from battlemap.rules.grid.movement import events as movement
from battlemap.rules.grid.siege import events as siege
from battlemap.rules.grid.turns import events as turns

ICONS: dict[type[Event], str] = common.ICONS | {
    turns.BattleBegan: "start",
    turns.InitiativeChanged: "turn",
    turns.Arrived: "start",
    gm.Joined: "start",
    turns.StoodGuard: "guard",
    turns.Disengaged: "disengage",
    movement.Moved: "move",
    movement.NeverGotAway: "move",
    movement.Turned: "turn",
    combat.Attacked: "attack",
    siege.MachineAttacked: "attack",
    combat.PaidForAttack: "retaliation",
    movement.RanIntoHazard: "retaliation",
    combat.Destroyed: "destroyed",
    combat.Healed: "heal",
    combat.MoraleChecked: "morale",
    combat.CheckWaived: "morale",
    combat.MoraleShifted: "morale",
    combat.Routed: "rout",
    movement.Fled: "rout",
    combat.Rallied: "rally",
    combat.TookCover: "hidden",
    combat.StayedHidden: "hidden",
    combat.Spotted: "spotted",
    combat.Discovered: "spotted",
    combat.Pinpointed: "spotted",
    combat.AmbushSprung: "ambush",
    combat.AmbushEnded: "effect",
    abilities.ModifierLaid: "effect",
    abilities.ModifierLifted: "effect",
    abilities.AbilityChosen: "ability",
    abilities.AbilityUsed: "ability",
    abilities.AbilityEnded: "ability",
    abilities.RechargeRolled: "ability",
    abilities.DeadRaised: "ability",
    abilities.HazardLaid: "ability",
    abilities.RidingOn: "ability",
    abilities.Reminded: "reminder",
    abilities.ChainStopped: "warning",
    siege.Manned: "machine",
    siege.Abandoned: "machine",
    movement.TookWall: "machine",
    siege.GateSwung: "gate",
    siege.WallFell: "breach",
    siege.MachineDestroyed: "breach",
    siege.FellWithWall: "breach",
    gm.CommanderAppointed: "commander",
    gm.CommanderDismissed: "commander",
    gm.CommanderFell: "commander",
    gm.CommanderMoved: "commander",
    gm.InterludeBegan: "interlude",
    gm.InterludeCounted: "interlude",
    gm.InterludeEnded: "interlude",
    **dict.fromkeys((magic.SpellCast, magic.AreaEntered, magic.GroundChanged, magic.WallRaised), "magic"),
    **dict.fromkeys((magic.Caught, magic.HeroCaught), "flame"),
    **dict.fromkeys((magic.Hindered, magic.HindranceEnded, magic.SpellEnded), "effect"),
    **dict.fromkeys((turns.HeroArrived, heroes.JoinedUnit, heroes.LeftUnit, heroes.StuntTried), "hero"),
    **dict.fromkeys((heroes.ChoseToFlee, heroes.HeroEscaped), "run"),
    heroes.HeroMoved: "move",
    heroes.Fought: "attack",
    heroes.Heartened: "rally",
    heroes.Challenged: "interlude",
    heroes.HeroStruck: "bandage",
    heroes.HeroHealed: "heal",
    heroes.HeroFell: "destroyed",
    combat.Struck: "ruling",
    gm.RitualBroke: "ruling",
    turns.FoundNoRoom: "ruling",
}


def particular_icon(event: Event) -> str | None:
    """Where the kind of event does not settle it."""
    match event:
        case combat.Attacked() | siege.MachineAttacked() if event.manner is not Manner.MELEE:
            return "shot"
        case combat.Struck() if event.by.why is Why.ABILITY:
            return "ability"
    return None
