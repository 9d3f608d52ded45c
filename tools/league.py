"""The tables at which each set of the expert's weights is learned."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish import CLASSIC, POND, STANDARD, Rules

ATTENTIVE = ("Attentive", "Collector", "Counting", "Forgetful", "Patient")


class Table(NamedTuple):
    """The opponents are a level, a class in rivals.py, "first" or "earlier" (experts both)."""

    rules: Rules
    seats: int
    opponent: str = "pro"


class Course(NamedTuple):
    """Each game is at one of the tables, picked at random."""

    tables: Sequence[Table]
    rounds: int
    games_in_a_round: int


def _against(rules: Rules, seats: int, opponents: Sequence[str]) -> list[Table]:
    return [Table(rules, seats, opponent) for opponent in opponents]


COURSES = {
    "duel": Course(
        [
            *_against(CLASSIC, 2, ["pro"] * 6 + ["easy"] * 3 + ["Attentive"] * 2),
            *_against(CLASSIC, 2, [*ATTENTIVE, "first", "earlier"]),
            *_against(POND, 2, ["pro", "Attentive"]),
        ],
        rounds=16,
        games_in_a_round=8000,
    ),
    "table": Course(
        [
            *_against(STANDARD, 2, ["pro"] * 3 + ["Attentive", "Forgetful"]),
            *_against(STANDARD, 3, ["easy", "Collector"]),
            *_against(STANDARD, 4, ["pro"] * 5 + ["Attentive"]),
            *_against(STANDARD, 6, ["pro"]),
            *_against(CLASSIC, 3, ["Attentive", "first"]),
            *_against(CLASSIC, 4, ["pro"] * 3),
            *_against(CLASSIC, 7, ["pro"]),
        ],
        rounds=12,
        games_in_a_round=8000,
    ),
    "card": Course(
        [
            *_against(CLASSIC.replace(ask="card"), 2, ["pro", "first"]),
            *_against(CLASSIC.replace(ask="card"), 4, ["pro"]),
            *_against(POND.replace(ask="card"), 2, ["pro"] * 2),
            *_against(STANDARD.replace(ask="card"), 2, ["pro"]),
            *_against(STANDARD.replace(ask="card"), 4, ["pro"] * 3),
        ],
        rounds=12,
        games_in_a_round=2000,
    ),
}
