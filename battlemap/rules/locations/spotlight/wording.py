"""A book's entries in plain words, made from the data so that a card never disagrees with play."""

from battlemap.rules.core.dice import parse_dice, scaled
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import capitalised, listing
from battlemap.rules.locations.model.book import (
    ANY_RANGE,
    Consequence,
    ConsequenceKind,
    CriticalEvent,
    Harm,
    Number,
    UnitType,
    When,
    Whom,
)
from battlemap.rules.locations.spotlight.harm_to_pcs import FATES

_WHOM = {
    Whom.ALLY_HERE: "an ally here",
    Whom.ENEMY_HERE: "an enemy here",
    Whom.CLOSEST_ALLY: "the closest ally",
    Whom.ANY_ALLY: "an ally, anywhere,",
    Whom.ANY_ENEMY: "an enemy, anywhere,",
    Whom.RANDOM_ALLY: "a random ally",
    Whom.ALLIES_HERE: "each ally here",
    Whom.ENEMIES_HERE: "each enemy here",
    Whom.EVERYONE_HERE: "each unit here",
}
_DOES = {
    ConsequenceKind.DESTROY: "is destroyed, unless it saves",
    ConsequenceKind.DESTROY_NO_SAVE: "is destroyed, no save",
    ConsequenceKind.BREAK: "breaks",
    ConsequenceKind.DESTROY_OR_BREAK: "is destroyed or breaks, on a d2",
    ConsequenceKind.MOVE_OR_DIE: "passes a Move check or is destroyed, unless it saves",
    ConsequenceKind.MORALE_CHECK: "makes a Morale check",
    ConsequenceKind.FREEZE: "cannot move this turn",
    ConsequenceKind.SURE_MORALE: "passes all Morale checks this turn",
    ConsequenceKind.REROLL: "this turn, a PC may spend a Reroll die on one unit's roll",
    ConsequenceKind.SURE_KILL: "this turn, one allied attack destroys its target, unless that is a boss",
    ConsequenceKind.CONFRONTATION: "+1 on this turn's Final Confrontation roll",
}
_WHEN = {
    When.PLAYED: "",
    When.WON: "If won: ",
    When.DEFIANCE: "In defiance: ",
    When.LOST: "If lost: ",
    When.DECLINED: "If declined: ",
    When.FAILURE: "Each failure: ",
}


def consequence_text(consequence: Consequence) -> str:
    return f"{_WHOM[consequence.to] if consequence.to else ''} {_DOES[consequence.does]}".strip()


def _rows_text(harm: Harm) -> str:
    dice = parse_dice(harm.roll or "1")
    lowest = [scaled(len(dice.sides) + dice.bonus, dice.factor), *(row.up_to + 1 for row in harm.rows)]
    rows = (
        f"({f'{low}–{row.up_to}' if low < row.up_to else row.up_to}) {harm_text(row)}"
        for low, row in zip(lowest, harm.rows, strict=False)
    )
    return f"{harm.roll} for {'; '.join(rows)}"


def harm_text(harm: Harm) -> str:
    level = {None: "", "plus": " + level", "each": " a level"}[harm.level]
    how = "" if len(harm.of) < 2 else " (chosen)" if harm.chosen else " (random)"
    parts = [
        harm.note.replace("#", harm.roll or "#"),
        harm.damage and f"{harm.damage}{level} damage",
        harm.drain and f"−{harm.drain} {listing(harm.of, 'or')}{how}",
        harm.injury and f"injury {harm.injury}",
        harm.fate and FATES[harm.fate],
        _rows_text(harm) if harm.rows else "",
    ]
    text = ", ".join(filter(None, parts)) + (", halved" if harm.half else "")
    if harm.then:
        text = f"{text}. {capitalised(harm_text(harm.then))}"
    if harm.save:
        text = f"{text}, half on a {harm.save}" if harm.half_on_save else f"{harm.save} or {text}"
    if harm.attack is not None:
        text = f"an attack at {signed(harm.attack)} for {text}"
    if harm.ask:
        text = f"{harm.ask} Then {text}"
    return f"{harm.chance}% chance of {text}" if harm.chance < 100 else text


def _by_moment(parts: list[tuple[When, str]]) -> str:
    moments = dict.fromkeys(when for when, _ in parts)
    # After another moment's line, a bare one would read as part of it.
    leads = _WHEN | ({When.PLAYED: "Won or lost: "} if len(moments) > 1 else {})
    lines = (leads[when] + "; ".join(text for each, text in parts if each is when) for when in moments)
    return " ".join(f"{capitalised(line)}." for line in lines)


def stakes(event: CriticalEvent) -> tuple[str, str]:
    """Return what an event does to the PCs, and what it does to the units, in words."""
    return (
        _by_moment(
            [(harm.when, ("the PC who tried: " if harm.one else "") + harm_text(harm)) for harm in event.pcs]
        ),
        _by_moment([(each.when, consequence_text(each)) for each in event.units]),
    )


def number_text(number: Number, total: int, heroes: int) -> str:
    if number.rows:
        return next(row.text for row in number.rows if total <= row.up_to)
    if not number.each:
        return str(total)
    return f"{total} a PC, {total * heroes} in all" if heroes > 1 else f"{total} a PC"


def range_text(routes: int | None) -> str:
    return "none" if routes is None else "any" if routes == ANY_RANGE else str(routes)


def traits(kind: UnitType) -> list[str]:
    """Return a unit type's special rules in words, for its card."""
    colossal = kind.ranged_at_colossal
    held = {
        f"{kind.moves} moves": kind.moves > 1,
        f"{kind.attacks} attacks": kind.attacks > 1,
        f"Attacks on d{kind.die}s": kind.die != 6,
        "Rolls 1s again": kind.rerolls_ones,
        f"Ranged {signed(kind.ranged)}": kind.ranged,
        f"{signed(colossal or 0)} at colossal": colossal is not None,
        f"Foes' Armour {kind.piercing} harder": kind.piercing,
        f"Armour {kind.dodge} against shots if unengaged": kind.dodge,
        "Hastens a friend": kind.hastens,
        "Flies": kind.flies,
        "Colossal": kind.colossal,
    }
    return list(filled(held))
