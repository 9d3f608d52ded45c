"""A small neural network that scores an ask, and the text files that hold its weights."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul
from pathlib import Path

FOLDER = Path(__file__).with_name("weights")
POINTS_FOR_A_BOOK = 768  # roughly


class Network:
    """A weighted sum of the features, plus some patterns in them.

    A pattern is another such sum, which counts only when it is above zero. `rows` has each
    feature's weight in the first sum and then in each pattern. The first pattern adds to the
    score, the second takes from it, and so on.
    """

    def __init__(self, rows: Mapping[str, Sequence[float]]) -> None:
        self.rows = rows
        self._columns = list(zip(*rows.values(), strict=True))

    def score(self, features: Mapping[str, float]) -> float:
        values = [float(features[name]) for name in self.rows]
        direct, *patterns = (sum(map(mul, weights, values)) for weights in self._columns)
        counted = [max(0, pattern) for pattern in patterns]
        return float(direct + sum(counted[::2]) - sum(counted[1::2]))


@cache
def network_in(path: Path) -> Network:
    lines = path.read_text("utf-8").splitlines()
    rows = (line.split(":") for line in lines if not line.startswith("#"))
    return Network({name: list(map(float, numbers.split())) for name, numbers in rows})
