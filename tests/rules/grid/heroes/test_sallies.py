"""A hero's sally, by separate orders and as one, and heroes on walls."""

import heapq
import itertools
import random

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.heroes.sally_planner import could_reach
from battlemap.rules.grid.heroes.walking import Walk
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play import sallies
from tests.rules.grid.support import ARCHERS, told, wall
from tests.support import duel, order, patch, unit

ASH = {"id": "ash", "hp": 40, "unit": "a", "leads": True, "slots": [4, 3, 3]}
ASH |= {"spells": ["fireball", "burning hands", "lightning bolt", "spike growth"]}
FIREBALL, BLOW = [1] * 8, [1] * 3
FIGHT = {"hero": "ash", "target": "b", "damage": 8}


def field(south=31, hero=None, a=None, b=None, *others, more=(), **keys):
    """`a` covers rows 18 to 22, and ash has 15 squares to move."""
    b = {"at": [20, south], "br": 12} | (b or {})
    return duel({"initiative": 5} | (a or {}), b, *others, heroes=[ASH | (hero or {}), *more], **keys)


def ash(game, keys):
    return tuple(game.report["heroes"]["ash"][key] for key in keys.split())


def planned(game, text, **keys):
    table = GridTable(game.state)
    sally = sallies.plan(table, game.controller.read(order(text, hero="ash", **keys)))
    return sally and (sally.at, sally.returns, sally.risk(table))


def commander(game):
    return game.state.leader_of(game.state.units["a"]).id


def test_each_rider_has_a_move_of_their_own_from_any_square_of_the_unit():
    game = field(37, more=[{"id": "bo", "unit": "a"}])
    game.do("leave", hero="ash")
    game.refuses("with 300 ft left", "ash move", to=[38, 20])
    game.do("ash move", to=[37, 20])
    game.refuses("with 0 ft left", "ash move", to=[36, 20])
    game.do("a move", to=[20, 10])
    game.do("bo move", to=[27, 10])
    game.refuses("with 200 ft left", "bo move", to=[38, 10])


def test_a_leader_leads_while_out_and_stops_only_if_the_turn_ends_so():
    game = field(37)
    game.do("ash move", to=[20, 26])
    assert commander(game) == "ash"
    game.end()
    assert (commander(game), game.report["active"], ash(game, "unit")) == ("", "b", (None,))
    game.end()
    assert game.report["round"] == 2


def test_a_deed_away_is_answered_at_once_and_never_again():
    game = field(31, None, None, None, unit("bows", "red", 30, 31, **ARCHERS), rules={"deeds": 2})
    game.do("ash move", to=[20, 28])
    log = game.do("cast", *FIREBALL, *BLOW, hero="ash", spell="fireball", at=[26, 33])
    assert sum("struck ash" in line for line in log) == 1
    game.do("hearten", 1, hero="ash", target="a", force=True)
    game.end()
    assert ash(game, "hp") == (37,)


def test_one_who_only_stays_out_beside_an_enemy_is_struck_as_the_turn_ends():
    game = field()
    game.do("ash move", to=[20, 28])
    game.do("a end", *BLOW)
    assert ash(game, "hp") == (37,)


def test_a_sally_is_one_step_with_one_blow():
    game = field(31, None, None, None, unit("c", "red", 25, 31))
    before = game.state
    assert planned(game, "fight", target="b", damage=8) == ((20, 28), True, "Struck by b for 3d6")
    game.do("fight", *BLOW, **FIGHT, sally=[22, 28])
    assert (ash(game, "hp unit"), game["b"]["br"], commander(game)) == ((37, "a"), 11, "ash")
    game.controller.undo()
    assert game.state == before


def test_too_far_to_return_it_is_one_way_and_further_still_it_is_refused():
    assert planned(field(33), "fight", target="b", damage=8)[:2] == ((20, 30), True)
    game = field(34)
    assert told(game.do("fight", *BLOW, **FIGHT, sally=True), "ash did not get back to a")
    game.end()
    assert ash(game, "hp unit at") == (37, None, [20, 31])
    field(31, {"speed": 10}).refuses("140 ft away", "fight", **FIGHT, sally=True)
    field(31, {"speed": 10}).refuses("cannot reach 20, 28", "fight", **FIGHT, sally=[20, 28])
    with pytest.raises(BadInput, match="sally: should be true, false or a square"):
        field().do("fight", **FIGHT, sally="far")


def test_no_dash_is_made_for_a_deed_that_needs_none():
    game = field(25)
    assert not told(game.do("fight", *BLOW, **FIGHT, sally=True), "dashed")


def test_the_square_is_out_of_bowshot_if_one_is():
    bows = unit("bows", "red", 30, 27, **ARCHERS | {"range": 160})
    assert planned(field(34), "cast", spell="fireball", at=[20, 33]) == ((20, 26), True, "")
    assert planned(field(34, None, None, None, bows), "cast", spell="fireball", at=[20, 33]) == (
        (19, 26),
        True,
        "",
    )


@pytest.mark.parametrize(
    ("spell", "plan"),
    [("burning hands", ((20, 28), True, "Struck by b for 3d6")), ("lightning bolt", ((20, 27), True, ""))],
)
def test_a_cone_or_a_line_is_brought_to_the_unit_that_it_is_aimed_at(spell, plan):
    assert planned(field(), "cast", spell=spell, at=[20, 31]) == plan
    assert planned(field(), "cast", spell=spell, at=[30, 31]) is None
    field(37, {"speed": 5}).refuses("near enough", "cast", hero="ash", spell=spell, target="b", sally=True)


def test_a_sally_goes_round_a_harmful_area():
    game = field(rules={"deeds": 2})
    game.do("cast", 1, 1, hero="ash", spell="spike growth", at=[20, 25])
    game.do("fight", *BLOW, **FIGHT, sally=True)
    assert ash(game, "hp unit") == (37, "a")


def test_a_lone_hero_moves_and_does_the_deed():
    game = duel(
        None, {"br": 12}, heroes=[{"id": "ash", "side": "blue", "at": [30, 25], "initiative": 9, "hp": 40}]
    )
    game.do("fight", *BLOW, **FIGHT, sally=True)
    game.do("ash end")
    assert (ash(game, "at hp"), game["b"]["br"]) == (([23, 25], 37), 11)


def test_one_who_sallies_to_a_duel_runs_back_when_it_is_over():
    game = field()
    game.do("challenge", hero="ash", target="b", sally=True)
    assert (ash(game, "unit at"), commander(game)) == ((None, [20, 28]), "ash")
    game.do("interlude-end")
    assert ash(game, "unit hp") == ("a", 40)


def test_a_dash_that_ends_in_a_misty_step_is_one_way():
    game = field(37, {"spells": "misty step"})
    assert planned(game, "cast", spell="misty step", at=[20, 26]) == ((20, 25), False, "")
    game.do("cast", hero="ash", spell="misty step", at=[20, 26], sally=True)
    assert ash(game, "unit at") == (None, [20, 26])


def test_the_legal_orders_count_sallies():
    game = field()
    legal = [each.written() for each in game.controller.system.legal_orders(game.state)]
    assert order("challenge", hero="ash", target="b", sally=[20, 28]) in legal


def test_a_hidden_enemy_changes_no_plan():
    lurker = unit("c", "red", 20, 27, hidden=True, **ARCHERS)
    keys = {"rules": {"spotting_range": 0}}
    twins = [field(35, None, None, None, *extra, **keys) for extra in ([], [lurker | {"at": [20, 28]}])]
    for text, aim in ("cast", {"spell": "fireball", "at": [20, 34]}), ("fight", {"target": "b", "damage": 1}):
        assert planned(twins[0], text, **aim) == planned(twins[1], text, **aim)
    assert planned(twins[1], "cast", spell="burning hands", at=[20, 28]) is None


def test_a_sally_from_hiding_does_not_show_the_unit():
    game = field(31, None, {"hidden": True}, rules={"spotting_range": 0})
    game.controller.set_audience(Audience(("red",)))
    game.do("leave", hero="ash")
    assert game.controller.chronicle(players=True).players_view().pieces == {"b"}
    game.do("fight", *BLOW, **FIGHT, sally=True)
    events = game.controller.events(game.controller.position)
    assert {each.seen_by for each in events if hasattr(each, "path")} == {("blue",)}
    assert game.state.units["a"].hidden


def test_a_deed_from_the_hidden_units_own_squares_gives_it_away():
    game = field(29, None, {"hidden": True}, rules={"spotting_range": 0})
    cast = order("cast", hero="ash", spell="fireball", at=[20, 28], sally=[20, 22])
    game.controller.give(game.controller.read(cast))
    assert not game.state.units["a"].hidden


def rampart(b=None, hero=None, **keys):
    """`a` is on a wall along row 22, which runs from side to side, and `b` is at its foot."""
    walls = [wall(f"w{x}", side="blue", at=[x, 22], facing="south") for x in range(5, 40, 5)]
    return field(25, hero, None, b, machines=walls, **keys)


@pytest.mark.parametrize(("foe", "dice"), [({}, []), ({"ladders": True}, BLOW), (ARCHERS, BLOW)])
@pytest.mark.parametrize("x", [20, 30])
def test_a_hero_on_a_wall_is_struck_only_by_what_can_attack_over_it(foe, dice, x):
    game = rampart(foe | {"at": [x, 25]})
    game.do("fight", *dice, **FIGHT, sally=True)
    assert (game["b"]["br"], ash(game, "unit hp")) == (11, ("a", 40 - len(dice)))


def test_a_solid_wall_is_walked_along_but_not_through():
    game = rampart({"at": [30, 27]})
    game.refuses("cannot reach", "ash move", to=[20, 23])
    game.do("ash move", to=[30, 22])
    table = GridTable(game.state)
    assert not could_reach(table, table.hero("ash"), table["b"])
    game.do("place", unit="ash", to=[20, 23])
    game.refuses("A wall stands between", "join", hero="ash", unit="a")
    rampart({"at": [30, 27]}, rules={"walls": "porous"}).do("ash move", to=[20, 23])


def test_nobody_fights_up_a_wall_or_slips_between_its_corners():
    boss = {"id": "boss", "side": "red", "at": [20, 23], "initiative": 9}
    corner = [
        wall("e", side="blue", at=[23, 19], facing="east"),
        wall("s", side="blue", at=[20, 22], facing="south"),
    ]
    game = field(35, machines=corner, more=[boss | {"speed": 6}])
    game.refuses("does not touch", "fight", hero="boss", target="a", damage=8)
    game.do("place", unit="a", to=[10, 10])
    game.do("place", unit="boss", to=[24, 23])
    game.refuses("cannot reach", "boss move", to=[22, 21])


@pytest.mark.parametrize("seed", range(5))
def test_the_walk_and_its_round_trips_agree_with_a_plain_search(seed):
    rng = random.Random(seed)
    spots = [(rng.randrange(10, 30), rng.randrange(23, 33)) for _ in range(30)]
    ground = [patch(x, y, x + 1, y + 1, rng.choice(["difficult", "impassable"])) for x, y in spots]
    table = GridTable(field(terrain=ground, b={"at": [50, 5]}).state)
    prices = {"open": 1, "difficult": 2, "impassable": 99}

    def costs(starts):
        found, queue = {}, [(0, each) for each in starts]
        while queue:
            cost, (x, y) = heapq.heappop(queue)
            if cost <= 15 and (x, y) not in found:
                found[x, y] = cost
                for at in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                    if table.battle.field.contains(at):
                        heapq.heappush(queue, (cost + prices[table.battle.field[at].kind], at))
        return found

    out, walk = costs(itertools.product(range(18, 23), repeat=2)), Walk(table, table.hero("ash"))
    assert {at: walk.cost(at) // 20 for at in walk.squares()} == out
    trips = set(walk.board.squares(walk.there_and_back(table["a"])))
    for at in rng.sample(sorted(at for at in out if at[1] > 25), 8):
        back = min((n for (x, y), n in costs([at]).items() if 17 <= x <= 23 and 17 <= y <= 23), default=99)
        assert (at in trips) == (out[at] + back <= 15)
        assert sum(prices[table.battle.field[each].kind] for each in walk.path(at)[1:]) == out[at]


def test_a_sally_whose_guardians_finish_off_its_target_on_the_way_goes_home():
    game = field(
        31, {"spells": "spirit guardians"}, None, {"br": 1}, unit("c", "red", 50, 5), rules={"deeds": 2}
    )
    game.do("cast", 1, 1, 1, hero="ash", spell="spirit guardians")
    game.do("fight", 8, 8, 8, sally=True, **FIGHT)
    assert (game["b"]["status"], ash(game, "unit hp")) == ("destroyed", ("a", 40))
