"""A stat block's traits and actions, which give a creature its range, powers, attacks, traits and spells."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from battlemap.files.creatures.figures.actions import range_in
from battlemap.files.creatures.figures.attacks import Attack, attack_in
from battlemap.files.creatures.figures.multiattack import is_multiattack, round_of
from battlemap.files.creatures.figures.nature import trait_called, traits_in
from battlemap.files.creatures.figures.phrases import without_markup
from battlemap.files.creatures.figures.powers import Power, is_power, other_blast, powers_in, title_of
from battlemap.files.creatures.figures.spellcasting import LIST_OF_SPELLS, is_spellcasting, names_in
from battlemap.files.creatures.figures.values import label_of, ordinary, plain, shown
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import MOST_POWERS
from battlemap.rules.grid.scenario.creature_specs import MOST_ATTACKS

# Each is a heading and its description.
Features = Sequence[tuple[str, str]]
_MOST_ACTIONS, _MOST_REPEATS, _MOST_TEXT = 50, 20, 4000
_SLOTS = re.compile(r"\[?(?:\d(?!\d)[ ,;/|.-]{0,3}){1,10}\]?")


def read_features(
    block: StatBlock, traits: Features, actions: Features, bonus: Features = (), reactions: Features = ()
) -> None:
    """Read what a battle uses, and pass over the rest. An ordinary round is made of `actions` alone."""
    in_its_turn = [*actions, *bonus]
    with block.figure():
        block.range = max(block.range or 0, range_in(text for _, text in in_its_turn) or 0) or None
    _read_powers(block, in_its_turn)
    attacks: list[Attack] = []
    for name, text in actions[:_MOST_ACTIONS]:
        with block.figure():
            attacks += filter(None, [attack_in(name, text)])
    set_attacks(block, attacks, actions)
    everything = [*traits, *in_its_turn, *reactions]
    read_trait_names(block, (name for name, _ in everything))
    for name, text in everything:
        if is_spellcasting(name, text):
            block.casting.read(name, text, partial(_dc, block))


def _dc(block: StatBlock, ability: str) -> int:
    return 8 + block.proficiency + block.modifier(ability)


def set_attacks(block: StatBlock, attacks: list[Attack], actions: Features) -> None:
    """Give it those of these attacks that make up its round, by any Multiattack among its actions."""
    multiattack = next((text for name, text in actions if is_multiattack(name)), "")
    others = (title_of(name) for name, _ in actions[:_MOST_ACTIONS])
    made = round_of(attacks[:_MOST_ACTIONS], multiattack, others)
    block.attacks = [each.written(min(number, _MOST_REPEATS)) for each, number in made.items()][:MOST_ATTACKS]


def as_actions(attacks: list[Json]) -> list[tuple[str, str]]:
    """Return actions from which these attacks would be read, so that a copy can change them by name."""
    actions = [
        (each["name"], f"Melee Attack: {each['bonus']:+}. Hit: {each['dice']} force damage.")
        for each in attacks
    ]
    made = " and ".join(f"{each['number']} {each['name']} attacks" for each in attacks)
    return (
        [("Multiattack", f"It makes {made}."), *actions]
        if sum(each["number"] for each in attacks) > 1
        else actions
    )


def read_trait_names(block: StatBlock, headings: Iterable[str]) -> None:
    """Add each trait that has one of these headings."""
    block.traits = sorted({*block.traits, *filter(None, map(trait_called, headings))})


def read_trait_list(block: StatBlock, listed: object) -> None:
    """Read a list that is meant to hold only traits that a battle uses, and remark on any other."""
    known, remarks = traits_in(listed)
    read_trait_names(block, known)
    block.assumed += remarks


def read_spell_list(block: StatBlock, spells: object, slots: object = None) -> None:
    """Read spells that are listed apart from any trait, and their slots, such as "4, 3, 2"."""
    casting = block.casting
    with block.figure():
        if (counts := plain(slots, "Slots")) and not _SLOTS.fullmatch(counts):
            raise BadInput(f'Slots "{shown(slots)}" is not like 4, 3, 2')
        for level, count in enumerate(re.findall(r"\d+", counts or ""), 1):
            casting.set_slots(level, int(count))
    text = ordinary(without_markup(str(spells or "")[:_MOST_TEXT]))
    if LIST_OF_SPELLS.search(text):
        casting.read("", text, partial(_dc, block))
    elif names := names_in(text.replace("\n", ",")) if plain(text[:20], "") else ():
        for name in names:
            casting.add(name, None if casting.slots else 1)
        if not casting.slots:
            block.assumed.append("each listed spell is cast once a day, as no slots or uses are given")


def _read_powers(block: StatBlock, actions: Features) -> None:
    powers: list[Power] = []
    for name, text in actions:
        with block.figure():
            powers += powers_in(name, text) if is_power(name) else filter(None, [other_blast(name, text)])
    add_powers(block, powers)


def add_powers(block: StatBlock, powers: list[Power]) -> None:
    """Add powers. One such as "Breath Weapons", which only lists the breaths, gives them its limit."""
    breaths = [power for power in powers if power.dc and not power.frightens]
    lists = [power for power in powers if breaths and not power.dc and "weapon" in power.name.lower()]
    for breath in breaths if lists else ():
        if not breath.recharge and not breath.times:
            breath.recharge, breath.times = lists[0].recharge, lists[0].times
    # A sentence that ends with a power's name can look like a second heading for it.
    described = {power.name for power in powers if power.dc} | {power.name for power in lists}
    for power in powers:
        if power.dc or not any(name.endswith(power.name) for name in described):
            with block.figure():
                _add_power(block, power)


def _add_power(block: StatBlock, power: Power) -> None:
    """Add a power, in place of any of the same name."""
    others = [each for each in block.powers if label_of(each.get("name")) != label_of(power.name)]
    if len(others) == MOST_POWERS:
        raise BadInput(f"{shown(power.name)} is over the limit of {MOST_POWERS} powers")
    block.powers = [*others, power.written()]
    block.assumed += power.remarks()
