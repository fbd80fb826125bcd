"""Short ways to set up a battle and give it orders with known dice."""

from collections import deque
from typing import Any

import pytest

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.installed_modes import find_mode
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.questions import Answer, Question, Roll

Json = dict[str, Any]


def unit(name: str, side: str, x: int, y: int, /, **keys: Any) -> Json:
    """A quick unit of BR 10 (+2, DR 12, speed 300), unless `keys` say otherwise."""
    return {"id": name, "side": side, "at": [x, y]} | ({} if "creatures" in keys else {"br": 10}) | keys


def scenario(*units: Json, rules: Json | None = None, **keys: Any) -> Json:
    """On a map of 60×40, with ties in the order listed."""
    house_rules = {"initiative_ties": "listed"} | (rules or {})
    return {"mode": "grid", "house_rules": house_rules, "units": list(units)} | keys


def patch(left: int, top: int, right: int, bottom: int, kind: str = "open", **keys: Any) -> Json:
    return {"from": [left, top], "to": [right, bottom], "kind": kind} | keys


def order(text: str, /, **keys: Any) -> Json:
    """From "pikes attack", or "finish" for an order that has no unit."""
    *who, verb = text.split()
    return {"do": verb} | ({"unit": who[0]} if who else {}) | keys


class Faces:
    """Answers every roll and choice from one list, so a test also fixes the order of the questions."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self.left = deque(faces)

    def __call__(self, question: Question) -> Answer:
        if not isinstance(question, Roll):
            assert self.left, question.title
            return self.left.popleft()
        assert len(self.left) >= len(question.thrown), f"no {question.label} for {question.title}"
        return tuple(self.left.popleft() for _ in question.thrown)


class Game:
    """A battle in memory. `game["pikes"]` is that unit's part of the report."""

    def __init__(self, *units: Json, start: tuple[int, ...] | None = (), **keys: Any) -> None:
        self.file = new_battle(scenario(*units, **keys), seed=1)
        self.controller = Controller(self.file, library)
        if start is not None:
            self.do("start", *start)

    @property
    def state(self) -> Any:
        return self.controller.state

    @property
    def report(self) -> Json:
        return self.controller.system.report(self.state)

    def __getitem__(self, name: str) -> Json:
        found: Json = self.report["units"][name]
        return found

    def figures(self, name: str, keys: str) -> tuple[Any, ...]:
        return tuple(self[name][key] for key in keys.split())

    def do(self, text: str, /, *faces: int, **keys: Any) -> list[str]:
        """Give an order that must use up exactly these dice. Returns what it logged."""
        controller, dice = self.controller, Faces(faces)
        before = controller.position
        controller.give(controller.read(order(text, **keys)), dice)
        assert not dice.left, f"{list(dice.left)} left over"
        entries = controller.lines(controller.position) if controller.position > before else ()
        return [line.strip() for entry in entries for line in entry.lines()]

    def refuses(self, reason: str, text: str, /, **keys: Any) -> Refusal:
        before = self.state
        with pytest.raises(Refusal, match=reason) as caught:
            self.do(text, **keys)
        assert self.state is before
        return caught.value

    def end(self, turns: int = 1) -> None:
        for _ in range(turns):
            self.do(f"{self.state.turn.active} end")


def duel(a: Json | None = None, b: Json | None = None, *others: Json, **keys: Any) -> Game:
    """`a`, whose turn it is, front to front with `b`."""
    return Game(
        unit("a", "blue", 20, 20, facing="south") | (a or {}),
        unit("b", "red", 20, 25) | (b or {}),
        *others,
        **keys,
    )


def story_orders(rng: Any, piece: str, sides: Any, place: Json, deed: Json) -> list[Json]:
    """For the random players of both modes."""
    side, key, other = rng.choice(list(sides)), f"b{rng.randrange(4)}", f"b{rng.randrange(4)}"
    whens = [
        {"round": 2},
        {"destroyed": piece},
        {"routs": piece},
        {"falls": piece},
        {"after": {"beat": other}},
    ]
    whens += [{"enters": {"side": side, **place}}, {"strength": {"side": side, "below": 80}}]
    beat = {"id": key, "when": rng.sample(whens, rng.randrange(3)), "do": [deed], "ask": rng.random() < 0.5}
    aims = [{"kind": "hold", "round": 3, **place}, {"kind": "take", **place}, {"kind": "escape", **place}]
    aims += [{"kind": "destroy", "unit": piece}, {"kind": "protect", "unit": piece, "round": 2}]
    chosen = [
        aim | {"side": side, "points": rng.randint(1, 3), "secret": rng.random() < 0.5}
        for aim in rng.sample(aims, 2)
    ]
    return [
        *[order("write-beat", beat=beat | {"read": rng.choice(["", "Horns"])})] * 2,
        order("beat", id=key),
        order("remove-beat", id=other),
        order("beats-due"),
        order("show", words=rng.choice(["", "A map"])),
        order("objectives", objectives=chosen, last_round=rng.choice([None, 9])),
    ]


def next_state(controller, sides):
    """Return the set-up of the next battle, for these sides' survivors."""
    return find_mode(controller.system.mode).after(controller, "Next", sides)


def saved_and_read(game):
    """Return the set-up that comes of writing the battle as a scenario and reading that."""
    system = game.controller.system
    return system.set_up(system.written(game.state), library)
