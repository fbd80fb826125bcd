"""What the odds card says of an ability that is about to be used."""

from collections.abc import Sequence
from fractions import Fraction

from battlemap.rules.core.odds import mean, percent
from battlemap.rules.grid.attacks.odds import AbilityOdds, Prospect
from battlemap.ui.play.odds_card import Chances, Figure

_MOST_LISTED = 6


def _figures(fate: Prospect) -> list[Figure]:
    """Return the odds card's figures for one unit, leaving out what cannot happen at all."""
    amounts = ((mean(fate.casualties), "BR lost", "text"), (fate.gain, "BR gained", "good"))
    chances = ((fate.routs, "to rout"), (fate.destroyed, "destroyed"), (fate.shaken, "lose heart"))
    return [
        *(Figure(f"{float(amount):.1f}", caption, tone) for amount, caption, tone in amounts if amount),
        *(Figure(percent(chance), caption, "bad") for chance, caption in chances if chance),
    ]


def ability_chances(odds: AbilityOdds, names: Sequence[str]) -> Chances:
    fates = list(odds.fates.values())
    if len(fates) == 1:
        chart = fates[0].casualties if len(fates[0].casualties) > 1 else {}
        return Chances(_figures(fates[0])[:4], "Casualties", chart, exact=odds.exact)
    lines = [
        f"{name}: {', '.join(f'{each.value} {each.caption}' for each in _figures(fate))}"
        for name, fate in zip(names, fates, strict=True)
        if _figures(fate)
    ]
    lost, routs = (
        sum(each, Fraction()) for each in ([mean(f.casualties) for f in fates], [f.routs for f in fates])
    )
    totals = [
        Figure(f"{float(n):.1f}", what) for n, what in ((lost, "BR lost in all"), (routs, "units rout")) if n
    ]
    more = [f"and {len(lines) - _MOST_LISTED} more"] if len(lines) > _MOST_LISTED else []
    return Chances(totals, risk="\n".join(lines[:_MOST_LISTED] + more), exact=odds.exact)
