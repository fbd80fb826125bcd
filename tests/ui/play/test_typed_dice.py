"""What a GM types for real dice is taken for what they meant, or not at all."""

import pytest

from battlemap.controller.typed_dice import read_faces
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.questions import Roll

D20 = Roll((20,), "", bonus=4)
BEST_D20 = Roll((20,), "", edge=Edge.ADVANTAGE, bonus=4)
WORST_D20 = Roll((20,), "", edge=Edge.DISADVANTAGE, bonus=4)
TWO = Roll((6, 6), "", bonus=1)
BEST_TWO = Roll((6, 6), "", edge=Edge.ADVANTAGE)
EACH = Roll((6, 6), "", face_band=sum)


@pytest.mark.parametrize(
    ("roll", "text", "total"),
    [
        (D20, " 14 ", 14),
        (D20, "14 + 4", 14),
        (Roll((20,), "", bonus=-2), "14−2", 14),
        (BEST_D20, "4, 15", 15),
        (WORST_D20, "15", 15),
        (WORST_D20, "15 4", 4),
        (WORST_D20, "15+4", 15),
        (TWO, "11", 11),
        (TWO, "3+5", 8),
        (TWO, "3+5+1", 8),
        (TWO, "9+1", 9),
        (BEST_TWO, "3+5", 8),
        (BEST_TWO, "5 9", 9),
        (BEST_TWO, "1+2, 6+4", 10),
        (EACH, "1 1", 2),
        (Roll((10,), ""), "0", 10),
        (Roll((100,), ""), "00", 100),
    ],
)
def test_an_entry_with_one_meaning_is_taken(roll, text, total):
    faces = read_faces(text, roll)
    roll.check(faces)
    assert roll.total(faces) == total


@pytest.mark.parametrize(
    ("roll", "text", "why"),
    [
        (TWO, "13", r"2d6 cannot make 13. Without the \+1, that is 12"),
        (TWO, "35", "Put a space between faces"),
        (TWO, "5+1", "could be a die or the bonus"),
        (TWO, "7 0", "no die shows 0"),
        (D20, "22", "that is 18"),
        (D20, "14+3", "only what the dice show"),
        (WORST_D20, "15+3", "only what the dice show"),
        (BEST_TWO, "3 5", "the total that counts, or all 4 faces"),
        (EACH, "11", "each die counts"),
        (Roll((6, 6, 6), ""), "4 5", "all 3 faces"),
        (D20, "-3", "not a face"),
    ],
)
def test_any_other_is_refused_with_the_cause(roll, text, why):
    with pytest.raises(BadInput, match=why):
        read_faces(text, roll)


@pytest.mark.parametrize("dice", [(4,), (20,), (4, 4), (6, 6), (8, 8), (6, 6, 6), (4, 6)])
@pytest.mark.parametrize("edge", Edge)
def test_one_number_is_only_ever_the_total_on_the_dice(dice, edge):
    roll = Roll(dice, "", edge=edge, bonus=2)
    for number in range(1, 700):
        if roll.can_make(number):
            assert roll.total(read_faces(str(number), roll)) == number
        else:
            with pytest.raises(BadInput):
                read_faces(str(number), roll)
