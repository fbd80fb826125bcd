"""Active effects, such as a ring's bonus to AC, which change an actor's data while they are switched on."""

import operator
from collections.abc import Callable, Iterator

from battlemap.files.creatures.figures.sums import total_of
from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.stored import Stored

# Only these bear on a figure that is read.
_READ = (
    *("abilities.", "skills.prc.", "skills.ste.", "bonuses.abilities.", "bonuses.spell.dc", "rolls.ability."),
    *(
        "attributes.ac.",
        "attributes.hp.max",
        "attributes.hp.bonuses.",
        "attributes.init.",
        "attributes.movement.",
    ),
    *("traits.dr.", "traits.di.", "traits.dv.", "traits.ci.", "traits.size"),
)
# Versions before 6 store the number.
_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
}
_MOST_CHANGES = 100


def apply_effects(actor: Stored, system: Stored, items: list[tuple[Stored, Stored]]) -> None:
    """Change an actor's data by its own effects and those of its items, each given with its data."""
    for effect in _effects(actor, items):
        # A condition, such as being prone, belongs to the fight that it was exported from.
        if effect.flag("disabled") or effect.get("statuses"):
            continue
        name = shown(effect.text("name") or effect.text("label"))
        for change in (effect.tables("changes") or effect.tables("system", "changes"))[:_MOST_CHANGES]:
            if (path := change.text("key")[:100].partition(".")[2]).startswith(_READ):
                outcome = "is counted" if _apply(change, system, path.split(".")) else "is left out"
                actor.remarks.append(f'the effect "{name}" {outcome}')


def _effects(actor: Stored, items: list[tuple[Stored, Stored]]) -> Iterator[Stored]:
    own = actor.tables("effects")
    # Versions before 3 copy an item's effects to the actor.
    copied = {each.text("origin").rpartition(".")[2] for each in own} - {""}
    unused = {""}
    for item, data in items:
        effects = item.tables("effects")
        needs_attuning = data.get("attunement") in ("required", 1) and not data.get("attuned")
        if needs_attuning or (data.get("equipped") is False and item.text("type") != "feat"):
            unused.add(item.text("_id"))
        elif effects and item.text("_id") not in copied:
            yield from (each for each in effects if each.flag("transfer"))
    unused.remove("")
    yield from (each for each in own if each.text("origin").rpartition(".")[2] not in unused)


def _apply(change: Stored, table: Stored, path: list[str]) -> bool:
    """Make one change, and say whether it could be made."""
    *outer, key = path
    for each in outer:
        table.values[each] = (inner := table.table(each)).values
        table = inner
    mode = change.text("type") or _MODES.get(change.number("mode") or 0, "")
    if not isinstance(given := change.get("value"), str | int | float):
        return False
    old, value = table.get(key), str(given)[:100]
    numbers = total_of(str(old or 0)), total_of(value)
    if path[0] == "traits" and key in ("value", "bypasses"):
        # "-cold" takes that type away.
        kept = [] if mode == "override" else table.texts(key)[:_MOST_CHANGES]
        table.values[key] = [each for each in (*kept, value) if value != f"-{each}" and each[:1] != "-"]
    elif mode == "override":
        table.values[key] = value
    elif mode in _OPERATIONS and numbers[0] is not None and numbers[1] is not None:
        table.values[key] = int(_OPERATIONS[mode](numbers[0], numbers[1]))
    elif mode == "add" or (mode == "upgrade" and not old):
        table.values[key] = f"{str(old or 0)[:1000]} + {value}"
    else:
        return False
    return True
