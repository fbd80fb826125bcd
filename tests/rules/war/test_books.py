"""Whatever happens in a battle is in the war's books afterwards, as a script sees them."""

import pytest

import battlemap
from battlemap import BadInput, Refusal
from battlemap.files.library import forget, keep
from battlemap.files.scenarios import read_scenario, write_scenario
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.pictures import Image
from tests.rules.war.support import army, war

ILSA = {"name": "Ilsa", "class": "wizard", "level": 5, "player": "Ada"}


def state(battle):
    return battle._controller.state


def begun(*armies, seed=1, **keys):
    game = battlemap.new_battle(war(*armies, **keys), seed=seed)
    game.start()
    return game


def facing(ours="400 spearmen", theirs="400 orcs", at="ford", *others, heroes=(), **keys):
    return begun(
        army("watch", "crown", at, ours, heroes=heroes), army("host", "horde", at, theirs), *others, **keys
    )


def do(game, do, **keys):
    return game.give({"do": do, **keys})


def fight(game, at="ford", **keys):
    do(game, "fight", at=at, **keys)
    inner = game.battle_at(at)
    inner.start()
    return inner


def end(game, inner, winner="crown", at="ford"):
    do(inner, "finish", winner=winner)
    do(game, "result", at=at)


def counts(game, key):
    own = game.report()["armies"][key]
    return own["fit"], own["recovering"], own["dead"], own["captive"]


def destroy(inner, unit):
    do(inner, "edit", unit=unit, status="destroyed")


@pytest.mark.parametrize(
    ("part", "after"), [("host-orcs", (100, 30, 270, 0)), ("host-orcs-2", (300, 10, 90, 0))]
)
def test_a_split_unit_loses_the_part_that_was_destroyed(part, after):
    inner = fight(game := facing())
    do(inner, "split", unit="host-orcs", count=100)
    destroy(inner, part)
    end(game, inner)
    assert counts(game, "host") == after and game.report()["raised"]["Orc"] == 400


def test_merged_units_are_lost_together_with_their_earlier_losses():
    game = facing(theirs="200 orcs, 200 orcs")
    first, second = game.report()["armies"]["host"]["units"]
    do(game, "edit-unit", member=second, dead=20, recovering=10)
    inner = fight(game)
    do(inner, "merge", units=[first, second])
    destroy(inner, first)
    end(game, inner)
    assert counts(game, "host") == (0, 47, 353, 0) and list(game.report()["armies"]["host"]["units"]) == [
        first
    ]
    assert "Horde: 333 dead and 37 hurt" in "\n".join(game.log())


@pytest.mark.parametrize(
    "regroup",
    [
        {"do": "split", "unit": "host-orcs", "count": 133},
        {"do": "merge", "units": ["host-orcs", "host-orcs-2"]},
    ],
)
def test_splitting_or_merging_a_hurt_unit_makes_and_loses_no_head(regroup):
    books = []
    for orders in ([], [regroup]):
        inner = fight(game := facing("1200 spearmen", "233 orcs, 150 orcs"))
        do(inner, "edit", unit="host-orcs", current_br=state(inner).units["host-orcs"].br - 7)
        for order in orders:
            inner.give(order)
        end(game, inner)
        books.append(counts(game, "host"))
    assert books[0] == books[1] and books[0][2] > 0


def test_troops_and_heroes_that_join_a_battle_join_the_war_and_a_new_name_stays():
    inner = fight(
        game := facing(),
    )
    wolves = {
        "id": "host-orcs-9",
        "side": "horde",
        "at": [3, 3],
        "creatures": [{"name": "Wolf", "count": 50}],
    }
    do(inner, "reinforce", unit=wolves)
    do(inner, "reinforce", unit={"id": "mob", "name": "The Mob", "side": "crown", "at": [10, 3], "br": 7})
    do(
        inner,
        "add-hero",
        hero={"id": "wren", "name": "Wren", "class": "ranger", "unit": "mob", "leads": True},
    )
    do(inner, "edit", unit="watch-spearmen", name="The Old Guard")
    end(game, inner)
    report = game.report()
    assert [each["name"] for each in report["armies"]["watch"]["units"].values()] == [
        "The Old Guard",
        "The Mob",
    ]
    assert (report["raised"]["Wolf"], counts(game, "host")[0]) == (50, 450)
    do(game, "edit", army="host", at="ford")
    again = state(fight(game))
    mob = again.units["mob"]
    assert (mob.card.book, mob.leader, again.heroes["wren"].unit) == (7, "wren", "mob")


def test_a_newcomer_whose_id_another_army_has_gets_one_of_its_own():
    inner = fight(game := facing("400 spearmen", "400 orcs", "ford", army("far", "crown", "wood")))
    do(inner, "reinforce", unit={"id": "far-spearmen", "side": "crown", "at": [3, 3], "br": 5})
    end(game, inner)
    ids = [key for each in game.report()["armies"].values() for key in each["units"]]
    assert len(ids) == len(set(ids)) == 4


def test_a_unit_that_changes_sides_changes_armies():
    inner = fight(game := facing(theirs="400 orcs, 100 goblins"))
    do(inner, "edit", unit="host-goblins", side="crown", force=True)
    end(game, inner)
    assert (counts(game, "watch")[0], counts(game, "host")[0]) == (500, 400)


def test_those_who_died_before_their_unit_changed_sides_stay_the_dead_of_its_old_army():
    inner = fight(game := facing(theirs="400 orcs, 100 goblins"))
    do(inner, "edit", unit="host-goblins", current_br=state(inner).units["host-goblins"].br // 2)
    end(game, inner)
    fit, hurt, dead, _ = counts(game, "host")
    do(game, "march", army="host", to="ford")
    do(game, "advance", days=3)
    inner = fight(game)
    do(inner, "edit", unit="host-goblins", side="crown", force=True)
    end(game, inner)
    assert dead and counts(game, "host") == (400, 0, dead, 0)
    assert counts(game, "watch") == (fit, hurt, 0, 0)


@pytest.mark.parametrize("comes_back", [False, True])
def test_those_who_fell_in_the_battle_before_their_unit_changed_sides_are_its_old_sides_loss(comes_back):
    inner = fight(game := facing(theirs="400 orcs, 200 goblins"))
    do(inner, "fit", levels={"horde": 16})
    assert state(inner).units["host-goblins"].br == 10
    do(inner, "edit", unit="host-goblins", current_br=state(inner).units["host-goblins"].br // 2)
    do(inner, "edit", unit="host-goblins", side="crown", force=True)
    if comes_back:
        do(inner, "edit", unit="host-goblins", side="horde", force=True)
    end(game, inner)
    ours, theirs = counts(game, "watch"), counts(game, "host")
    assert (ours[2], theirs[2], sum(ours) + sum(theirs)) == (0, 90, 1000)
    (line,) = (each for each in game.log() if " won " in each)
    assert "Horde: 90 dead" in line and line.count("dead") == 1


def test_news_of_an_earlier_day_names_its_day_in_the_story():
    game = begun(army("watch", "crown", "home", "400 spearmen"), army("host", "horde", "camp", "400 orcs"))
    do(game, "march", army="watch", to="ford")
    do(game, "advance", days=30)
    assert [each["text"] for each in game.report()["story"]] == ["Watch reached Ford on day 2"]


def test_a_side_that_joins_a_battle_joins_the_war():
    inner = fight(game := facing())
    do(inner, "reinforce", unit={"id": "riders", "side": "Elves", "at": [3, 3], "br": 5})
    do(inner, "ally", alliances=[["crown", "Elves"]])
    end(game, inner)
    report = game.report()
    assert report["alliances"] == [["crown", "Elves"]] and report["armies"]["elves-army"]["at"] == "ford"


def test_a_unit_that_the_gm_takes_off_the_field_keeps_the_losses_that_it_had():
    inner = fight(game := facing(theirs="400 orcs, 100 goblins"))
    do(inner, "fit", by_the_book=True)
    do(inner, "edit", unit="host-orcs", current_br=state(inner).units["host-orcs"].br // 2)
    do(inner, "remove", units=["host-orcs"])
    end(game, inner)
    assert counts(game, "host") == (300, 20, 180, 0)


def test_the_winner_keeps_the_machine_that_it_has_manned():
    inner = fight(game := facing("300 spearmen", "300 orcs, catapult"))
    destroy(inner, "host-orcs")
    do(inner, "reinforce", unit={"id": "other", "side": "horde", "at": [3, 3], "br": 5})
    x, y = state(inner).machines["host-catapult"].at
    do(inner, "place", unit="watch-spearmen", to=[x - 3, y], force=True)
    do(inner, "man", unit="watch-spearmen", machine="host-catapult", force=True)
    end(game, inner)
    armies = game.report()["armies"]
    assert (armies["watch"]["machines"], armies["host"]["machines"]) == (["host-catapult"], [])
    assert any("captured a machine: Catapult" in line for line in game.log())


def test_the_winner_takes_a_machine_that_was_left_and_the_loser_keeps_one_that_it_mans():
    inner = fight(game := facing(theirs="600 orcs, catapult, ballista"))
    destroy(inner, state(inner).machines["host-ballista"].guard)
    end(game, inner)
    armies = game.report()["armies"]
    assert (armies["watch"]["machines"], armies["host"]["machines"]) == (["host-ballista"], ["host-catapult"])


def test_a_unit_that_a_ritual_raised_in_the_battle_is_not_kept():
    inner = fight(game := facing())
    zombies = {"creatures": [{"name": "Zombie", "count": 50}], "bound_to": "watch-spearmen"}
    do(inner, "reinforce", unit={"id": "risen", "side": "crown", "at": [3, 3], **zombies})
    end(game, inner)
    assert counts(game, "watch") == (400, 0, 50, 0)


def test_a_machine_for_which_no_unit_has_room_is_on_the_field_unmanned():
    game = facing()
    do(game, "raise", army="watch", machines=[{"template": "catapult"}])
    (machine,) = state(fight(game)).machines.values()
    assert (machine.name, machine.side, machine.guard) == ("Catapult", "crown", None)


def test_the_side_with_the_pcs_is_the_party_and_the_gm_is_told_who_is_left_out():
    host = army("host", "horde", "wood", "300 orcs, ram", heroes=[{"name": "Gharrok"}])
    game = begun(host, army("watch", "crown", "wood", heroes=[ILSA]))
    lines = do(game, "fight", at="wood").lines
    inner = state(game.battle_at("wood"))
    assert list(inner.party) == ["ilsa"] and inner.units["watch-spearmen"].side == "party"
    assert [
        line for line in lines if "fights without" in line and ("Ram" in line or "Gharrok" in line)
    ] == list(lines[:2])
    assert not any("without" in line for line in game.log(players=True))


def test_a_hero_named_gate_can_fight_at_a_fort():
    game = facing(heroes=[{"name": "Gate"}])
    do(game, "place", place={"id": "ford", "field": "fort"})
    inner = state(fight(game))
    assert "gate" in inner.heroes and any(each.gate for each in inner.machines.values())


def test_an_injury_is_told_in_its_battles_deeds_and_on_the_players_map_of_the_war():
    inner = fight(game := facing(at="wood", heroes=[ILSA]), "wood")
    do(inner, "edit-pc", pc="ilsa", cost="A broken arm")
    end(game, inner, "party", "wood")
    in_battle, at_war = (each._controller.chronicle(players=True).players_view() for each in (inner, game))
    assert in_battle.party[0].deeds == "Suffered lasting harm: A broken arm"
    assert at_war.party[0].line == "A broken arm"
    assert at_war.party[0].deeds == "Fought in 1 battle. Lasting harm: A broken arm"


@pytest.mark.parametrize(("at", "side"), [("ford", "crown"), ("wood", "party")])
def test_a_change_of_sides_is_a_headline_of_the_battles_story(at, side):
    inner = fight(facing(theirs="400 orcs, 100 goblins", at=at), at)
    do(inner, "edit", unit="host-goblins", side=side, force=True)
    assert [each["weight"] for each in inner.report()["story"] if "went over" in each["text"]] == ["headline"]
    assert any("Goblins went over to Crown" in line for line in inner.log(players=True))


@pytest.mark.parametrize(("suffix", "heading"), [("md", "## Battle "), ("html", '<h2 id="battle-')])
def test_each_battle_has_a_chapter_with_the_losses_that_the_war_booked(suffix, heading, tmp_path, qapp):
    fight(game := facing("800 spearmen"))
    do(game, "tell", at="ford", winner="crown", losses={"horde": 50})
    do(game, "edit", army="host", at="ford")
    do(game, "settle", at="ford")
    game.export(path := tmp_path / f"war.{suffix}", players=True, width=200)
    _, told, settled = path.read_text("utf-8").split("Appendix")[0].split(heading)
    assert "Horde: 180 dead and 20 hurt" in told and "<table" not in told
    assert f"Horde: {counts(game, 'host')[2] - 180} dead" in settled


def test_a_side_with_no_unit_left_among_locations_is_not_said_to_have_drawn():
    inner = fight(game := facing(at="wood"), "wood")
    destroy(inner, "host-orcs")
    do(game, "result", at="wood")
    assert any("The enemy had no unit left" in line for line in game.log())


def test_an_injury_and_captivity_last_until_the_gm_clears_them():
    game = facing(at="wood", heroes=[ILSA, {"name": "Bram", "player": "Bo"}])
    inner = fight(game, "wood")
    do(inner, "edit-pc", pc="ilsa", cost="A broken arm")
    do(inner, "edit-pc", pc="bram", fate="captured")
    end(game, inner, "party", "wood")
    assert any("Bram" in line and "captured" in line for line in game.log(players=True))
    do(game, "advance", days=20)
    do(game, "edit", army="host", at="wood")
    party = state(fight(game, "wood")).party
    assert ([cost.text for cost in party["ilsa"].harm], party["bram"].fate) == (
        ["A broken arm"],
        Fate.CAPTURED,
    )
    do(game, "tell", at="wood", winner="crown")
    do(game, "edit-hero", member="ilsa", harm=[])
    do(game, "free", members="bram")
    own = game.report()["armies"]["watch"]
    assert (own["harm"], own["heroes"]["bram"]) == ({}, "fighting")


def mixed_battle():
    picture = Image(b"picture", 1, 1)
    orcs = [{"name": "Orc", "count": 400}]
    units = [
        {"id": "orcs", "side": "red", "at": [3, 3], "creatures": orcs, "picture": picture},
        {"id": "quick", "side": "red", "at": [9, 3], "br": 16, "commander": {"name": "Ugga", "charisma": 2}},
        {
            "id": "typed",
            "side": "grey",
            "at": [15, 3],
            "creatures": [{"name": "Goblin", "count": 100}],
            "br": 50,
        },
        {
            "id": "dead",
            "side": "red",
            "at": [21, 3],
            "creatures": [{"name": "Zombie", "count": 200}],
            "bound_to": "quick",
        },
        {"id": "foe", "side": "blue", "at": [9, 30], "br": 20},
    ]
    heroes = [{"id": "ash", "player": "Ada", "side": "blue", "at": [1, 30], "status": "captured"}]
    keys = {"units": units, "heroes": heroes, "alliances": [["red", "grey"]], "house_rules": {"scale": 5}}
    battle = battlemap.new_battle({"mode": "grid", **keys}, seed=1)
    battle.start()
    return battle, picture


def test_a_war_from_a_battle_keeps_its_ratings_pictures_allies_and_captives():
    battle, picture = mixed_battle()
    game = battle.next_battle(war=True)
    game.start()
    for key in game.report()["armies"]:
        do(game, "march", army=key, to="field")
    do(game, "advance", days=5)
    after = state(fight(game, "field"))
    assert {key: unit.card.book for key, unit in after.units.items()} == {
        "orcs": 16,
        "quick": 16,
        "typed": 50,
        "dead": 4,
        "foe": 20,
    }
    assert (
        after.portraits[after.units["orcs"].portrait] == picture
        and after.units["dead"].card.bound_to == "quick"
    )
    assert after.armies["red"] == after.armies["grey"] != after.armies["blue"]
    assert after.heroes["ash"].fate is Fate.CAPTURED
    assert after.characters[after.units["quick"].commander].name == "Ugga"


def test_an_ability_that_acts_at_the_start_acts_again_in_the_next_battle():
    leader = {"name": "Hale", "abilities": ["born-leader"]}
    units = [{"id": "a", "side": "red", "at": [3, 3], "br": 9, "commander": leader}]
    units.append({"id": "b", "side": "blue", "at": [30, 30], "br": 9})
    battle = battlemap.new_battle({"mode": "grid", "units": units})
    for _ in range(2):
        battle.start()
        assert battle.report()["units"]["a"]["morale"] == "eager"
        battle = battle.next_battle()


def test_survivors_under_br_1_march_on():
    units = [
        {"id": "few", "side": "red", "at": [3, 3], "creatures": [{"name": "Goblin", "count": 40}]},
        {"id": "foe", "side": "blue", "at": [9, 30], "br": 20},
    ]
    battle = battlemap.new_battle({"mode": "grid", "units": units})
    destroy(battle, "few")
    few = state(battle.next_battle()).units["few"]
    assert (few.br, few.card.groups[0].count) == (1, 4)
    (remnant,) = state(battle.next_battle().next_battle(war=True)).armies["red-army"].units
    assert remnant.count() == 4 and remnant.is_remnant


def test_a_war_from_a_battle_begins_with_its_losses_records_and_morale():
    battle, _ = mixed_battle()
    do(battle, "edit", unit="orcs", current_br=8)
    do(battle, "finish", winner="grey")
    war = state(battle.next_battle(war=True))
    (orcs,) = (troop for troop in war.armies["red-army"].units if troop.id == "orcs")
    assert [orcs.count(which) for which in ("fit", "recovering", "dead")] == [200, 20, 180]
    assert (war.record_of("orcs").text, war.spirit_of("orcs"), war.spirit_of("foe")) == (
        "1 battle, lost 180",
        1,
        -1,
    )


def test_a_winner_with_nobody_fit_takes_the_place_and_recovers_there():
    game = facing(at="camp")
    do(game, "tell", at="camp", winner="crown", losses={"crown": 100})
    do(game, "advance", days=7)
    assert (game.report()["places"]["camp"]["holder"], counts(game, "watch")[0]) == ("crown", 40)


def test_on_an_open_field_the_party_starts_from_its_own_camp_whoever_holds_the_place():
    game = facing(at="wood", heroes=[ILSA])
    do(game, "place", place={"id": "wood", "holder": "horde", "field": "plain"})
    battle = state(fight(game, "wood"))
    assert battle.units["watch-spearmen"].at in ("our-camp", "our-lines")


def test_a_place_has_a_location_map_of_its_own_in_every_battle():
    def map_at(place, ours):
        game = facing(ours, at=place)
        do(game, "place", place={"id": place, "field": "forest", "mode": "locations"})
        return state(fight(game, place)).region

    assert map_at("wood", "90 scouts") == map_at("wood", "900 archers") != map_at("moor", "90 scouts")


def test_a_war_as_a_scenario_keeps_slots_wounds_records_and_the_disbanded(tmp_path):
    game = facing("800 spearmen, ballista", heroes=[ILSA | {"harm": ["A limp"]}])
    inner = fight(game)
    do(inner, "edit-hero", hero="ilsa", current_hp=3, slots_left=[1, 0, 2])
    end(game, inner)
    do(game, "disband", members="watch-spearmen-1")
    before = state(game)
    write_scenario(path := tmp_path / "war.toml", game._controller.system.written(before))
    after = state(battlemap.new_battle(read_scenario(path)))
    assert after.armies["watch"].members == before.armies["watch"].members
    assert (after.armies["watch"].heroes[0].hp, after.armies["watch"].count("disbanded")) == (3, 267)
    assert [after.record_of(key).text for key in ("ilsa", "watch-spearmen-1")] == ["1 battle"] * 2


def test_a_war_needs_no_library_but_its_own(tmp_path):
    keep("spells", [{"name": "Moonfire", "level": 1, "range": 60, "size": 20, "damage": "3d6"}])
    game = facing(heroes=[ILSA | {"spells": ["Moonfire"]}])
    game.save(saved := tmp_path / "war.battle")
    write_scenario(written := tmp_path / "war.toml", game._controller.system.written(state(game)))
    forget("spells", "Moonfire")
    for path in (saved, written):
        elsewhere = battlemap.open_battle(path)
        elsewhere.start()
        assert state(fight(elsewhere)).spells["moonfire"].name == "Moonfire"


def with_unit(**keys):
    unit = {"name": "Pikes", "creatures": [{"name": "Guard", "count": 100}], **keys}
    return war(army("watch", "crown", "wood", "", units=[unit]), army("host", "horde", "wood"))


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        (with_unit(grid={"types": 5}), r'units #1 \("Pikes"\), grid, types: should be a list'),
        (with_unit(grid={"speeed": 5}), 'grid: unknown key "speeed". Did you mean "speed"'),
        (with_unit(grid={"abilities": ["nonesuch"]}), 'there is no ability "nonesuch"'),
        (with_unit(grid={"commander": {"abilities": ["nonesuch"]}}), 'there is no ability "nonesuch"'),
        (with_unit(locations={"morale": "brave"}), "locations, morale: should be a whole number"),
        (with_unit(locations={"type": "pikes"}), 'there is no unit type "pikes"'),
        (
            war(army("a", "crown", "ford", heroes=[{"name": "Ilsa", "spells": ["nonesuch"]}])),
            'no spell "nonesuch"',
        ),
        (
            war(every_battle={"grid": {"house_rules": {"wals": "solid"}}}),
            'every_battle, grid.*unknown key "wals"',
        ),
        (
            war(every_battle={"locations": {"queue": ["nonesuch"]}}),
            'every_battle, locations.*no event "nonesuch"',
        ),
    ],
)
def test_a_bad_card_is_refused_when_the_war_is_opened(scenario, cause):
    with pytest.raises(BadInput, match=cause):
        battlemap.new_battle(scenario)


def test_a_morale_typed_as_the_book_prints_it_is_shifted_by_a_victory():
    game = battlemap.new_battle(with_unit(locations={"morale": "7+"}, spirit=1))
    game.start()
    assert state(fight(game, "wood")).units["watch-pikes"].morale == 6


def test_an_army_that_has_surrendered_cannot_march_and_its_heroes_are_captive():
    game = facing("400 spearmen", "100 orcs", "home", army("rear", "horde", "ford"), heroes=[ILSA])
    do(game, "tell", at="home", winner="horde")
    assert game.report()["armies"]["watch"]["heroes"] == {"ilsa": "captured"}
    with pytest.raises(Refusal, match="has surrendered"):
        do(game, "march", army="watch", to="wood")


def test_a_meeting_names_a_side_s_armies_together():
    game = facing("400 spearmen", "400 orcs", "ford", army("help", "crown", "ford"))
    assert "Watch and Help met Host at Ford" in game.log()


def test_the_log_tells_of_a_commander_who_fell_with_their_unit():
    do(game := facing(), "edit-unit", member="host-orcs", commander="Gruul")
    destroy(inner := fight(game), "host-orcs")
    end(game, inner)
    assert any(line.startswith("Gruul, of Host, was killed") for line in game.log())


def test_settling_stops_when_one_side_has_no_units_left():
    inner = fight(game := facing(at="wood", heroes=[ILSA]), "wood")
    destroy(inner, "host-orcs")
    do(game, "settle", at="wood")
    watched = game.battle_at("wood")
    assert counts(game, "watch") == (400, 0, 0, 0)
    assert [step.order["do"] for step in watched.steps()[len(inner.steps()) :]] == ["finish", "survivors"]


def test_the_log_tells_who_joined_or_changed_sides_and_no_guessed_dead_are_booked():
    inner = fight(game := facing(theirs="400 orcs, 100 goblins"))
    do(inner, "edit", unit="host-goblins", side="crown", force=True)
    for key, x in (("Mob", 3), ("Rabble", 10)):
        do(inner, "reinforce", unit={"id": key, "side": "crown", "at": [x, 3], "br": 5})
    destroy(inner, "Rabble")
    end(game, inner)
    assert {"Goblins went over from Host to Watch", "Mob joined Watch"} <= set(game.log())
    assert counts(game, "watch") == (550, 0, 0, 0)


def test_a_loser_takes_the_days_of_its_road():
    game = facing(at="moor")
    do(game, "tell", at="moor", winner="horde")
    places = [game.report()["armies"]["watch"]["at"]]
    for _ in range(2):
        do(game, "advance")
        places.append(game.report()["armies"]["watch"]["at"])
    assert places == [None, None, "ford"]


@pytest.mark.parametrize("at", ["ford", "wood"])
def test_an_undecided_battle_goes_to_the_side_that_has_lost_the_smaller_share(at):
    game = facing("2400 spearmen", "1200 orcs", at)
    inner = fight(game, at)
    for key in (
        "watch-spearmen-1",
        "watch-spearmen-2",
        "watch-spearmen-3",
        "watch-spearmen-4",
        "host-orcs-1",
    ):
        destroy(inner, key)
    lines = do(game, "result", at=at).lines
    (battle,) = game.report()["battles"].values()
    assert (battle["winner"], battle["why"]) == ("horde", "ahead")
    assert "smaller share" in lines[0] and "(67% of its strength)" in lines[0] and "(33% of" in lines[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_settled_location_battle_reopens_as_won_with_the_survivors_that_the_war_has(seed):
    game = facing("2400 spearmen", "1200 orcs", "wood", seed=seed)
    do(game, "settle", at="wood")
    inner, (battle,) = game.battle_at("wood"), game.report()["battles"].values()
    assert state(inner).verdict.winner == {"crown": "party", "horde": "enemy"}[battle["winner"]]
    assert not any("overruled" in line.lower() for line in inner.log())
    shares = {
        key: 100 if u["survivors"] is None else u["survivors"] for key, u in inner.report()["units"].items()
    }
    units = {key: unit for each in game.report()["armies"].values() for key, unit in each["units"].items()}
    assert shares == {key: (400 - unit["dead"]) // 4 for key, unit in units.items()}


@pytest.mark.parametrize(
    "order", [{"do": "settle"}, {"do": "tell", "winner": "crown"}, {"do": "withdraw", "side": "horde"}]
)
def test_what_was_fought_of_a_battle_counts_however_it_is_ended(order):
    inner = fight(game := facing(theirs="400 orcs, 100 goblins"))
    destroy(inner, "host-orcs")
    game.give(order | {"at": "ford"})
    assert game.report()["armies"]["host"]["units"]["host-orcs"]["dead"] == 360
    assert game.battle_at("ford").steps()[: len(inner.steps())] == inner.steps()


def test_the_gm_s_words_and_each_day_s_battle_are_in_the_chronicle(tmp_path, qapp):
    game = begun(army("watch", "crown", "ford"), army("host", "horde", "camp"))
    for days in (7, 1, 1, 1, 1):
        do(game, "advance", days=days)
    do(game, "edit", army="host", at="ford")
    do(game, "tell", at="ford", winner="crown", words="The ford ran red <b>until</b> dusk")
    do(game, "advance", days=2)
    do(game, "edit", army="host", at="ford")
    do(game, "withdraw", at="ford", side="horde", words="They slipped away by night.")
    game.export(path := tmp_path / "war.html", players=True)
    page = path.read_text("utf-8")
    story = page[: page.index("<details")]
    assert (
        "The ford ran red &lt;b&gt;until&lt;/b&gt; dusk" in story and "They slipped away by night." in story
    )
    days = {each["text"]: each["round"] for each in game.report()["story"]}
    assert (days["Crown won the Battle of Ford"], days["Crown kept the field at Ford"]) == (12, 14)


class TestAllies:
    def allied(self, *armies):
        return begun(
            *armies,
            army("far", "horde", "camp"),
            army("rear", "crown", "home"),
            alliances=[["crown", "elves"]],
        )

    def test_they_do_not_meet_as_enemies_or_take_each_other_s_places_and_rest_in_them(self):
        game = self.allied(
            army("bows", "elves", "wood", to="home"), army("watch", "crown", "ford", to="wood")
        )
        do(game, "edit-unit", member="bows-spearmen", recovering=50)
        do(game, "advance", days=10)
        report = game.report()
        assert (report["day"], report["meetings"], report["armies"]["bows"]["at"]) == (11, [], "home")
        assert [report["places"][key]["holder"] for key in ("home", "ford", "wood")] == [
            "crown",
            "crown",
            "elves",
        ]
        assert counts(game, "bows") == (400, 0, 0, 0)

    @pytest.mark.parametrize(("at", "winner"), [("ford", "elves"), ("wood", "party")])
    def test_they_fight_side_by_side_and_each_keeps_its_own(self, at, winner):
        game = self.allied(
            army("watch", "crown", at), army("bows", "elves", at, "200 archers"), army("host", "horde", at)
        )
        inner = fight(game, at)
        sides = {unit.side for key, unit in state(inner).units.items() if key != "host-spearmen"}
        assert sides == ({"crown", "elves"} if at == "ford" else {"party"})
        destroy(inner, "bows-archers")
        end(game, inner, winner, at)
        armies = game.report()["armies"]
        assert (armies["watch"]["at"], armies["watch"]["fit"], armies["bows"]["fit"]) == (at, 400, 0)
        assert any(line.startswith(("Elves and Crown won", "Crown and Elves won")) for line in game.log())
        assert armies["host"]["at"] != at and state(game).spirit_of("watch-spearmen") == 1

    def test_they_pass_each_other_on_a_road(self):
        game = self.allied(
            army("bows", "elves", "ford", to="moor"), army("watch", "crown", "moor", to="ford")
        )
        do(game, "advance", days=3)
        assert [game.report()["armies"][key]["at"] for key in ("bows", "watch")] == ["moor", "ford"]
        assert not any("Bows reached Ford" in line or "Watch reached Moor" in line for line in game.log())

    def test_breaking_an_alliance_makes_a_meeting(self):
        game = self.allied(army("watch", "crown", "ford"), army("bows", "elves", "ford"))
        do(game, "ally", alliances=[])
        assert game.report()["meetings"] == ["ford"]


@pytest.mark.parametrize(("place", "fit"), [("ford", 400), ("moor", 0)])
def test_the_hurt_recover_only_in_a_friend_s_place(place, fit):
    """An army with nobody fit takes no place, so the moor stays nobody's."""
    game = begun(army("watch", "crown", "home"), army("far", "horde", "camp"))
    do(game, "edit-unit", member="watch-spearmen", recovering=400)
    do(game, "edit", army="watch", at=place)
    do(game, "advance", days=10)
    assert counts(game, "watch")[0] == fit


def test_a_troop_too_large_for_the_grid_is_divided_when_it_comes_to_one():
    unit = {"name": "Levy", "creatures": [{"name": "Guard", "count": 1001}]}
    game = begun(army("watch", "crown", "ford", "", units=[unit]), army("host", "horde", "ford"))
    do(game, "settle", at="ford")
    units = game.report()["armies"]["watch"]["units"].values()
    assert sorted(each["fit"] + each["recovering"] + each["dead"] + each["captive"] for each in units) == [
        333,
        334,
        334,
    ]


def test_a_script_is_told_what_it_cannot_reach():
    game = facing()
    with pytest.raises(BadInput, match="no battle has been played at Ford"):
        game.battle_at("ford")
    with pytest.raises(BadInput, match="this is a war"):
        game.next_battle()
    do(game, "fight", at="ford")
    with pytest.raises(Refusal, match="has not been played"):
        do(game, "result", at="ford")
    assert game.battle_at("ford") is game.battle_at("Ford")
    with pytest.raises(BadInput, match="this is a battle"):
        game.battle_at("ford").battle_at("ford")


@pytest.mark.parametrize("at", ["ford", "wood"])
def test_pcs_whose_army_has_only_remnants_fight_beside_them(at):
    game = facing("400 spearmen", "400 orcs", at, heroes=[ILSA])
    do(game, "edit-unit", member="watch-spearmen", dead=397)
    inner = fight(game, at)
    assert "watch-spearmen" in state(inner).units and "Ilsa" in str(inner.report())
    end(game, inner, "crown" if at == "ford" else "party", at)
    assert counts(game, "watch") == (3, 0, 397, 0) and state(game).armies["watch"].units[0].is_remnant


def test_losses_that_are_stated_for_one_unit_leave_what_was_fought_of_the_others():
    inner = fight(game := facing(theirs="400 orcs, 100 goblins"))
    destroy(inner, "host-goblins")
    do(inner, "split", unit="watch-spearmen")
    do(game, "result", at="ford", winner="crown", units={"watch-spearmen": {"dead": [7]}})
    assert (counts(game, "watch"), counts(game, "host")) == ((393, 0, 7, 0), (400, 10, 90, 0))


def test_a_heros_features_go_to_their_battle_and_come_home_as_spent():
    grog = {"name": "Grog", "class": "barbarian", "level": 3, "spent": {"rage": 1}}
    inner = fight(game := facing(heroes=[grog]))
    assert inner.report()["heroes"]["grog"]["features"] == {"rage": 2}
    do(inner, "edit-hero", hero="grog", spent={"rage": 3})
    end(game, inner)
    do(game, "edit-hero", member="grog", **{"class": "fighter"})
    (home,) = state(game).armies["watch"].heroes
    assert (home.spent, home.features) == (("rage",) * 3, ("second-wind", "action-surge"))
