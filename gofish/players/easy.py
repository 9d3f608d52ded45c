"""The ordinary level of 1979."""

from collections.abc import Sequence

from gofish.engine.cards import Rank
from gofish.engine.chance import Chance, pick


def choose_rank(ranks: Sequence[Rank], chance: Chance) -> Rank:  # (C: `think`, without `sharp`)
    """Any of the ranks in the hand."""
    return pick(chance, ranks)
