"""The closed lists of words in which abilities and spells are written, built in or homebrew."""

from typing import Self

from battlemap.rules.core.names import Word


class Phrase(Word):
    """A word of a file, with the `text` that stands for it in a sentence."""

    text: str

    def __new__(cls, word: str, text: str = "") -> Self:
        member = str.__new__(cls, word)
        member._value_, member.text = word, text or word
        return member


class Holder(Word):
    UNIT = "unit"
    COMMANDER = "commander"
    MACHINE = "machine"


class Stat(Phrase):
    """What a modifier can change. `modifier` is the BR modifier: attack rolls and DR together."""

    ATTACK = "attack", "attack rolls"
    DR = "dr", "DR"
    MODIFIER = "modifier", "BR modifier"
    CASUALTIES = "casualties"
    MORALE = "morale", "morale checks"
    SPEED = "speed"
    RANGE = "range"
    MORALE_LEVEL = "morale-level", "morale level"
    STEALTH = "stealth", "Stealth rolls"
    PERCEPTION = "perception", "Perception rolls"
    ALL_ROLLS = "all-rolls", "all its d20 rolls"
    DAMAGE = "damage", "damage to machines and walls"
    SOAK = "soak", "damage soaked each round"
    ATTACKS_AGAINST = "attacks-against", "attack rolls against it"
    STEALTH_AGAINST = "stealth-against", "Stealth rolls against it"
    PERCEPTION_AGAINST = "perception-against", "Perception rolls against it"

    @property
    def label(self) -> str:
        return self.text

    @property
    def takes_edge(self) -> bool:
        return self not in _NO_EDGE

    @property
    def takes_dice(self) -> bool:
        return self in (Stat.CASUALTIES, Stat.DAMAGE)


_NO_EDGE = {Stat.MODIFIER, Stat.CASUALTIES, Stat.SPEED, Stat.RANGE, Stat.MORALE_LEVEL, Stat.DAMAGE, Stat.SOAK}


class Gift(Phrase):
    """A rule that an ability switches on."""

    FATAL_CASUALTIES = "fatal-casualties", "inflicts fatal casualties, of which none escape"
    STRENGTH_FOR_CHARISMA = (
        "strength-for-charisma",
        "uses its commander's Strength for Charisma where that is higher",
    )
    NO_OPPORTUNITY_ATTACKS = "no-opportunity-attacks", "draws no opportunity attacks"
    NEVER_ROUTS = "never-routs", "makes no retreat checks and never routs"
    CANNOT_BE_ATTACKED = "cannot-be-attacked", "cannot be attacked"
    SHOOTS_AT_FLAMMABLE = "shoots-at-flammable", "may shoot at flammable machines and walls, manned or not"
    FIRES_AT_FLAMMABLE = "fires-at-flammable", "may fire even a light machine at any flammable engine or wall"
    TAKES_NO_SPACE = "takes-no-space", "needs no space for the machine"
    REACHES_WALLS = "reaches-walls", "can fight units on walls, and climb them"
    CLOAK = "cloak", "cannot be targeted until it has fired and been pinpointed, or an enemy touches it"

    @property
    def outright(self) -> bool:
        """Whether it always holds, and for its own unit alone, because it decides who is in combat."""
        return self in (Gift.TAKES_NO_SPACE, Gift.REACHES_WALLS, Gift.CLOAK)


class Circumstance(Phrase):
    """A test in `only_if` or `unless`: of the unit, of the attack in hand, or of the other unit."""

    INFANTRY = "infantry", "it is infantry"
    SPEAR = "spear", "it is a spear unit"
    SKIRMISHER = "skirmisher", "it is a skirmisher"
    CAVALRY = "cavalry", "it is cavalry"
    FLYING = "flying", "it flies"
    GUARDING = "guarding", "it is guarding"
    ROUTING = "routing", "it is routing"
    IN_COMBAT = "in-combat", "it is in combat"
    AMBUSHING = "ambushing", "it is ambushing"
    AT_HALF = "at-half", "it is at half strength or less"
    CHARGED = "charged", "it covered 40 ft or more this turn"
    AT_THE_START = "at-the-start", "it is there from the start"
    ON_WALL = "on-wall", "it is on a wall"
    HAS_THIS_ABILITY = "has-this-ability", "it has this ability too"
    SOURCE_ROUTING = "source-routing", "the ability's own unit is routing"
    MELEE = "melee", "the attack is in melee"
    SHOOTING = "shooting", "the attack is a skirmisher's shot"
    FIRING = "firing", "the attack is a machine's"
    FLANKING = "flanking", "the attack flanks"
    FROM_REAR = "from-rear", "the attack comes from the rear"
    OTHER_INFANTRY = "other-infantry", "the other unit is infantry"
    OTHER_SPEAR = "other-spear", "the other unit is a spear unit"
    OTHER_SKIRMISHER = "other-skirmisher", "the other unit is a skirmisher"
    OTHER_CAVALRY = "other-cavalry", "the other unit is cavalry"
    OTHER_FLYING = "other-flying", "the other unit flies"
    OTHER_LARGE = "other-large", "the other unit is large"
    OTHER_ROUTING = "other-routing", "the other unit is routing"
    OTHER_HIDDEN = "other-hidden", "the other unit is hidden"
    KNOWN_ENEMY = "known-enemy", "the other unit is a known enemy"


class When(Phrase):
    """A moment that sets a trigger off."""

    CHOSEN = "chosen", "when chosen"
    BATTLE_STARTS = "battle-starts", "when the battle starts"
    TURN_STARTS = "turn-starts", "when its turn starts"
    TURN_ENDS = "turn-ends", "when its turn ends"
    HITS = "hits", "when it hits a unit"
    IS_HIT = "is-hit", "when it is hit"
    AFTER_ATTACK = "after-attack", "after it attacks"
    SUFFERS = "suffers", "when it suffers casualties"
    ANOTHER_SUFFERS = "another-suffers", "when another unit suffers casualties"
    ROUTS = "routs", "when it routs"
    DESTROYED = "destroyed", "when it is destroyed"
    COMMANDER_DIES = "commander-dies", "when its commander dies"
    RITUAL_BREAKS = "ritual-breaks", "when the ritual that binds it breaks"

    @property
    def has_other(self) -> bool:
        return self in (When.HITS, When.IS_HIT, When.AFTER_ATTACK, When.ANOTHER_SUFFERS)


class ChosenWith(Word):
    ATTACK = "attack"
    FIRING = "firing"


class Whom(Phrase):
    """The units that a modifier or a trigger reaches."""

    SELF = "self", "the unit"
    # The other unit in whatever set the ability off.
    OTHER = "other", "the other unit"
    FRIENDS = "friends", "each friend, itself included,"
    OTHER_FRIENDS = "other-friends", "each other friend"
    ENEMIES = "enemies", "each enemy"
    OTHERS = "others", "every other unit, friend or enemy,"
    A_FRIEND = "a-friend", "one friend, or the unit itself,"
    ANOTHER_FRIEND = "another-friend", "one other friend"
    AN_ENEMY = "an-enemy", "one enemy"

    @property
    def picked(self) -> bool:
        return self in (Whom.A_FRIEND, Whom.ANOTHER_FRIEND, Whom.AN_ENEMY)

    @property
    def spreads(self) -> bool:
        """Whether it looks for its units in an area."""
        return self is not Whom.SELF and self is not Whom.OTHER


class Spread(Phrase):
    """Where, from its holder, an ability looks for the units that it reaches."""

    AROUND = "around", "all round"
    IN_FRONT = "in-front", "in front"
    ALONG_FRONT = "along-front", "along its front"
    IN_RANGE = "in-range", "in range"

    @property
    def measured(self) -> bool:
        """Whether its reach is given in feet."""
        return self in (Spread.AROUND, Spread.IN_FRONT)


class EffectKind(Phrase):
    """What an ability or a spell can do. `effect.EFFECTS` has the keys of each."""

    CASUALTIES = "casualties"
    DAMAGE = "damage"
    RETREAT_CHECK = "retreat-check", "makes a retreat check"
    MORALE = "morale"
    MODIFIER = "modifier"
    CONDITION = "condition"
    HEAL = "heal", "regains {amount} BR"
    REVIVE = "revive"
    TEMPORARY_HP = "temporary-hp", "gains {amount} temporary hit points"
    SLOTS = "slots", "regains spent slots whose levels add up to {amount}, none above 5th"
    STRIKE_COMMANDER = "strike-commander", "has its commander struck by one more blow, for {amount}"
    RAISE = "raise", "gains {amount} BR of zombies"
    RALLY = "rally", "stops routing"
    ROUT = "rout", "routs"
    DESTROY = "destroy", "is destroyed"
    HAZARD = "hazard"
    LASTING = "lasting"
    THICKET = "thicket", "becomes difficult ground"
    WALL = "wall", "rises, with {amount} hit points"
    QUAKE = "quake", "becomes difficult ground, and its walls take {amount}"
    TELEPORT = "teleport", "is where its caster appears"
    SUMMON = "summon"
    DISPEL = (
        "dispel",
        "is rid of the enemy's spells, though one of a higher level than the slot takes a check",
    )
    COUNTER = "counter", "is stopped as it is cast, though one of a higher level than the slot takes a check"
    VOLLEY = "volley", "shoots at the same target if it can, without spending its action"
    ATTACK_AGAIN = "attack-again", "attacks the same target again"
    RIDE_THROUGH = "ride-through", "has half its speed left, which may take it into or through the target"
    END = "end"
    REMINDER = "reminder", "is for the GM to judge (“{text}”)"


class Save(Word):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"


class DamageType(Word):
    FIRE = "fire"
    ACID = "acid"
    BLUDGEONING = "bludgeoning"
    COLD = "cold"
    FORCE = "force"
    LIGHTNING = "lightning"
    NECROTIC = "necrotic"
    PIERCING = "piercing"
    POISON = "poison"
    PSYCHIC = "psychic"
    RADIANT = "radiant"
    SLASHING = "slashing"
    THUNDER = "thunder"


class Shape(Word):
    SPHERE = "sphere"
    CUBE = "cube"
    CONE = "cone"
    LINE = "line"
    WALL = "wall"

    @property
    def leaves_its_user(self) -> bool:
        return self in (Shape.CONE, Shape.LINE)
