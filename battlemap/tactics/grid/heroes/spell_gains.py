"""What a spell that has been aimed would gain, in casualties, and whether one on the field still does."""

from battlemap.rules.core.names import fold
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects import harm
from battlemap.rules.grid.effects.delivery import heroes_reached, units_reached
from battlemap.rules.grid.effects.immunity import as_felt
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.preview import Outlook, outlooks
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, SPAN, box_around, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.spellcasting import counters, summons
from battlemap.tactics.grid.ability_use import lasting_worth
from battlemap.tactics.grid.heroes.own_areas import bars_a_friend

# In casualties: a turn of disadvantage or a retreat check, a lost action, and a hero back on their feet.
_HINDERED, _STALLED, _RAISED = 0.8, 1.2, 4.0
# A summoned unit takes a blow and gives one, and is worth so much more for each point of its BR.
_SUMMONED, _A_POINT = 1.2, 0.4
# A rallied unit is worth this share of its BR.
_RALLIED = 0.6
# How many blows an area that lasts gives a unit that is held there by a melee, and one that is free to go.
_PINNED, _FREE = 2.0, 1.3
# What the slots that a spell saves by striking again add to it.
_REPEATED = 1.3


def gain_of(table: GridTable, user: Unit | Hero, casting: Casting) -> float:
    """Return what the spell would be worth: nothing, if it would harm or bar a friend, or help an enemy."""
    spell, delivery, first = casting.spell, casting.delivery, casting.spell.effects[0]
    if first.do is EffectKind.SUMMON:
        return (
            _of_a_unit(summons.card_for(table, first, delivery).br)
            if summons.place_for(table, delivery)
            else 0
        )
    if first.do is EffectKind.DISPEL:
        ended = counters.spells_at(table, delivery)
        return sum(
            _of_ending(table, user, each) * (1 if each.slot <= casting.slot else 0.5) for each in ended
        )
    gain = _of_fog(table, user, casting) if first.fog else 0
    for outlook in outlooks(table, casting):
        if (each := _on_one_piece(table, user, casting, outlook)) is None:
            return 0
        gain += each
    if gain and any(table.hostile(user, hero) == spell.aids for hero in heroes_reached(table, delivery)):
        return 0
    if gain and bars_a_friend(table, user, casting):
        return 0
    return gain * (_REPEATED if spell.repeats and not casting.again else 1)


def _of_a_unit(br: int) -> float:
    return _SUMMONED + _A_POINT * br


def _of_fog(table: GridTable, user: Unit | Hero, casting: Casting) -> float:
    """Return the worth of spoiling the shots of the enemy's archers, less those of friends."""
    seen = (unit for unit, _ in units_reached(table, casting.delivery) if not table.unseen(unit, user))
    bows = [u for u in seen if u.fighting and UnitType.SKIRMISHER in u.card.types and not table.opponents(u)]
    return sum(_HINDERED if table.hostile(user, each) else -_HINDERED for each in bows)


def _on_one_piece(table: GridTable, user: Unit | Hero, casting: Casting, outlook: Outlook) -> float | None:
    piece, spell = table.bearer(outlook.piece), casting.spell
    if outlook.untouched:
        return 0
    if table.hostile(user, piece) == spell.aids:
        return None
    if spell.aids:
        return _of_aid(table, casting, piece, outlook) if isinstance(piece, Unit | Hero) else 0
    if not isinstance(piece, Unit) or table.unseen(piece, user):
        return 0
    if not piece.fighting:
        return outlook.exact * 0.2
    gain = outlook.exact
    if not any(each.status == "hindered" or each.name == spell.name for each in table.conditions_on(piece)):
        if outlook.held is None:
            felt = (
                as_felt(each, piece, table.battle.house_rules, casting.delivery.slot)
                for each in spell.effects
            )
            gain -= sum(lasting_worth(each) for each in felt if each.condition or each.stat)
        else:
            gain += _of_hindering(outlook)
    return gain * (_PINNED if table.opponents(piece) else _FREE) if _lasts(spell) else gain


def _of_hindering(outlook: Outlook) -> float:
    held = outlook.held or 0
    return _HINDERED * (held >= harm.HINDERS_AT) + _STALLED * outlook.stalls


def _lasts(spell: Spell) -> bool:
    return any(each.do is EffectKind.LASTING and each.rounds != 1 for each in spell.effects)


def gain_at_best(spell: Spell, on_one_unit: list[Outlook]) -> float:
    """Return the most that a harmful spell would be worth, if its effects had these outlooks."""
    gain = sum(each.exact + _of_hindering(each) for each in on_one_unit)
    return gain * (_PINNED if _lasts(spell) else 1) * (_REPEATED if spell.repeats else 1)


def _of_aid(table: GridTable, casting: Casting, piece: Unit | Hero, outlook: Outlook) -> float:
    effects = casting.spell.effects
    if isinstance(piece, Hero) and outlook.loss:
        return _RAISED * (min(1, -outlook.loss / (piece.full_hp or 1)) if piece.fighting else 1)
    if any(each.do is EffectKind.HEAL for each in effects):
        return -outlook.exact
    if isinstance(piece, Unit) and piece.routing:
        return _RALLIED * piece.br * (effects[0].do is EffectKind.RALLY)
    if not piece.fighting or any(each.name == casting.spell.name for each in table.conditions_on(piece)):
        return 0
    if piece.id == casting.delivery.user and isinstance(piece, Hero):
        return 0
    unit = piece if isinstance(piece, Unit) else table.home_of(piece)
    return sum(_of_a_boon(piece, each) for each in effects) if unit and table.opponents(unit) else 0


def _of_a_boon(bearer: Unit | Hero, effect: Effect) -> float:
    if isinstance(bearer, Unit):
        return lasting_worth(effect) if effect.stat or effect.condition else 0
    return CONDITIONS[effect.condition].deeds * bearer.damage / harm.DAMAGE_A_POINT if effect.condition else 0


def _of_ending(table: GridTable, user: Unit | Hero, spell: Condition) -> float:
    """Return what it is worth to end an enemy's spell, by all that it has left on the field."""
    gain = 0.0
    for each in (each for each in table.conditions if (each.source, each.name) == (spell.source, spell.name)):
        if each.kind == "summon":
            gain += _of_a_unit(table[each.on].br)
        elif each.kind == "lasting":
            harm_done = each.effect.dice(each.upcast).average / harm.DAMAGE_A_POINT if each.effect else 0
            gain += harm_done * sum(not table.hostile(user, unit) for unit in _units_by(table, user, each, 0))
        else:
            gain += _STALLED if each.rules.no_action else _HINDERED
    return gain


def _units_by(table: GridTable, user: Unit | Hero, area: Condition, squares: int) -> list[Unit]:
    """Return the fighting units that the user can see within so many squares of a lasting area."""
    cells = cells_of(area_now(table, area))
    left, top, right, bottom = cells.box
    near = table.near((left, top), max(right - left, bottom - top) + HALF + squares)
    seen = (each for each in near if each.fighting and not table.unseen(each, user))
    return [each for each in seen if cells.count(box_around(each.at, HALF + squares))]


def is_still_paying(table: GridTable, user: Unit | Hero) -> bool:
    """Return whether the spell that the user concentrates on, if there is one, is still doing some good."""
    return any(
        _pays(table, user, each) for each in table.conditions if each.concentration and each.source == user.id
    )


def _pays(table: GridTable, user: Unit | Hero, condition: Condition) -> bool:
    if condition.kind == "lasting":
        return any(table.hostile(user, each) for each in _units_by(table, user, condition, 2))
    if condition.kind == "repeat":
        spell = table.battle.spells.get(fold(condition.name))
        near = table.near(user.at, squares_for(spell.range + (spell.size or 0)) if spell else SPAN)
        return any(
            each.fighting and table.hostile(user, each) and not table.unseen(each, user) for each in near
        )
    return condition.on in table.machines or table.actor(condition.on).fighting if condition.on else True
