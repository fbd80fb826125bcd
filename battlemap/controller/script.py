"""Playing a script: orders, with the dice and choices that they will ask for."""

import re
from collections import deque
from typing import Annotated, Any

from pydantic import Field, field_validator

from battlemap.controller.controller import Controller
from battlemap.rules.core.dice import MOST_FACES
from battlemap.rules.core.errors import BadInput, Refusal, within
from battlemap.rules.core.names import fold, listing
from battlemap.rules.core.questions import Answer, Choice, Question, Roll
from battlemap.rules.core.schema import Name, Order, Schema, Whole, key_of
from battlemap.rules.core.system import Json


class Script(Schema):
    orders: Annotated[tuple[dict[str, Any], ...], Field(max_length=100_000)] = ()
    dice: dict[str, tuple[Whole, ...]] | None = None
    choices: tuple[Name, ...] = ()

    @field_validator("dice")
    @classmethod
    def _possible_faces(cls, dice: dict[str, tuple[int, ...]] | None) -> dict[str, tuple[int, ...]] | None:
        if dice is None:
            return None
        tidied = {}
        for spelling, faces in dice.items():
            die = re.fullmatch(r"1?d([1-9][0-9]{0,3})", fold(spelling))
            if not die or int(die[1]) > MOST_FACES:
                raise ValueError(f'"{spelling[:20]}" is not a die, such as "d20"')
            if f"d{die[1]}" in tidied:
                raise ValueError(f"d{die[1]} is given twice")
            for number, face in enumerate(faces, start=1):
                if not 1 <= face <= int(die[1]):
                    raise ValueError(f"{spelling} #{number}: a d{die[1]} cannot show {face}")
            tidied[f"d{die[1]}"] = faces
        return tidied

    @field_validator("choices", mode="before")
    @classmethod
    def _yes_and_no(cls, choices: object) -> object:
        if not isinstance(choices, list):
            return choices
        return [("yes" if each else "no") if isinstance(each, bool) else each for each in choices]


class ScriptPlayer:
    """Gives a script's orders to a controller, and answers their questions from the script."""

    def __init__(self, controller: Controller, script: Script, *, unattended: bool = False) -> None:
        """With `unattended`, a beat is played when the script has no choice left for it."""
        self._unattended = unattended
        self.controller = controller
        self.script = script
        self.faces = {die: deque(faces) for die, faces in (script.dice or {}).items()}
        self.choices = deque(script.choices)

    @property
    def dice_left(self) -> dict[str, list[int]]:
        return {die: list(faces) for die, faces in self.faces.items()}

    def play(self) -> Json | None:
        """Give the orders until one is refused, and return its place and the reason."""
        # They are all read first, so a typo plays nothing.
        controller = self.controller
        steps = [self._read(index, data) for index, data in enumerate(self.script.orders)]
        if steps and (steps[0] != "undo" or controller.system.opening(controller.state)):
            controller.finish_waiting(self.answer)
        try:
            controller.begin(self.answer)
        except Refusal as refusal:
            raise BadInput(f"the battle cannot start. {refusal.reason}") from None
        for index, step in enumerate(steps):
            try:
                with within(f"orders #{index + 1}"):
                    self._give(step)
            except Refusal as refusal:
                return {"order": index, "reason": refusal.reason}
        return None

    def _read(self, index: int, data: dict[str, Any]) -> Order | str:
        verb = next((fold(str(value)) for key, value in data.items() if key_of(key) == "do"), None)
        with within(f"orders #{index + 1}"):
            if verb not in ("undo", "redo"):
                return self.controller.read(data)
            if len(data) > 1:
                raise BadInput(f'{verb} takes no key but "do"')
            return verb

    def _give(self, step: Order | str) -> None:
        controller = self.controller
        if isinstance(step, Order):
            controller.give(step, self.answer)
        elif step == "redo":
            controller.redo()
        elif controller.step(controller.position).order.get("do") == "start" and not controller.waiting:
            # The script did not give that order, so it is not the script's to take back.
            raise Refusal("There is nothing to undo", final=True)
        else:
            controller.undo()

    def answer(self, question: Question) -> Answer:
        return self._faces(question) if isinstance(question, Roll) else self._choice(question)

    def _faces(self, roll: Roll) -> Answer:
        if self.script.dice is None:
            return self.controller.roll(roll)
        faces = []
        for sides in roll.thrown:
            if not self.faces.get(f"d{sides}"):
                raise BadInput(f'dice: no d{sides} is left for "{roll.title}"')
            faces.append(self.faces[f"d{sides}"].popleft())
        return tuple(faces)

    def _choice(self, choice: Choice) -> Answer:
        options = listing(choice.options, "or")
        if not self.choices and choice.otherwise:
            return next(iter(choice.options)) if self._unattended else choice.otherwise
        if not self.choices:
            raise BadInput(f'choices: none is left for "{choice.title}", which takes {options}')
        given = self.choices.popleft()
        for option in choice.options:
            if fold(option) == fold(given):
                return option
        raise BadInput(f'choices: "{given}" does not answer "{choice.title}", which takes {options}')
