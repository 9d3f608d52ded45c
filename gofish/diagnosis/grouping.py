"""For --keep-going: from many differences to one example of each cause."""

from collections import Counter

from gofish.compare.runs import Fault
from gofish.diagnosis.alignment import Alignment, Cause
from gofish.diagnosis.topics import Topic
from gofish.parity.command import Crash
from gofish.parity.sessions import GameDifference

PUT_CARDS_WRONG = (Topic.DEAL, Topic.FIRST_TURN, Topic.TURN, Topic.HAND, Topic.ANSWER, Topic.BOOKS)
"""A fault here may pass unseen at first, and show later in the game as some other topic."""
OUTSIDE_THE_PLAY = (
    Topic.OPENING, Topic.UNFINISHED_OPENING, Topic.END_OF_INPUT, Topic.EXIT, Topic.EXTRA_TEXT,
    Topic.STANDARD_ERROR,
)  # fmt: skip


class Groups:
    """For each cause, the number of sessions that show it and the easiest of them to read."""

    def __init__(self) -> None:
        self.sessions: Counter[Cause] = Counter()
        self.examples: dict[Cause, GameDifference] = {}
        self._differences = 0

    def add(self, difference: GameDifference) -> None:
        self._differences += 1
        for cause in Alignment(difference).causes:
            self.sessions[cause] += 1
            self.examples[cause] = min(self.examples.get(cause, difference), difference, key=_size)

    def worth_showing(self) -> list[Cause]:
        """Crashes and hangs first, and then the commonest.

        While the cards go wrong in more sessions, any other fault in the play may only follow
        from that. Its advice would mislead, so it is left for the next check.
        """
        if self.sessions[Topic.OTHER_GAME] > self._differences / 2:
            return [Topic.OTHER_GAME]
        wrong_cards = max(self.sessions[topic] for topic in PUT_CARDS_WRONG)
        causes = [
            cause
            for cause, count in self.sessions.most_common()
            if count >= wrong_cards or cause in OUTSIDE_THE_PLAY or not isinstance(cause, Topic)
        ]
        return sorted(causes, key=lambda cause: not isinstance(cause, Crash | Fault))


def _size(difference: GameDifference) -> tuple[bool, int]:
    return bool(difference.got.fault), len(difference.case.typed)
