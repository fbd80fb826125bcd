"""The location map for each kind of field: a template, varied by a seed."""

from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json

_TEMPLATES = {
    FieldKind.PLAIN: "open-field",
    FieldKind.RIVER: "river-crossing",
    FieldKind.HILLS: "hills",
    FieldKind.FOREST: "forest",
    FieldKind.PASS: "mountain-pass",
    FieldKind.MARSH: "marsh",
    FieldKind.COAST: "coast",
    FieldKind.VILLAGE: "village",
    FieldKind.FORT: "fortress",
    FieldKind.TOWN: "walled-city",
}
# How far a location may stray from its place in the template, which leaves room for this much.
_STRAY = (30, 20)


def map_for(kind: FieldKind, seed: int, library: Library) -> Json:
    """Return a field's map. The seed changes names, ground and positions, but no id or route."""
    dice, template = DiceGenerator(seed), library("regions")[_TEMPLATES[kind]]
    variants = library("region_variants").get(_TEMPLATES[kind], {})
    # The open field has a left and a right, so it is never turned over.
    south = -1 if dice.face(2) == 1 and kind is not FieldKind.PLAIN else 1

    def varied(place: Json) -> Json:
        choices = variants.get(place["id"], [{}])
        place = {**place, **choices[dice.face(len(choices)) - 1]}
        if "position" not in place:
            return place
        x, y = (at + dice.face(2 * most) - most for at, most in zip(place["position"], _STRAY, strict=True))
        return {**place, "position": [x, y * south]}

    return dict(template) | {"locations": [varied(place) for place in template["locations"]]}
