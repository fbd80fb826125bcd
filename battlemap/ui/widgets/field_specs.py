"""Reads from a pydantic model what a form needs to know about one of its fields."""

from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from battlemap.rules.core.names import Word, capitalised

# A text that may be longer than a `Line` gets a box of several lines.
_LONGEST_LINE = 120


@dataclass(frozen=True)
class FieldSpec:
    title: str
    help: str
    hint: str
    default: Any
    # Such as int or str. Of a list, it is the type of the items.
    kind: Any
    is_list: bool
    is_prose: bool
    low: int
    high: int
    # The captions of the values that it may take, if they are a closed list.
    choices: dict[Any, str]


def labels(words: Any) -> dict[Any, str]:
    """Return the caption of each of these `Word`s, by its value."""
    return {word.value: word.label for word in words}


def _unwrap(kind: Any) -> tuple[Any, list[Any]]:
    """Return the bare type inside `Annotated` and `| None`, and its constraints, outermost first."""
    arguments = [each for each in get_args(kind) if each is not NoneType]
    if get_origin(kind) is Annotated:
        bare, inner = _unwrap(arguments[0])
        return bare, [*reversed(arguments[1:]), *inner]
    if get_origin(kind) in (Union, UnionType) and len(arguments) == 1:
        return _unwrap(arguments[0])
    return kind, []


def spec_of(model: type[BaseModel], key: str) -> FieldSpec:
    """Describe the model's field of this name."""
    field = model.model_fields[key]
    kind, constraints = _unwrap(field.annotation)
    notes = []
    for each in [field, *constraints]:
        notes += [each, *reversed(each.metadata)] if isinstance(each, FieldInfo) else [each]

    def first(name: str, otherwise: Any) -> Any:
        found = (getattr(note, name, None) for note in notes)
        return next((each for each in found if each is not None), otherwise)

    if is_list := get_origin(kind) is tuple:
        kind, _ = _unwrap(get_args(kind)[0])
    choices = {}
    if get_origin(kind) is Literal:
        choices = {each: capitalised(str(each)) for each in get_args(kind)}
    elif isinstance(kind, type) and issubclass(kind, Word):
        choices = labels(kind)
    about, examples = first("description", ""), " or ".join(first("examples", ()))
    hints = (about[:1].lower() + about[1:].removesuffix("."), examples and f"such as {examples}")
    return FieldSpec(
        title=first("title", capitalised(key.replace("_", " "))),
        help=about,
        hint=", ".join(filter(None, hints)),
        default=None if field.is_required() else field.get_default(call_default_factory=True),
        kind=kind,
        is_list=is_list,
        is_prose=not is_list and first("max_length", 0) > _LONGEST_LINE,
        low=first("ge", 0),
        high=first("le", 999),
        choices=choices,
    )
