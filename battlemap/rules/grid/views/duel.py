"""A duel as it is shown. The players are given it without the foe's `figures`."""

from dataclasses import dataclass

from battlemap.rules.core.pictures import Image
from battlemap.rules.core.system import Json
from battlemap.rules.grid.duel.under_way import ending_of
from battlemap.rules.grid.effects.foe import Foe, foe_in
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS, Ending, Exchange, FoeKind
from battlemap.rules.grid.model.table import GridTable


@dataclass(frozen=True, slots=True)
class DuelView:
    name: str
    kind: FoeKind
    unit: str
    champion: str
    portrait: Image | None
    round: int
    heroes: tuple[str, ...]
    withdrawn: tuple[str, ...]
    exchanges: tuple[Exchange, ...]
    ending: Ending | None
    # The damage that the table has seen it take, in this duel and any earlier one.
    wounds: int
    bloodied: bool = False
    # Those that are left, and all that it has.
    hit_points: tuple[int, int] | None = None
    figures: Foe | None = None


def duel_view(table: GridTable) -> DuelView | None:
    interlude = table.battle.interlude
    if not interlude or not (duel := interlude.duel):
        return None
    foe = foe_in(table, table[interlude.challenged], duel)
    person, dealt = foe.person, [each.damage for each in duel.exchanges if not each.by_foe]
    wounds = sum(dealt)
    if person and person.hp is None:
        # The last blow counts in full, or the total would tell its hit points.
        wounds = person.wounds + (dealt[-1] if dealt and duel.stopped is Ending.FOE_FELL else 0)
    return DuelView(
        foe.name,
        duel.kind,
        foe.unit.id,
        duel.champion,
        table.battle.portraits.get((person and person.portrait) or foe.unit.portrait),
        interlude.round,
        duel.heroes,
        duel.withdrawn,
        duel.exchanges,
        ending_of(table, duel, foe),
        wounds,
        foe.bloodied,
        (foe.hp, foe.full_hp),
        foe,
    )


def duel_report(duel: DuelView | None) -> Json | None:
    if not duel or not (foe := duel.figures):
        return None
    return {
        "round": duel.round,
        "rounds": INTERLUDE_ROUNDS,
        "heroes": [key for key in duel.heroes if key not in duel.withdrawn],
        "withdrawn": list(duel.withdrawn),
        "ending": duel.ending,
        "foe": {
            "name": foe.name,
            "kind": duel.kind,
            "unit": duel.unit,
            "creature": foe.block.name,
            "hp": foe.hp,
            "full_hp": foe.full_hp,
            "ac": foe.ac,
            "attacks": [each.model_dump() for each in foe.attacks],
            "assumed": list(foe.assumed),
            "raised": list(foe.raised),
        },
    }
