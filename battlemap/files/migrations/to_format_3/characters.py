"""Characters, from format 2's PCs, heroes, commanders and PC markers."""

import re

from battlemap.files.migrations.to_format_3.upgrading import StateUpgrades, StepUpgrades, remembered
from battlemap.rules.core.system import Json

_CHARACTER: Json = {
    "role": "hero",
    "player": "",
    "character_class": "",
    "level": 1,
    "charisma": 0,
    "strength": 0,
    "initiative": 0,
    "stealthy": False,
    "speed": 30,
    "spell_dc": 13,
    "damage": 7,
    "range": 0,
    "slots": [],
    "full_slots": [],
    "spells": [],
    "abilities": [],
    "hp": None,
    "full_hp": None,
    "icon": "",
    "portrait": "",
    "notes": "",
    "fate": "well",
    "harm": [],
}
# Format 2 kept only the words of a cost, so these tell the ones that a rest does not mend.
_LASTING = re.compile(r"−\d|injury \d|madness|until repaired|on later")


def _pc(pc: Json) -> Json:
    harm = [
        cost | {"lasting": cost["source"] == "The GM" or bool(_LASTING.search(cost["text"]))}
        for cost in pc["costs"]
    ]
    kept = {key: value for key, value in pc.items() if key != "costs"}
    return _CHARACTER | kept | {"harm": harm, "earlier_harm": 0}


def _party(party: Json) -> Json:
    return {key: _pc(pc) for key, pc in party.items()}


_latest_party = remembered(_party)


def _locations(state: Json) -> Json:
    rewind = state["rewind"]
    return state | {
        "party": _latest_party(state["party"]),
        "rewind": rewind and rewind | {"party": _party(rewind["party"])},
    }


STATES: StateUpgrades = {"locations": _locations}
STEPS: StepUpgrades = {}
