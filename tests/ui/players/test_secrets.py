"""Two battles that differ only in secrets are the same battle to the players."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from battlemap.controller.bulletin import bulletin, preview
from battlemap.controller.chronicle import seen_cues
from battlemap.controller.storybook import Storybook
from battlemap.drawing.startup import application
from battlemap.narration.log import Cue
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.questions import Choice, Roll
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.flight_and_charge import nearest_charge, reach_of
from battlemap.ui.play.card import CardPanel
from battlemap.ui.players.projection import Projection
from tests.rules.grid import test_random_play as grid_play
from tests.rules.locations import test_random_play as location_play
from tests.rules.locations.support import HERO, Battle, ally, foe
from tests.rules.locations.support import scenario as location_scenario
from tests.support import Game, order, patch, scenario, unit
from tests.ui.players.support import FORMATS, exported, pixels, point_of, watched

HERO_OF_U0 = {"id": "ilsa", "player": "Ana", "class": "wizard", "level": 5, "unit": "u0"}
BLUE = Audience(("blue",))
CLOAKED = {"kind": "engine", "ac": 10, "hp": 30, "range": 2000, "abilities": ["invisibility-cloak"]}


def dice(seed):
    """The same faces for the same roll, however many secret rolls are made between."""
    asked = Counter()

    def answer(question):
        asked[question.title] += 1
        rng = random.Random(f"{seed} {question.title} {asked[question.title]}")
        if isinstance(question, Roll):
            return tuple(rng.randint(1, sides) for sides in question.thrown)
        return next(iter(question.options))

    return answer


def give(game, data, seed=0):
    try:
        game.controller.give(game.controller.read(data), dice(seed))
    except (Refusal, BadInput):
        return False
    return True


def view(game):
    return game.controller.chronicle(players=True).players_view()


def log(game):
    chronicle = game.controller.chronicle(players=True)
    return [entry for at in range(chronicle.last + 1) for entry in chronicle.told(at)]


def secrets(rng):
    """Beyond the rocks, where nobody can bump into them. Their turns fall anywhere in the order."""

    def lurker(name, side, x, **keys):
        keys |= {"initiative": rng.randint(-2, 6), "br": rng.randint(5, 30), "stealth": 30}
        return unit(f"SECRET-{name}", side, x, rng.randint(29, 33), **keys)

    return {
        "units": [
            lurker("a", "red", 4, hidden=True),
            lurker("b", "SECRET-side", 14, hidden=True),
            lurker("crew", "red", 24),
            lurker("late", "red", 32, reserve=True),
            lurker("riders", "blue", 20, arrives=99, player="SECRET-Ben"),
        ],
        "heroes": [
            {"id": "SECRET-captain", "player": "SECRET-Cy", "unit": "SECRET-riders"},
            {"id": "SECRET-ranger", "player": "SECRET-Di", "side": "blue", "at": [1, 1], "reserve": True},
        ],
        "machines": [{"id": "SECRET-engine", "guard": "SECRET-crew", **CLOAKED}],
        "markers": [{"id": "SECRET-pit", "at": [rng.randrange(30), 9], "secret": True}],
        "description": "SECRET plan",
    }


def grid_twin(seed, audience, secret):
    rng = random.Random(seed)
    places = [("blue", 5, 4), ("blue", 15, 4), ("red", 6, 14), ("red", 16, 13)]
    units = [
        unit(f"u{n}", *place, br=rng.randint(40, 60), initiative=rng.randint(0, 4), notes="SECRET" * secret)
        for n, place in enumerate(places)
    ]
    more = secrets(random.Random(seed + 100 * secret)) if secret else {"units": []}
    for each in units[:2]:
        each["player"] = f"Player of {each['id']}"
    ground = {"map": {"width": 36, "height": 38}, "terrain": [patch(0, 20, 35, 25, "impassable")]}
    heroes = [HERO_OF_U0, *more.pop("heroes", ())]
    game = Game(*units, *more.pop("units"), start=None, heroes=heroes, **ground, **more)
    game.controller.set_audience(audience)
    assert give(game, order("start"))
    return game


def open_order(rng, state):
    mover = state.units[state.turn.active]
    reach = reach_of(GridTable(state), mover)
    target = rng.choice([u for u in state.units.values() if u.side != mover.side])
    choices = [
        order("move", to=rng.choice([*reach.squares()] or [mover.at])),
        order("charge", target=target.id, to=nearest_charge(reach, target) or mover.at),
        order("attack", target=target.id),
        order("guard"),
        *[order("end")] * 2,
    ]
    return rng.choice(choices) | {"unit": mover.id}


def play_in_secret(game, rng):
    """Secret turns and the GM's bookkeeping, none of which may stir the players' view."""
    orders = [order("edit", unit="u2", notes=f"SECRET {rng.random()}")]
    orders += [order("casualties", units="SECRET-a", amount=1, why="SECRET trap")] * (rng.random() < 0.1)
    orders += [order("edit", unit="SECRET-late", status="destroyed")] * (rng.random() < 0.1)
    while True:
        active, before, said = game.state.turn.active, view(game), log(game)
        if lurking := active.startswith("SECRET"):
            at = game.state.units[active].at
            orders += [
                order("move", unit=active, to=[at[0], rng.randint(29, 33)]),
                order("guard", unit=active),
            ]
        while orders:
            give(game, orders.pop(0))
            assert (view(game), log(game)) == (before, said)
        if not lurking:
            return
        assert give(game, order("end", unit=active))


def told(game):
    return bulletin(game.controller, Storybook(game.controller.chronicle(players=True)))


def foreseen(game, data):
    return preview(game.controller, told(game), game.controller.read(data))


def screen(game):
    projection = Projection(told(game), point_of)
    projection.resize(480, 270)
    projection.present(projection.shown)
    projection.show()
    image = pixels(projection)
    projection.close()
    return image


def assert_alike(one, other):
    application()
    assert view(one) == view(other)
    assert "SECRET" not in repr(view(other)) + repr(log(other))
    assert log(one) == log(other)
    assert screen(one) == screen(other)
    for kind, suffix in FORMATS:
        first, second = (exported(g.controller.chronicle(players=True), kind, suffix) for g in (one, other))
        assert first == second, (kind, suffix)
    gms = [exported(game.controller.chronicle(players=False), "cards", "pdf") for game in (one, other)]
    assert gms[0] != gms[1]


@pytest.mark.parametrize("seed", range(6))
def test_grid_twins_stay_alike_through_play(qapp, seed):
    audience = [BLUE, Audience(), Audience(("blue",), enemy_figures=False)][seed % 3]
    plain, secret, rng = (
        grid_twin(seed, audience, False),
        grid_twin(seed, audience, True),
        random.Random(seed),
    )
    for number in range(45):
        play_in_secret(secret, random.Random(number))
        assert (view(plain), log(plain)) == (view(secret), log(secret))
        data = open_order(rng, plain.state)
        assert told(plain) == told(secret)
        for order_ in (data, order("cast", hero="ilsa", spell="fireball", at=[rng.randint(2, 16), 14])):
            assert foreseen(plain, order_) == foreseen(secret, order_)
        done = give(plain, data, number)
        if plain.controller.view.over:
            plain.controller.undo()
        else:
            assert give(secret, data, number) == done
    play_in_secret(secret, rng)
    assert plain.state.turn.round >= 2
    assert secret.controller.position > plain.controller.position + 20
    if seed < 3:
        assert_alike(plain, secret)


def frames(game):
    chronicle, seen = game.controller.chronicle(players=True), []
    at = chronicle.first_frame()
    while at is not None:
        seen.append((chronicle.players_view(at), chronicle.told(at)))
        at = chronicle.next_frame(at)
    return seen


@pytest.mark.parametrize("seed", range(4))
def test_a_replay_has_no_frame_for_a_secret_step(seed):
    plain, secret = grid_twin(seed, BLUE, False), grid_twin(seed, BLUE, True)
    for number in range(10):
        play_in_secret(secret, random.Random(number))
        active = plain.state.turn.active
        for game in (plain, secret):
            assert give(game, order("face", unit=active, to=["east", "west"][number // 4 % 2]))
            assert give(game, order("end", unit=active))
    play_in_secret(secret, random.Random(0))
    assert frames(plain) == frames(secret)
    assert len(frames(plain)) == 21


def test_the_enemys_figures_are_absent_when_withheld(qapp):
    def twin(br, creature):
        enemy = unit(
            "b",
            "red",
            20,
            25,
            creatures=[{"name": creature, "count": br}],
            morale="eager" if br % 2 else "shaken",
        )
        engine = {"id": "e", "kind": "engine", "at": [40, 30], "side": "red", "ac": br // 5, "hp": br}
        game = Game(unit("a", "blue", 20, 20, facing="south", initiative=9), enemy, machines=[engine])
        game.controller.set_audience(Audience(("blue",), enemy_figures=False))
        game.do("a attack", 19, 2, target="b")
        return game

    one, other = twin(90, "Orc"), twin(96, "Hobgoblin")
    assert_alike(one, other)
    assert log(one)[-1].lines() == ["a hit b", "  21 = d20 (19)"]
    assert (view(one).veiled, view(one).map.units["a"].unit.br) == ({"b", "e"}, 10)


def test_a_great_monsters_hit_points_traits_and_spells_are_absent_when_withheld(qapp):
    def twin(creature, wound):
        monster = unit("b", "red", 20, 25, creatures=[{"name": creature, "count": 1, "flying": False}], br=10)
        game = Game(unit("a", "blue", 20, 20, facing="south", initiative=9), monster)
        game.controller.set_audience(Audience(("blue",), enemy_figures=False))
        game.do("a attack", 19, 2, target="b")
        game.do("wound", units="b", amount=wound, why="A rock")
        return game

    one, other = twin("Young Red Dragon", 3), twin("Lich", 5)
    assert_alike(one, other)
    assert [each["b"]["hp"] for each in (one, other)] == [140, 103]


def test_their_own_hidden_units_show_once_their_side_is_marked():
    game = Game(
        unit("a", "blue", 5, 5),
        unit("scouts", "green", 5, 30, hidden=True),
        unit("b", "red", 50, 5),
        unit("wolves", "red", 55, 35, hidden=True),
        alliances=[["blue", "green"]],
        start=None,
    )
    assert view(game).pieces == {"a", "b"}
    game.controller.set_audience(BLUE)
    assert view(game).pieces == {"a", "b", "scouts"}
    assert "hidden" in view(game).map.units["scouts"].conditions


def test_reserves_are_announced_from_their_card_or_their_form(gm):
    late = (unit(key, "blue", x, 30, arrives=3) for key, x in (("left", 10), ("right", 20)))
    gm.open(scenario(unit("a", "blue", 5, 5), unit("b", "red", 50, 5), *late, audience={"sides": "blue"}))
    gm.click("left")
    gm.click("right", Qt.KeyboardModifier.ControlModifier)
    assert gm.page.game.selection == ("left", "right")
    gm.come_back()
    card = next(each for each in gm.window.findChildren(CardPanel) if each.isVisible())
    card.repaint()
    gm.push_spot(card, next(spot.name for spot in card.spots if "know nothing" in spot.tip))
    assert gm.page.projector.view().pieces == {"a", "b", "left", "right"}
    gm.key("Ctrl+Z")
    assert gm.page.projector.view().pieces == {"a", "b"}
    gm.click("left")
    gm.menu("Prepare", "Reserve…")
    gm.fill(announced=True)
    assert (gm.page.projector.view().pieces, gm["left"].arrives) == ({"a", "b", "left"}, 3)


def test_a_reserve_that_ends_with_its_ritual_is_never_heard_of():
    bound = unit("SECRET", "blue", 30, 30, reserve=True, bound_to="priest", abilities=["bound-by-ritual"])
    game = Game(unit("a", "blue", 5, 5), unit("priest", "blue", 15, 5), unit("b", "red", 50, 5), bound)
    game.controller.set_audience(BLUE)
    assert give(game, order("casualties", units="priest", amount=99))
    assert game["SECRET"]["status"] == "destroyed" and "SECRET" not in repr((view(game), log(game)))


def test_an_enemy_in_hiding_is_not_announced_as_beaten():
    game = Game(
        unit("a", "blue", 5, 5), unit("b", "red", 5, 20), unit("c", "red", 55, 35, hidden=True), start=None
    )
    give(game, order("start"))
    assert give(game, order("casualties", units="b", amount=10))
    assert view(game).progress == "Round 1"


def test_a_cloaked_engine_strikes_from_nowhere():
    crew = unit("SECRET-crew", "red", 50, 30, initiative=9)
    game = Game(
        unit("a", "blue", 20, 20), crew, machines=[{"id": "SECRET", "guard": "SECRET-crew", **CLOAKED}]
    )
    game.controller.set_audience(BLUE)
    before, cues = view(game), []
    game.controller.listeners.append(cues.extend)
    assert give(game, order("fire", unit="SECRET-crew", target="a"))
    assert log(game)[1].title.startswith("Something unseen ")
    assert "shot" in [cue.kind for cue in cues]
    assert "SECRET" not in repr((log(game), view(game), seen_cues(cues, before, view(game))))


def test_a_path_out_of_hiding_is_not_drawn():
    game = Game(unit("a", "blue", 5, 5), unit("b", "red", 50, 30))
    after = view(game)
    move, word = Cue("move", "b", path=((1, 1), (50, 30))), Cue("word", "b", text="Ambush!")
    assert seen_cues([move, word], replace(after, pieces=frozenset("a")), after) == (word,)
    assert seen_cues([move], after, after) == (move,)


def test_a_sally_past_a_hidden_enemy_looks_as_if_it_were_not_there(qapp):
    def twin(*lurking):
        units = unit("u0", "blue", 20, 10, initiative=9), unit("b", "red", 20, 30), *lurking
        game = Game(*units, heroes=[HERO_OF_U0], rules={"spotting_range": 0})
        game.controller.set_audience(BLUE)
        return game

    twins = twin(), twin(unit("SECRET", "red", 20, 19, hidden=True, types="skirmisher"))
    cast = order("cast", hero="ilsa", spell="fireball", at=[20, 29], sally=True)
    assert foreseen(twins[0], cast) == foreseen(twins[1], cast) and foreseen(twins[0], cast).path[-1] == (
        20,
        22,
    )
    assert all(give(game, cast) for game in twins)
    assert (view(twins[0]), log(twins[0])) == (view(twins[1]), log(twins[1]))


def test_a_cloud_and_a_counterspell_give_no_hidden_enemy_away(qapp):
    def twin(*lurking):
        ilsa = HERO_OF_U0 | {"spells": ["cloudkill", "counterspell"], "slots": [2] * 5}
        shaman = [{"id": "SECRET-shaman", "unit": "SECRET", "spells": ["counterspell"], "slots": [2] * 5}]
        units = unit("u0", "blue", 20, 10, initiative=9), unit("b", "red", 50, 30, initiative=-9), *lurking
        game = Game(*units, heroes=[ilsa, *shaman[: len(lurking)]], rules={"spotting_range": 0})
        game.controller.set_audience(BLUE)
        game.controller.give(game.controller.read(order("cast", hero="ilsa", spell="cloudkill", at=[20, 15])))
        return game

    plain, secret = twin(), twin(unit("SECRET", "red", 20, 17, hidden=True, br=200))
    assert "SECRET-shaman" in secret.controller.waiting.question.title
    assert told(secret).prompt is None
    roll = dice(0)
    secret.controller.finish_waiting(lambda asked: "no" if isinstance(asked, Choice) else roll(asked))
    for game in (plain, secret):
        while game.state.turn.round < 3:
            assert give(game, order("end", unit=game.state.turn.active))
    assert secret["SECRET"]["br"] < 190
    titles = [[(each.title, each.note) for each in log(game)][2:] for game in (plain, secret)]
    assert view(plain) == view(secret) and titles[0][1:] == titles[1][1:]


def location_twin(secret):
    event = {
        "name": "Fire",
        "scene": "A blaze leaps from roof to roof.",
        "play": "SECRET tactics" * secret,
        "challenge": 2,
        "numbers": [{"name": "SECRET foes", "roll": "2d6"}] * secret,
        "pcs": [{"when": "won", "note": "SECRET curse"}] * secret,
    }
    units = ally("a", notes="SECRET" * secret), foe("b", notes="SECRET" * secret)
    planned = {"queue": [3], "struck": [5], "description": "SECRET"} if secret else {}
    return Battle(*units, party=[HERO], events=[event], **planned)


def test_location_twins_are_alike_until_the_consequences_are_revealed(qapp):
    plain, secret = location_twin(False), location_twin(True)
    for data in (
        order("event", name="Fire", numbers=True),
        order("tally", success=True),
        order("outcome", won=True, tolls=True),
    ):
        assert give(plain, data) and give(secret, data)
        assert (told(plain), log(plain)) == (told(secret), log(secret))
    assert_alike(plain, secret)
    event = view(secret).spotlight
    assert (event.title, event.successes, event.consequences) == ("Fire", (1, 2), ())
    secret.controller.toggle_revealed(event.key)
    assert view(secret).spotlight.consequences == ((HERO["name"], "SECRET curse"),)
    assert "SECRET curse" in log(secret)[-1].note


@pytest.mark.parametrize(
    ("consequences", "cost"),
    [
        ({"pcs": [{"when": "lost", "fate": "captured"}]}, "captured"),
        ({"units": [{"when": "lost", "does": "destroy-no-save", "to": "ally-here"}]}, "injury"),
    ],
)
def test_the_party_list_keeps_back_a_fate_or_an_escape_until_it_is_revealed(qapp, consequences, cost):
    event = {"name": "Fire", "scene": "A blaze.", **consequences}
    battle = Battle(ally("a"), foe("b"), party=[{**HERO, "unit": "a"}], events=[event])
    assert give(battle, order("event", name="Fire", numbers=True))

    def fails_the_save(question):
        return "failed" if "failed" in getattr(question, "options", ()) else dice(0)(question)

    battle.controller.give(battle.controller.read(order("outcome", won=False, tolls=True)), fails_the_save)
    (veiled,) = view(battle).party
    assert battle.controller.presenter.ledger(view(battle)).rows[0][3] == "Well"
    battle.controller.toggle_revealed(view(battle).spotlight.key)
    (revealed,) = view(battle).party
    assert cost in revealed.line and cost not in veiled.line + veiled.deeds and not veiled.down
    assert battle.controller.presenter.ledger(view(battle)).rows[0][3] in ("Captured", "Lasting harm")


@pytest.mark.parametrize("does", ["destroy-no-save", "break"])
@pytest.mark.parametrize("then", ["reveal", "next"])
def test_what_an_event_did_to_a_unit_is_unseen_until_it_is_revealed_or_play_moves_on(qapp, does, then):
    def twin(*units):
        event = {"name": "Fire", "scene": "A blaze.", "units": list(units)}
        allies = ally("a"), ally("c", at="rear"), ally("d")
        return Battle(*allies, foe("b"), party=[{**HERO, "unit": "a"}], events=[event])

    plain, secret, cues = twin(), twin({"when": "lost", "does": does, "to": "allies-here"}), []
    secret.controller.listeners.append(cues.extend)
    for game in (plain, secret):
        assert give(game, order("event", name="Fire")) and give(game, order("outcome", won=False, tolls=True))
        assert give(game, order("edit", unit="a", name="Renamed"))
    assert (told(plain), log(plain), screen(plain)) == (told(secret), log(secret), screen(secret))
    assert cues and not seen_cues(cues, view(plain), view(secret))
    if then == "reveal":
        secret.controller.toggle_revealed(view(secret).spotlight.key)
    else:
        assert give(secret, order("next", force=True))
    assert view(secret).map.units["a"].unit.status == secret.state.units["a"].status != "ready"
    assert {"a destroyed", "a broke"} & {entry.title for entry in log(secret)}


def test_a_fate_is_kept_back_by_what_caused_it_and_not_by_its_words():
    event = {"name": "Fire", "scene": "A blaze.", "pcs": [{"when": "lost", "note": "Nearly captured"}]}
    battle = Battle(ally("a"), foe("b"), party=[HERO], events=[event])
    assert give(battle, order("event", name="Fire")) and give(battle, order("outcome", won=False, tolls=True))
    assert give(battle, order("edit-pc", pc=HERO["name"], fate="captured"))
    assert view(battle).party[0].line == "captured"


def test_the_events_card_says_that_it_is_veiled_and_reveals_it(gm):
    event = {"name": "Fire", "scene": "A blaze.", "pcs": [{"when": "lost", "note": "Burns"}]}
    gm.open(location_scenario(ally("a"), foe("b"), party=[HERO], events=[event]))
    gm.page.game.order("event", name="Fire")
    gm.key("L")
    gm.come_back()
    card = gm.controls.card.scene
    assert not gm.page.projector.view().spotlight.consequences
    gm.push_spot(card, "veil 0")
    assert gm.page.projector.view().spotlight.consequences == ((HERO["name"], "Burns"),)
    gm.push_spot(card, "veil 0")
    assert not gm.page.projector.view().spotlight.consequences


def test_the_end_of_the_battle_tells_harm_that_the_gm_never_revealed(qapp):
    event = {"name": "Fire", "scene": "A blaze.", "pcs": [{"when": "lost", "note": "Burns", "lasting": True}]}
    battle = Battle(ally("a"), foe("b"), party=[HERO], events=[event])
    assert give(battle, order("event", name="Fire")) and give(battle, order("outcome", won=False, tolls=True))
    assert view(battle).party[0].deeds == ""
    assert give(battle, order("finish", winner="party"))
    assert view(battle).party[0].deeds == "Suffered lasting harm: Burns"


@pytest.mark.parametrize("camera", ["Follow the action", "Follow me"])
def test_the_window_shows_the_same_pixels_during_drags_and_secret_turns(gm, camera):
    def film(*lurkers):
        units = unit("a", "blue", 10, 10, initiative=5), unit("b", "red", 30, 25, initiative=1)
        window = watched(gm, scenario(*units, *lurkers, map={"width": 120, "height": 80}, gm_dice="typed"))
        gm.menu("Players", camera)
        shots = []
        gm.canvas.look_at(point_of((15, 15)), gm.canvas.zoom)
        gm.key("+", "+")
        shots.append(pixels(window))
        gm.lift("a", (14, 16))
        assert pixels(window) == shots[-1]
        gm.release((14, 16))
        shots.append(pixels(window))
        gm.key("Space")
        if lurkers:
            assert gm.state.turn.active == "wolves"
            gm.key("+", "-", "Ctrl+Left")
            gm.lift("wolves", (104, 68))
            assert pixels(window) == shots[-1]
            gm.release((104, 68))
            assert gm["wolves"].at == (104, 68)
            gm.page.game.order("casualties", units="wolves", amount="1d4")
            assert gm.controller.waiting
            assert pixels(window) == shots[-1]
            gm.key("Ctrl+Z", "Space")
        return [*shots, pixels(window)]

    plain = film()
    assert plain == film(unit("wolves", "red", 110, 70, initiative=3, hidden=True, stealth=30))
    assert plain[0] != plain[1] != plain[2]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("player", [grid_play, location_play], ids=["grid", "locations"])
def test_whatever_is_played_can_be_told_and_names_nothing_unknown(player, seed):
    rng = random.Random(seed)
    game = player.battle(rng)
    controller, sides = game.controller, tuple(game.state.sides)[: seed % 2]
    controller.set_audience(Audience(sides, enemy_figures=seed % 3 > 0))
    for number in range(120):
        if player is grid_play and number % 6 == 0 and game.state.units and not controller.waiting:
            assert give(game, order("edit", unit=rng.choice(list(game.state.units)), hidden=True))
        unknown, position = game.state.units.keys() - view(game).pieces, controller.position
        player.attempt(player.next_gesture(rng, controller, forcing=True), controller)
        chronicle, seen = controller.chronicle(players=True), view(game)
        told = chronicle.told(chronicle.last) if chronicle.last > position else ()
        unknown = (unknown & game.state.units.keys()) - seen.pieces
        # A copy of "u0" is another unit, called "u0 2".
        words = re.findall(r"[\w-]+(?: \d+)?", repr((told, seen.map.units, seen.acting, seen.ringed)))
        assert not unknown & set(words)
    for each in (chronicle, controller.chronicle(players=False)):
        assert len(each.presenter.ledger(each.sight()).rows) >= len(each.sight().map.units)
        assert {sheet.piece for sheet in each.presenter.sheets(each.sight())}.isdisjoint(each.sight().veiled)
        assert list(each.chapters())[-1].position <= each.last
