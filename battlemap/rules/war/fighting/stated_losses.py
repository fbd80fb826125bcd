"""A battle's losses as the GM or a script states them, laid over its result."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import networkx as nx

from battlemap.rules.armies.force import Member
from battlemap.rules.armies.result import BattleResult
from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.core.characters import Character
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import find
from battlemap.rules.grid.combat.survivors import escaping
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.war import orders
from battlemap.rules.war.raising import with_cards, with_sheet
from battlemap.rules.war.table import WarTable

M = TypeVar("M", Troop, Machine, Character)
V = TypeVar("V")


def with_percent_losses(result: BattleResult, losses: Mapping[str, tuple[int, int]]) -> BattleResult:
    """Take two percents of the fit from each side's troops: those who were lost, and those captured."""

    def reduced(heads: Heads, lost: int, taken: int) -> Heads:
        gone = heads.fit * lost // 100
        return heads.after_losing(
            escaping(gone), gone - escaping(gone), heads.fit * (lost + taken) // 100 - gone
        )

    members = dict(result.members)
    for key, (side, troop) in result.members.items():
        if isinstance(troop, Troop) and side in losses:
            heads = tuple(reduced(each, *losses[side]) for each in troop.heads)
            members[key] = side, replace(troop, heads=heads)
    return replace(result, members=members)


def with_typed_losses(table: WarTable, result: BattleResult, order: orders.Result) -> BattleResult:
    """Return the result of only those members that a `result` order names, with what it says of each."""

    def named(key: str, kind: type[M], what: str) -> tuple[str, M]:
        known = {k: (side, m) for k, (side, m) in result.members.items() if isinstance(m, kind)}
        if key not in known:
            raise BadInput(f'"{key}" should be the id "{find(key, known, what)}"')
        return known[key]

    members: dict[str, tuple[str, Member]] = {}
    for key, losses in order.units.items():
        side, troop = named(key, Troop, "unit")
        members[key] = side, with_cards(table, _reduced(troop, losses), losses.grid, losses.locations)
    for key, fared in order.heroes.items():
        side, hero = named(key, Character, "hero")
        members[key] = side, replace(with_sheet(table, hero, fared.worn), fate=fared.status)
    for key in (*order.machines, *order.abandoned):
        side, machine = named(key, Machine, "machine")
        members[key] = side, replace(machine, hp=min(machine.full_hp, order.machines.get(key, machine.hp)))
    felled = {key: each.felled for kind in (order.units, order.heroes) for key, each in kind.items()}
    deeds = {key: each.deeds for key, each in order.heroes.items()}
    return BattleResult(members, abandoned=frozenset(order.abandoned), felled=felled, deeds=deeds)


def laid_over(stated: BattleResult, played: BattleResult) -> BattleResult:
    """Put what was stated of some members in place of what the battle did to them, and keep the rest.

    Units that were split from or merged with a stated one cannot be told apart from it, and are as they came.
    """
    ties: nx.Graph[str] = nx.Graph([*played.split_from.items(), *played.merged_into.items()])
    gone = set(stated.members).union(
        *(own for own in nx.connected_components(ties) if own & {*stated.members})
    )

    def rest(table: Mapping[str, V]) -> dict[str, V]:
        return {key: value for key, value in table.items() if key not in gone}

    return replace(
        played,
        members=rest(played.members) | stated.members,
        abandoned=played.abandoned - gone | stated.abandoned,
        split_from=rest(played.split_from),
        merged_into=rest(played.merged_into),
        went_over=rest(played.went_over),
        felled={**rest(played.felled), **stated.felled},
        deeds={**rest(played.deeds), **stated.deeds},
    )


def _reduced(troop: Troop, losses: orders.UnitLosses) -> Troop:
    heads = []
    for number, each in enumerate(troop.heads):
        counts = [
            own[number] if number < len(own) else 0
            for own in (losses.recovering, losses.dead, losses.captive)
        ]
        if sum(counts) > each.fit:
            raise BadInput(f"{troop.name} had only {each.fit:,} to lose")
        heads.append(each.after_losing(*counts))
    return replace(troop, heads=tuple(heads))
