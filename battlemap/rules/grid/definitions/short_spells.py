"""The short way to write a spell: a `kind`, with the keys of its effect beside the spell's own."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from battlemap.rules.core.schema import AnyCase, DiceText, Schema, key_of, tidy_keys
from battlemap.rules.grid.definitions.effect import MOST_PARTS, WHICH, Effect

# The keys that each kind needs, and those that it stands for in its effect.
_KINDS: dict[str, tuple[tuple[str, ...], dict[str, object]]] = {
    "blast": (("size", "damage"), {"do": "damage"}),
    "wound": (("damage",), {"do": "damage"}),
    "lasting": (("size",), {"do": "lasting", "rounds": 1}),
    "hinder": (("save",), {"do": "condition", "condition": "hindered"}),
    "fear": (("save",), {"do": "retreat-check"}),
    "thicket": (("size",), {"do": "thicket"}),
    "wall": (("damage",), {"do": "wall", "rounds": 1}),
    "quake": (("size", "damage"), {"do": "quake"}),
    "heal": (("damage",), {"do": "heal", "creatures": 1}),
    "blessing": (("modifiers",), {"do": "modifier", "rounds": 1}),
}
_IMPLIED = {"fear": {"spares_friends": True}, "blessing": {"on_a_friend": True}}
# The keys that are the same in an effect.
EFFECT_KEYS = (
    *("per_level", "type", "second_damage", "second_type", "save", "dc", "save_cancels"),
    *("rounds", "creatures", "difficult", "fog", "attack", "no_modifier", "condition", *WHICH),
)


class ShortKeys(Schema):
    """The keys that only the short form has. `damage` is the effect's amount."""

    kind: Annotated[
        Literal[
            "blast", "wound", "lasting", "hinder", "fear", "thicket", "wall", "quake", "heal", "blessing"
        ],
        AnyCase,
    ] = "blast"
    damage: DiceText | None = None
    modifiers: Annotated[tuple[dict[str, Any], ...], Field(max_length=MOST_PARTS)] = ()


def spelt_out(data: dict[str, Any], spell_keys: Collection[str]) -> dict[str, Any]:
    """Return a spell's keys with its `effects` in place of the short form, if it is written in that."""
    if "effects" in map(key_of, data):
        return data
    keys = tidy_keys(data, {*spell_keys, *EFFECT_KEYS, *ShortKeys.model_fields})
    short = ShortKeys.model_validate({k: v for k, v in keys.items() if k in ShortKeys.model_fields})
    needs, meaning = _KINDS[short.kind]
    # A hindrance or a fear needs an area, unless it counts the creatures that it seizes.
    seizes = short.kind in ("hinder", "fear") and "creatures" in keys
    needs += ("size",) if short.kind in ("hinder", "fear") and not seizes else ()
    for key in needs:
        if keys.get(key) in (None, [], ()):
            raise ValueError(f'{key}: is missing, and a "{short.kind}" needs it')
    for key in ("size", "damage" if "modifiers" in needs else "modifiers"):
        if keys.get(key) and key not in needs and not (key == "size" and seizes):
            raise ValueError(f'{key}: does not go with a "{short.kind}"')
    given = {key: keys[key] for key in EFFECT_KEYS if key in keys}
    # Any kind may state the short form's default for these two.
    given = {k: v for k, v in given.items() if k not in ("rounds", "creatures") or str(v) != "1"}
    given |= {"creatures": keys["creatures"]} if seizes else {}
    if short.kind == "hinder" and (keys.get("level") or keys.get("concentration") or "rounds" in keys):
        # A spell's hindrance lasts as long as the spell, and a breath's only through the unit's next turn.
        meaning = meaning | {"rounds": 1}
    try:
        parts = short.modifiers or [{"amount": short.damage}]
        effects = [Effect.model_validate(part | meaning | given) for part in parts]
    except ValidationError as error:
        cause = str(error.errors()[0].get("ctx", {}).get("error"))
        if cause.startswith("amount:") and not short.modifiers:
            raise ValueError(cause.replace("amount", "damage", 1)) from None
        raise
    own = {key: value for key, value in keys.items() if key in spell_keys}
    implied = _IMPLIED.get(short.kind, {}) if "size" in own or not seizes else {}
    return own | implied | {"effects": effects}
