"""The one place that fills the gaps in a stat block that has been read, and says so."""

import re
from collections.abc import Sequence

from battlemap.files.creatures.figures.values import challenge, shown
from battlemap.files.creatures.library_form import OF_SPELLS, checked
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save

_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f]")
_BONUS, _DC = range(-50, 51), range(1, 51)
# What each figure is called, and what a battle can use.
_LIMITS = {
    "dexterity": ("Dexterity", _BONUS),
    "initiative": ("Initiative", _BONUS),
    "stealth": ("Stealth", _BONUS),
    "perception": ("Perception", _BONUS),
    "passive": ("Passive Perception", range(-40, 61)),
    "range": ("Range", range(20_001)),
    "hp": ("Hit points", range(1, 100_001)),
    "ac": ("AC", range(51)),
}
_SAVE_NAMES = {save: save.value for save in Save}
_AS_READ = ("initiative", "stealth", "range", "hp", "ac", "resists", "immune", "powers")
_IF_ANY = ("vulnerable", "condition_immune", "traits", "attacks")


def creature_of(block: StatBlock) -> Json:
    """Return the creature as the library keeps it, noting in `assumed` each gap that is filled."""
    if not isinstance(block.name, str) or not block.name.strip():
        raise BadInput("has no name")
    if (cr := challenge(block.cr)) is None:
        raise BadInput("has no CR")
    _drop_what_is_past_its_limits(block)
    _fill_from_the_model(block)
    size, speed, perception = block.known_size(), _speed(block), _perception(block)
    dexterity = _given_or(block, block.dexterity, 0, "Dexterity +0, as none is given")
    passive = _given_or(block, block.passive, 10 + perception, "passive is 10 + Perception")
    if missing := [what for what, figure in (("hit points", block.hp), ("AC", block.ac)) if figure is None]:
        block.assumed.append(f"the usual {' and '.join(missing)} for its CR")
    saves = {_SAVE_NAMES[save]: bonus for save, bonus in (block.abilities | block.saves).items()}
    figures = {
        "name": " ".join(_UNPRINTED.sub("", block.name).split()),
        "cr": cr,
        "type": block.creature_type,
        "size": size,
        "speed": speed,
        "flying": block.speeds.get("fly", 0) > 0,
        "dexterity": dexterity,
        "perception": perception,
        "passive_perception": passive,
        "saves": (block.model.get("saves") or {}) | saves or None,
    }
    figures |= {key: getattr(block, key) for key in _AS_READ}
    figures |= {key: listed for key in _IF_ANY if (listed := getattr(block, key))}
    return checked(figures | block.casting.written())


def not_given(block: StatBlock) -> frozenset[str]:
    """Return the keys of the creature's figures that were assumed because the file does not give them."""
    missing = {key for key in ("size", "dexterity", "hp", "ac") if getattr(block, key) in (None, "")}
    missing |= set() if block.speeds else {"speed", "flying"}
    missing |= {"passive_perception"} if "perception" in block.lacks else set()
    # These may turn up where they have no place of their own, as conditions do among immunities.
    found = {key for key in _IF_ANY if getattr(block, key)} | set(
        OF_SPELLS if block.casting.written() else ()
    )
    lacks = block.lacks - found - {"type"}
    return lacks | missing | (set() if block.creature_type else {"type"})


def _drop_what_is_past_its_limits(block: StatBlock) -> None:
    for key, (what, allowed) in _LIMITS.items():
        if (number := getattr(block, key)) is not None and number not in allowed:
            _remark_on(block, what, number, allowed)
            setattr(block, key, None)
    for by_ability in (block.abilities, block.saves):
        for save in [save for save, bonus in by_ability.items() if bonus not in _BONUS]:
            _remark_on(block, f"The {save.label} save", by_ability.pop(save), _BONUS)
    if block.casting.dc is not None and block.casting.dc not in _DC:
        _remark_on(block, "The spell DC", block.casting.dc, _DC)
        block.casting.dc = None


def _remark_on(block: StatBlock, what: str, number: int, allowed: Sequence[int]) -> None:
    with block.figure():
        raise BadInput(f"{what} {shown(number)} is not from {allowed[0]} to {allowed[-1]:,}")


def _fill_from_the_model(block: StatBlock) -> None:
    """Give a copy those figures of its model that nothing which was read has changed."""
    if not (model := block.model):
        return
    if not block.speeds:
        block.speeds["fly" if model["flying"] else "walk"] = model["speed"]
    if block.perception is None and Save.WISDOM not in block.abilities:
        block.perception = model["perception"]
        block.passive = model["passive_perception"] if block.passive is None else block.passive


def _given_or(block: StatBlock, given: int | None, otherwise: int, assumption: str) -> int:
    if given is not None:
        return given
    block.assumed.append(assumption)
    return otherwise


def _speed(block: StatBlock) -> int:
    best = max(block.speeds.get("walk", 0), block.speeds.get("fly", 0))
    if not best and any(block.speeds.values()):
        block.assumed.append("speed 0, as it neither walks nor flies")
    return _given_or(block, best if block.speeds else None, 30, "speed 30, as none is given")


def _perception(block: StatBlock) -> int:
    if block.perception is not None:
        return block.perception
    if Save.WISDOM in block.abilities:
        return block.abilities[Save.WISDOM]
    if block.passive is not None:
        return _given_or(block, None, block.passive - 10, "Perception is its passive score less 10")
    return _given_or(block, None, 0, "Perception +0, as neither it nor Wisdom is given")
