"""The events of abilities. `ability` is always a name."""

from battlemap.rules.core.events import Event, Who


class AbilityChosen(Event):
    """An ability was declared with the attack that follows."""

    who: Who
    ability: str


class AbilityUsed(Event):
    who: Who
    ability: str
    reached: bool


class AbilityEnded(Event):
    who: Who
    ability: str


class RechargeRolled(Event):
    who: Who
    ability: str
    face: int
    needed: int


class ChainStopped(Event):
    """Abilities have set each other off too many times."""

    secret = True
    ability: str
    deepest: int
    most: int
