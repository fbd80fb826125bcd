"""From format 2: each state is replayed as JSON, upgraded concept by concept, and stored again."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

from battlemap.controller.store import UNREADABLE
from battlemap.files.migrations.to_format_3 import characters, conditions, directives, traits, war
from battlemap.files.migrations.to_format_3.replay import LOST, Replay
from battlemap.files.migrations.to_format_3.upgrading import last_calls
from battlemap.files.saved import links
from battlemap.files.saved.contents import Contents, Row
from battlemap.files.saved.database import compact, packed
from battlemap.files.saved.differences import Edit, edits_between
from battlemap.files.saved.parts import keep_part
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json

# Each sees the state as the one before it left it.
CONCEPTS = (conditions, characters, directives, war, traits)
# The fields that format 3 stores as parts, by mode.
BULKY = {
    "grid": {"field", "book", "image", "portraits", "spells", "story"},
    "locations": {"region", "book", "image", "portraits", "story", "climax"},
    "war": {"image", "book", "story"},
}
# So that no link of a long inner battle is too large for a row.
_STEPS_IN_A_LINK = 200


def migrate(old: Contents) -> Contents:
    """Return a battle in format 3, with the battles inside it."""
    # Parts that no step names any longer are left behind, but damage is kept, to be reported.
    parts = {key: old.parts[key] for key in old.damaged_parts()}

    @cache
    def new_link(link: str) -> str | None:
        try:
            inner = links.read(old, link)
            json.loads(inner.head)
        except (*UNREADABLE, BadInput):
            return link
        inner, latest = _upgraded(inner, parts), None
        for start in range(0, len(inner.steps), _STEPS_IN_A_LINK):
            so_far = replace(inner, steps=inner.steps[: start + _STEPS_IN_A_LINK])
            latest = links.add(new, latest, so_far, start)
        return latest

    try:
        head = json.loads((new := _upgraded(old, parts)).head)
        head["inner"] = {key: new_link(link) for key, link in head.get("inner", {}).items()}
        return replace(new, head=compact(head))
    finally:
        last_calls.clear()


def _upgraded(battle: Contents, parts: dict[str, bytes]) -> Contents:
    """Return one battle with its steps in format 3. The parts that they need are added to `parts`."""
    if battle.mode not in BULKY:
        # A mode from another package has nothing to upgrade.
        parts.update(battle.parts)
        return replace(battle, parts=parts)
    replay, damaged = Replay(battle.mode, battle.parts), set(battle.damaged_steps())
    children = Counter(row.parent for row in battle.steps)
    # The states, in both formats, of the steps whose children are still to come. None if unreadable.
    states: dict[int | None, tuple[Json | None, Json | None]] = {}
    rows = []
    for row in battle.steps:
        children[row.parent] -= 1
        take = states.get if children[row.parent] else states.pop
        old_before, new_before = take(row.parent, (None, None))
        old = None
        if row.id not in damaged and (row.whole or old_before is not None):
            with suppress(*UNREADABLE):
                old = replay.state_after(None if row.whole else old_before, row.change)
        try:
            new = _upgraded_state(battle.mode, old)
        except Exception as error:
            raise BadInput(
                f"cannot be converted from format 2, and is left as it was (step {row.id}: {error!r})"
            ) from error
        if children[row.id]:
            states[row.id] = old, new
        if row.id in damaged:
            rows.append(row.as_damaged())
        elif new is None:
            rows.append(Row.made(row.id, row.parent, not row.id, row.said, b""))
        else:
            before = None if row.whole else new_before
            change = _change(before, new, BULKY[battle.mode], parts)
            rows.append(Row.made(row.id, row.parent, before is None, row.said, change))
    return replace(battle, steps=rows, parts=parts)


def _upgraded_state(mode: str, state: Json | None) -> Json | None:
    """Return a state in format 3, or None if it or any of its parts cannot be read."""
    if state is None or any(value is LOST for value in state.values()):
        return None
    for concept in CONCEPTS:
        if mode in concept.STATES:
            state = concept.STATES[mode](state)
    return state


def _change(before: Json | None, after: Json, bulky: set[str], parts: dict[str, bytes]) -> bytes:
    """Return the stored change from one state to the next. Its bulky fields are added to `parts`."""
    edits: list[Edit] = []
    keys = {}
    for name, value in after.items():
        if before is not None and before[name] is value:
            continue
        if name not in bulky:
            edits += [[[name], value]] if before is None else edits_between(before[name], value, [name])
        elif before is None or any(edits_between(before[name], value, [name])):
            keys[name] = keep_part(parts, compact(value))
    return packed(compact({key: value for key, value in {"edits": edits, "parts": keys}.items() if value}))
