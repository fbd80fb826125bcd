"""The cards of units, to print and hand out."""

from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.views import PrintedCard
from battlemap.rules.locations.model.figures import ADVANCEMENTS
from battlemap.rules.locations.spotlight.wording import range_text, traits
from battlemap.rules.locations.views.gm import UnitView


def unit_card(shown: UnitView, *, reserve: bool = False) -> PrintedCard:
    unit, kind = shown.unit, shown.kind
    figures = (
        ("Armour", str(shown.armour or "none")),
        ("Move", str(unit.move)),
        ("Morale", str(shown.morale)),
        ("Melee", signed(kind.melee)),
        ("Range", range_text(unit.range)),
        ("Footing", signed(unit.footing)),
    )
    lines = [
        ("Traits", ". ".join(traits(kind))),
        *(
            (each.label, ADVANCEMENTS[each] + (" Spent." if each in unit.spent else ""))
            for each in unit.advancements
        ),
        ("Its own trait", unit.trait),
        ("Modifiers", ", ".join(effect.name for effect in unit.effects)),
        ("Player", unit.player),
        ("GM's notes", unit.notes),
    ]
    subtitle = " · ".join(
        [
            f"{kind.name} · boss" if unit.boss else kind.name,
            shown.side.name,
            "Reserve" if reserve else unit.status.label,
        ]
    )
    return PrintedCard(
        unit.id, shown.side, unit.name, subtitle, figures, tuple(line for line in lines if line[1])
    )
