"""One side of a battle as an army file."""

from functools import partial
from math import ceil

from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.system import Json
from battlemap.rules.grid.fitting import unfitted
from battlemap.rules.grid.model.geometry import HALF, SPAN, Facing, Square, squares_apart
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.writing import written_hero, written_pieces

# From the centre of one unit to that of the next, with a square between them.
PITCH = SPAN + 1


def in_ranks(count: int, across: int, top: int) -> tuple[list[Square], int]:
    """Return the centres of so many units in ranks beneath row `top`, and the first free row after them."""
    places = (divmod(number, across) for number in range(count))
    centres = [(HALF + 1 + file * PITCH, top + HALF + 1 + rank * PITCH) for rank, file in places]
    return centres, top + ceil(count / across) * PITCH


def written_army(battle: GridBattle, side: str) -> Json:
    """Return a scenario of one side, in its formation unless some of its units have come to share ground."""
    battle = unfitted(battle)
    table = GridTable(battle)
    machines = (each for each in map(table.machine, battle.machines) if each.on_field and not each.wall)
    own = [unit.id for unit in battle.mustered() if unit.side == side]
    own += [each.id for each in machines if each.side == side]
    pieces, width, height = written_pieces(battle, own), battle.field.width, battle.field.height
    units = pieces.get("units", [])
    for unit in (each for each in units if "brigade" in each):
        # An order that points at this field means nothing on another.
        unit["brigade"] = {"name": unit["brigade"]["name"]}
    near = ((unit["id"], other) for unit in units for other in table.near(unit["at"], SPAN - 1))
    if any(other.side == side and other.id != key for key, other in near):
        alone = [*units, *(each for each in pieces.get("machines", ()) if "guard" not in each)]
        across = max(8, round(len(alone) ** 0.5))
        centres, bottom = in_ranks(len(alone), across, 0)
        for piece, at in zip(alone, centres, strict=True):
            piece.update(at=at, facing=Facing.NORTH)
        width, height = across * PITCH + 1, bottom + 1
    heroes = [hero for hero in map(table.hero, battle.heroes) if hero.side == side and hero.in_the_battle]
    posts = {unit["id"]: unit["at"] for unit in units}
    sheets = [written_hero(battle, hero, posts) for hero in heroes]
    for sheet in (each for each in sheets if "at" in each and posts):
        # Wherever they had wandered to, they stand with the army.
        sheet["at"] = min(posts.values(), key=partial(squares_apart, sheet["at"]))
    spells = dict.fromkeys(key for hero in heroes for key in hero.spells + hero.features)
    held = {each["name"]: each for each in pieces.get("abilities", ())}
    held |= {
        each.name: each.written() for each in (battle.book.abilities[k] for h in heroes for k in h.abilities)
    }
    cast = [*pieces.get("spells", ()), *(battle.spells[key].written() for key in spells)]
    known = {"spells": list({each["name"]: each for each in cast}.values()), "abilities": list(held.values())}
    pieces |= filled({"heroes": sheets, **known})
    return {
        "mode": "grid",
        "name": battle.sides[side].name,
        "map": {"width": width, "height": height},
        **filled({"house_rules": battle.house_rules.model_dump(include={"scale"}, exclude_defaults=True)}),
    } | pieces
