"""The GM's party, which is typed in once and kept in the library for battles of either mode."""

from collections.abc import Mapping

from battlemap.files.library import own
from battlemap.rules.core.characters import Character
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.system import Json
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form

KEEP = "Keep them in my party, for other battles"


def add_harm(form: Form, character: Character) -> None:
    """Add a field in which the GM can correct or clear the character's record of harm."""
    form.lines("harm", "Harm", [cost.text for cost in character.harm], "injuries and the like, one to a line")


def remember(gm_map: GmMap, sheet: Json) -> None:
    """Save a PC's sheet in the GM's party, keeping any keys that only the other mode uses."""
    gm_map.game.keep_in_library("party", own("party").get(fold(sheet["name"]), {}) | sheet)


def party_form(gm_map: GmMap, present: Mapping[str, Character]) -> tuple[Form, dict[str, Json]]:
    """Begin a form whose field `party` ticks those not yet `present`. Return it, and their sheets by key."""
    here = {fold(each.name) for each in present.values()}
    party = {key: each for key, each in own("party").items() if key not in here}
    if not party:
        raise BadInput(
            "All of your party are here"
            if own("party")
            else "You have no party yet. Add its heroes once, and they are kept"
        )
    form = Form(gm_map.canvas, "My party", "Tick those who take part.")
    names = {}
    for key, each in list(party.items())[:24]:
        names[key] = (
            f"{each['name']}, level {each.get('level', 1)} {str(each.get('class') or '').lower()}".strip()
        )
    form.checks("party", "", names, names, per_column=24)
    return form, party
