"""A figure that grows with a hero: a sum such as "level + charisma", or steps such as `{ 1 = 2, 6 = 3 }`."""

import re
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

_TERM, _STEP = r"(\d{1,3}|level|charisma)", r"\d{1,2}:\d{1,3}"
_GROWTH = re.compile(rf"{_TERM}(\+{_TERM}){{0,3}}|{_STEP}(,{_STEP}){{0,29}}")


def _as_text(value: object) -> str:
    """Return it as it is stored, and typed in the window, where steps are "1: 2, 6: 3"."""
    text = ",".join(f"{k}:{v}" for k, v in value.items()) if isinstance(value, dict) else str(value)
    if not _GROWTH.fullmatch(text := "".join(text.lower().replace("=", ":").split())):
        raise ValueError('should be a number, "level", "charisma", their sum, or steps such as "1: 2, 6: 3"')
    return text.replace("+", " + ").replace(":", ": ").replace(",", ", ")


Growth = Annotated[str, BeforeValidator(_as_text), WithJsonSchema({"type": ["integer", "string", "object"]})]


@lru_cache(maxsize=1024)
def grown(growth: str, level: int, charisma: int = 0) -> int:
    """Return the figure for a hero. Charisma counts as 1 at least. Before its first step it is 0."""
    if ":" in growth:
        steps = (tuple(map(int, step.split(":"))) for step in growth.split(","))
        return max((step for step in steps if step[0] <= level), default=(0, 0))[1]
    named = {"level": level, "charisma": max(1, charisma)}
    return sum(named.get(term) or int(term) for term in growth.split(" + "))
