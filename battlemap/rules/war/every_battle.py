"""The keys that a war gives to each of its battles."""

from dataclasses import replace

from battlemap.rules.armies.force import Definitions
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.schema import Library, Schema, adapter_for, key_of, validate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.scenario.reading import GridScenario
from battlemap.rules.locations.scenario.reading import LocationScenario
from battlemap.rules.locations.scenario.writing import written_entry
from battlemap.rules.war.fighting.drawing_up import SYSTEMS
from battlemap.rules.war.scenario_text import from_json, to_json
from battlemap.rules.war.state import Fought, War

# Keys that can name no side, piece or place of a battle.
_SETTINGS = frozenset(
    {"house_rules", "players", "gm_dice", "play", "queue", "struck", "events", "twists", "perils"}
)


_SCENARIOS: dict[str, type[Schema]] = {Fought.GRID: GridScenario, Fought.LOCATIONS: LocationScenario}


def with_keys_for_every_battle(war: War, by_mode: dict[str, Json], library: Library) -> War:
    """Check the keys as a battle would, and keep them. Their homebrew goes into the war's book."""
    book, texts = Definitions(), {}
    for mode, model in _SCENARIOS.items():
        if not (keys := by_mode[mode]):
            continue
        with within(f"every_battle, {mode}"):
            read = validate(adapter_for(model), keys, library)
            if "audience" in read.model_fields_set:
                raise BadInput("audience: is one for the whole war, so give it beside the war's name")
            # Any other key can only be tried with a field and armies, and so can the players.
            if read.model_fields_set <= _SETTINGS | vars(book).keys():
                SYSTEMS[mode].set_up({k: v for k, v in keys.items() if key_of(k) != "players"}, library)
        book |= Definitions(**{kind: {e.id: e for e in own} for kind, own in read if kind in vars(book)})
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
