"""Grouping the differences of a check, and finding a short example of each group."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gofish.harness.compare.narrow import narrow_down
from gofish.harness.compare.pair import Pair, Program
from gofish.harness.parity.generate import WHOLE_GAME
from gofish.harness.parity.sessions import HAND, GameDifference, Part, Session
from gofish.harness.parity.wrong_line import group_of, outputs_of
from gofish.system.limits import OutOfBudgetError
from gofish.system.workers import results_in_order

_FIRST_HAND = re.compile(HAND + rb"((?:(?:10|[2-9AJQK]) ){3,})")


@dataclass
class Example:
    """A difference that stands for its group, and what further runs have shown about it."""

    difference: GameDifference
    sessions: int
    """How many sessions are in the group."""
    ignores_the_seed: bool = False
    is_rare_among_goldens: bool = False
    """Whether it comes from a golden, and so few of those fail that its rule may be the point."""
    is_changed_by_junk: bool = False
    """Whether the plain build repeats itself, and the checked build prints something else."""
    crash_line: str | None = None


class Groups:
    """The differences of a check, by their verdict or first wrong line."""

    def __init__(self) -> None:
        self._sessions = Counter[str]()
        self._examples: dict[str, GameDifference] = {}

    def add(self, difference: GameDifference, sessions: int = 1) -> None:
        group = group_of(difference)
        self._sessions[group] += sessions
        example = self._examples.get(group, difference)
        self._examples[group] = min(example, difference, key=_effort_to_read)

    def commonest_first(self) -> list[Example]:
        counts = self._sessions.most_common()
        return [Example(self._examples[group], count) for group, count in counts]


def short_examples(groups: Groups, pair: Pair[Session], jobs: int) -> list[Example]:
    """One for each group. Shrinking may change a verdict, so the groups are made twice."""
    before = groups.commonest_first()
    differences = [example.difference for example in before]
    # In workers, which kill the programs even if this process is killed outright.
    shrunk = list(results_in_order(partial(_shrunk_within_its_group, pair), differences, jobs))
    regrouped = Groups()
    for difference, example in zip(shrunk, before, strict=True):
        regrouped.add(difference, example.sessions)
    examples = regrouped.commonest_first()
    for example in examples:
        if _has_wrong_deal(example.difference):
            example.ignores_the_seed = _ignores_the_seed(pair.program(example.difference.culprit))
    return examples


def _shrunk_within_its_group(pair: Pair[Session], difference: GameDifference) -> GameDifference:
    """With a short input, which still shows the same verdict at the same message."""
    group = group_of(difference)
    try:
        return narrow_down(pair, difference, lambda shorter: group_of(shorter) == group)
    except OutOfBudgetError:
        return difference


def _effort_to_read(difference: GameDifference) -> tuple[bool, int]:
    """A key that puts a golden first, as it states a rule, and then the shortest input."""
    return difference.case.part != Part.GOLDENS, len(difference.case.typed)


def _has_wrong_deal(difference: GameDifference) -> bool:
    expected, got = map(_first_hand, outputs_of(difference))
    return bool(expected and got) and expected != got


def _ignores_the_seed(program: Program[Session]) -> bool:
    """Whether one seed deals two different hands, or two seeds deal the same one."""
    hands = []
    with suppress(OutOfBudgetError):
        for seed in (1, 1, 2):
            if not (hand := _first_hand(program.run(Session(WHOLE_GAME, seed)).output)):
                return False
            hands.append(hand)
        return hands[0] != hands[1] or hands[0] == hands[2]
    return False


def _first_hand(output: bytes) -> bytes | None:
    """The ranks of the first hand that is shown, if they are well formed."""
    hand = _FIRST_HAND.match(output, max(0, output.find(HAND)))
    return hand[1] if hand else None
