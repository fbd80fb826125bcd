"""What an aimed spell or feature would come to, in the few words that fit on a hero's card."""

from typing import NamedTuple

from battlemap.rules.core.names import capitalised, counted, listing
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.effect import Effect, modifier_of
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Stat
from battlemap.rules.grid.effects.boons import slots_regained
from battlemap.rules.grid.effects.wording import change_text, effect_text
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.preview import Outlook, outlooks
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.spellcasting.prospects import prospect

# In letters: the room for a result beside its title.
_SHORT = 18


class Outcome(NamedTuple):
    """Such as " on Orcs" and "about 4 BR", with what does not fit in those, and whom it heals."""

    whom: str
    result: str
    more: str = ""
    heals: tuple[str, ...] = ()


def about(seen: list[Outlook], unit: Unit | None) -> str:
    """Word the casualties or the healing as the aim and the form do, with what the units carry counted in."""
    if unit and unit.hp:
        return f"about {round(abs(seen[0].exact) * unit.hp[1] / unit.card.br)} hp"
    whole = abs(sum(each.loss for each in seen))
    return f"about {whole} BR" if whole else "under 1 BR"


def slots_back(hero: Hero, casting: Casting) -> tuple[int, ...]:
    """Return the levels of the slots that the hero would regain by it."""
    giving = (each for each in casting.spell.effects if each.do is EffectKind.SLOTS)
    return slots_regained(hero, int(sum(each.dice(casting.delivery.upcast).average for each in giving)))


def _gist(effect: Effect, upcast: int) -> str:
    match effect.do:
        case EffectKind.TEMPORARY_HP:
            return f"{int(effect.dice(upcast).average)} temporary hp"
        case EffectKind.REVIVE:
            return "back to life"
        case EffectKind.MODIFIER:
            change = modifier_of("", str(effect.dice(upcast)), effect.edge)
            return change_text(change, effect.stat or Stat.ATTACK)
        case EffectKind.CONDITION:
            kind = CONDITIONS[effect.condition or ""]
            return kind.does or kind.label.lower()
        case EffectKind.LASTING if effect.fog:
            return "spoils shots"
    return effect_text(effect, upcast)


def _without_a_figure(table: GridTable, casting: Casting) -> tuple[str, str]:
    """Word what neither wounds nor heals: as the result if that has room, or else under it."""
    spell, first = casting.spell, casting.spell.effects[0].do
    if words := prospect(table, casting):
        return {EffectKind.SUMMON: "a new unit", EffectKind.DISPEL: "ends a spell"}.get(
            first, "a move"
        ), words
    told = [each for each in spell.effects if each.do is not EffectKind.REMINDER] or spell.effects
    words = listing(_gist(each, casting.delivery.upcast) for each in told)
    return (words, "") if len(words) <= _SHORT else ("a boon" if spell.aids else "a bane", capitalised(words))


def outcome_of(table: GridTable, hero: Hero, casting: Casting) -> Outcome:
    """Return what the spell comes to, on those that the hero can see."""
    seen = [
        (each, piece)
        for each in outlooks(table, casting)
        if isinstance(piece := table.bearer(each.piece), Unit | Hero)
        and not (each.untouched or (isinstance(piece, Unit) and table.unseen(piece, hero)))
    ]
    names = [piece.short_name for _, piece in seen]
    whom = f" on {listing(names) if len(names) < 3 else f'{len(names)} units'}" if names else ""
    only = seen[0][1] if len(seen) == 1 else None
    lost, held = sum(each.exact for each, _ in seen), max((each.held or 0 for each, _ in seen), default=0)
    effects = {each.do for each in casting.spell.effects}
    if isinstance(only, Hero) and (back := slots_back(only, casting)):
        levels = listing(map(ordinal, dict.fromkeys(back)))
        return Outcome(
            "" if only.id == hero.id else whom, f"{counted(len(back), 'slot')} back", f"Of {levels} level"
        )
    if lost < 0 and EffectKind.HEAL in effects:
        healed = tuple(each.piece for each, _ in seen if each.exact)
        if isinstance(only, Hero):
            return Outcome(whom, f"heals {-seen[0][0].loss} hp", heals=healed)
        figure = about([each for each, piece in seen if isinstance(piece, Unit)], only)
        return Outcome(whom, f"heals {figure.removeprefix('about ')}", heals=healed)
    if lost > 0:
        if isinstance(only, Hero):
            return Outcome(whom, f"about {seen[0][0].loss} hp")
        return Outcome(whom, about([each for each, piece in seen if isinstance(piece, Unit)], only))
    if held:
        stalls = any(each.stalls for each, _ in seen) and "loses its action"
        return Outcome(
            whom, stalls or ("retreat check" if EffectKind.RETREAT_CHECK in effects else "hindered")
        )
    revived = (only.id,) if only and EffectKind.REVIVE in effects else ()
    return Outcome(whom, *_without_a_figure(table, casting), revived)
