"""Every kind of event of a location battle, for scripts to import. Each folder defines its own."""

from battlemap.rules.core import common_events
from battlemap.rules.core.common_events import *  # noqa: F403
from battlemap.rules.core.events import events_in
from battlemap.rules.locations.combat import events as combat
from battlemap.rules.locations.combat.events import *  # noqa: F403
from battlemap.rules.locations.gm import events as gm
from battlemap.rules.locations.gm.events import *  # noqa: F403
from battlemap.rules.locations.movement import events as movement
from battlemap.rules.locations.movement.events import *  # noqa: F403
from battlemap.rules.locations.spotlight import events as spotlight
from battlemap.rules.locations.spotlight.events import *  # noqa: F403
from battlemap.rules.locations.turns import events as turns
from battlemap.rules.locations.turns.events import *  # noqa: F403

EVENTS = events_in(common_events, combat, gm, movement, spotlight, turns)
