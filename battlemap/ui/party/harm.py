"""The field for a character's harm, which the forms of both modes have."""

from battlemap.rules.core.characters import Character
from battlemap.ui.widgets.forms import Form


def add_harm(form: Form, character: Character) -> None:
    """Add a field in which the GM can correct or clear the character's record of harm."""
    form.lines("harm", "Harm", [cost.text for cost in character.harm], "injuries and the like, one to a line")
