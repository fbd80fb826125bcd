"""From format 2: each step is replayed as JSON, upgraded concept by concept, and stored again."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, TypeGuard

from battlemap.files.migrations.to_format_3 import characters, conditions, directives, war
from battlemap.files.migrations.to_format_3.replay import LOST, Replay
from battlemap.files.migrations.to_format_3.upgrading import Step, last_calls
from battlemap.files.saved import links
from battlemap.files.saved.contents import Contents, Row
from battlemap.files.saved.database import UNREADABLE, compact, packed, unpacked
from battlemap.files.saved.differences import Edit, edits_between
from battlemap.files.saved.parts import keep_part
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json

# Each sees the state as the one before it left it.
CONCEPTS = (conditions, characters, directives, war)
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
    head = json.loads(battle.head)
    steps = _Upgrade(battle, parts).rows(head)
    return replace(battle, head=compact(head), steps=steps, parts=parts)


class _Upgrade:
    """Rewrites the steps of one battle."""

    def __init__(self, battle: Contents, parts: dict[str, bytes]) -> None:
        self._battle, self._parts, self._bulky = battle, parts, BULKY[battle.mode]
        self._replay = Replay(battle.mode, battle.parts)
        self._of_states = [each.STATES[battle.mode] for each in CONCEPTS if battle.mode in each.STATES]
        self._of_steps = [each.STEPS[battle.mode] for each in CONCEPTS if battle.mode in each.STEPS]

    def rows(self, head: Json) -> list[Row]:
        """Return the steps in format 3, and upgrade the order that waits in `head`."""
        damaged = set(self._battle.damaged_steps())
        children = Counter(row.parent for row in self._battle.steps)
        # The states, in both formats, of the steps whose children are still to come. None if unreadable.
        states: dict[int | None, tuple[Json | None, Json | None]] = {}
        rows = []
        for row in self._battle.steps:
            children[row.parent] -= 1
            take = states.get if children[row.parent] else states.pop
            old_before, new_before = take(row.parent, (None, None))
            old = None if row.id in damaged else self._replayed(row, old_before)
            try:
                new = self._state(old)
                said = self._said(row, old_before, old)
                if row.id == head["cursor"] and head.get("pending") and old and new:
                    head["pending"]["order"] = self._step(head["pending"]["order"], [], old, old)[0]
            except Exception as error:
                raise BadInput(
                    f"cannot be converted from format 2, and is left as it was (step {row.id}: {error!r})"
                ) from error
            if children[row.id]:
                states[row.id] = old, new
            if row.id in damaged:
                rows.append(row.as_damaged())
            elif new is None:
                rows.append(Row.made(row.id, row.parent, not row.id, said, b""))
            else:
                before = None if row.whole else new_before
                rows.append(Row.made(row.id, row.parent, before is None, said, self._change(before, new)))
        return rows

    def _replayed(self, row: Row, before: Json | None) -> Json | None:
        if row.whole or before is not None:
            with suppress(*UNREADABLE):
                return self._replay.state_after(None if row.whole else before, row.change)
        return None

    def _state(self, state: Json | None) -> Json | None:
        if not _is_readable(state):
            return None
        for upgrade in self._of_states:
            state = upgrade(state)
        return state

    def _said(self, row: Row, before: Json | None, after: Json | None) -> bytes:
        """Return a step's order and events. If its state is lost, they stay as they are."""
        if not self._of_steps or not _is_readable(after):
            return row.said
        try:
            order, *events = json.loads(unpacked(row.said))
        except UNREADABLE:
            return row.said
        return packed(compact(self._step(order, events, before if _is_readable(before) else after, after)))

    def _step(self, order: Json, events: list[list[Any]], before: Json, after: Json) -> list[Any]:
        step = Step(order, events, before, after)
        for upgrade in self._of_steps:
            upgrade(step)
        return [step.order, *step.events]

    def _change(self, before: Json | None, after: Json) -> bytes:
        edits: list[Edit] = []
        parts = {}
        for name, value in after.items():
            if before is not None and before[name] is value:
                continue
            if name not in self._bulky:
                edits += [[[name], value]] if before is None else edits_between(before[name], value, [name])
            elif before is None or any(edits_between(before[name], value, [name])):
                parts[name] = keep_part(self._parts, compact(value))
        return packed(
            compact({key: value for key, value in {"edits": edits, "parts": parts}.items() if value})
        )


def _is_readable(state: Json | None) -> TypeGuard[Json]:
    return state is not None and all(value is not LOST for value in state.values())
