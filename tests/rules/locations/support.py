"""Short ways to set up a location battle and give it orders with known dice and choices."""

from collections import deque
from typing import Any

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.rules.core.questions import Answer, Question, Roll
from tests.support import Game, Json, order

# rear - front - camp, with a dead end beyond each: keep - rear, camp - hills.
PLACES = ["keep", "rear", "front", "camp", "hills"]
HERO = {"name": "Ash", "level": 3}


def ally(key: str, /, kind: str = "infantry", at: str = "front", **keys: Any) -> Json:
    return {"id": key, "side": "party", "type": kind, "at": at} | keys


def foe(key: str, /, kind: str = "infantry", at: str = "front", **keys: Any) -> Json:
    return ally(key, kind, at, **keys) | {"side": "enemy"}


def scenario(*units: Json, places: Json | None = None, ways: Json | None = None, **keys: Any) -> Json:
    """`places` adds keys to a location, and `ways` gives the terrain of a route such as "rear-front"."""
    pairs = [PLACES[n : n + 2] for n in range(len(PLACES) - 1)]
    return {
        "mode": "locations",
        "locations": [
            {"id": key, "position": [600 * n, 0]} | (places or {}).get(key, {})
            for n, key in enumerate(PLACES)
        ],
        "routes": [
            {"between": pair, "terrain": (ways or {}).get("-".join(pair), "average")} for pair in pairs
        ],
        "units": list(units),
    } | keys


def two(total: int) -> tuple[int, int]:
    """2d6 with this total, and no 1 that can be avoided."""
    return total // 2, total - total // 2


class Answers:
    """Faces and choices in one list, so a test also fixes the order in which they are asked for."""

    def __init__(self, answers: tuple[Any, ...]) -> None:
        self.left = deque(each for one in answers for each in (one if isinstance(one, tuple) else [one]))
        self.asked: list[Question] = []

    def __call__(self, question: Question) -> Answer:
        self.asked.append(question)
        assert len(self.left) >= (len(question.thrown) if isinstance(question, Roll) else 1), question.title
        if isinstance(question, Roll):
            return tuple(self.left.popleft() for _ in question.thrown)
        return self.left.popleft()


class Battle(Game):
    """Both rule sets, started, on the map of `PLACES` unless the keys give another."""

    def __init__(self, *units: Json, start: bool = True, **keys: Any) -> None:
        self.file = new_battle(scenario(*units, **keys), seed=1)
        self.controller = Controller(self.file, library)
        if start:
            self.do("start")

    def do(self, text: str, /, *answers: Any, **keys: Any) -> list[str]:
        """Give an order that must use up exactly these answers. Returns what it logged."""
        controller, given = self.controller, Answers(answers)
        before, self.asked = controller.position, given.asked
        controller.give(controller.read(order(text, **keys)), given)
        assert not given.left, f"{list(given.left)} left over"
        entries = controller.lines(controller.position) if controller.position > before else ()
        return [line.strip() for entry in entries for line in entry.lines()]

    @property
    def dice(self) -> str:
        """What the last order rolled, such as "d20 2d6"."""
        return " ".join(each.label for each in self.asked if isinstance(each, Roll))

    def statuses(self, names: str) -> str:
        return " ".join(self[name]["status"] for name in names.split())

    def costs(self, pc: str = "ash") -> str:
        return "; ".join(cost.text for cost in self.state.party[pc].costs)

    def line_up(self, at: str = "front", side: str = "party") -> list[str]:
        return self.controller.view.line_ups.get((at, side), [])

    def skip_to(self, phase: str) -> None:
        while self.state.turn.phase != phase:
            self.do("next")

    def end_turn(self) -> None:
        """With the lowest roll for the Final Confrontation."""
        self.skip_to(self.state.phases[-1])
        self.do("next", 1, 1, 1)


def melee(a: Json | None = None, b: Json | None = None, *others: Json, **keys: Any) -> Battle:
    """`a`, which has no melee modifier, engaged with infantry `b`. The front's way out is the rear."""
    keys = {"phase": "melee", "engagements": [["a", "b"]], "ways": {"front-camp": "impassable"}} | keys
    return Battle(ally("a", "archers") | (a or {}), foe("b") | (b or {}), *others, **keys)


def volley(a: Json | None = None, b: Json | None = None, *others: Json, **keys: Any) -> Battle:
    """Archers `a` at the rear, and infantry `b` at the front."""
    return Battle(
        ally("a", "archers", "rear") | (a or {}), foe("b") | (b or {}), *others, **{"phase": "ranged"} | keys
    )


def march(a: Json | None = None, *others: Json, **keys: Any) -> Battle:
    """Infantry `a` at the rear."""
    return Battle(ally("a", at="rear") | (a or {}), *others, phase="movement", **keys)
