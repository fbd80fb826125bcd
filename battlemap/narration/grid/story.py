"""A grid battle's sentences: one for a blow or a deed, with all that came of it."""

from collections.abc import Iterator, Sequence
from typing import TypeGuard

from battlemap.narration.grid.wording.duel import verdict
from battlemap.narration.recaps import (
    BR,
    DAMAGE,
    HIT_POINTS,
    PERISHED,
    SLAIN,
    WOUND,
    fallen_text,
    harm_text,
    left_text,
    wound_text,
)
from battlemap.narration.story import (
    Fate,
    Loss,
    Storyteller,
    Telling,
    listed,
    one_of,
    plain,
    the,
)
from battlemap.rules.core import characters
from battlemap.rules.core.events import Event, Who
from battlemap.rules.grid import events as e
from battlemap.rules.grid.definitions.reasons import Opening, Why
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.model.interlude import Ending, FoeKind

Title = list[str | Who]
_SHOT_DOWN = ("shot down", "picked off", "brought down")
_CUT_DOWN = ("cut down", "slew", "felled", "struck down")
_SHOT_WIDE = (("shot at", " and missed"), ("loosed at", " to no effect"), ("shot wide of", ""))
_HELD_OFF = (("attacked", " and gained nothing"), ("made no headway against", ""), ("could not break", ""))
_FATES = {
    e.Routed: "broke and ran",
    e.Destroyed: PERISHED,
    e.Fled: "fled the field",
    e.Rallied: "rallied",
    e.Arrived: "arrived",
    e.HeroArrived: "arrived",
    e.WallFell: "fell",
    e.MachineDestroyed: "went to pieces",
}
_HERO_FATES = {characters.Fate.CAPTURED: "fell captive", characters.Fate.DEAD: "died"}
# What the one who caused a fate may say of it.
_FEATS = {
    e.Routed: "broke",
    e.Destroyed: "destroyed",
    e.WallFell: "brought down",
    e.MachineDestroyed: "wrecked",
}
_SHAKEN_OFF, _TOOK_HOLD = ", who shook it off", ", and it took hold"
_DUEL_FEATS: dict[Ending | None, str] = {Ending.FOE_FELL: "struck down ", Ending.BROKE_OFF: "drove off "}


class GridStoryteller(Storyteller):
    fates = _FATES

    def fate(self, event: Event) -> Fate | None:
        if isinstance(event, e.HeroFell):
            return Fate(event.who, _HERO_FATES.get(event.fate, "went down"))
        if isinstance(event, e.Destroyed) and (event.great_monster or event.alone):
            return Fate(event.who, SLAIN)
        if _fells_a_foe(event) and event.foe and event.foe_kind is FoeKind.COMMANDER:
            # A commander is no piece, and the id is that of their unit, which has a fate of its own.
            return Fate(event.foe._replace(id=""), "fell in a duel")
        return super().fate(event)

    def opening(self, events: Sequence[Event], subject: Who | None) -> Title:
        out = next((event for event in events if isinstance(event, e.Sallied)), None)
        return (
            ["On a sally from ", *the(out.unit), ", "] if out and subject and subject.id == out.who.id else []
        )

    def losses(self, events: Sequence[Event]) -> Iterator[Loss]:
        doer, target = _ends(events[0])
        for event in events:
            if isinstance(event, e.Suffered):
                by = target if doer and event.who.id == doer.id else doer
                yield _wound(event, by) if event.wounded else Loss(event.who, event.lost, BR, event.heads, by)
            elif isinstance(event, e.Damaged):
                yield Loss(event.machine, event.lost, HIT_POINTS, by=doer)
            elif isinstance(event, e.HeroStruck):
                yield Loss(event.who, event.pool.total, DAMAGE, by=event.by)

    def tell(self, events: Sequence[Event]) -> Telling | None:
        lead, outcome = events[0], _Outcome(self, events)
        if not (title := _sentence(lead, outcome)):
            return super().tell(events)
        doer, _ = _ends(lead)
        doers = lead.heroes if isinstance(lead, e.InterludeEnded) else filter(None, [doer])
        healed = tuple(each.who for each in events if _heals(each) and doer and each.who.id != doer.id)
        ids = tuple(each.id for each in doers)
        return Telling(title, outcome.covered, ids, tuple(outcome.feats), healed, _fells_a_foe(lead))


def _heals(event: Event) -> TypeGuard[e.Healed | e.HeroHealed]:
    return isinstance(event, e.HeroHealed) or (isinstance(event, e.Healed) and event.hurt)


def _fells_a_foe(event: Event) -> TypeGuard[e.InterludeEnded]:
    return isinstance(event, e.InterludeEnded) and event.ending is Ending.FOE_FELL


def _wound(event: e.Suffered, by: Who | None) -> Loss:
    before, left, whole = event.hp
    return Loss(event.who, max(1, before - left), WOUND, by=by, left=(left, whole) if whole else None)


def _ends(event: Event) -> tuple[Who | None, Who | None]:
    """Return who did it, and to whom."""
    if isinstance(event, e.Attacked | e.MachineAttacked):
        return event.attacker, event.target
    if isinstance(event, e.FoeWounded):
        return event.who, event.foe
    if isinstance(event, e.Fought | e.Heartened | e.Challenged | e.SpellCast):
        return event.who, event.target
    return (event.who, None) if isinstance(event, e.StuntTried | e.AbilityUsed) else (None, None)


class _Outcome:
    """What followed from an event. It notes the events that a sentence covers, and the doer's feats."""

    def __init__(self, storyteller: GridStoryteller, events: Sequence[Event]) -> None:
        self.events = events
        self._fates = [(event, fate) for event in events[1:] if (fate := storyteller.fate(event))]
        self.losses = [loss for loss in storyteller.losses(events) if loss.amount]
        self.covered: list[Event] = []
        self.feats: list[str] = []

    def of(self, who: Who) -> list[Loss]:
        """Return this piece's losses."""
        return [loss for loss in self.losses if loss.who.id == who.id]

    def fate(self, who: Who, joint: str, *, boast: bool = False) -> str:
        """Word what became of a piece, such as ", who broke and ran". With `boast`, it is a feat."""
        found = [(event, fate) for event, fate in self._fates if fate.who.id == who.id]
        if not found:
            return ""
        self.covered += [event for event, _ in found]
        event, fate = found[-1]
        if boast and type(event) in _FEATS:
            self.feats.append(f"{'slew' if fate.what == SLAIN else _FEATS[type(event)]} {plain(the(who))}")
        return f"{joint}{fate.what}"

    def slain(self, who: Who) -> bool:
        """Return whether the piece was a unit of one creature, but no great monster, and is destroyed."""
        ends = (event for event, fate in self._fates if fate.who.id == who.id)
        return any(isinstance(each, e.Destroyed) and each.alone and not each.great_monster for each in ends)

    def fallen(self, who: Who, *, boast: bool = True) -> Title:
        """Word a piece's losses and fate, such as "14 of the Raiders, who broke and ran"."""
        losses = self.of(who)
        if self.slain(who):
            self.fate(who, "", boast=boast)
            return [*the(who)]
        if losses and losses[0].of == WOUND:
            fate = self.fate(who, ", who ", boast=boast) or left_text(losses, ", who ")
            return [f"{wound_text(losses)} to ", *the(who), fate]
        if losses and losses[0].of == HIT_POINTS:
            amount = f"{sum(each.amount for each in losses)} damage to "
            return [amount, *the(who), self.fate(who, ", which ", boast=boast)]
        count = f"{fallen_text(losses)} {'of' if any(each.heads for each in losses) else 'to'} "
        return [count, *the(who), self.fate(who, ", who ", boast=boast)]

    def harm(self, verb: str, who: Who) -> Title:
        """Word the harm done to a piece, with `verb` if heads fell and with "dealt" if not."""
        if any(each.of == WOUND and not each.left for each in self.of(who)):
            return [" wounded ", *self.fallen(who)[1:]]
        fell = self.slain(who) or any(each.heads for each in self.of(who))
        return [f" {verb if fell else 'dealt'} ", *self.fallen(who)]

    def price(self, who: Who, joint: str) -> Title:
        """Word what the doer lost, or return nothing if it was unharmed."""
        if not (losses := self.of(who)):
            return []
        uncounted = self.slain(who) or (losses[0].of == WOUND and not losses[0].left)
        if uncounted and self.fate(who, "") == SLAIN:
            return [joint, SLAIN]
        return [f"{joint}{harm_text(losses)}", self.fate(who, " and ") or left_text(losses, ", and ")]

    def everyone(self, verb: str, besides: Who | None = None) -> Title:
        """Word the harm done to up to three pieces other than `besides`, and count the rest."""
        hurt = {each.who.id: each.who for each in self.losses if each.of != DAMAGE and each.who != besides}
        parts, before = list[Title](), ""
        for who in sorted(list(hurt.values())[:3], key=self.slain):
            # Heads take one verb, and BR and hit points another.
            own = verb if any(each.heads for each in self.of(who)) else "dealt"
            own = "slew" if self.slain(who) else own
            fallen = self.fallen(who, boast=not besides or who.side != besides.side)
            parts.append(fallen if own == before else [f"{own} ", *fallen])
            before = own
        if len(hurt) > 3:
            parts.append([f"harmed {len(hurt) - 3} more"])
        return [" ", *listed(parts)] if parts else []


def _battering(event: e.MachineAttacked, outcome: _Outcome) -> Title:
    attacker, target = the(event.attacker), the(event.target)
    if not (damage := sum(each.amount for each in outcome.of(event.target))):
        return [*attacker, " did no harm to " if event.hit else " missed ", *target]
    verb = one_of(("battered", "struck", "pounded"), event.throw.total)
    fate = outcome.fate(event.target, ", and it ", boast=True)
    return [*attacker, f" {verb} ", *target, f" for {damage}", fate]


def _attack(event: e.Attacked, outcome: _Outcome) -> Title:
    attacker, target, roll = event.attacker, event.target, event.throw.total
    melee = event.manner is Manner.MELEE
    how = "From ambush, " if event.ambush else "From the flank, " if event.flanked_from and melee else ""
    how = "As they pulled away, " if event.occasion.opening is Opening.OPPORTUNITY else how
    if outcome.of(target):
        harm = outcome.harm(one_of(_CUT_DOWN if melee else _SHOT_DOWN, roll), target)
        return [how, *the(attacker), *harm, *outcome.price(attacker, ", but ")]
    if price := outcome.price(attacker, ", but "):
        return [*the(attacker), " attacked ", *the(target), *price]
    verb, end = (_HELD_OFF if melee else _SHOT_WIDE)[roll % 3]
    return [*the(attacker), f" {verb} ", *the(target), end]


def _sentence(event: Event, outcome: _Outcome) -> Title:
    """Return the sentence for an event and what came of it, or nothing if it has none of its own."""
    match event:
        case e.Attacked():
            return _attack(event, outcome)
        case e.MachineAttacked():
            return _battering(event, outcome)
        case e.SpellCast():
            return _spell(event, outcome)
        case e.Fought():
            verb = one_of(_CUT_DOWN if event.melee else _SHOT_DOWN, event.damage)
            hurt = outcome.of(event.target)
            harm = outcome.harm(verb, event.target) if hurt else [" fought ", *the(event.target)]
            return [event.who, *harm, *outcome.price(event.who, ", and ")]
        case e.Heartened():
            kinds = {type(each) for each in outcome.events}
            verb = "rallied" if e.Rallied in kinds else "heartened" if e.MoraleShifted in kinds else ""
            if verb:
                outcome.feats.append(f"{verb} {plain(the(event.target))}")
            return [event.who, f" {verb or 'could not stir'} ", *the(event.target)]
        case e.Challenged():
            foe = "" if event.monster else f"{event.commander or 'the commander'} of "
            named = event.target.name if event.monster else event.commander or "a commander"
            outcome.feats.append(f"called out {named}")
            return [event.who, f" called out {foe}", *the(event.target)]
        case e.FoeWounded():
            return [event.who, " hit ", event.foe, f" for {event.damage}"] if event.damage else []
        case e.FoeAttacked() if taken := sum(each.amount for each in outcome.of(event.target)):
            verb = " landed a critical hit on " if event.critical else " hit "
            return [
                event.foe,
                verb,
                event.target,
                f" for {taken}",
                outcome.fate(event.target, f", and {event.target.name} "),
            ]
        case e.InterludeEnded() if event.foe:
            if feat := _DUEL_FEATS.get(event.ending):
                outcome.feats.append(plain([feat, event.foe, " in a duel"]))
            if event.ending is Ending.FOE_FELL:
                falls = (each for each in outcome.events if isinstance(each, e.CommanderFell | e.Destroyed))
                outcome.covered += [each for each in falls if each.who.id == event.foe.id]
            said = " ".join(event.outcome.split()).rstrip(".! ")
            return [said] if said else [*verdict(event), *_after_a_duel(event.foe, outcome)]
        case e.StuntTried():
            done, what = event.throw.total >= event.dc, f": {event.what}" if event.what else ""
            if done:
                outcome.feats.append("pulled off a stunt")
            return [event.who, f" {'pulled off' if done else 'failed at'} a stunt{what}"]
        case e.AbilityUsed() if outcome.losses:
            return [*the(event.who), f" used {event.ability}, which", *outcome.everyone("killed")]
        case e.Struck() if outcome.of(event.who) and (event.by.name or event.by.why is Why.INTERLUDE):
            return [event.by.name or "The interlude", *outcome.harm("killed", event.who)]
        case e.Struck() | e.Caught() if outcome.of(event.who):
            return [*the(event.who), *outcome.price(event.who, " ")]
        case e.AreaEntered(name=into) | e.RanIntoHazard(hazard=into):
            return [*the(event.who), f" ran into {into}", *outcome.price(event.who, " and ")]
        case e.SpellCountered(caster=Who() as caster, stopped=True):
            outcome.feats.append(f"countered {event.name}")
            return [*the(event.who), " countered ", *the(caster), f"'s {event.name}"]
        case e.CaughtInArea():
            where = f" {'stood in' if event.stayed else 'fell under'} {event.name}"
            return [*the(event.who), where, *outcome.price(event.who, " and ")]
        case e.AmbushSprung():
            return [*the(event.who), " burst from hiding"]
        case e.TookWall():
            return [*the(event.who), " stormed ", *the(event.wall)]
        case e.FellWithWall():
            return [*the(event.who), " came down with the wall"]
        case e.Spotted():
            return [*the(event.watcher), " spotted ", *the(event.who), " in hiding"]
    return []


def _withstood(cast: e.SpellCast, events: Sequence[Event]) -> str:
    """Word how a check or a save against a spell or a feature went, if its target made one."""
    for each in events:
        match each:
            case e.MoraleChecked(retreat=False) if any(why.name == cast.name for why in each.reasons):
                return _SHAKEN_OFF if each.throw.total >= each.needed else _TOOK_HOLD
            case e.HeroSaved():
                return _SHAKEN_OFF if each.made else _TOOK_HOLD
            case e.Hindered(takes_hold=False):
                return _SHAKEN_OFF
    return ""


def _after_a_duel(foe: Who, outcome: _Outcome) -> Title:
    """Word how the foe's unit bore the duel's end, if it had to make a retreat check."""
    for each in outcome.events:
        if isinstance(each, e.MoraleChecked) and each.retreat and each.who.id == foe.id:
            fate = outcome.fate(each.who, " ", boast=True)
            return [", and " if fate else ", but ", *the(each.who), fate or " did not break"]
    return []


def _spell(event: e.SpellCast, outcome: _Outcome) -> Title:
    harm = outcome.everyone({"fire": "burned", "cold": "froze"}.get(event.look, "killed"), event.who)
    held = [the(each.who) for each in outcome.events if isinstance(each, e.Hindered) and each.takes_hold]
    harm = harm or ([" took hold of ", *listed(held)] if held else [])
    hit = [each for each in outcome.losses if each.of == DAMAGE and not each.by]
    if harm and hit:
        harm += [", and ", *listed([[each.who, f" took {each.amount}"] for each in hit])]
    elif hit:
        harm = [" dealt ", *listed([[f"{each.amount} damage to ", each.who] for each in hit])]
    for blow in outcome.events:
        if isinstance(blow, e.CommanderWounded) and not harm:
            harm = [f" dealt {blow.pool.total} damage to the commander of ", *the(blow.who)]
    if not event.who:
        return [event.name, *(harm or [" hurt nobody"])]
    if event.slot is not None:
        outcome.feats.append(f"cast {event.name}")
    user, verb = (
        the(event.who) if event.casters or event.slot is None else (event.who,),
        "used" if event.slot is None else "cast",
    )
    on = [" on ", *the(event.target), _withstood(event, outcome.events)] if event.target else []
    return [*user, f" {verb} {event.name}", *([", which", *harm] if harm else on)]
