"""Every kind of event of a location battle. Each folder defines those that its own rules record."""

from battlemap.rules.core import common_events
from battlemap.rules.core.events import events_in
from battlemap.rules.locations.combat import events as combat
from battlemap.rules.locations.gm import events as gm
from battlemap.rules.locations.movement import events as movement
from battlemap.rules.locations.spotlight import events as spotlight
from battlemap.rules.locations.turns import events as turns

EVENTS = events_in(common_events, combat, gm, movement, spotlight, turns)
