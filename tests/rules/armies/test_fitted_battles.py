"""A typed battle, and a war's, is fitted to the dice."""

import random
from itertools import permutations

import pytest

from battlemap.rules.grid.definitions.vocabulary import DamageType
from battlemap.rules.grid.effects.harm import Blow, blast_casualties
from battlemap.rules.grid.fitting import fitted, is_fitted, unfitted
from battlemap.rules.grid.gm.regrouping import heads_of
from battlemap.rules.grid.model.unit_card import is_rated, weight_of
from tests.rules.armies.test_armies import battle
from tests.rules.war.test_books import counts, do, end, facing, fight, state

# Each with the fewest and the most that are typed.
TROOPS = {"spearmen": (40, 1500), "orcs": (10, 1500), "archers": (40, 900), "goblins": (20, 900)}
TROOPS |= {"trolls": (1, 40), "ogres": (2, 150), "young red dragon": (1, 1), "ancient red dragon": (1, 1)}


@pytest.mark.parametrize("seed", range(25))
def test_every_head_is_kept_and_every_br_is_in_its_band_and_its_order(seed):
    rng = random.Random(seed)
    typed = [{k: rng.randint(*TROOPS[k]) for k in rng.sample(list(TROOPS), rng.randint(1, 4))} for _ in "ab"]
    start = battle("plain", *(", ".join(f"{n} {name}" for name, n in each.items()) for each in typed))
    books = {key: int(weight_of(unit.card.groups)) for key, unit in start.units.items()}
    assert is_fitted(start) != all(6 <= each <= 30 for each in books.values())
    assert start.house_rules.scale == 1 and fitted(start) == start
    for each in (start, fitted(start, {side: rng.uniform(6, 26) for side in start.sides})):
        for side, line in zip(each.sides, typed, strict=True):
            own = [unit for unit in each.units.values() if unit.side == side]
            assert sum(heads_of(unit.card) for unit in own) == sum(line.values())
            troops = [unit for unit in own if not unit.card.great_monster]
            assert all((8 if is_fitted(each) else 6) <= unit.br <= 30 for unit in troops)
            assert all(a.br <= b.br for a, b in permutations(troops, 2) if books[a.id] <= books[b.id])
            top = max((measure.level for measure in each.measures.values()), default=0)
            assert all(u.br >= max(books[u.id], 1.5 * top) for u in own if u.card.great_monster)
        restored = unfitted(each).units
        assert {key: unit.br for key, unit in restored.items()} == books
        assert all(is_rated(unit.card) for unit in restored.values())


def test_no_one_blast_destroys_a_fresh_unit_of_a_generated_battle():
    for start in (battle("plain", "900 guards", "1200 hobgoblins"), state(fight(facing()))):
        for unit in start.units.values():
            meteor = blast_casualties(unit, start.house_rules, 400, Blow(((140, DamageType.FIRE),)))
            assert unit.br / 2 < meteor.rounded(unit)[0] < unit.br


def test_a_wars_battle_is_fitted_and_its_losses_are_true_heads():
    inner = fight(game := facing())
    assert [(u.br, u.card.book) for u in state(inner).units.values()] == [(10, 20), (20, 80)]
    do(inner, "edit", unit="host-orcs", current_br=15)
    end(game, inner)
    assert counts(game, "host") == (300, 10, 90, 0)
    [troop] = state(game).armies["host"].units
    assert (troop.typed_br, troop.grid.br, troop.weight) == (None, None, 60)


@pytest.mark.parametrize(("scale", "brs"), [(1, [20, 80]), (4, [5, 20])])
def test_a_war_with_a_scale_is_not_fitted(scale, brs):
    inner = fight(facing(every_battle={"grid": {"house_rules": {"scale": scale}}}))
    assert [unit.br for unit in state(inner).units.values()] == brs
