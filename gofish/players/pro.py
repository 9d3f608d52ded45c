"""The pro level of 1979."""

from collections.abc import Sequence

from gofish.engine.cards import Rank
from gofish.engine.chance import Chance, pick
from gofish.players.memory import Memory


def choose_rank(ranks: Sequence[Rank], memory: Memory, chance: Chance) -> Rank:  # (C: `think`)
    """The first of the ranks that an opponent has shown, or else one not tried lately."""
    for rank in ranks:
        if memory.who_showed(rank):
            return rank
    lowest = min(memory.recency[rank] for rank in ranks)
    return pick(chance, [rank for rank in ranks if memory.recency[rank] == lowest])
