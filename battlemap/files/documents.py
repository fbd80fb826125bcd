"""Reading a TOML or JSON file that a person wrote, within stated limits."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from battlemap.rules.core.errors import BadInput

MOST_BYTES = 2_000_000
MOST_DEPTH = 16
_TOO_DEEP = f"is nested more than {MOST_DEPTH} levels deep"
# tomllib takes quadratic time over a dotted key, so a very long one is refused unread.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before any complaint about it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None


def read_document(path: Path) -> dict[str, Any]:
    suffix = path.suffix.lower()
    if suffix not in (".toml", ".json"):
        raise BadInput("should be a .toml or .json file")
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise BadInput(f"is over the limit of {MOST_BYTES // 1_000_000} MB")
    try:
        document = json.loads(content, object_pairs_hook=_once_each) if suffix == ".json" else _toml(content)
    except BadInput:
        raise
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    except ValueError as error:
        raise BadInput(f"is not valid {suffix[1:].upper()}: {str(error)[:200]}") from None
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    if not isinstance(document, dict):
        raise BadInput("should hold keys and their values, between { and }")
    _require_modest(document)
    return document


def _toml(content: bytes) -> dict[str, Any]:
    text = content.decode("utf-8-sig")
    if _LONG_KEY.search(text):
        raise BadInput(_TOO_DEEP)
    return tomllib.loads(text)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadInput(f'"{key[:80]}" is given twice in one place')
        found[key] = value
    return found


def _require_modest(document: dict[str, Any]) -> None:
    level: list[Any] = [document]
    for _ in range(MOST_DEPTH):
        inside = [item for box in level for item in (box.values() if isinstance(box, dict) else box)]
        # TOML's hexadecimal can hold a number that Python refuses to print, even in a complaint.
        if any(isinstance(item, int) and item.bit_length() > 4096 for item in inside):
            raise BadInput("holds a number with more than a thousand digits")
        level = [item for item in inside if isinstance(item, dict | list)]
    if level:
        raise BadInput(_TOO_DEEP)
