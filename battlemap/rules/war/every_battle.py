"""The keys that a war gives to each of its battles."""

from dataclasses import replace

from battlemap.rules.armies.force import Definitions
from battlemap.rules.core.errors import within
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.schema import Library, Schema, adapter_for, key_of, validate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.scenario.reading import GridScenario
from battlemap.rules.grid.system import GridRules
from battlemap.rules.locations.scenario.reading import LocationScenario
from battlemap.rules.locations.scenario.writing import written_entry
from battlemap.rules.locations.system import LocationRules
from battlemap.rules.war.scenario_text import from_json, to_json
from battlemap.rules.war.state import Fought, War

# Keys that can name no side, piece or place of a battle.
_SETTINGS = frozenset(
    {"house_rules", "players", "gm_dice", "play", "queue", "struck", "events", "twists", "perils"}
)


def _stands_alone(scenario: Schema) -> bool:
    """Whether a scenario's keys can be tried without a field and armies."""
    return scenario.model_fields_set <= _SETTINGS | vars(Definitions()).keys()


def _without_players(keys: Json) -> Json:
    return {key: value for key, value in keys.items() if key_of(key) != "players"}


def with_keys_for_every_battle(war: War, by_mode: dict[str, Json], library: Library) -> War:
    """Check the keys as a battle would, and keep them. Their homebrew goes into the war's book."""
    grid = locations = None
    if keys := by_mode[Fought.GRID]:
        with within("every_battle, grid"):
            grid = validate(adapter_for(GridScenario), keys, library)
            if _stands_alone(grid):
                GridRules().set_up(_without_players(keys), library)
    if keys := by_mode[Fought.LOCATIONS]:
        with within("every_battle, locations"):
            locations = validate(adapter_for(LocationScenario), keys, library)
            if _stands_alone(locations):
                LocationRules().set_up(_without_players(keys), library)
    book = Definitions(
        abilities={each.id: each for each in (grid.abilities if grid else ())},
        spells={each.id: each for each in (grid.spells if grid else ())},
        unit_types={each.id: each for each in (locations.unit_types if locations else ())},
    )
    texts = {}
    for mode, keys in by_mode.items():
        if rest := {key_of(key): value for key, value in keys.items() if key_of(key) not in vars(book)}:
            texts[mode] = to_json(rest, book.pictures)
    return replace(war, every_battle=texts, book=book)


def written_keys(war: War) -> Json:
    """Return the keys for every battle as a scenario has them, with all the definitions in the war's book."""
    book = war.book
    homebrew = {
        Fought.GRID: {
            "abilities": [each.written() for each in book.abilities.values()],
            "spells": [each.written() for each in book.spells.values()],
        },
        Fought.LOCATIONS: {"unit_types": list(map(written_entry, book.unit_types.values()))},
    }
    return filled(
        {
            mode.value: from_json(war.every_battle.get(mode, ""), book.pictures) | filled(own)
            for mode, own in homebrew.items()
        }
    )
