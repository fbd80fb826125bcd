"""How much each event of a location battle matters. What is not here is a detail, or an edit."""

from battlemap.narration import common
from battlemap.narration.log import Importance
from battlemap.rules.core.events import Event
from battlemap.rules.locations.combat import events as combat
from battlemap.rules.locations.movement import events as movement
from battlemap.rules.locations.spotlight import events as spotlight
from battlemap.rules.locations.turns import events as turns

IMPORTANCES: dict[type[Event], Importance] = common.IMPORTANCES | {
    combat.SureKillUsed: Importance.PART,
    combat.OnesRolledAgain: Importance.PART,
    combat.AttackRolled: Importance.PART,
    combat.Fled: Importance.PART,
    movement.Relocated: Importance.PART,
    movement.Stalled: Importance.PART,
    spotlight.CastChosen: Importance.PART,
    spotlight.Picked: Importance.PART,
    spotlight.Rolled: Importance.PART,
    spotlight.SaveMade: Importance.PART,
    spotlight.LevelAdded: Importance.PART,
    spotlight.Halved: Importance.PART,
    spotlight.Harmed: Importance.PART,
    combat.Attacked: Importance.BLOW,
    movement.Engaged: Importance.BLOW,
    turns.EventPointsScored: Importance.SCORE,
    turns.VictoryPointsScored: Importance.SCORE,
    combat.Broke: Importance.MOMENT,
    combat.Destroyed: Importance.MOMENT,
    spotlight.TwistCame: Importance.MOMENT,
    spotlight.LeftUnplayed: Importance.MOMENT,
    turns.ConfrontationBegan: Importance.MOMENT,
    turns.ClimaxShown: Importance.MOMENT,
    spotlight.CriticalEventEnded: Importance.VICTORY,
    turns.AdvancementEarned: Importance.VICTORY,
    turns.PhaseBegan: Importance.PHASE,
}
