"""The short way to write a spell: a `kind`, with the keys of its effect beside the spell's own."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from battlemap.rules.core.schema import AnyCase, DiceText, Schema, key_of, tidy_keys
from battlemap.rules.grid.definitions.effect import MOST_PARTS, WHICH, Effect

# The keys that each kind needs, and those that it stands for in its effect.
KINDS: dict[str, tuple[tuple[str, ...], dict[str, object]]] = {
    "blast": (("size", "damage"), {"do": "damage"}),
    "wound": (("damage",), {"do": "damage"}),
    "lasting": (("size",), {"do": "lasting", "rounds": 1}),
    "hinder": (("save",), {"do": "condition", "condition": "hindered"}),
    "fear": (("save",), {"do": "retreat-check"}),
    "thicket": (("size",), {"do": "thicket"}),
    "wall": (("damage",), {"do": "wall", "rounds": 1}),
    "quake": (("size", "damage"), {"do": "quake"}),
    "heal": (("damage",), {"do": "heal", "creatures": 1}),
    "repeat": (("damage",), {"do": "damage"}),
    "move": ((), {"do": "teleport"}),
    "fly": ((), {"do": "condition", "condition": "flying", "rounds": 1}),
    "counter": ((), {"do": "counter"}),
    "dispel": ((), {"do": "dispel"}),
    "summon": (("creature", "cr"), {"do": "summon"}),
    "words": (("text",), {"do": "reminder"}),
    "blessing": (("modifiers",), {"do": "modifier", "rounds": 1}),
}
_IMPLIED = {
    "fear": {"spares_friends": True},
    "blessing": {"on_a_friend": True},
    "fly": {"on_a_friend": True, "on_a_hero": True},
    "words": {"on_its_user": True},
}
# These need no area if they count the creatures that they seize.
_SEIZING = ("hinder", "fear")
# The keys that are the same in an effect.
EFFECT_KEYS = (
    *("per_level", "type", "second_damage", "second_type", "save", "dc", "save_cancels"),
    *("rounds", "creatures", "difficult", "fog", "attack", "no_modifier", "condition", *WHICH),
    *("creature", "cr", "creature_type", "hp", "ac", "speed", "flies", "text"),
)


class ShortKeys(Schema):
    """The keys that only the short form has. `damage` is the effect's amount."""

    kind: Annotated[
        Literal[
            "blast", "wound", "lasting", "hinder", "fear", "thicket", "wall", "quake", "heal", "blessing",
            "repeat", "move", "fly", "counter", "dispel", "summon", "words"
        ],
        AnyCase,
    ] = "blast"  # fmt: skip
    damage: DiceText | None = None
    modifiers: Annotated[tuple[dict[str, Any], ...], Field(max_length=MOST_PARTS)] = ()


def _require_keys(kind: str, keys: dict[str, Any]) -> None:
    needs, may = KINDS[kind][0], ("size",) if kind in ("repeat", *_SEIZING) else ()
    if kind in _SEIZING and "creatures" not in keys:
        needs += ("size",)
    for key in needs:
        if keys.get(key) in (None, [], ()):
            raise ValueError(f'{key}: is missing, and a "{kind}" needs it')
    for key in ("size", "damage" if "modifiers" in needs else "modifiers"):
        if keys.get(key) and key not in (*needs, *may):
            raise ValueError(f'{key}: does not go with a "{kind}"')


def spelt_out(data: dict[str, Any], spell_keys: Collection[str]) -> dict[str, Any]:
    """Return a spell's keys with its `effects` in place of the short form, if it is written in that."""
    if "effects" in map(key_of, data):
        return data
    keys = tidy_keys(data, {*spell_keys, *EFFECT_KEYS, *ShortKeys.model_fields})
    short = ShortKeys.model_validate({k: v for k, v in keys.items() if k in ShortKeys.model_fields})
    _require_keys(short.kind, keys)
    own = {key: value for key, value in keys.items() if key in spell_keys} | _IMPLIED.get(short.kind, {})
    given = {key: keys[key] for key in EFFECT_KEYS if key in keys}
    effect = {"amount": short.damage} if not short.modifiers else {}
    if short.kind == "repeat":
        own["repeats"] = given.pop("rounds", own.get("repeats", 1))
    elif short.kind == "summon":
        effect = {"amount": given.pop("creatures", 1)} | (
            {"rounds": given["rounds"]} if "rounds" in given else {}
        )
    elif short.kind in _SEIZING and "creatures" in given:
        effect["creatures"] = given["creatures"]
        own["spares_friends"] = own.get("spares_friends", False) and "size" in own
    if short.kind == "hinder" and (own.get("level") or own.get("concentration") or "rounds" in given):
        # A spell's hindrance lasts as long as the spell, and a breath's only through the unit's next turn.
        effect["rounds"] = "1"
    # Any kind may state the short form's default for these two.
    given = {k: v for k, v in given.items() if k not in ("rounds", "creatures") or str(v) != "1"}
    try:
        parts = short.modifiers or [effect]
        return own | {
            "effects": [Effect.model_validate(part | KINDS[short.kind][1] | given) for part in parts]
        }
    except ValidationError as error:
        cause = str(error.errors()[0].get("ctx", {}).get("error"))
        if cause.startswith("amount:") and not short.modifiers:
            raise ValueError(
                cause.replace("amount", "creatures" if short.kind == "summon" else "damage", 1)
            ) from None
        raise
