"""A beat's conditions and orders in words, for the GM."""

from battlemap.rules.core.names import capitalised, few, fold, listing, plural
from battlemap.rules.core.story.model import Beat, BeatCondition, Cause, area_text
from battlemap.rules.core.story.writing import PIECE_KEYS, PLACE_KEYS, Cast, flattened, named_by, values_of
from battlemap.rules.core.system import Json

# Each completes "When…".
CAUSES = {
    Cause.ROUND: "{period} {number} starts",
    Cause.DESTROYED: "{name} is destroyed",
    Cause.ROUTS: "{name} routs",
    Cause.FALLS: "{name} falls",
    Cause.ENTERS: "{side} enters {place}",
    Cause.STRENGTH: "{side} is under {number}% of its strength",
    Cause.AFTER: "{number} {periods} after {name}",
    Cause.WON: "{name} is won",
    Cause.LOST: "{name} is lost",
    Cause.EVENT_POINTS: "Event Points reach {number}",
    Cause.VICTORY_POINTS: "Victory Points reach {number}",
    Cause.TAKEN: "{place} is taken{by}",
}


def condition_text(each: BeatCondition, cast: Cast, period: str) -> str:
    names, name = cast.names, cast.choices(each.cause).get(each.name, each.name)
    if each.cause is Cause.FALLS and each.name in names.units and names.size:
        name = f"the commander of {name}"
    side = names.sides.get(each.side, each.side)
    place = area_text(each.area) if each.area else names.places.get(each.at, each.at)
    return CAUSES[each.cause].format(
        period=period,
        number=each.number,
        periods=plural(period, each.number),
        name=name,
        side=side,
        place=place,
        by=side and f" by {side}",
    )


def when_text(beat: Beat, cast: Cast, period: str) -> str:
    """Return when the beat comes, in words."""
    conditions = [condition_text(each, cast, period) for each in beat.when]
    return capitalised(listing(conditions, "or")) if conditions else "At your word"


def order_text(order: Json, cast: Cast) -> str:
    """Return one of a beat's orders in words, such as "Morale check: Orcs and Wolves"."""
    titles, said = {fold(key): name for key, name in {**cast.names.places, **cast.pieces}.items()}, []
    for each in flattened([order]):
        names = [titles.get(fold(name), name) for name in named_by(each, (*PIECE_KEYS, *PLACE_KEYS))]
        new = (value for value in values_of(each, PIECE_KEYS) if isinstance(value, dict))
        names += [str(piece.get("name") or piece.get("id")) for piece in new]
        verb = f"{each['do'].replace('-', ' ').capitalize()} {each.get('amount') or ''}".strip()
        said.append(f"{verb}: {few(names, 'pieces')}" if names else verb)
    return few(said, "orders")
