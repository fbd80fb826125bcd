"""What a spell would do besides fall on somebody, in words for whoever is aiming it."""

from battlemap.rules.core.names import counted
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.spellcasting import counters, summons


def prospect(table: GridTable, casting: Casting) -> str:
    """Word what a move, a summons or a dispel would come to. Any other spell's is blank."""
    effect, delivery = casting.spell.effects[0], casting.delivery
    match effect.do:
        case EffectKind.TELEPORT:
            return f"{table.actor(delivery.user or '').name} appears here"
        case EffectKind.SUMMON:
            card = summons.card_for(table, effect, delivery)
            return f"{counted(card.groups[0].count, card.groups[0].creature.name)}, BR {card.br}"
        case EffectKind.DISPEL:
            return ", ".join(
                f"Ends {each.name}"
                + (f" on a check of DC {10 + each.slot}" if each.slot > casting.slot else "")
                for each in counters.spells_at(table, delivery)
            )
    return ""


def cost_in_concentration(table: GridTable, casting: Casting) -> str:
    """Word the warning that casting this ends the spell that its user concentrates on, if it does."""
    held = (
        casting.spell.concentration
        and not casting.again
        and table.concentration_of(casting.delivery.user or "")
    )
    return f"It ends the concentration on {held}" if held else ""
