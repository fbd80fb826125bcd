"""The events of abilities. `ability` is always a name."""

from battlemap.rules.core.events import Event, Who, event_type


@event_type
class AbilityChosen(Event):
    """An ability was declared with the attack that follows."""

    who: Who
    ability: str


@event_type
class AbilityUsed(Event):
    who: Who
    ability: str
    reached: bool


@event_type
class AbilityEnded(Event):
    who: Who
    ability: str


@event_type
class RechargeRolled(Event):
    who: Who
    ability: str
    face: int
    needed: int


@event_type
class ChainStopped(Event):
    """Abilities have set each other off too many times."""

    secret = True
    ability: str
    deepest: int
    most: int
