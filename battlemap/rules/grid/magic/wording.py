"""A spell in plain words, made from its data so that the two cannot disagree."""

from battlemap.rules.core.names import capitalised, counted, listing
from battlemap.rules.grid.abilities.wording import change_text
from battlemap.rules.grid.definitions.ability import modifier_of
from battlemap.rules.grid.definitions.spell import Shape, Spell, SpellKind
from battlemap.rules.grid.magic.harm import HINDERS_AT, STALLS_AT
from battlemap.rules.grid.magic.preview import Outlook
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.unit import Unit


def ordinal(level: int) -> str:
    return f"{level}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(level, 'th') }"


def _where(spell: Spell, slot: int) -> str:
    reach, size = f" within {feet(spell.range)}" if spell.range else "", spell.size_at(slot)
    if spell.kind.targeted:
        return f"{'a friend' if spell.kind.aids else 'an enemy'}{reach or ' that it touches'}"
    if spell.kind is SpellKind.WALL:
        return f"a section of wall{reach}"
    if spell.surrounds_its_user:
        return f"all within {feet(size)}"
    shape = (
        f"sphere of {feet(size)} radius" if spell.shape is Shape.SPHERE else f"{spell.shape} of {feet(size)}"
    )
    return f"{f'{spell.centres} times ' * (spell.centres > 1)}a {shape}{reach}"


def _what(spell: Spell, slot: int) -> str:
    harm = spell.harm(slot)
    damage = " and ".join(f"{dice} {kind}" for dice, kind in harm)
    match spell.kind:
        case SpellKind.LASTING:
            parts = [damage and f"{damage} on entering", "difficult ground" * spell.difficult]
            return listing(filter(None, [*parts, "disadvantage for shots in or out" * spell.fog]))
        case SpellKind.HINDER:
            return "disadvantage until its next turn ends, if enough are caught"
        case SpellKind.FEAR:
            return "enemies make a retreat check, if enough are caught"
        case SpellKind.THICKET:
            return "the ground becomes difficult"
        case SpellKind.WALL:
            return f"{harm[0][0]} hit points"
        case SpellKind.QUAKE:
            return f"the ground becomes difficult, and walls take {harm[0][0]}"
        case SpellKind.HEAL:
            return f"{spell.creatures} regain {harm[0][0]} plus the caster's modifier"
        case SpellKind.BLESSING:
            return listing(change_text(modifier_of("", m.amount, m.edge), m.stat) for m in spell.modifiers)
    return damage


def plain_words(spell: Spell, slot: int = 0) -> str:
    save = f"{f'DC {spell.dc} ' if spell.dc else ''}{spell.save.label} save" if spell.save else ""
    timed = spell.kind in (SpellKind.LASTING, SpellKind.BLESSING)
    sentences = [
        f"{_where(spell, slot)}: {_what(spell, slot)}",
        f"{save} {'for none' if spell.save_cancels else 'for half'}" if save and spell.damage else save,
        "it spares friends" * spell.spares_friends,
        f"it lasts {counted(spell.rounds, 'round')}" * timed,
        "concentration" * spell.concentration,
        f"recharges on {spell.recharge}{'–6' * (spell.recharge < 6)}" if spell.recharge else "",
        "once a battle" * spell.once,
    ]
    return " ".join(f"{capitalised(each)}." for each in sentences if each)


def outlook_text(outlook: Outlook, piece: Unit | Machine) -> tuple[str, str]:
    """What a spell would do to a piece, and a line under that."""
    if outlook.held is not None:
        verdict = (
            "Loses its action"
            if outlook.held >= STALLS_AT
            else "Takes hold"
            if outlook.held >= HINDERS_AT
            else "Too few"
        )
        return verdict, f"{float(outlook.held):.0%} fail the save"
    if not isinstance(piece, Unit):
        return f"−{outlook.loss} hit points", "on an average roll"
    if outlook.loss < 0 or not (outlook.exact or outlook.loss):
        return (
            (f"+{-outlook.loss} BR", "on an average roll")
            if outlook.loss
            else (piece.short_name, "No casualties")
        )
    heads = f"about {outlook.heads} fall" if outlook.heads and piece.card.groups else "on an average roll"
    return f"−{outlook.loss} BR of {piece.br}", heads
