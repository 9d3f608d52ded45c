"""Reading a wrong run beside the right one, message by message, to find what caused it.

Wrong wording leaves the two in step, so the reading goes on and can find more. After a fault in
the play they are two different games, and only their wording can still be compared.
"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from gofish.compare.pair import Mismatch, Role
from gofish.compare.runs import lines_of
from gofish.diagnosis.messages import Kind, Message, messages_in
from gofish.diagnosis.topic_rules import topic_before_the_hand, topic_of
from gofish.diagnosis.topics import Topic
from gofish.parity.command import Crash, crash_of
from gofish.parity.sessions import GAME_OVER, HAND, PAGE, GameDifference, Session

SPARE_BYTES = 8192  # of a flood, only so much is read beyond twice the expected length
SHORTEST_PAGE = 80  # bytes; less than this before the first hand is no rules page
_expected_messages = lru_cache(maxsize=512)(messages_in)  # the same for every hand-in of a class
_OPENING = re.compile(rb"(?im)(.*\n){0,20}?\W*instructions[^\w\n]*\n?|.*\n?")


class Spacing(NamedTuple):
    """A space, a newline or the like that is extra or missing. None if one is only misplaced."""

    is_extra: bool
    blank: int | None


Cause = Topic | Kind | Spacing | Crash | StrEnum
"""What is wrong, in a form that is the same in every session.

A `Kind` means its wording, and any other `StrEnum` is a verdict.
"""


class Alignment:
    """Making one does all the reading. Then `causes` has the place of each in the two texts."""

    def __init__(self, difference: GameDifference) -> None:
        session, got = difference.case, difference.got
        expected = difference.expected or got
        start = got.output[: 2 * len(expected.output) + SPARE_BYTES]
        self.expected_text = session.masked(expected.output)
        self.got_text = _masked_like(self.expected_text, start, session)
        self.causes: dict[Cause, tuple[int, int]] = {}
        self._typed = lines_of(session.typed)
        self._errors = b"" if got.fault else got.errors
        self._expected = _expected_messages(self.expected_text)
        self._got = messages_in(self.got_text)
        self._i = self._j = 0  # how many messages of each have been read
        if got.fault:
            self._note(crash_of(got) or got.fault)
            if not self.got_text.endswith(b"\n"):
                self._got = self._got[:-1]  # it may have been cut short
        if not self._walk():
            self._proofread_the_rest()
        elif not got.fault:
            self._compare_ends(expected.status, got.status)
        self.has_wrong_deal = Topic.DEAL in self.causes
        if difference.culprit == Role.REFERENCE or difference.verdict == Mismatch.ITSELF:
            self.causes = {difference.verdict: (0, 0)}
        if difference.culprit == Role.CANDIDATE and self._is_another_game():
            self.causes = {Topic.OTHER_GAME: (0, 0)}
        if not self.causes:  # the difference lies beyond what was read
            self._note(Topic.EXTRA_TEXT)
        self.main_cause = next(iter(self.causes))

    def _walk(self) -> bool:
        """Go on until one output ends, and tell whether the two are still the same game."""
        while self._i < len(self._expected):
            want = self._expected[self._i]
            have = self._got[self._j] if self._j < len(self._got) else None
            if want == have:
                self._i, self._j = self._i + 1, self._j + 1
                continue
            is_missing = not have or have.kind != want.kind
            if want.kind and is_missing and want.text.strip() in self._errors:
                self._note(Topic.STANDARD_ERROR)
                self._i += 1
            elif not have:
                break
            elif want.kind and not have.kind and self._next_known() == want.gist:
                self._note(Topic.OPENING if self._is_at_a_page() else Topic.EXTRA_TEXT)
                self._j += len(self._unknown_text())
            elif want.gist == have.gist or (want.kind and not have.kind and self._is_reworded()):
                self._compare_wording(want, have)
                self._i, self._j = self._i + 1, self._j + 1
            else:
                self._note(topic_of(want, have, self._expected[: self._i], self._typed))
                return False
        return True

    def _unknown_text(self) -> list[Message]:
        """The lines from here on that the 1979 program never prints."""
        return list(takewhile(lambda message: not message.kind, self._got[self._j :]))

    def _next_known(self) -> bytes | None:
        return next((message.gist for message in self._got[self._j :] if message.kind), None)

    def _is_reworded(self) -> bool:
        """Whether unknown text stands for the wanted message, and not for the one after it."""
        after = self._i + len(self._unknown_text())
        gists = [message.gist for message in self._expected[after : after + 2]]
        return gists[1:] != [self._next_known()]

    def _is_at_a_page(self) -> bool:
        return self._i == 1 and _length(self._unknown_text()) >= SHORTEST_PAGE

    def _proofread_the_rest(self) -> None:
        """Even two different games share many messages, and must word those alike."""
        places: dict[bytes, int] = {}
        for at, want in enumerate(self._expected):
            if want.kind not in (None, Kind.PROMPT):  # the two prompts have one gist
                places.setdefault(want.gist, at)
        for at, have in enumerate(self._got[self._j :], self._j):
            if have.gist in places:
                self._i, self._j = places[have.gist], at
                self._compare_wording(self._expected[self._i], have)

    def _compare_wording(self, want: Message, have: Message) -> None:
        if want.text == have.text:
            return
        if b"".join(want.text.split()) == b"".join(have.text.split()):
            extra = Counter(have.text) - Counter(want.text)
            missing = Counter(want.text) - Counter(have.text)
            self._note(Spacing(bool(extra), min(extra or missing, default=None)))
        else:
            self._note(want.kind or Topic.EXTRA_TEXT)

    def _compare_ends(self, expected: int | None, got: int | None) -> None:
        if self._i < len(self._expected):
            self._note(self._why_it_stopped())
        elif self._is_at_a_page():
            self._note(Topic.OPENING)
        elif self._j < len(self._got) or expected != got:
            self._note(Topic.EXIT if expected == GAME_OVER else Topic.END_OF_INPUT)

    def _why_it_stopped(self) -> Topic:
        if self._expected[self._i].text != PAGE or len(self._typed) > 1:
            return Topic.EARLY_STOP
        topic = topic_before_the_hand(None, self._typed)
        is_unfinished = topic == Topic.OPENING and not self._typed[0].endswith(b"\n")
        return Topic.UNFINISHED_OPENING if is_unfinished else topic

    def _is_another_game(self) -> bool:
        """Whether it has much to say, but none of the three prompts, once past the opening."""
        prompts = {Kind.OPENING, Kind.HAND, Kind.PROMPT}
        has_none = prompts.isdisjoint(message.kind for message in self._got)
        has_text = len({message.gist for message in self._got}) >= len(prompts)
        return has_none and has_text and b"".join(self._typed[:1]).endswith(b"\n")

    def _note(self, cause: Cause) -> None:
        if cause not in self.causes:
            self.causes[cause] = _length(self._expected[: self._i]), _length(self._got[: self._j])


def _masked_like(expected: bytes, output: bytes, session: Session) -> bytes:
    """Mask a rules page only where one belongs, and never the text that follows it."""
    if PAGE not in expected:
        return output if session.typed else session.masked(output)
    opening = _OPENING.match(output)
    start = opening.end() if opening else 0
    end = output.find(HAND, start)
    if end < 0:
        end = start + _page_length(output[start:]) if HAND in expected else len(output)
    return output[:start] + (PAGE if end > start else b"") + output[end:]


def _page_length(text: bytes) -> int:
    """Where a rules page ends if the hand is worded wrongly: a line before the first prompt."""
    lines = lines_of(text)
    for number, line in enumerate(lines):
        kinds = {message.kind for message in messages_in(line)} - {None}
        if Kind.HAND in kinds:
            return len(b"".join(lines[:number]))
        if kinds or not line.endswith(b"\n"):
            return len(b"".join(lines[:number][:-1]))
    return len(text)


def _length(messages: Sequence[Message]) -> int:
    return sum(len(message.text) for message in messages)
