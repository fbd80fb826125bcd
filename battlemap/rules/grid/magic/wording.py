"""A spell in plain words, made from its data so that the two cannot disagree."""

from fractions import Fraction

from battlemap.rules.core.names import capitalised, counted, listing
from battlemap.rules.grid.definitions.spell import CELL_FEET, Spell
from battlemap.rules.grid.definitions.uses import recharge_text
from battlemap.rules.grid.definitions.vocabulary import Shape
from battlemap.rules.grid.effects.carrying_out import lies_on_ground
from battlemap.rules.grid.effects.harm import HINDERS_AT
from battlemap.rules.grid.effects.wording import effect_text, sentences
from battlemap.rules.grid.magic.powers import Power
from battlemap.rules.grid.magic.preview import Outlook
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.unit import Unit


def ordinal(level: int) -> str:
    return f"{level}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(level, 'th') }"


def where_text(spell: Spell, slot: int) -> str:
    reach, size = f" within {feet(spell.range)}" if spell.range else "", feet(spell.size_at(slot))
    if spell.on_its_user:
        return "its user"
    if spell.targeted:
        whom = ("an enemy", "a friend", "an enemy hero", "a friendly hero")[spell.aids + 2 * spell.on_a_hero]
        return f"{'a dead hero' if spell.revives else whom}{reach or ' that it touches'}"
    if spell.on_a_square:
        return ("an enemy's spell" if spell.reaction else "a square") + (reach or " that it touches")
    if spell.raises_a_wall:
        return f"a section of wall{reach}"
    if spell.surrounds_its_user:
        return f"the {size} around its user"
    deep = f", {feet(spell.depth)} deep," if spell.depth > CELL_FEET else ""
    shape = f"any of {counted(spell.centres, spell.shape)}" if spell.centres > 1 else f"a {spell.shape}"
    return f"{shape} of {size}{' radius' if spell.shape is Shape.SPHERE else ''}{deep}{reach}"


def plain_words(spell: Spell, slot: int = 0) -> str:
    """Word all that the spell does when it is cast with that slot."""
    where, area = where_text(spell, slot), not spell.targeted
    on_place, on_units = list[str](), list[str]()
    for effect in spell.effects:
        whole = not area or effect.definition.on_ground or lies_on_ground(effect)
        (on_place if whole else on_units).append(effect_text(effect, spell.upcast(slot), area=area))
    later = "its user's next " + ("turn" if spell.repeats == 1 else f"{spell.repeats} turns")
    return sentences(
        f"{where} {listing(on_place)}" if on_place else None,
        f"each unit in {'it' if on_place else where} {listing(on_units)}" if on_units else None,
        "it spares friends" if spell.spares_friends else None,
        "it is a reaction, and takes no deed" if spell.reaction else None,
        f"it can be cast again with no slot in {later}" if spell.repeats else None,
        "concentration" if spell.concentration else None,
        recharge_text(spell.recharge) if spell.recharge else None,
        "once a battle" if spell.once else None,
    )


def power_cost(power: Power) -> str:
    """Word what a creature's spell takes, such as "3rd level" or "2 left"."""
    if power.slots is not None:
        return f"{ordinal(power.spell.level)} level"
    return "at will" if power.uses is None else f"{power.uses} left"


def power_words(power: Power) -> str:
    """Word all that a unit's power does and, if it is a creature's spell, what it takes."""
    if not power.caster:
        return plain_words(power.spell)
    together = f"; {power.times} cast it at once" if power.times > 1 else ""
    return f"{plain_words(power.spell)} DC {power.dc}, {power_cost(power)}{together}."


def _wound_text(outlook: Outlook, monster: Unit, now: int, whole: int) -> tuple[str, str]:
    left = 0 if outlook.loss >= monster.br else monster.hp_after(Fraction(outlook.exact).limit_denominator())
    change = f"{'+' if left > now else '−'}{abs(left - now)} hit points"
    return change, f"leaving {left} of {whole}" if left else "slain"


def outlook_text(outlook: Outlook, piece: Unit | Machine | Hero) -> tuple[str, str]:
    """Word what a spell would do to a piece, and a line to go under that."""
    if outlook.untouched:
        return "Untouched", capitalised(outlook.untouched)
    if isinstance(piece, Hero) and outlook.loss <= 0:
        back = "on an average roll" if piece.fighting else "back on their feet"
        return (f"+{-outlook.loss} hit points", back) if outlook.loss else (piece.name, "")
    if (held := outlook.held) is not None:
        verdict = "Takes hold" if held >= HINDERS_AT else "Shrugs it off" if outlook.alone else "Too few"
        verdict = "Loses its action" if outlook.stalls else verdict
        loss = f"−{outlook.loss} BR, and {verdict.lower()}" if outlook.loss else verdict
        return loss, f"{float(held):.0%} {'likely to fail' if outlook.alone else 'fail'} the save"
    if not isinstance(piece, Unit):
        return f"−{outlook.loss} hit points", "on an average roll"
    if piece.hp and outlook.exact:
        return _wound_text(outlook, piece, *piece.hp)
    if outlook.loss < 0:
        return f"+{-outlook.loss} BR", "on an average roll"
    if not (outlook.exact or outlook.loss):
        return piece.short_name, "No casualties"
    heads = f"about {outlook.heads} fall" if outlook.heads and piece.card.groups else "on an average roll"
    return f"−{outlook.loss} BR of {piece.br}", heads
