"""The closed lists of words in which abilities and spells are written, built in or homebrew."""

from battlemap.rules.core.names import Word


class Holder(Word):
    UNIT = "unit"
    COMMANDER = "commander"
    MACHINE = "machine"


class Stat(Word):
    """What a modifier can change. `modifier` is the BR modifier: attack rolls and DR together."""

    ATTACK = "attack"
    DR = "dr"
    MODIFIER = "modifier"
    CASUALTIES = "casualties"
    MORALE = "morale"
    SPEED = "speed"
    RANGE = "range"
    MORALE_LEVEL = "morale-level"
    STEALTH = "stealth"
    PERCEPTION = "perception"
    ALL_ROLLS = "all-rolls"
    DAMAGE = "damage"
    SOAK = "soak"
    ATTACKS_AGAINST = "attacks-against"
    STEALTH_AGAINST = "stealth-against"
    PERCEPTION_AGAINST = "perception-against"

    @property
    def label(self) -> str:
        return _STAT_LABELS.get(self, self.value)

    @property
    def takes_edge(self) -> bool:
        return self not in _NO_EDGE

    @property
    def takes_dice(self) -> bool:
        return self in (Stat.CASUALTIES, Stat.DAMAGE)


_STAT_LABELS = {
    Stat.ATTACK: "attack rolls",
    Stat.DR: "DR",
    Stat.MODIFIER: "BR modifier",
    Stat.MORALE: "morale checks",
    Stat.MORALE_LEVEL: "morale level",
    Stat.STEALTH: "Stealth rolls",
    Stat.PERCEPTION: "Perception rolls",
    Stat.ALL_ROLLS: "all its d20 rolls",
    Stat.DAMAGE: "damage to machines and walls",
    Stat.SOAK: "damage soaked each round",
    Stat.ATTACKS_AGAINST: "attack rolls against it",
    Stat.STEALTH_AGAINST: "Stealth rolls against it",
    Stat.PERCEPTION_AGAINST: "Perception rolls against it",
}
_NO_EDGE = {Stat.MODIFIER, Stat.CASUALTIES, Stat.SPEED, Stat.RANGE, Stat.MORALE_LEVEL, Stat.DAMAGE, Stat.SOAK}


class Gift(Word):
    """A rule that an ability switches on."""

    FATAL_CASUALTIES = "fatal-casualties"
    STRENGTH_FOR_CHARISMA = "strength-for-charisma"
    NO_OPPORTUNITY_ATTACKS = "no-opportunity-attacks"
    NEVER_ROUTS = "never-routs"
    CANNOT_BE_ATTACKED = "cannot-be-attacked"
    SHOOTS_AT_FLAMMABLE = "shoots-at-flammable"
    FIRES_AT_FLAMMABLE = "fires-at-flammable"
    TAKES_NO_SPACE = "takes-no-space"
    REACHES_WALLS = "reaches-walls"
    CLOAK = "cloak"

    @property
    def outright(self) -> bool:
        """Whether it always holds, and for its own unit alone, because it decides who is in combat."""
        return self in (Gift.TAKES_NO_SPACE, Gift.REACHES_WALLS, Gift.CLOAK)


class Circumstance(Word):
    """A test in `only_if` or `unless`: of the unit, of the attack in hand, or of the other unit."""

    INFANTRY = "infantry"
    SPEAR = "spear"
    SKIRMISHER = "skirmisher"
    CAVALRY = "cavalry"
    FLYING = "flying"
    GUARDING = "guarding"
    ROUTING = "routing"
    IN_COMBAT = "in-combat"
    AMBUSHING = "ambushing"
    AT_HALF = "at-half"
    CHARGED = "charged"
    AT_THE_START = "at-the-start"
    ON_WALL = "on-wall"
    HAS_THIS_ABILITY = "has-this-ability"
    SOURCE_ROUTING = "source-routing"
    MELEE = "melee"
    SHOOTING = "shooting"
    FIRING = "firing"
    FLANKING = "flanking"
    FROM_REAR = "from-rear"
    OTHER_INFANTRY = "other-infantry"
    OTHER_SPEAR = "other-spear"
    OTHER_SKIRMISHER = "other-skirmisher"
    OTHER_CAVALRY = "other-cavalry"
    OTHER_FLYING = "other-flying"
    OTHER_LARGE = "other-large"
    OTHER_ROUTING = "other-routing"
    OTHER_HIDDEN = "other-hidden"
    KNOWN_ENEMY = "known-enemy"


class When(Word):
    """A moment that sets a trigger off."""

    CHOSEN = "chosen"
    BATTLE_STARTS = "battle-starts"
    TURN_STARTS = "turn-starts"
    TURN_ENDS = "turn-ends"
    HITS = "hits"
    IS_HIT = "is-hit"
    AFTER_ATTACK = "after-attack"
    SUFFERS = "suffers"
    ANOTHER_SUFFERS = "another-suffers"
    ROUTS = "routs"
    DESTROYED = "destroyed"
    COMMANDER_DIES = "commander-dies"
    RITUAL_BREAKS = "ritual-breaks"

    @property
    def has_other(self) -> bool:
        return self in (When.HITS, When.IS_HIT, When.AFTER_ATTACK, When.ANOTHER_SUFFERS)


class ChosenWith(Word):
    ATTACK = "attack"
    FIRING = "firing"


class Whom(Word):
    """The units that a modifier or a trigger reaches."""

    SELF = "self"
    # The other unit in whatever set the ability off.
    OTHER = "other"
    FRIENDS = "friends"
    OTHER_FRIENDS = "other-friends"
    ENEMIES = "enemies"
    OTHERS = "others"
    A_FRIEND = "a-friend"
    ANOTHER_FRIEND = "another-friend"
    AN_ENEMY = "an-enemy"

    @property
    def picked(self) -> bool:
        return self in (Whom.A_FRIEND, Whom.ANOTHER_FRIEND, Whom.AN_ENEMY)

    @property
    def spreads(self) -> bool:
        """Whether it looks for its units in an area."""
        return self is not Whom.SELF and self is not Whom.OTHER


class Area(Word):
    AROUND = "around"
    IN_FRONT = "in-front"
    ALONG_FRONT = "along-front"
    IN_RANGE = "in-range"

    @property
    def measured(self) -> bool:
        """Whether its reach is given in feet."""
        return self in (Area.AROUND, Area.IN_FRONT)


class EffectKind(Word):
    """What an ability or a spell can do. `effect.EFFECTS` defines each."""

    CASUALTIES = "casualties"
    DAMAGE = "damage"
    RETREAT_CHECK = "retreat-check"
    MORALE = "morale"
    MODIFIER = "modifier"
    CONDITION = "condition"
    HEAL = "heal"
    RAISE = "raise"
    RALLY = "rally"
    ROUT = "rout"
    DESTROY = "destroy"
    HAZARD = "hazard"
    LASTING = "lasting"
    THICKET = "thicket"
    WALL = "wall"
    QUAKE = "quake"
    VOLLEY = "volley"
    ATTACK_AGAIN = "attack-again"
    RIDE_THROUGH = "ride-through"
    END = "end"
    REMINDER = "reminder"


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
