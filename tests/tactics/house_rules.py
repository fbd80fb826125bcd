"""Every house rule of a mode, read from its model so that a new one is tested at once."""

from enum import Enum

from battlemap.rules.core.dice import parse_dice


def _other_values(field):
    default = field.default
    if isinstance(default, Enum):
        return [each.value for each in type(default) if each is not default]
    if isinstance(default, bool):
        return [not default]
    if isinstance(default, str):
        assert parse_dice(default).sides, f"say what else {field.title} can be"
        return ["2d3+1"]
    at_its_most = any(getattr(limit, "le", None) == default for limit in field.metadata)
    return [default // 2 if at_its_most else (default or 1) + 1]


def each_house_rule(model):
    """The usual rules, and then each other setting of each rule."""
    fields = model.model_fields.items()
    return [{}, *({name: value} for name, field in fields for value in _other_values(field))]


def label(rules):
    return ",".join(f"{name}={value}" for name, value in rules.items()) or "usual"
