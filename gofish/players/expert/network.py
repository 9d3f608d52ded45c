"""A small neural network that scores an ask, and the text files that hold its weights."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul
from pathlib import Path

FOLDER = Path(__file__).with_name("weights")
WORTH = "worth of each pattern"


class Network:
    """A weighted sum of the features, plus some patterns in them.

    A pattern is another such sum that counts only when it is above zero. `rows` has each feature's
    weight in the first sum and in every pattern, and then a row with what each is worth.
    """

    def __init__(self, rows: Mapping[str, Sequence[float]]) -> None:
        self.names = [name for name in rows if name != WORTH]
        self._direct, *self._patterns = zip(*(rows[name] for name in self.names), strict=True)
        self._worth = rows[WORTH][1:]

    def score(self, features: Mapping[str, float]) -> float:
        values = [float(features[name]) for name in self.names]
        patterns = [max(0.0, sum(map(mul, weights, values))) for weights in self._patterns]
        return float(sum(map(mul, self._direct, values)) + sum(map(mul, self._worth, patterns)))


@cache
def network_for(style: str) -> Network:
    lines = (FOLDER / f"{style}.txt").read_text("utf-8").splitlines()
    rows = (line.split(":") for line in lines if not line.startswith("#"))
    return Network({name: list(map(float, numbers.split())) for name, numbers in rows})
