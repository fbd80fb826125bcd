"""Reading what a GM types for real dice. A number is always what the dice show, before any bonus."""

import re
from contextlib import suppress

from battlemap.rules.core.dice import dice_text
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import Edge, signed
from battlemap.rules.core.questions import Faces, Roll


def read_faces(text: str, roll: Roll) -> Faces:
    """Read the total on the dice, or each face. Text that could mean two things raises BadInput."""
    text = text.strip().replace("−", "-")
    # In "14 + 4", the 4 may be the roll's own bonus.
    if (summed := re.fullmatch(r"(.*\d)\s*([+-])\s*(\d{1,3})", text)) and roll.bonus:
        bare = _or_none(summed[1], roll) if int(summed[2] + summed[3]) == roll.bonus else None
        if bare and _or_none(text, roll):
            raise BadInput(f"that {summed[3]} could be a die or the bonus. Leave the bonus out")
        if bare:
            return bare
    return _read(text, roll)


def reading_of(faces: Faces, roll: Roll) -> str:
    """Say how an entry is understood: "14 on the die, and 18 with the +4"."""
    total = roll.total(faces)
    added = f", and {total + roll.bonus} with the {signed(roll.bonus)}" if roll.bonus else ""
    return f"{total} {roll.on_the_dice}{added}"


def _or_none(text: str, roll: Roll) -> Faces | None:
    with suppress(BadInput):
        return _read(text, roll)
    return None


def _read(text: str, roll: Roll) -> Faces:
    words = [word for word in re.split(r"[\s,;+./]+", text) if word]
    if wrong := next((word for word in words if not word.isdecimal() or len(word) > 100), None):
        raise BadInput(f'"{wrong[:20]}" is not a face of a die')
    numbers, dice = tuple(map(int, words)), len(roll.dice)
    if "+" in text and (dice == 1 or len(numbers) not in (dice, len(roll.thrown))):
        raise BadInput("give only what the dice show, as the app adds the rest")
    if len(numbers) == len(roll.thrown):
        # A d10 has a 0 for its 10, and percentile dice have 00 for 100.
        noughts = {("0", 10), ("00", 100)}
        faces = tuple(
            n if (word, n) in noughts else int(word) for word, n in zip(words, roll.thrown, strict=True)
        )
        if len(faces) == 1:
            return _total(faces[0], roll)
        if 0 in faces:
            raise BadInput("no die shows 0")
        roll.check(faces)
        return faces
    if roll.face_band:
        raise BadInput("each die counts here, so give the faces with a space between them")
    if len(numbers) == 1:
        return _total(numbers[0], roll)
    if roll.edge is Edge.NONE:
        raise BadInput(f"give the total, or all {dice} faces" if dice > 1 else "give one number")
    one_throw = len(numbers) == dice and all(
        1 <= n <= most for n, most in zip(numbers, roll.dice, strict=True)
    )
    if one_throw and "+" in text:
        return _total(sum(numbers), roll)
    if len(numbers) == 2 and not one_throw and "+" not in text and all(map(roll.can_make, numbers)):
        return roll.called(*numbers)
    raise BadInput(f"give the total that counts, or all {len(roll.thrown)} faces")


def _total(total: int, roll: Roll) -> Faces:
    if roll.can_make(total):
        return roll.called(total)
    dice, several = dice_text(roll.dice), len(roll.dice) > 1
    fault = f"{dice} cannot make {total}" if several else f"a {dice} cannot show {total}"
    if roll.can_make(total - roll.bonus):
        raise BadInput(f"{fault}. Without the {signed(roll.bonus)}, that is {total - roll.bonus}")
    raise BadInput(f"{fault}. Put a space between faces" if len(roll.thrown) > 1 and total > 9 else fault)
