"""A sum that a tool stores in place of a figure, such as "8 + floor(5 / 2)". It is parsed, and never run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache

_SUM = re.compile(r"(?:[\d.,+*/() -]|(?:floor|ceil|round|abs|min|max)\(){1,200}", re.ASCII)
_OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "min": min,
    "max": max,
}
_MOST = 1_000_000


@lru_cache(maxsize=512)
def total_of(text: str) -> float | None:
    """Return what a sum comes to, or None if it is not plain arithmetic."""
    if not _SUM.fullmatch(text := text.strip()):
        return None
    try:
        total = _value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ArithmeticError, KeyError, TypeError, ValueError):
        return None
    return total if abs(total) <= _MOST else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right):
            return _OPERATIONS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments, []):
            return _OPERATIONS[name](*map(_value, arguments))
    raise ValueError
