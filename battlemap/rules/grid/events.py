"""Every kind of event of a grid battle, for scripts to import. Each folder defines its own."""

import sys

from battlemap.rules.core.common_events import *  # noqa: F403
from battlemap.rules.core.events import events_in
from battlemap.rules.grid.abilities.events import *  # noqa: F403
from battlemap.rules.grid.combat.events import *  # noqa: F403
from battlemap.rules.grid.duel.events import *  # noqa: F403
from battlemap.rules.grid.effects.events import *  # noqa: F403
from battlemap.rules.grid.gm.events import *  # noqa: F403
from battlemap.rules.grid.heroes.events import *  # noqa: F403
from battlemap.rules.grid.magic.events import *  # noqa: F403
from battlemap.rules.grid.movement.events import *  # noqa: F403
from battlemap.rules.grid.siege.events import *  # noqa: F403
from battlemap.rules.grid.turns.events import *  # noqa: F403

EVENTS = events_in(sys.modules[__name__])
