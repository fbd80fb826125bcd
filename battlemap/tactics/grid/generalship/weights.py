"""How the autopilot weighs one thing against another. docs/performance.md says how these were tuned."""

# How far against it, in BR, an exchange may be for a unit still to charge; and how that grows each round.
DARING = -5.0
IMPATIENCE = 0.3
# How much faster it grows for an army that gains nothing by waiting, as it does not outshoot the enemy.
HASTE = 0.9
# A side that is not cunning is this much quicker to charge.
RASHNESS = 5.0
# An enemy's answer counts for less than a blow struck now, as much can happen first.
LATER = 0.8
# In BR, for each enemy more than there are friends about the target.
ALONE = 0.5
# How much more a blow counts against shooters, and how much less against a unit that has lost everything.
SHOOTERS = 2.6
SPENT = 0.8
# The rounds for which foot holds a narrow place in any battle.
NARROWS = 4
