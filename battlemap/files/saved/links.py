"""How one file holds other battles. Each save of one adds a part, which names the part before it.

So a save writes only what is new, in the outer file's own transaction, and nothing is ever overwritten.
"""

import json
from base64 import b64decode, b64encode

from battlemap.files.saved.contents import Contents, Row, require_tree
from battlemap.files.saved.database import compact
from battlemap.files.saved.parts import keep_part, read_part


def add(outer: Contents, before: str | None, battle: Contents, written: int) -> str:
    """Store an inner battle's head and its steps from `written` on as a part, and return its key."""
    # Its bulky parts and pictures are in the outer file already.
    steps = [
        [*row[:4], b64encode(row.said).decode(), b64encode(row.change).decode()]
        for row in battle.steps[written:]
    ]
    body = compact({"before": before, "mode": battle.mode, "head": battle.head.decode(), "steps": steps})
    return keep_part(outer.parts, body)


def read(outer: Contents, latest: str) -> Contents:
    """Return the inner battle whose chain of parts ends at `latest`."""
    chain, key = [], latest
    while key:
        chain.append(json.loads(read_part(outer.parts, key)))
        key = chain[-1]["before"]
    rows = [
        Row(step, parent, whole, crc, b64decode(said), b64decode(change))
        for link in reversed(chain)
        for step, parent, whole, crc, said, change in link["steps"]
    ]
    require_tree(rows)
    return Contents(chain[0]["mode"], "", chain[0]["head"].encode(), rows, outer.parts, outer.pictures)
