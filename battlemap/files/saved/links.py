"""How one file holds other battles. Each save of one adds a part, which names the part before it.

So a save writes only what is new, in the outer file's own transaction, and nothing is ever overwritten.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from typing import Any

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
    return _joined(outer, chain, _rows(chain))


def _rows(chain: list[Any]) -> list[Row]:
    return [
        Row(step, parent, whole, crc, b64decode(said), b64decode(change))
        for link in reversed(chain)
        for step, parent, whole, crc, said, change in link["steps"]
    ]


def _joined(outer: Contents, chain: list[Any], rows: list[Row]) -> Contents:
    require_tree(rows)
    return Contents(chain[0]["mode"], "", chain[0]["head"].encode(), rows, outer.parts, outer.pictures)


def remains(outer: Contents, latest: Mapping[str, str]) -> Iterator[tuple[str, Contents | None, list[str]]]:
    """Yield each inner battle's key, what is left of it though a part is missing, and the parts of that."""
    bodies = ((key, read_part(outer.parts, key)) for key in outer.parts)
    found = {key: json.loads(body) for key, body in bodies if body.startswith(b'{"before":')}

    def back_from(key: str | None) -> list[str]:
        keys = []
        while key in found:
            keys.append(key)
            key = found[key]["before"]
        return keys

    chains = {name: back_from(key) for name, key in latest.items()}
    broken = [name for name, keys in chains.items() if not keys or found[keys[-1]]["before"]]
    # Nothing names the part before a missing one. Whose it is can be told only if one battle is broken.
    loose = found.keys() - {link["before"] for link in found.values()} - set(latest.values())
    if len(broken) == 1:
        pieces = [back_from(key) for key in loose]
        pieces.sort(key=lambda keys: max((s[0] for key in keys for s in found[key]["steps"]), default=0))
        chains[broken[0]] += [key for keys in reversed(pieces) for key in keys]
    for name, keys in chains.items():
        if not (chain := [found[key] for key in keys]):
            yield name, None, keys
            continue
        rows, head = {row.id: row for row in _rows(chain)}, json.loads(chain[0]["head"])
        steps = [
            rows.get(step) or Row.gap(step)._replace(parent=step - 1 if step else None).as_damaged()
            for step in range(max(head["tip"], *rows, 0) + 1)
        ]
        yield name, _joined(outer, chain, steps), keys
