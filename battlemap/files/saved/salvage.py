"""Making a sound battle out of all that can be read of a damaged one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter

from battlemap.controller.store import UNREADABLE, Head, Store
from battlemap.files.saved import links
from battlemap.files.saved.codec import codec_for
from battlemap.files.saved.contents import Contents, Row
from battlemap.files.saved.database import compact, packed
from battlemap.files.saved.parts import Parts
from battlemap.files.saved.stored_events import step_as_json
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import counted, listing

HEAD = TypeAdapter(Head)
Opener = Callable[[Contents], Store]


def salvaged(damaged: Contents, opened: Opener) -> tuple[Contents, str]:
    """Return sound contents, and a sentence on what they lack. `opened` makes a store that reads contents."""
    parts, pictures = set(damaged.damaged_parts()), set(damaged.damaged_pictures())
    whole = replace(
        damaged,
        parts={key: body for key, body in damaged.parts.items() if key not in parts},
        pictures={key: body for key, body in damaged.pictures.items() if key not in pictures},
    )
    lacks = _mend_inner(whole, opened) if parts or pictures else []
    if lost := _mend(whole, opened):
        lacks.insert(0, lost)
    if pictures:
        lacks.append(counted(len(pictures), "picture"))
    return whole, f"Damage cost it {listing(lacks)}" if lacks else "The damage cost it no step"


def _mend(battle: Contents, opened: Opener) -> str:
    """Leave out the steps that cannot be read, and say which they were.

    Each leaves a gap, so that no step changes its number. One that has lost its parent follows the nearest
    step that is left, and holds its whole state.
    """
    # No checksum covers the mark of a whole state, and any step but the first can be read without it.
    unsound = set(battle.damaged_steps())
    battle.steps = [row._replace(whole=not row.id) if row.id in unsound else row for row in battle.steps]
    old = opened(battle)
    codec, parts = codec_for(old.system.state_type), Parts(battle.parts, battle.pictures)
    rows: list[Row] = []
    lost: list[int] = []
    # For each step, itself if it is left, and otherwise the nearest before it that is.
    nearest: dict[int, int] = {}

    def whole_state(step: int) -> bytes:
        return packed(compact(codec.change(None, old.state_at(step), parts)))

    def readable(step: int) -> bool:
        with suppress(BadInput):
            old.step_at(step)
            old.state_at(step)
            return True
        return False

    for row in battle.steps:
        parent = nearest[row.parent or 0] if row.id else None
        nearest[row.id] = row.id
        if row.is_gap:
            rows.append(row)
        elif readable(row.id):
            stands = parent == row.parent and parent not in lost[:1]
            rows.append(row if stands else Row.made(row.id, parent, True, row.said, whole_state(row.id)))
        else:
            lost.append(row.id)
            nearest[row.id] = parent or 0
            rows.append(Row.gap(row.id))
    if lost[:1] == [0]:
        # The earliest state that is left stands in for the set-up.
        if not (first := next((row for row in rows if not row.is_gap), None)):
            raise BadInput("is damaged (no step can be read)")
        rows[0] = Row.made(0, None, True, packed(compact(step_as_json({}, ()))), whole_state(first.id))
    head = old.head
    cursor, tip = nearest[head.cursor], nearest[head.tip]
    tip = tip if cursor in _line(rows, tip) else cursor
    pending = head.pending if cursor == head.cursor else None
    happened = len(_line(battle.steps, head.cursor).intersection(lost))
    battle.steps, battle.head = rows, HEAD.dump_json(replace(head, cursor=cursor, tip=tip, pending=pending))
    counts = ((happened, "step"), (len(lost) - happened, "undone step"))
    return listing([counted(count, noun) for count, noun in counts if count]) if lost else ""


def _line(rows: list[Row], step: int) -> set[int]:
    """Return a step, and all that led to it."""
    line = {step}
    while step:
        line.add(step := rows[step].parent or 0)
    return line


def _mend_inner(outer: Contents, opened: Opener) -> list[str]:
    """Mend each battle that `outer` holds, and say what they lost."""
    head, lacks = HEAD.validate_json(outer.head), []
    inner = dict(head.inner)
    for key, battle, chain in links.remains(outer, head.inner):
        try:
            if not battle:
                raise BadInput("is gone")
            if (lost := _mend(battle, opened)) or head.inner[key] not in chain:
                store = opened(battle)
                lacks.append(f"{lost or 'the last change'} of {store.state_at(store.head.cursor).name}")
        except UNREADABLE:
            battle = None
            del inner[key]
            lacks.append("every step of one of its battles")
        for link in chain:
            outer.parts.pop(link, None)
        if battle:
            inner[key] = links.add(outer, None, battle, 0)
    outer.head = HEAD.dump_json(replace(head, inner=inner))
    return lacks
