"""Opponents and battles to try the autopilot on. The benchmark plays many, and the tests a few."""

import random
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from battlemap.controller.systems import rule_system
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.schema import Order
from battlemap.rules.core.system import Json
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.targets import out_of_reach
from battlemap.rules.grid.model.geometry import SPAN, Arc, arc_of, facing_towards, squares_apart, touching
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.movement.flight_and_charge import nearest_charge, reach_of
from battlemap.tactics.grid.pilot import GridPilot
from battlemap.tactics.pilot import Decision, pilot_for
from battlemap.tactics.playout import Ending, PlayOut
from battlemap.tactics.workers import Trial

_TYPES = (["infantry"], ["spear"], ["skirmisher"], ["cavalry"], ["cavalry", "skirmisher"])
_FACINGS = ("north", "east", "south", "west")
_HOMEBREW: list[Json] = [
    {
        "name": "Jeer",
        "triggers": [
            {"when": "chosen", "to": "enemies", "within": 200, "effects": [{"do": "casualties", "amount": 1}]}
        ],
    },
    {
        "name": "Mend",
        "takes_action": True,
        "triggers": [
            {"when": "chosen", "to": "a-friend", "within": 100, "effects": [{"do": "heal", "amount": "2d4"}]}
        ],
    },
    {"name": "Mire", "modifiers": [{"stat": "speed", "amount": -150, "to": "enemies", "within": 200}]},
    {
        "name": "Ward",
        "modifiers": [{"grants": "cannot-be-attacked", "only_if": "melee", "unless": "from-rear"}],
    },
]


def set_up(scenario: Json) -> Any:
    return rule_system(scenario["mode"]).set_up(scenario, library)


def play(scenario: Json, seed: int, rounds: int = 50) -> Ending:
    mode = scenario["mode"]
    return PlayOut(rule_system(mode), pilot_for(mode, seed), set_up(scenario), seed).finish(rounds)


Rival = Callable[[GridBattle, Unit, Sequence[Order]], Decision]


class Match(GridPilot):
    """An autopilot that lets a rival play one side."""

    def __init__(self, side: str | None = None, rival: Rival | None = None) -> None:
        super().__init__()
        self.side, self.rival = side, rival

    def command(self, battle: GridBattle, unit: Unit, given: Sequence[Order]) -> Decision:
        if not self.rival or unit.side != self.side:
            return super().command(battle, unit, given)
        return self.rival(battle, unit, given)


def rival_called(name: str) -> Rival | None:
    """Return the scripted rival of this name, or None for the autopilot itself."""
    script = {"plodder": _plod, "flanker": _flank}.get(name)
    return (
        (lambda battle, unit, given: Decision(script(GridTable(battle, quiet=True), unit, given)))
        if script
        else None
    )


def _flank(table: GridTable, unit: Unit, given: Sequence[Order]) -> Order:
    """Choose a charge at the nearest enemy's side or rear if one is in reach, and else plod."""
    if not given and "skirmisher" not in unit.card.types:
        enemies = [other for other in table.units() if other.fighting and table.hostile(unit, other)]
        reach = reach_of(table, unit)
        for target in sorted(enemies, key=lambda other: squares_apart(other.at, unit.at))[:3]:
            if touching(unit.at, target.at) and arc_of(unit.at, target.at, target.facing) is not Arc.FRONT:
                return orders.Attack(unit=unit.id, target=target.id)
            beside = reach.board.squares(reach.stops & reach.board.around(target.at, SPAN))
            if flanks := [at for at in beside if arc_of(at, target.at, target.facing) is not Arc.FRONT]:
                return orders.Charge(
                    unit=unit.id, target=target.id, to=min(flanks, key=lambda at: reach.cost(at) or 0)
                )
    return _plod(table, unit, given)


def _plod(table: GridTable, unit: Unit, given: Sequence[Order]) -> Order:
    """Choose a simple order: shoot if it can, leave the routing alone, and else close on its target."""
    enemies = [other for other in table.units() if other.fighting and table.hostile(unit, other)]
    target = min(enemies, key=lambda other: squares_apart(other.at, unit.at))
    if not table.turn.acted:
        if not out_of_reach(table, unit, target):
            return orders.Attack(unit=unit.id, target=target.id)
        if not given and (reach := reach_of(table, unit)).stops:
            if "skirmisher" not in unit.card.types and (to := nearest_charge(reach, target)):
                return orders.Charge(unit=unit.id, target=target.id, to=to)
            stand_off = unit.card.range // 20 + SPAN - 1 if "skirmisher" in unit.card.types else 0
            to = min(
                reach.squares(),
                key=lambda at: (max(stand_off, squares_apart(at, target.at)), squares_apart(at, unit.at)),
            )
            return orders.Move(unit=unit.id, to=to)
    facing = facing_towards(unit.at, target.at)
    if 0 < unit.facing.turns_to(facing) * unit.card.speed / 4 <= unit.card.speed - table.turn.spent:
        return orders.Face(unit=unit.id, to=facing)
    return orders.End(unit=unit.id)


def equal_armies(seed: int, count: int | None = None) -> Json:
    """Return a scenario with a random army and ground, and the same again turned half round."""
    rng = random.Random(seed)
    count = count or rng.randint(4, 10)
    rows = min(count, 20 if count > 10 else 6)
    width, height = 50 + 14 * -(-count // rows), 7 * max(rows, 6) + 6
    units, terrain = [], []
    for number in range(count):
        types = rng.choices(_TYPES, (4, 3, 3, 2, 1))[0]
        x, y = (
            width // 2 - 20 - 7 * (number // rows),
            6 + 7 * (number % rows) + 7 * (max(rows, 6) - rows) // 2,
        )
        card = {"types": types, "br": rng.randint(8, 22), "speed": 600 if "cavalry" in types else 300}
        card |= {"commander": {"charisma": rng.randint(0, 3)}}
        units.append(card | {"id": f"west {number}", "side": "west", "at": [x, y], "facing": "east"})
        units.append(
            card
            | {
                "id": f"east {number}",
                "side": "east",
                "at": [width - 1 - x, height - 1 - y],
                "facing": "west",
            }
        )
    for _ in range(rng.randint(0, 3)):
        x, y, size = rng.randrange(width - 10), rng.randrange(height - 10), rng.randint(4, 9)
        ground: Json = rng.choice([{"kind": "difficult"}, {"height": 40}])
        terrain.append(ground | {"from": [x, y], "to": [x + size, y + size]})
        terrain.append(
            ground
            | {"from": [width - 1 - x - size, height - 1 - y - size], "to": [width - 1 - x, height - 1 - y]}
        )
    return {"mode": "grid", "map": {"width": width, "height": height}, "units": units, "terrain": terrain}


def generated_armies(seed: int) -> Json:
    """Return a scenario with the same random army on each side of a field that has no walls."""
    rng = random.Random(seed)
    troops = {
        "spearmen": 400,
        "orcs": 100,
        "archers": 300,
        "light cavalry": 80,
        "heavy cavalry": 50,
        "horse archers": 80,
    }
    picks = Counter(rng.choices(list(troops), (4, 4, 3, 1, 1, 1), k=rng.randint(5, 10)))
    line = ", ".join(f"{troops[name]} {name}" for name in picks.elements())
    kinds = [kind for kind in FieldKind if not kind.walled]
    return generated(
        "grid", Wish(kinds[seed % len(kinds)], seed, (f"west: {line}", f"east: {line}")), library
    )


def contest(
    games: Iterable[int], rival: str, armies: Callable[[int], Json] = generated_armies
) -> Counter[str]:
    """Play games against a rival, and count the results. Each pair has one set-up, with sides swapped."""
    results, pilot, battles = (
        Counter[str](),
        Match(rival=rival_called(rival)),
        cache(lambda pair: set_up(armies(pair))),
    )
    for game in games:
        ours, pilot.side = ("west", "east") if game % 2 else ("east", "west")
        winner = PlayOut(rule_system("grid"), pilot, battles(game // 2), game).finish().winner
        results["won" if winner == ours else "lost" if winner else "undecided"] += 1
    return results


def siege(seed: int, bows_to_one: int = 3) -> str:
    """Play a generated siege, with a ram and three to one in numbers, and say how it went."""
    rng = random.Random(seed)
    foot, bows = 400 * rng.randint(2, 5), 400 * rng.randint(1, 2)
    besiegers = f"{3 * (foot + bows) - bows_to_one * bows} spearmen, {bows_to_one * bows} archers, ram"
    armies = (f"{foot} spearmen, {bows} archers", besiegers)
    battle = set_up(
        generated("grid", Wish((FieldKind.FORT, FieldKind.TOWN)[seed % 2], seed, armies), library)
    )
    play = PlayOut(rule_system("grid"), pilot_for("grid", seed), battle, seed)
    winner = play.finish().winner
    if any(each.wall and not each.hp for each in play.battle.machines.values()):
        return "breached"
    return "won first" if winner == list(battle.sides)[1] else "held"


def set_up_wins(path: Path, way: int, runs: int) -> float:
    """Return the share of play-outs that a set-up's first side wins."""
    scenario = tomllib.loads(path.read_text("utf-8"))
    side, grid = scenario["units"][0]["side"], scenario["mode"] == "grid"
    trial = Trial(scenario["mode"], set_up(varied(scenario, way) if grid and way else scenario), runs)
    return sum(ending.winner == side for _, ending in trial.endings(iter(range(runs)))) / runs


def varied(scenario: Json, way: int) -> Json:
    """Return a grid scenario mirrored (1), with x and y swapped (2), and enlarged and reordered (4)."""
    width, height = scenario["map"]["width"], scenario["map"]["height"]
    mirrored = {"east": "west", "west": "east"} if way & 1 else {}
    turned = {"east": "south", "south": "east", "west": "north", "north": "west"} if way & 2 else {}

    def square(at: list[int]) -> list[int]:
        return [width - 1 - at[0] if way & 1 else at[0], at[1]][:: -1 if way & 2 else 1]

    def moved(entry: Json) -> Json:
        facing = mirrored.get(entry.get("facing", ""), entry.get("facing"))
        keys = {key: square(entry[key]) for key in ("at", "from", "to") if key in entry}
        return entry | keys | ({"facing": turned.get(facing, facing)} if facing else {})

    across, down = (width + 7 if way & 4 else width, height)[:: -1 if way & 2 else 1]
    lists = {
        key: list(map(moved, scenario[key])) for key in ("units", "machines", "terrain") if key in scenario
    }
    lists["units"] = lists["units"][:: -1 if way & 4 else 1]
    aim = {"objective": moved(scenario["objective"])} if "objective" in scenario else {}
    return scenario | lists | aim | {"map": {"width": across, "height": down}}


def random_battle(seed: int) -> Json:
    """Return a random scenario that the rules accept. One in five is a location battle."""
    rng = random.Random(seed)
    while True:
        scenario = _random_locations(rng) if seed % 5 == 4 else _random_grid(rng)
        try:
            set_up(scenario)
        except BadInput:
            continue
        return scenario


def _abilities(rng: random.Random, holder: str) -> list[str]:
    known = [key for key, each in library("abilities").items() if each.get("holder", "unit") == holder]
    if holder == "unit":
        known += [str(each["name"]) for each in _HOMEBREW]
    return rng.sample([key for key in known if key != "bound-by-ritual"], rng.choice([0, 0, 1, 2, 3]))


def _random_grid(rng: random.Random) -> Json:
    width, height = rng.randint(36, 70), rng.randint(24, 50)
    cells = [[x, y] for x in range(3, width - 3, 6) for y in range(3, height - 3, 6)]
    rng.shuffle(cells)
    sides, count = ["red", "blue", "green"][: rng.choice([2, 2, 3])], rng.randint(2, 9)
    units = [
        _random_unit(rng, number, sides[number % len(sides)], cells.pop(), count) for number in range(count)
    ]
    terrain = []
    for _ in range(rng.randint(0, 5)):
        x, y = rng.randrange(width), rng.randrange(height)
        ground: Json = rng.choice(
            [{"kind": "difficult"}, {"kind": "impassable"}, {"height": rng.choice([-20, 60])}]
        )
        across, down = rng.choice([(1, 30), (30, 1), (6, 6)])
        terrain.append(
            ground | {"from": [x, y], "to": [min(width - 1, x + across), min(height - 1, y + down)]}
        )
    machines: list[Json] = []
    for number in range(rng.choice([0, 0, 2, 5])):
        template, kit = rng.choice(list(library("machines").items()))
        machine: Json = {
            "id": f"m{number}",
            "template": template,
            "at": cells.pop(),
            "side": rng.choice(sides),
        }
        machine |= {"abilities": [*kit.get("abilities", []), *_abilities(rng, "machine")][:3]}
        if kit["kind"] == "wall":
            machine |= {"sections": rng.randint(1, 6), "facing": rng.choice(_FACINGS)}
        elif number < count and rng.random() < 0.5:
            machine = {key: value for key, value in machine.items() if key not in ("at", "side")} | {
                "guard": f"u{number}"
            }
        machines.append(machine)
    (x, y), side = cells.pop(), rng.choice(sides[:2])
    area = {"from": [x - 3, y - 3], "to": [x + 3, y + 3]}
    aims: list[Json] = [
        {"kind": "hold", "round": 6},
        {"kind": "hold", "round": 6} | area,
        {"kind": "take"} | area,
    ]
    aims.append({"kind": "destroy", "unit": "u1" if side == "red" else "u0"})
    rules = {
        "leaving_melee": rng.choice(["opportunity", "forbidden"]),
        "flank_from": rng.choice(["contact", "start"]),
        "failed_attack": rng.choice(["miss", "contest"]),
    }
    scenario: Json = {"mode": "grid", "map": {"width": width, "height": height}, "units": units}
    scenario["terrain"] = terrain
    scenario |= {"machines": machines, "abilities": _HOMEBREW, "house_rules": rules}
    scenario |= {"objective": rng.choice(aims) | {"side": side}} if rng.random() < 0.4 else {}
    return scenario | (
        {"alliances": [["red", "green"]]} if count > 2 and "green" in sides and rng.random() < 0.5 else {}
    )


def _random_stance(rng: random.Random, place: object, count: int) -> Json:
    stances: list[object] = ["attack", "hold", "skirmish", {"kind": "go-to", "at": place}]
    stances.append({"kind": "go-for", "target": f"u{rng.randrange(count)}"})
    return {"stance": rng.choice(stances)} if rng.random() < 0.25 else {}


def _random_unit(rng: random.Random, number: int, side: str, at: list[int], count: int) -> Json:
    unit: Json = {
        "id": f"u{number}",
        "side": side,
        "at": at,
        "br": rng.randint(1, 25),
        "types": rng.choice(_TYPES),
    }
    unit |= {"facing": rng.choice(_FACINGS), "speed": rng.choice([0, 110, 300, 300, 300, 600])}
    unit |= {"abilities": _abilities(rng, "unit"), "range": rng.choice([20, 120, 320, 600])}
    unit["commander"] = rng.random() < 0.9 and {"abilities": _abilities(rng, "commander")}
    unit |= {key: True for key in ("flying", "ladders", "hidden", "last_line") if rng.random() < 0.12}
    states: list[Json] = [{}, {"arrives": 3}, {"reserve": True}, {"routing": True}]
    unit |= rng.choices(states, (20, 1, 1, 1))[0]
    return unit | _random_stance(rng, [rng.randrange(36), rng.randrange(24)], count)


def _random_locations(rng: random.Random) -> Json:
    places, count = [f"p{number}" for number in range(rng.randint(1, 7))], rng.randint(2, 12)
    terrains = ("favourable", "average", "average", "difficult", "very-difficult", "impassable")
    gifts = ("pathfinders", "lucky-mascot", "proven-tactics", "no-mercy", "rage-of-the-gods", "heroic-aura")
    units = [
        {"id": f"u{number}", "side": ("party", "enemy")[number % 2], "at": rng.choice(places)}
        | {
            "type": rng.choice(list(library("unit_types"))),
            "advancements": rng.sample(gifts, rng.randint(0, 2)),
        }
        | {"broken": rng.random() < 0.1}
        | _random_stance(rng, rng.choice(places), count)
        for number in range(count)
    ]
    pairs = [[one, other] for one in places for other in places if one < other and rng.random() < 0.5]
    return {
        "mode": "locations",
        "play": rng.choice([["units"], ["spotlight", "units"]]),
        "locations": [
            {"id": key, "terrain": rng.choice(terrains[:-1]), "position": [600 * number, 0]}
            for number, key in enumerate(places)
        ],
        "routes": [{"between": pair, "terrain": rng.choice(terrains)} for pair in pairs],
        "units": units,
        "house_rules": {"friendly_fire": rng.random() < 0.5, "first": rng.choice(["alternate", "enemy"])},
    }
