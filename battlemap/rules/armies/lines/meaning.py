"""What the words of a name come to together: "mounted dwarven knights with crossbows"."""

import re
from dataclasses import dataclass, field, replace

from battlemap.rules.armies.lines.lexicon import Kind, Lexicon, Term
from battlemap.rules.core.system import Json

_RIDING = r"(?:(?:mounted|riding) )?(?:on|upon|atop)|riding|astride"
_BEARING = r"(?:(?:armed|equipped) )?with|carrying|wielding|bearing|wearing|using|and"
_REMARK = r"of|from|in|at|under|behind|inside|for|who|which|that|named|called|on the|guarding|holding|manning"
_LINK = re.compile(rf"(?:^| )(?:({_REMARK})|({_RIDING})|({_BEARING}))(?= )(?: an?(?= ))?", re.IGNORECASE)
WEIGHTS = ("light", "heavy")
_MOST_WORDS = 24
_IN_FULL = {
    "hvy": "heavy",
    "hv": "heavy",
    "lt": "light",
    "lgt": "light",
    "mtd": "mounted",
    "inf": "infantry",
    "cav": "cavalry",
    "xbow": "crossbow",
    "xbows": "crossbows",
    "xbowmen": "crossbowmen",
}
_SHORT = re.compile(rf"\b({'|'.join(_IN_FULL)})\b\.?|\bw/(?!o\b) ?", re.IGNORECASE)


@dataclass
class Meaning:
    """The parts of a name. While there is anything `unclear`, the rest is not to be relied on."""

    # The words that say who they are, without what they ride and carry.
    subject: str = ""
    people: Json | None = None
    # A creature that is a trade, such as Knight.
    calling: Json | None = None
    roles: list[Json] = field(default_factory=list)
    arms: list[Json] = field(default_factory=list)
    machine: Json | None = None
    steed: Json | None = None
    # True or False where the name says so.
    mounted: bool | None = None
    ladders: bool = False
    # Words as they were typed, each with the kind of thing that would fit in its place, if that is known.
    unclear: list[tuple[str, str]] = field(default_factory=list)
    remembered: list[Term] = field(default_factory=list)

    @property
    def is_somebody(self) -> bool:
        return bool(self.people or self.calling or self.roles or self.machine)

    @property
    def is_clear(self) -> bool:
        return not self.unclear and (self.is_somebody or bool(self.arms) or self.ladders)

    @property
    def is_trimming(self) -> bool:
        """Whether it only says more of somebody else: "mounted", "with pikes"."""
        return not self.unclear and not self.is_somebody


def meaning_of(name: str, lexicon: Lexicon) -> Meaning:
    meaning = Meaning(name)
    if len(name.split()) > _MOST_WORDS:
        return Meaning(name, unclear=[(name, "")])
    subject, clauses = _clauses(in_full(name, lexicon), lexicon)
    meaning.subject = subject
    _take_subject(meaning, _terms(subject, lexicon), lexicon)
    for link, words in clauses:
        if (term := lexicon.term(f"{link[0].strip()} {words}")) and term.kind in (Kind.MOUNTED, Kind.AFOOT):
            meaning.mounted = term.kind is Kind.MOUNTED
        elif link[2]:
            _take_steed(meaning, words, lexicon)
        elif link[3]:
            _take_gear(meaning, words, lexicon)
    return meaning


def in_full(name: str, lexicon: Lexicon) -> str:
    """Write out "hvy inf w/ axes". A creature of the GM's own, such as Lt. Harker, keeps its name."""
    if not _SHORT.search(name) or ((term := lexicon.term(name)) and term.kind is Kind.BEING):
        return name
    return _SHORT.sub(lambda short: _IN_FULL.get(short[1].lower(), short[0]) if short[1] else "with ", name)


def asides_in(name: str, lexicon: Lexicon) -> list[str]:
    """List the parts of a name that change nothing, such as "of the Silver Order"."""
    return [f"{link[0].strip()} {words}" for link, words in _clauses(name, lexicon)[1] if link[1]]


def _clauses(name: str, lexicon: Lexicon) -> tuple[str, list[tuple[re.Match[str], str]]]:
    """Divide a name at words such as "on" and "with", but not within "swarm of rats" or "men at arms"."""
    whole = [term.typed for term in lexicon.terms(name) if " " in term.typed]
    masked = name
    for typed in whole:
        if not _LINK.match(typed):
            masked = masked.replace(typed, typed.replace(" ", "_"))
    links = list(_LINK.finditer(masked))
    ends = [*(link.start() for link in links), len(name)]
    return name[: ends[0]], [(link, name[link.end() : ends[n]].strip()) for n, link in enumerate(links, 1)]


def _terms(words: str, lexicon: Lexicon) -> list[Term]:
    """Return the terms of some words, with each run of unknown words as one."""
    terms: list[Term] = []
    for term in lexicon.terms(words):
        if terms and term.kind is terms[-1].kind is Kind.UNKNOWN:
            both = re.search(rf"{re.escape(terms[-1].typed)}.*?{re.escape(term.typed)}", words)
            term = replace(terms.pop(), typed=both[0] if both else words)
        terms.append(term)
    return terms


def _take_subject(meaning: Meaning, terms: list[Term], lexicon: Lexicon) -> None:
    meaning.remembered += [term for term in terms if term.remembered]
    weight = next((term.typed.lower() for term in terms if term.typed.lower() in WEIGHTS), "")
    if len(terms) > 1:
        terms = [term for term in terms if term.typed.lower() not in WEIGHTS]
    beings = [term for term in terms if term.kind is Kind.BEING]
    if len(beings) > 1:
        # "Veteran orcs" are orcs, and "orc men" are too.
        beings = [t for t in beings[:-1] if not lexicon.plays("plain", t.typed)] + beings[-1:]
        beings = [term for term in beings if term.name != "Human"] or beings[:1]
    kinds = {kind: [term.entry for term in terms if term.kind is kind] for kind in Kind}
    meaning.roles, meaning.arms, meaning.ladders = (
        kinds[Kind.ROLE],
        kinds[Kind.ARMS],
        bool(kinds[Kind.LADDERS]),
    )
    meaning.machine = next(iter(kinds[Kind.MACHINE]), None)
    if kinds[Kind.MOUNTED] or kinds[Kind.AFOOT] or kinds[Kind.RIDER]:
        meaning.mounted = not kinds[Kind.AFOOT]
    ridden = meaning.mounted or len(beings) > 1 or any("mount" in role for role in meaning.roles)
    steeds = [term for term in beings if ridden and is_a_steed(term.entry, lexicon)]
    if steeds and (len(steeds) < len(beings) or len(beings) == 1):
        meaning.steed = steeds[-1].entry
        beings.remove(steeds[-1])
    callings = [term for term in beings if lexicon.plays("calling", term.name)]
    peoples = [term for term in beings if term not in callings]
    meaning.people, meaning.calling = (each[-1].entry if each else None for each in (peoples, callings))
    if not (beings or meaning.roles) and (kinds[Kind.RIDER] or meaning.steed):
        goblins = meaning.steed and lexicon.plays("goblin-steed", meaning.steed["name"])
        if rider := lexicon.term("goblin" if goblins else "cavalry"):
            meaning.people, meaning.roles = (rider.entry, []) if goblins else (None, [rider.entry])
    if weight:
        meaning.roles = [_of_weight(weight, role, lexicon) for role in meaning.roles]
    if meaning.machine and (meaning.roles or len(kinds[Kind.MACHINE]) > 1):
        # "Tower guards" are guards, but a "catapult crew" may or may not have its catapult.
        meaning.unclear.append((meaning.subject, ""))
    elif meaning.machine and terms[-1].kind is Kind.BEING:
        meaning.machine = None
    _note_unclear(meaning, terms, len(peoples))


def _note_unclear(meaning: Meaning, terms: list[Term], peoples: int) -> None:
    unclear = [term for term in terms if term.kind in (Kind.UNKNOWN, Kind.CHOICE)]
    if peoples == 1 and unclear == terms[-1:] and not meaning.roles:
        # "Goblin sharpeyes" are goblins, whatever else they are.
        meaning.unclear = [(unclear[0].typed, "role")]
    elif (
        peoples > 1 or len(unclear) > 1 or (unclear and (peoples or meaning.machine or terms[-1] in unclear))
    ):
        # In "frost trolls" it is not "frost" that needs a meaning. What they do and carry is clear enough.
        while len(terms) > 1 and terms[-1].kind in (Kind.ROLE, Kind.ARMS, Kind.RIDER):
            terms = terms[:-1]
        end = meaning.subject.rfind(terms[-1].typed) + len(terms[-1].typed)
        start = next((t for t in terms if t.kind not in (Kind.MOUNTED, Kind.AFOOT)), terms[0]).typed
        meaning.unclear = [(meaning.subject[meaning.subject.find(start) : end], "")]
    elif unclear:
        meaning.unclear = [(unclear[0].typed, "people" if meaning.roles or meaning.calling else "")]


def _of_weight(weight: str, role: Json, lexicon: Lexicon) -> Json:
    term = lexicon.term(f"{weight} {role['name']}")
    return term.entry if term and term.kind is Kind.ROLE else role


def is_a_steed(being: Json, lexicon: Lexicon) -> bool:
    return lexicon.creature(being).get("type") in ("beast", "dragon") or lexicon.plays("steed", being["name"])


def _take_steed(meaning: Meaning, words: str, lexicon: Lexicon) -> None:
    words = re.sub(r"(?i)[ -]?back$", "", words)
    usual = "riding horse" if words.lower() == "horse" else words
    terms = [term for term in _terms(usual, lexicon) if term.kind is not Kind.PLAIN]
    terms = [term for term in terms if term.typed.lower() not in WEIGHTS]
    if len(terms) == 1 and terms[0].kind is Kind.BEING:
        meaning.steed = terms[0].entry
        meaning.remembered += [term for term in terms if term.remembered]
    else:
        meaning.unclear.append((words, "steed"))


def _take_gear(meaning: Meaning, words: str, lexicon: Lexicon) -> None:
    for term in _terms(words, lexicon):
        if term.kind is Kind.ARMS or (term.kind is Kind.ROLE and term.remembered):
            meaning.arms.append(term.entry)
            meaning.remembered += [term] if term.remembered else []
        elif term.kind is Kind.LADDERS:
            meaning.ladders = True
        elif term.kind is Kind.MOUNTED:
            meaning.mounted = True
        elif term.kind is not Kind.PLAIN and term.typed.lower() not in (*WEIGHTS, "crew", "crews"):
            meaning.unclear.append((term.typed, "arms"))
