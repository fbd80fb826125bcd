"""How one file holds other battles. Each save of one adds a part, which names the part before it.

So a save writes only what is new, in the outer file's own transaction, and nothing is ever overwritten.
"""

import json
from base64 import b64decode, b64encode

from battlemap.files.saved.contents import Contents, Row
from battlemap.files.saved.database import compact
from battlemap.files.saved.parts import keep_part, read_part


def add(outer: Contents, before: str | None, battle: Contents, written: int) -> str:
    """Returns the key of the new part. The battle's bulky parts and pictures are the outer file's already."""
    steps = [
        [*row[:4], b64encode(row.said).decode(), b64encode(row.change).decode()]
        for row in battle.steps[written:]
    ]
    body = compact({"before": before, "mode": battle.mode, "head": battle.head.decode(), "steps": steps})
    return keep_part(outer.parts, body)


def read(outer: Contents, latest: str) -> Contents:
    chain, key = [], latest
    while key:
        chain.append(json.loads(read_part(outer.parts, key)))
        key = chain[-1]["before"]
    rows = [
        Row(step, parent, whole, crc, b64decode(said), b64decode(change))
        for link in reversed(chain)
        for step, parent, whole, crc, said, change in link["steps"]
    ]
    if any(
        row.id != n or not (row.parent in range(n) if n else row.parent is None) for n, row in enumerate(rows)
    ):
        raise ValueError("a step follows no step")
    return Contents(chain[0]["mode"], "", chain[0]["head"].encode(), rows, outer.parts, outer.pictures)
