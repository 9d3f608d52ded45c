"""Win rates and their 95% intervals."""

from math import isclose, sqrt
from typing import NamedTuple

Z_95 = 1.96
FEW_DEALS = 30


class WinRate(NamedTuple):
    """The sum of a player's shares of the wins, one for each deal, and of their squares."""

    deals: int = 0
    total: float = 0
    squares: float = 0

    def plus(self, share: float) -> "WinRate":
        return WinRate(self.deals + 1, self.total + share, self.squares + share**2)

    @property
    def rate(self) -> float:
        return self.total / self.deals

    def interval(self) -> tuple[float, float]:
        """Wilson's interval. Games on one deal are not independent, so the sample is the deals."""
        rate, size = self.rate, self._effective_size()
        pull = Z_95**2 / size
        centre = (rate + pull / 2) / (1 + pull)
        reach = Z_95 * sqrt((rate * (1 - rate) + pull / 4) / size) / (1 + pull)
        return max(0, min(rate, centre - reach)), min(1, max(rate, centre + reach))

    def _effective_size(self) -> float:
        """How many independent games would give a rate as steady as these deals do.

        When their spread cannot be measured, each deal counts as one game, which is the worst case.
        """
        spread = self.squares - self.total * self.rate
        if self.deals < FEW_DEALS or isclose(spread, 0, abs_tol=1e-6):
            return self.deals
        return self.rate * (1 - self.rate) * self.deals * (self.deals - 1) / spread
