"""How much each event of a grid battle matters. What is not here is a detail, or an edit."""

from battlemap.narration import common
from battlemap.narration.log import Importance
from battlemap.rules.core.events import Event
from battlemap.rules.grid.combat import events as combat
from battlemap.rules.grid.gm import events as gm
from battlemap.rules.grid.heroes import events as heroes
from battlemap.rules.grid.magic import events as magic
from battlemap.rules.grid.movement import events as movement
from battlemap.rules.grid.siege import events as siege
from battlemap.rules.grid.turns import events as turns

IMPORTANCES: dict[type[Event], Importance] = common.IMPORTANCES | {
    turns.InitiativeRolled: Importance.PART,
    combat.Suffered: Importance.PART,
    siege.Soaked: Importance.PART,
    siege.Damaged: Importance.PART,
    magic.DamageRolled: Importance.PART,
    **dict.fromkeys((magic.SpellCast, heroes.Fought, heroes.Heartened, heroes.StuntTried), Importance.BLOW),
    **dict.fromkeys((heroes.HeroFell, heroes.Challenged), Importance.MOMENT),
    combat.Attacked: Importance.BLOW,
    siege.MachineAttacked: Importance.BLOW,
    combat.Destroyed: Importance.MOMENT,
    combat.Routed: Importance.MOMENT,
    combat.AmbushSprung: Importance.MOMENT,
    movement.Fled: Importance.MOMENT,
    siege.WallFell: Importance.MOMENT,
    siege.MachineDestroyed: Importance.MOMENT,
    siege.FellWithWall: Importance.MOMENT,
    gm.CommanderFell: Importance.MOMENT,
}
