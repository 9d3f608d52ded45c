"""The tables at which the expert's weights for asking by rank are learned."""

from typing import NamedTuple

from gofish import CLASSIC, POND, STANDARD, Rules

ATTENTIVE = ("Attentive", "Collector", "Counting", "Forgetful", "Patient")
# In the order of sparring/. The last two are experts: the first one, and an earlier learner.
RULES = (CLASSIC, STANDARD, POND)
RIVALS = ("easy", "pro", *ATTENTIVE, "first", "earlier")


class Course(NamedTuple):
    """The games are played at each table in turn: its rules, its seats and the rival in them."""

    tables: list[tuple[int, int, int]]
    rounds: int


def _tables(rules: Rules, seats: int, **shares: int) -> list[tuple[int, int, int]]:
    rivals = [rival for rival, share in shares.items() for _ in range(share)]
    return [(RULES.index(rules), seats, RIVALS.index(rival)) for rival in rivals]


COURSES = {
    "duel": Course(
        [
            *_tables(CLASSIC, 2, easy=7, pro=2, first=14, earlier=1),
            *_tables(CLASSIC, 2, **dict.fromkeys(ATTENTIVE, 1) | {"Attentive": 2}),
            *_tables(POND, 2, pro=1),
        ],
        rounds=90,
    ),
    "table": Course(
        [
            *_tables(STANDARD, 2, pro=1, Attentive=1, Forgetful=1),
            *_tables(STANDARD, 3, easy=1, Collector=1),
            *_tables(STANDARD, 4, pro=9, Attentive=1),
            *_tables(STANDARD, 6, pro=1),
            *_tables(CLASSIC, 3, Attentive=1, first=1),
            *_tables(CLASSIC, 4, pro=1),
            *_tables(CLASSIC, 7, pro=1),
        ],
        rounds=50,
    ),
}
