"""The short way to write a spell: a `kind`, with the keys of its effect beside the spell's own."""

from collections.abc import Collection
from typing import Annotated, Any, NamedTuple

from pydantic import Field, ValidationError

from battlemap.rules.core.names import Word
from battlemap.rules.core.schema import DiceText, Schema, key_of, tidy_keys
from battlemap.rules.grid.definitions.effect import MOST_PARTS, Effect


class SpellKind(Word):
    BLAST = "blast"
    WOUND = "wound"
    LASTING = "lasting"
    HINDER = "hinder"
    FEAR = "fear"
    THICKET = "thicket"
    WALL = "wall"
    QUAKE = "quake"
    HEAL = "heal"
    BLESSING = "blessing"


class _Meaning(NamedTuple):
    """The keys that a kind needs, and those that it stands for in its effect."""

    needs: tuple[str, ...]
    effect: dict[str, object]


_MEANINGS = {
    SpellKind.BLAST: _Meaning(("size", "damage"), {"do": "damage"}),
    SpellKind.WOUND: _Meaning(("damage",), {"do": "damage"}),
    SpellKind.LASTING: _Meaning(("size",), {"do": "lasting", "rounds": 1}),
    SpellKind.HINDER: _Meaning(("size", "save"), {"do": "condition", "condition": "hindered"}),
    SpellKind.FEAR: _Meaning(("size", "save"), {"do": "retreat-check"}),
    SpellKind.THICKET: _Meaning(("size",), {"do": "thicket"}),
    SpellKind.WALL: _Meaning(("damage",), {"do": "wall", "rounds": 1}),
    SpellKind.QUAKE: _Meaning(("size", "damage"), {"do": "quake"}),
    SpellKind.HEAL: _Meaning(("damage",), {"do": "heal", "creatures": 1}),
    SpellKind.BLESSING: _Meaning(("modifiers",), {"do": "modifier", "rounds": 1}),
}
_IMPLIED = {SpellKind.FEAR: {"spares_friends": True}, SpellKind.BLESSING: {"on_a_friend": True}}
# The keys that are the same in an effect.
EFFECT_KEYS = (
    *("per_level", "type", "second_damage", "second_type", "save", "dc", "save_cancels"),
    *("rounds", "creatures", "difficult", "fog"),
)


class ShortKeys(Schema):
    """The keys that only the short form has. `damage` is the effect's amount."""

    kind: SpellKind = SpellKind.BLAST
    damage: DiceText | None = None
    modifiers: Annotated[tuple[dict[str, Any], ...], Field(max_length=MOST_PARTS)] = ()


def spelt_out(data: dict[str, Any], spell_keys: Collection[str]) -> dict[str, Any]:
    """Return a spell's keys with its `effects` in place of the short form, if it is written in that."""
    if "effects" in map(key_of, data):
        return data
    keys = tidy_keys(data, {*spell_keys, *EFFECT_KEYS, *ShortKeys.model_fields})
    short = ShortKeys.model_validate({k: v for k, v in keys.items() if k in ShortKeys.model_fields})
    needs, meaning = _MEANINGS[short.kind]
    for key in needs:
        if keys.get(key) in (None, [], ()):
            raise ValueError(f'{key}: is missing, and a "{short.kind}" needs it')
    for key in ("size", "damage" if "modifiers" in needs else "modifiers"):
        if keys.get(key) and key not in needs:
            raise ValueError(f'{key}: does not go with a "{short.kind}"')
    given = {key: keys[key] for key in EFFECT_KEYS if key in keys}
    # Any kind may state the short form's default for these two.
    given = {k: v for k, v in given.items() if k not in ("rounds", "creatures") or str(v) != "1"}
    try:
        parts = short.modifiers or [{"amount": short.damage}]
        effects = [Effect.model_validate(part | meaning | given) for part in parts]
    except ValidationError as error:
        cause = str(error.errors()[0].get("ctx", {}).get("error"))
        if cause.startswith("amount:") and not short.modifiers:
            raise ValueError(cause.replace("amount", "damage", 1)) from None
        raise
    own = {key: value for key, value in keys.items() if key in spell_keys}
    return own | _IMPLIED.get(short.kind, {}) | {"effects": effects}
