"""What a siege lends each side: Cover and Hot oil on the walls, and ladders or axes against them."""

from battlemap.rules.armies.force import Force
from battlemap.rules.armies.formation import Host, arms_of
from battlemap.rules.armies.muster import Arm
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.machine import Kind

# What riders do to a gate with axes and a felled tree. A ram does 5d10.
_AXES = "3d10"
# One in so many of the foot has no ladders, and waits for the gate to fall.
_AT_THE_GATE = 5


def fortified(wall: Json) -> Json:
    """Give a wall Cover, and a gate Hot oil as well, unless it has abilities of its own."""
    return {"abilities": ["cover", "hot-oil"] if wall.get("gate") else ["cover"]} | wall


def equipped(host: Host, whole: Force) -> Host:
    """Give most of the besiegers' foot ladders. Riders with no other way in can hew the gate down."""
    if any(troop.grid.ladders for troop in whole.units):
        # The GM has said who carries them.
        return host
    arms, troops = arms_of(whole), {troop.id: troop for troop in whole.units}
    foot = [troops[key] for key in arms[Arm.FOOT]]
    # Monsters and beasts scale the wall only if there is nobody to do it for them.
    foot = list(filter(_has_hands, foot)) or foot
    spared = max(len(foot) // _AT_THE_GATE, len(foot) > 2)
    lent: dict[str, Json] = {t.id: {"ladders": True, "lent": "ladders"} for t in foot[: len(foot) - spared]}
    breakers = arms[Arm.STORMERS] or any(m.damage and m.kind is not Kind.MACHINE for m in whole.machines)
    if not (foot or breakers):
        riders = (troops[key] for key in arms[Arm.HORSE])
        lent = {
            each.id: {"siege_damage": _AXES, "lent": "siege_damage"}
            for each in riders
            if each.mounted and not each.grid.siege_damage
        }
    return {
        side: force.with_troops(lambda troop: troop.with_grid(**lent.get(troop.id, {})))
        for side, force in host.items()
    }


def _has_hands(troop: Troop) -> bool:
    return all(each.creature.size.space == 1 and each.creature.type != "beast" for each in troop.heads)
