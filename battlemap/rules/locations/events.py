"""Every kind of event of a location battle, for scripts to import. Each folder defines its own."""

import sys

from battlemap.rules.core.common_events import *  # noqa: F403
from battlemap.rules.core.events import events_in
from battlemap.rules.locations.combat.events import *  # noqa: F403
from battlemap.rules.locations.gm.events import *  # noqa: F403
from battlemap.rules.locations.movement.events import *  # noqa: F403
from battlemap.rules.locations.spotlight.events import *  # noqa: F403
from battlemap.rules.locations.turns.events import *  # noqa: F403

EVENTS = events_in(sys.modules[__name__])
