"""How each number came about, in words."""

from collections.abc import Sequence

from battlemap.narration.log import Sum
from battlemap.rules.core.dice import Dice, dice_text
from battlemap.rules.core.events import Pool, Throw
from battlemap.rules.core.modifiers import Edge, Modifier, total
from battlemap.rules.core.questions import Faces


def number(value: int) -> str:
    """Write a number, with a real minus sign if it is negative."""
    return f"−{-value}" if value < 0 else str(value)


def terms(modifiers: Sequence[Modifier]) -> str:
    """Write modifiers as the terms of a sum, such as " + 2 (BR 12) − 1 (mud)"."""
    return "".join(
        f" {'−' if each.amount < 0 else '+'} {abs(each.amount)} ({each.source})"
        for each in modifiers
        if each.amount
    )


def _listed(faces: Faces) -> str:
    if 0 in faces:
        return f"called as {' or '.join(str(face) for face in faces if face)}"
    return ", ".join(map(str, faces))


def _faces(throw: Throw) -> str:
    count, faces = len(throw.dice), throw.faces
    if count in (1, len(faces)) or 0 in faces:
        return _listed(faces)
    return f"{_listed(faces[:count])} or {_listed(faces[count:])}"


def working(throw: Throw, then: str = "") -> Sum:
    """Explain a roll: "17 = d20 (4, 15; advantage: spears against cavalry) + 2 (BR 12)"."""
    shown = [_faces(throw)]
    for edge in (Edge.ADVANTAGE, Edge.DISADVANTAGE):
        if sources := [modifier.source for modifier in throw.modifiers if modifier.edge is edge]:
            shown.append(f"{edge}: {', '.join(sources)}")
    if len(shown) == 3:
        shown.append("they cancel")
    return Sum(
        number(throw.total), f"{dice_text(throw.dice)} ({'; '.join(shown)}){terms(throw.modifiers)}{then}"
    )


def bare_working(throw: Throw) -> Sum:
    """Explain a roll without naming what was added to it: "17 = d20 (4, 15)"."""
    return Sum(number(throw.total), f"{dice_text(throw.dice)} ({_faces(throw)})")


def dice_working(throw: Throw, label: str = "", then: str = "") -> Sum:
    """Explain a roll of dice that are no unit's: "Damage: 9 = 2d6+1 (3, 5)"."""
    dice = Dice(throw.dice, total(throw.modifiers), next((each.factor for each in throw.modifiers), None))
    how = f"{dice} ({_listed(throw.faces)}){then}" if throw.faces else ""
    return Sum(f"{label}: {throw.total}" if label else throw.total, how)


def pool_working(label: str, pool: Pool, then: str = "") -> Sum:
    """Explain dice from several sources: "Casualties: 5 = 1d4 (3; hit) + 1d4 (2; flank)"."""
    text, used = "", 0
    for part in pool.parts:
        if part.dice:
            faces = pool.faces[used : used + len(part.dice)]
            how = part.source if 0 in pool.faces else f"{_listed(faces)}; {part.source}"
            text += f" + {part.roll if part.factor else Dice(part.dice)} ({how})"
            used += len(part.dice)
        text += "" if part.factor else terms([part])
    text += f", with the dice {_listed(pool.faces)}" if 0 in pool.faces else ""
    return Sum(f"{label}: {pool.total}", f"{text.removeprefix(' +').strip() or 0}{then}")
