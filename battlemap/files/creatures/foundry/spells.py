"""An actor's spells: those that are items of its own or, failing that, those that its features describe."""

import re
from math import floor

from battlemap.files.creatures.figures.spellcasting import Casting, is_spellcasting
from battlemap.files.creatures.foundry.actor import Actor, system_of, unwrapped
from battlemap.files.creatures.foundry.descriptions import description
from battlemap.files.creatures.stored import Stored

_MOST_ITEMS = 300
# The caster's level at which it gains each slot of the 1st level, then of the 2nd, and so on.
_SLOTS_AT = ((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,))


def read_spells(actor: Actor) -> None:
    described, stored = Casting(), Casting()
    for item in actor.items_of("feat")[:_MOST_ITEMS]:
        name, data = item.text("name"), system_of(item)
        if is_spellcasting(name, data.text("description", "value")):
            times = _uses(actor, data)
            described.read(f"{name} ({times}/day)" if times else name, description(actor, data), actor.dc)
    for item in actor.items_of("spell")[:_MOST_ITEMS]:
        if unwrapped((data := system_of(item)).get("level")) not in (0, "0"):
            stored.add(item.text("name"), _innate_uses(actor, item, data))
    # A spell that is only dropped on the sheet is marked as prepared, however it is cast.
    for name in described.innate.keys() & stored.spells if not described.spells else ():
        stored.spells.remove(name)
    stored.innate = described.innate | stored.innate
    stored.spells = stored.spells or described.spells
    stored.slots = (_slots(actor) or described.slots) if stored.spells else {}
    stored.dc = actor.dc(actor.spellcasting) if actor.spellcasting or not described.dc else described.dc
    actor.block.casting = stored


def _uses(actor: Actor, holder: Stored) -> int:
    return floor(actor.total(holder.get("uses", "max"), "the number of uses") or 0)


def _innate_uses(actor: Actor, item: Stored, data: Stored) -> int | None:
    """Return a spell's uses a day, 0 if it is cast at will, or None if it takes a slot."""
    # From version 4.1, a feature that casts a spell keeps a copy of it, and the uses itself.
    source = re.search(r"Item\.(\w+)\.Activity\.(\w+)", item.text("flags", "dnd5e", "cachedFor")[:200])
    if source and (feature := actor.by_id.get(source[1])):
        holder = system_of(feature)
        return _uses(actor, holder.table("activities", source[2])) or _uses(actor, holder)
    method = data.text("method") or data.text("preparation", "mode")
    return uses if (uses := _uses(actor, data)) or method in ("innate", "atwill") else None


def _slots(actor: Actor) -> dict[int, int]:
    """Return its slots: those that were typed, or else those of a full caster of its level."""
    system, slots = actor.system, Casting()
    caster = system.number("attributes", "spell", "level") or system.number("details", "spellLevel") or 0
    for level, steps in enumerate(_SLOTS_AT, 1):
        stored = system.table("spells", f"spell{level}")
        usual = sum(step <= caster for step in steps) or stored.number("max") or stored.number("value")
        slots.set_slots(level, (usual if (typed := stored.number("override")) is None else typed) or 0)
    return slots.slots
