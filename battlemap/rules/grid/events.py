"""Every kind of event of a grid battle, for scripts to import. Each folder defines its own."""

from battlemap.rules.core import common_events
from battlemap.rules.core.common_events import *  # noqa: F403
from battlemap.rules.core.events import events_in
from battlemap.rules.grid.abilities import events as abilities
from battlemap.rules.grid.abilities.events import *  # noqa: F403
from battlemap.rules.grid.combat import events as combat
from battlemap.rules.grid.combat.events import *  # noqa: F403
from battlemap.rules.grid.effects import events as effects
from battlemap.rules.grid.effects.events import *  # noqa: F403
from battlemap.rules.grid.gm import events as gm
from battlemap.rules.grid.gm.events import *  # noqa: F403
from battlemap.rules.grid.heroes import events as heroes
from battlemap.rules.grid.heroes.events import *  # noqa: F403
from battlemap.rules.grid.magic import events as magic
from battlemap.rules.grid.magic.events import *  # noqa: F403
from battlemap.rules.grid.movement import events as movement
from battlemap.rules.grid.movement.events import *  # noqa: F403
from battlemap.rules.grid.siege import events as siege
from battlemap.rules.grid.siege.events import *  # noqa: F403
from battlemap.rules.grid.turns import events as turns
from battlemap.rules.grid.turns.events import *  # noqa: F403

EVENTS = events_in(common_events, abilities, combat, effects, gm, heroes, magic, movement, siege, turns)
