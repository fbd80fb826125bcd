"""Every kind of event of a grid battle. Each folder defines those that its own rules record."""

from battlemap.rules.core import common_events
from battlemap.rules.core.events import events_in
from battlemap.rules.grid.abilities import events as abilities
from battlemap.rules.grid.combat import events as combat
from battlemap.rules.grid.gm import events as gm
from battlemap.rules.grid.movement import events as movement
from battlemap.rules.grid.siege import events as siege
from battlemap.rules.grid.turns import events as turns

EVENTS = events_in(common_events, abilities, combat, gm, movement, siege, turns)
