"""YAML without custom tags or aliases, so that a file can neither run code nor multiply itself."""

from collections.abc import Iterator
from typing import Any

import yaml

from battlemap.files.documents import MOST_DEPTH, TOO_DEEP
from battlemap.rules.core.errors import BadInput

# Anything else stays text, so that "1/8", "no" and "010" arrive as they were written.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False, "0": 0}
# Some tools mark each number, as in `!!int "17"`.
_PLAIN_TAGS = {None, *(f"tag:yaml.org,2002:{kind}" for kind in ("int", "float", "str", "bool"))}


def documents(text: str) -> Iterator[Any]:
    """Yield each document in the text."""
    # Building them from the parser's events is several times quicker than `yaml.safe_load`.
    open_boxes: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            kind = type(event)
            if kind is yaml.AliasEvent or getattr(event, "tag", None) not in _PLAIN_TAGS:
                raise BadInput("has a YAML tag or alias (a value that begins with ! or *), which is not read")
            if type(event) is yaml.ScalarEvent:
                open_boxes[-1].append(event.value if event.style else _WORDS.get(event.value, event.value))
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                if len(open_boxes) > MOST_DEPTH:
                    raise BadInput(TOO_DEEP)
                open_boxes.append([])
            elif kind is yaml.SequenceEndEvent:
                items = open_boxes.pop()
                open_boxes[-1].append(items)
            elif kind is yaml.MappingEndEvent:
                items = open_boxes.pop()
                open_boxes[-1].append(dict(zip(map(str, items[::2]), items[1::2], strict=True)))
            elif kind is yaml.DocumentEndEvent:
                yield open_boxes[0].pop()
    except yaml.YAMLError as error:
        raise BadInput(f"is not valid YAML: {' '.join(str(error).split())[:200]}") from None
