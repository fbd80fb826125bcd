"""Abilities made up at random from the whole vocabulary."""

from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.definitions.effect import EFFECTS
from battlemap.rules.grid.definitions.uses import read_ability
from battlemap.rules.grid.definitions.vocabulary import (
    Circumstance,
    EffectKind,
    Gift,
    Spread,
    Stat,
    When,
    Whom,
)

AMOUNTS = [1, 2, -1, -3, 40, "1d4", "2d6-3"]


def word(rng, words):
    return rng.choice(list(words)).value


def some(rng, chance, **keys):
    return {key: value for key, value in keys.items() if rng.random() < chance}


def scope(rng):
    keys = some(rng, 0.15, only_if=word(rng, Circumstance), unless=word(rng, Circumstance))
    if rng.random() < 0.4:
        return keys | some(rng, 0.3, to="other")
    area = rng.choice([*Spread, Spread.AROUND])
    return keys | {"to": word(rng, Whom), "area": area.value} | ({"within": 100} if area.measured else {})


def change(rng):
    return {"stat": word(rng, Stat)} | rng.choice([{"amount": rng.choice(AMOUNTS)}, {"edge": "advantage"}])


def effect(rng):
    kind = rng.choice(list(EffectKind))
    values = {
        "amount": rng.choice(AMOUNTS),
        "text": "Thunder",
        "condition": rng.choice(["hindered", "stalled"]),
    }
    keys = {key: values.get(key) for key in EFFECTS[kind].needs}
    if "save" in EFFECTS[kind].may:
        keys |= some(rng, 0.4, save="wisdom")
    if kind is EffectKind.MODIFIER:
        keys = change(rng) | some(rng, 0.5, rounds=2, only_if=word(rng, Circumstance))
    return {"do": kind.value} | keys | some(rng, 0.2, unless_check=True)


def draft(rng, name, holder):
    """One that may make no sense."""
    when = rng.choice([*When, When.CHOSEN, When.HITS, When.AFTER_ATTACK]).value
    trigger = scope(rng) | {"when": when, "effects": [effect(rng) for _ in range(rng.randint(1, 2))]}
    modifier = scope(rng) | (change(rng) if rng.random() < 0.7 else {"grants": word(rng, Gift)})
    return (
        {"name": name, "holder": holder}
        | some(rng, 0.9, triggers=[trigger])
        | some(rng, 0.4, modifiers=[modifier])
        | some(rng, 0.15, every=2, uses=2, recharge=4, takes_action=True, chosen_with="attack")
    )


def invent(rng, name, holder="unit"):
    """One that loads."""
    while True:
        try:
            return read_ability(draft(rng, name, holder)).written()
        except BadInput:
            continue
