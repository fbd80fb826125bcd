"""The duel: an interlude in which heroes fight one foe with a stat block."""
