"""The base of everything that a GM can type into a file, and plain messages for what is wrong."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from inspect import getmembers, isfunction
from types import ModuleType
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    PlainSerializer,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import ErrorDetails

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import fold, suggestion

V = TypeVar("V")
# Shipped definitions by kind ("creatures"), then by folded name. The rules read no files themselves.
Library = Callable[[str], Mapping[str, Mapping[str, Any]]]


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a whole number, not {str(value).lower()}")
    return value.replace("−", "-") if isinstance(value, str) else value


def _one_line(text: str) -> str:
    if not text.isprintable():
        text = "".join(" " if ord(c) < 32 or 127 <= ord(c) < 160 else c for c in text)
    return " ".join(text.split())


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("cannot be blank")
    return text


def _dice(value: object) -> str:
    tidy = str(parse_dice(str(value)))
    # The tidy form is what a battle file stores, so it must be within the limits too.
    parse_dice(tidy)
    return tidy


def _several(value: object) -> object:
    return [value] if isinstance(value, str) else value


Whole = Annotated[int, BeforeValidator(_number)]
Bonus = Annotated[Whole, Field(ge=-100, le=100)]
Line = Annotated[str, StringConstraints(max_length=120), AfterValidator(_one_line)]
Name = Annotated[Line, AfterValidator(_not_blank)]
Prose = Annotated[str, StringConstraints(max_length=10_000)]
DiceText = Annotated[str, BeforeValidator(_dice)]
# Lets a list of one be written without its brackets.
OneOrMore = BeforeValidator(_several)
# Lets a literal be spelt as loosely as any other name.
AnyCase = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)


def key_of(spelling: str) -> str:
    """Turn a key as it was typed into a field's name."""
    return fold(spelling).replace("-", "_")


@cache
def _keys(model: type[BaseModel]) -> frozenset[str]:
    keys = frozenset(field.alias or name for name, field in model.model_fields.items())
    return keys | {"do"} if issubclass(model, Order) else keys


def tidy_keys(data: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Return `data` with its keys spelt as in `known`, or raise ValueError for one that is not there."""
    tidied = {}
    for spelling, value in data.items():
        key = spelling if spelling in known else key_of(spelling)
        if key not in known:
            raise ValueError(f'unknown key "{spelling[:80]}".{suggestion(key, sorted(known), cutoff=0)}')
        if key in tidied:
            raise ValueError(f'"{key}" is given twice')
        tidied[key] = value
    return tidied


class Schema(BaseModel):
    """A frozen model whose keys may be spelt loosely, and which refuses unknown ones."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)
    # The key, if it has one, whose text may be written in place of the whole table.
    main_key: ClassVar[str] = ""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if cls.main_key and isinstance(data, str):
            return {cls.main_key: data}
        return cls.tidy(data) if isinstance(data, dict) else data

    @classmethod
    def tidy(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Return `data` with its keys as the model spells them."""
        return tidy_keys(data, _keys(cls))

    def given(self, *keys: str) -> dict[str, Any]:
        """Return the values of those of these keys that have one."""
        return {key: value for key in keys if (value := getattr(self, key)) is not None}


class Order(Schema):
    """One change to a battle. `force` is the GM's "Do it anyway"."""

    # Its name in a script, which its class line gives: `class March(Order, do="march")`.
    do: ClassVar[str] = ""
    force: bool = False
    # The key, if it has one, that holds a list of further orders.
    nests: ClassVar[str] = ""

    def __init_subclass__(cls, do: str = "") -> None:
        super().__init_subclass__()
        cls.do = do or cls.do

    def written(self) -> dict[str, Any]:
        """Return the order as a script would hold it."""
        return {"do": self.do} | self.model_dump(mode="json", by_alias=True, exclude_unset=True)


MOST_NESTED = 5000
Orders = Annotated[
    tuple[
        Annotated[
            InstanceOf[Order],
            PlainSerializer(lambda order: order.written()),
            WithJsonSchema({"type": "object"}),
        ],
        ...,
    ],
    Field(max_length=MOST_NESTED),
]


class Together(Order, do="together"):
    """Several orders as one step. If one is refused, none is given."""

    orders: Orders
    nests = "orders"


def rules_in(*modules: ModuleType) -> dict[type[Order], Callable[[Any, Any], None]]:
    """Return the rule for each kind of order that these modules resolve. No kind may have two.

    A rule is a public function `(table, order) -> None`, and is for the kinds that `order` is annotated with.
    """
    rules: dict[type[Order], Callable[[Any, Any], None]] = {}
    for module in modules:
        for name, rule in getmembers(module, isfunction):
            hints = rule.__annotations__
            if rule.__module__ == module.__name__ and not name.startswith("_") and not hints.get("return"):
                kinds = get_args(hint := hints.get("order") or hints.get("_")) or (hint,)
                for kind in (each for each in kinds if getattr(each, "do", "")):
                    if (first := rules.setdefault(kind, rule)) is not rule:
                        names = (f"{each.__module__}.{each.__name__}" for each in (first, rule))
                        raise TypeError(f'the order "{kind.do}" has two rules: {" and ".join(names)}')
    return rules


class OrderBook:
    """Reads a rule system's orders, each with the class that its `do` names."""

    def __init__(self, kinds: Iterable[type[Order]]) -> None:
        self._kinds = {kind.do: kind for kind in kinds}

    def read(self, data: Any, library: Library | None, *, nested: bool = False) -> Order:
        if not isinstance(data, Mapping):
            return validate(adapter_for(Order), data)
        if not (tag := next((key for key in data if key_of(key) == "do"), None)):
            raise BadInput('an order needs "do", such as "do": "attack"')
        do, keys = fold(str(data[tag])), {key: value for key, value in data.items() if key != tag}
        if not (kind := self._kinds.get(do)):
            # Half of a character could not be printed.
            shown = do[:40].encode(errors="replace").decode()
            raise BadInput(f'there is no order "{shown}".{suggestion(do, self._kinds)}')
        if kind.nests:
            if nested:
                raise BadInput(f'"{do}" cannot be inside another order')
            keys = {
                k: self._read_all(k, v, library) if key_of(k) == kind.nests else v for k, v in keys.items()
            }
        return validate(adapter_for(kind), keys | {"do": do}, library)

    def _read_all(self, key: str, orders: Any, library: Library | None) -> Any:
        if isinstance(orders, dict):
            orders = [orders]
        if not isinstance(orders, list | tuple) or len(orders) > MOST_NESTED:
            return orders
        read = []
        for number, order in enumerate(orders, start=1):
            with within(f"{key} #{number}"):
                read.append(self.read(order, library, nested=True))
        return read


_kept_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def adapter_for(kind: type[V]) -> TypeAdapter[V]:
    """Return a type's adapter, building it only once, as that takes far longer than using it."""
    return _kept_adapter(kind)


def validate(adapter: TypeAdapter[V], data: Any, library: Library | None = None) -> V:
    """Read `data` with an adapter, or raise BadInput that names the first fault's place and cause."""
    try:
        return adapter.validate_python(data, context=library)
    except UnicodeEncodeError:
        raise BadInput("holds half of a character, such as a lone \\ud800") from None
    except ValidationError as error:
        fault = error.errors()[0]
        place = _place(fault, data)
        raise BadInput(f"{place}: {_cause(fault)}" if place else _cause(fault)) from None


def _place(fault: ErrorDetails, data: Any) -> str:
    """Say where a fault is, such as 'units #2 ("pikes"), facing'."""
    place = ""
    for step in fault["loc"]:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list | tuple) and step < len(data) else None
            name = (data.get("id") or data.get("name")) if isinstance(data, dict) else None
            place += f" #{step + 1}" + (f' ("{str(name)[:40]}")' if name else "")
        else:
            data = {key_of(k): v for k, v in data.items()}.get(step) if isinstance(data, dict) else None
            name = data.get("name") if step == "ability" and isinstance(data, dict) else None
            place += f", {step[:40]}" + (f' ("{str(name)[:40]}")' if name else "")
    return place.lstrip(", ")


_CAUSES = {
    "value_error": "{error}",
    "missing": "is missing",
    "too_short": "needs at least {min_length}",
    "string_too_long": "is too long; the most is {max_length:,} characters",
    "greater_than_equal": "should be at least {ge:,}, not {given!s:.60}",
    "less_than_equal": "should be at most {le:,}, not {given!s:.60}",
}
_SHAPES = {
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "int_from_float": "a whole number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "string_type": "text",
    "tuple_type": "a list",
    "list_type": "a list",
    "dict_type": "a table of keys",
    "model_type": "a table of keys",
    "model_attributes_type": "a table of keys",
}


def _cause(fault: ErrorDetails) -> str:
    """Say what is wrong in words for a GM, in place of pydantic's."""
    kind, context, given = fault["type"], fault.get("ctx", {}), fault["input"]
    if kind in _CAUSES:
        return _CAUSES[kind].format(given=given, **context)
    if kind == "too_long":
        return f"has {context['actual_length'] or 'too many'} entries; the most is {context['max_length']:,}"
    wanted = f"should be {_SHAPES[kind]}" if kind in _SHAPES else fault["msg"].removeprefix("Input ")
    if isinstance(given, dict | list):
        return f"{wanted}, not {'a table' if isinstance(given, dict) else 'a list'}"
    if given is None or isinstance(given, bool):
        return f"{wanted}, not {'null' if given is None else str(given).lower()}"
    words = context["expected"].split("'")[1::2] if kind == "enum" else ()
    near = suggestion(str(given), words, cutoff=0.75)
    return f"{wanted}, not {given!r:.60}{near and '.'}{near}"
