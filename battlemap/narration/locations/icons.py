"""The icon beside each line of a location battle's log. An edit has the pencil."""

from battlemap.narration import common
from battlemap.rules.core.events import Event
from battlemap.rules.locations.combat import events as combat
from battlemap.rules.locations.gm import events as gm
from battlemap.rules.locations.model.state import Test
from battlemap.rules.locations.movement import events as movement
from battlemap.rules.locations.spotlight import events as spotlight
from battlemap.rules.locations.turns import events as turns

ICONS: dict[type[Event], str] = common.ICONS | {
    spotlight.EventDrawn: "hidden",
    spotlight.SceneWentOn: "effect",
    turns.ClimaxShown: common.HANDOUT,
    turns.PhaseBegan: "heading",
    turns.Arrived: "start",
    gm.Joined: "start",
    combat.Attacked: "attack",
    movement.Engaged: "attack",
    combat.AmbushSprung: "dagger",
    combat.NoAmbushCame: "dagger",
    combat.FootingShifted: "move",
    combat.FoundAWay: "move",
    movement.Moved: "move",
    movement.Hastened: "spyglass",
    combat.HeldFirm: "morale",
    combat.SawItComing: "rally",
    combat.Recovered: "rally",
    combat.LuckyEscape: "rally",
    spotlight.Steeled: "rally",
    gm.Rallied: "rally",
    combat.Broke: "broken-shield",
    combat.Destroyed: "destroyed",
    combat.GotAway: "rout",
    gm.Separated: "disengage",
    turns.Passed: "effect",
    turns.ConfrontationPutOff: "effect",
    spotlight.BoonGranted: "effect",
    spotlight.NobodyQualified: "effect",
    spotlight.Frozen: "effect",
    gm.ModifierLaid: "effect",
    gm.ModifierLifted: "effect",
    movement.CheckWaived: "ruling",
    turns.ConfrontationBegan: "ruling",
    turns.EventPointsScored: "victory",
    turns.VictoryPointsScored: "victory",
    turns.AdvancementEarned: "victory",
    turns.SurvivorsRolled: "heal",
    spotlight.NumbersRolled: "dice",
    spotlight.AllyAtRandom: "dice",
    spotlight.FateRolled: "dice",
    spotlight.RerollSpent: "dice",
    spotlight.TwistCame: "twist",
    spotlight.LeftUnplayed: "cross",
    spotlight.AttritionCame: "hero",
    spotlight.Imperilled: "hero",
    spotlight.PcJoined: "hero",
    spotlight.PcEdited: "hero",
    spotlight.PcLeft: "hero",
}
_CHECKS = {Test.ARMOUR: "guard", Test.MOVE: "move", Test.MORALE: "morale"}


def particular_icon(event: Event) -> str | None:
    """Where the kind of event does not settle it."""
    match event:
        case combat.Attacked(ranged=True):
            return "shot"
        case combat.Checked():
            return _CHECKS[event.test]
        case spotlight.CriticalEventBegan():
            return event.icon
        case spotlight.Tallied():
            return "check" if event.success else "cross"
        case spotlight.CriticalEventEnded():
            return "victory" if event.outcome.won else "cross"
    return None
