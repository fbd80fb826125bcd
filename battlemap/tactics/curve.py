"""What play-outs at a few settings say about the chance at all of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from math import exp, log

from battlemap.tactics.forecast import Estimate

# The guessed odds may be too steep or too flat by these factors, and off centre by these amounts.
_SLOPES = (0.5, 0.75, 1, 1.4, 2, 3)
_SHIFTS = tuple(n * (0.2 + abs(n) / 90) for n in range(-30, 31))
# How far off centre a guess usually is.
_USUAL_SHIFT = 2.5
# The most play-outs that the curve counts for, beside a setting's own.
_TRUST = 80


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def _chance(lean: float) -> float:
    # Never quite sure, so that one freak result cannot rule a curve out.
    return 0.005 + 0.99 / (1 + exp(-max(-30, min(30, lean))))


class Curve:
    """An S-shaped curve of chance against a setting's lean, fitted to results.

    A result is a lean, whether the army won, and its weight: 1 if it is of one of the `leans`, or else less.
    """

    def __init__(self, leans: Sequence[float], results: Iterable[tuple[float, bool, float]]) -> None:
        self._leans = leans
        self._played, self._won = Counter[float](), Counter[float]()
        tally: dict[float, list[float]] = {}
        for lean, won, weight in results:
            tally.setdefault(lean, [0, 0])[won] += weight
            self._played[lean] += weight == 1
            self._won[lean] += won and weight == 1
        fits = {}
        for slope, shift in product(_SLOPES, _SHIFTS):
            fit = -2 * log(1 + (shift / _USUAL_SHIFT) ** 2 / 3) - log(slope) ** 2
            for lean, (losses, wins) in tally.items():
                chance = _chance(slope * (lean + shift))
                fit += wins * log(chance) + losses * log(1 - chance)
            fits[slope, shift] = fit
        best = max(fits.values())
        self._likely = [(exp(fit - best), *shape) for shape, fit in fits.items() if fit > best - 4]

    def estimate(self, lean: float) -> Estimate:
        """Return the chance at a setting. The curve is only a guide, so its own play-outs count for more."""
        whole = sum(weight for weight, _, _ in self._likely)
        guess = sum(weight * _chance(slope * (lean + shift)) for weight, slope, shift in self._likely) / whole
        near = sum(runs for other, runs in self._played.items() if 0 < abs(other - lean) < 1.2)
        guide = min(_TRUST, near) + 3
        runs = self._played[lean] + guide
        return Estimate((self._won[lean] + guide * guess) / runs, runs)

    def nearest(self, wanted: float, tested: int = 0) -> tuple[int, Estimate]:
        """Return the place of the setting that is surest to be near the chance wanted, and its chance.

        If any setting has been played `tested` times, it is one of those.
        """
        places = [place for place, lean in enumerate(self._leans) if self._played[lean] >= tested]
        estimates = {place: self.estimate(self._leans[place]) for place in places or range(len(self._leans))}

        def doubt(place: int) -> float:
            each = estimates[place]
            runs = self._played[self._leans[place]] if tested and places else max(_TRUST, each.runs)
            return (each.chance - wanted) ** 2 + 0.1 / runs

        # Where the curve is flat, only the end of the ladder can show whether the chance is out of reach.
        if all(each.chance < wanted for each in estimates.values()):
            place = max(estimates)
        elif all(each.chance > wanted for each in estimates.values()):
            place = min(estimates)
        else:
            place = min(estimates, key=doubt)
        return place, estimates[place]
