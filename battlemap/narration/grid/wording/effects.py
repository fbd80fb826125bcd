"""The words for effects. Those for a condition come from its entry in `CONDITIONS`."""

from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.wordings import Wordings, result_if_ordered
from battlemap.narration.workings import pool_working, working
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import capitalised
from battlemap.rules.grid.definitions.conditions import CONDITIONS, ConditionKind
from battlemap.rules.grid.effects import events as e
from battlemap.rules.grid.effects.harm import DAMAGE_A_POINT, MOST_A_DEED, Counted
from battlemap.rules.grid.effects.wording import change_text, circumstances_text, turns_text
from battlemap.rules.grid.model.geometry import feet

_FATES = {
    Fate.CAPTURED: " was taken captive",
    Fate.DEAD: " was slain",
    Fate.LEFT_FOR_DEAD: " was left for dead",
}

words = Wordings()
words.add(
    e.GroundChanged,
    "{name} broke up the ground",
    "{squares} squares are now difficult",
    icon="magic",
    players=Share.FIGURES,
)
words.add(e.WallRaised, "{wall} rose from the ground", "{hp} hit points", icon="magic", players=Share.FIGURES)
words.add(e.Reminded, "{ability}, for the GM to judge: {who}", "{text}", icon="reminder")
words.add(e.SpellEnded, "{name} {early:was broken|ran its course}", icon="effect", players=Share.FIGURES)
words.add(e.Untouched, "{name} did nothing to {who}", "As {why}", icon="effect", players=Share.FIGURES)
words.add(e.FoeLeftWith, "", "{hp} of {full_hp} hit points left", importance=Importance.PART)
words.add(
    e.Warded,
    "{who} gained temporary hit points",
    "They now have {points}",
    icon="shield",
    players=Share.FIGURES,
)
words.add(e.HindranceEnded, CONDITIONS["hindered"].ended, icon="effect", players=Share.FIGURES)


def _entry(kind: str) -> ConditionKind:
    """Return a kind's entry, or the usual words if a stored event names one that this release lacks."""
    return CONDITIONS.get(kind) or ConditionKind(label=kind)


def _told(line: str, who: Who, name: str, note: str = "") -> Words:
    """Fill in one of a condition's lines."""
    before, named, after = (part.replace("{name}", name) for part in line.partition("{who}"))
    return say(*(part for part in (before, who if named else "", after) if part), note=note)


def _lasting(until: int | None) -> str:
    return f"until this point in round {until}" if until else "until it is lifted"


def _what_it_does(kind: str, until: int | None) -> str:
    entry = _entry(kind)
    lasts = turns_text(entry.turns) if entry.turns and not until else _lasting(until)
    return f"{capitalised(entry.card)} {lasts}"


def _icon(event: e.ConditionLaid | e.ConditionEnded | e.AreaEntered) -> str:
    return _entry(event.kind).icon


@words.of(e.ConditionLaid, icon=_icon, players=Share.FIGURES)
def _condition_laid(event: e.ConditionLaid) -> Words:
    return _told(_entry(event.kind).laid, event.who, event.name, _what_it_does(event.kind, event.until))


@words.of(e.ConditionEnded, icon=_icon, players=Share.FIGURES)
def _condition_ended(event: e.ConditionEnded) -> Words:
    return _told(_entry(event.kind).ended, event.who, event.name)


@words.of(e.AreaEntered, icon=_icon, weight=Weight.RESULT, players=Share.FIGURES)
def _area_entered(event: e.AreaEntered) -> Words:
    return _told(_entry(event.kind).entered, event.who, event.name)


@words.of(e.CaughtInArea, icon="magic", weight=Weight.RESULT, players=Share.FIGURES)
def _caught_in_area(event: e.CaughtInArea) -> Words:
    if event.stayed:
        return say(event.who, f" began the turn in {event.name}")
    return say(f"{event.name} swept over ", event.who)


@words.of(e.HazardLaid, icon="ability", players=Share.FIGURES)
def _hazard_laid(event: e.HazardLaid) -> Words:
    return _told(CONDITIONS["hazard"].laid, event.who, event.ability, "On the 5 squares along its front")


@words.of(e.RanIntoHazard, icon="retaliation", weight=Weight.RESULT, players=Share.FIGURES)
def _ran_into_hazard(event: e.RanIntoHazard) -> Words:
    return _told(CONDITIONS["hazard"].entered, event.who, event.hazard)


@words.of(e.DamageRolled, importance=Importance.PART, players=Share.NOTE)
def _damage_rolled(event: e.DamageRolled) -> Words:
    rolled = list(zip(event.pools, event.types, strict=False))
    damage = " and ".join(f"{pool.total} {kind}" for pool, kind in rolled)
    save = f", DC {event.dc} {event.save.label}" if event.save else ""
    return say(note=damage + save, workings=[pool_working("Damage", pool) for pool, _ in rolled])


@words.of(e.Caught, icon="flame", weight=result_if_ordered, players=Share.FIGURES)
def _caught(event: e.Caught) -> Words:
    caught = f"{event.caught} of {event.standing} caught; " if event.caught else ""
    carried = f", and {event.carried:+.2f} from its last harm" if event.carried else ""
    counted = {
        Counted.HIT_POINTS: f"{round(event.fallen, 1):g} creatures' worth fell, which is",
        Counted.FLOOR: "a blast of that size and force is worth at least",
        Counted.LIMIT: "by the house rule, one blast takes at most",
        Counted.FIGHT: f"1 for each {DAMAGE_A_POINT} damage, and {MOST_A_DEED} at most, is",
    }
    share = f"{round(event.fallen * event.hp, 1):g} of its {event.hp} hit points is"
    reckoning = f"{share if event.hp else caught + counted[event.counted_by]} BR {event.exact:.2f}{carried}"
    return say(f"{event.name} {'caught' if event.caught else 'wounded'} ", event.who, workings=[reckoning])


@words.of(e.HeroCaught, icon="flame", players=Share.NOTE)
def _hero_caught(event: e.HeroCaught) -> Words:
    damage = " and ".join(f"{n} {kind}" for n, kind in zip(event.damage, event.types, strict=False))
    save = f"DC {event.dc} {event.save.label} save" if event.save else ""
    saved = f"{save} for {'none' if event.save_cancels else 'half'}" if damage and save else save
    return say(
        f"{event.name} caught ",
        event.who,
        note="; ".join(filter(None, [damage and f"{damage} damage", saved])),
    )


@words.of(e.HeroStruck, icon="bandage", weight=result_if_ordered, players=Share.FIGURES)
def _struck(event: e.HeroStruck) -> Words:
    damage = event.pool.total
    left = "" if event.hp is None else f"; {max(0, event.hp - damage)} hit points left"
    title = (event.by, " struck ", event.who) if event.by else (event.who, " was hurt")
    workings = [pool_working("Damage", event.pool)]
    return say(*title, note=f"{damage} damage{left}", workings=workings, badge=f"−{damage}")


@words.of(e.HeroSaved, icon="hero", players=Share.FIGURES)
def _saved(event: e.HeroSaved) -> Words:
    workings = [working(event.throw, f" against DC {event.dc}")] if event.throw else []
    return say(event.who, " made the save" if event.made else " failed the save", workings=workings)


@words.of(e.HeroFell, icon="destroyed", importance=Importance.MOMENT, players=Share.FIGURES)
def _fell(event: e.HeroFell) -> Words:
    return say(event.who, _FATES.get(event.fate, " went down"))


@words.of(e.Hindered, icon="effect", players=Share.FIGURES)
def _hindered(event: e.Hindered) -> Words:
    failed = f"{event.percent}% of it was caught and failed the save"
    if event.alone:
        failed = f"It was {event.percent}% likely to be caught and fail the save"
    workings = [f"{failed}. 10% hinders it, and 50% costs its action"]
    if event.withstood:
        workings = [] if event.percent is None else [f"{failed}. 10% hinders it"]
        workings.append("A great monster loses its action only to a spell of 5th level or higher")
    if not event.takes_hold:
        return say(event.who, f" shrugged off {event.name}", workings=workings)
    note = "A retreat check" if event.fear else _what_it_does(event.condition, event.until)
    if event.in_area:
        note = f"{capitalised(_entry(event.condition).card)} until it ends a turn outside {event.name}"
    if event.stalls:
        note += ", and it loses its next action"
    return say(
        f"{event.name} {'shook' if event.fear else 'held up'} ", event.who, note=note, workings=workings
    )


@words.of(e.DeadRaised, icon="ability", players=Share.FIGURES)
def _raising(event: e.DeadRaised) -> Words:
    gained = event.pool.total
    return say(
        f"{event.ability}: the dead rose for ",
        event.who,
        note=f"BR {event.br} rises to {event.br + gained}",
        workings=[pool_working("Raised", event.pool)],
        badge=f"+{gained}",
    )


@words.of(e.RidingOn, icon="ability", players=Share.FIGURES)
def _riding_on(event: e.RidingOn) -> Words:
    note = f"It has {feet(event.left)} left, which may take it into or through them"
    return say(f"{event.ability}: ", event.who, " may ride on", note=note)


@words.of(e.ModifierLaid, icon="effect", players=Share.FIGURES)
def _modifier_laid(event: e.ModifierLaid) -> Words:
    return say(f"{event.modifier.source} on ", event.who, note=f"{_effect(event)}, {_lasting(event.until)}")


@words.of(e.ModifierLifted, icon="effect", players=Share.FIGURES)
def _modifier_lifted(event: e.ModifierLifted) -> Words:
    return say(f"{event.modifier.source} lifted from ", event.who, note=_effect(event))


def _effect(event: e.ModifierLaid | e.ModifierLifted) -> str:
    return change_text(event.modifier, event.stat) + circumstances_text(event.only_if)


@words.of(
    e.HeroHealed,
    icon="heal",
    weight=lambda event: Weight.HEADLINE if event.revived else Weight.DETAIL,
    players=Share.FIGURES,
)
def _healed(event: e.HeroHealed) -> Words:
    note = f"{event.pool.total} healing" + ("" if event.hp is None else f"; {event.hp} hit points now")
    verb = " rose again" if event.revived else " was healed"
    workings = [pool_working("Healing", event.pool)]
    return say(event.who, verb, note=note, workings=workings, badge=f"+{event.pool.total}")
