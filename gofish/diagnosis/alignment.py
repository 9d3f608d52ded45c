"""Telling apart the distinct slips in one run, and naming each alike wherever it shows.

The two outputs are walked message by message. A slip of wording leaves them in step, so the walk
goes on and can find more. After a slip in the play they are two different games, and only their
wording can still be compared.
"""

import io
import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import islice, takewhile
from typing import NamedTuple

from gofish.diagnosis.messages import Kind, Message, messages_in
from gofish.diagnosis.topics import Topic
from gofish.parity.sessions import HAND, PAGE, Ending, Run, Session, lines_of

SPARE_LINES = 200  # of a flood, only so many are read beyond twice the expected number
LOOK_AHEAD = 2
SKIPS = ((1, 1), (1, 0), (0, 1), (2, 2), (2, 0), (0, 2))
WHITE_SPACE = "white space only"
EXTRA_TEXT = "extra text"
MISDIRECTED = "game text on standard error"
WRONG_STATUS = "a wrong exit status"
SHORTEST_PAGE = 80  # bytes; less than this before the first hand is no rules page

# These only tell of the game, so it can go on unchanged when one is missing or wrong.
_TELLING = frozenset(Kind) - {
    *(Kind.WHAT, Kind.ASK, Kind.LACK, Kind.HAVE, Kind.GO_FISH, Kind.DRAW, Kind.LUCKY, Kind.EMPTY)
}
_READS_A_LINE = (Kind.OPENING, Kind.PROMPT, Kind.WHAT)
_LETTERED_RANKS = (b"A", b"10", b"J", b"Q", b"K")
_STATUS = {Kind.PRO, Kind.MY_BOOKS, Kind.STATUS}
_TOPICS = (  # of a difference that involves these messages; the first that fits
    (Topic.EMPTY_HAND, {Kind.EMPTY, Kind.OVER}),
    (Topic.RESULT, {Kind.YOUR_BOOKS, Kind.SCORE, Kind.WIN}),
    (Topic.BOOKS, {Kind.BOOK}),
    (Topic.STATUS, _STATUS),
    (Topic.FISHING, {Kind.LUCKY, Kind.NO_MORE, Kind.DRAW}),
    (Topic.ANSWER, {Kind.LACK, Kind.HAVE, Kind.GO_FISH}),
)
_BEFORE_THE_HAND: dict[Kind | None, Topic] = {Kind.ASK: Topic.FIRST_TURN, Kind.BOOK: Topic.BOOKS}
_GOOD_LINE = re.compile(rb"(?i)[ \tp]*(?P<rank>[a2-9jqk][ \tp]*|1[ \tp0]*)?\n?")
_OPENING = re.compile(rb"(?im)(.*\n){0,20}?\W*instructions[^\w\n]*\n?|.*\n?")

Skip = tuple[int, int]
"""How many messages to pass over in the expected output, and in the faulty one."""


class Slip(NamedTuple):
    """One way in which a run is wrong. The same slip has the same name in every session."""

    name: str
    topic: Topic | None = None
    expected_at: int = 0
    got_at: int = 0
    """Where it is in each of the two texts of its `Reading`."""

    @property
    def is_ending(self) -> bool:
        """Whether it is a crash, a hang or the like."""
        return self.name.startswith(tuple(Ending))

    @property
    def is_white_space(self) -> bool:
        return self.name.startswith(WHITE_SPACE)


class Reading:
    """A run that differs from the expected one, read beside it."""

    def __init__(self, session: Session, expected: Run, got: Run) -> None:
        self.expected_text = session.masked(expected.output)
        most = 2 * expected.output.count(b"\n") + SPARE_LINES
        start = b"".join(islice(io.BytesIO(got.output), most))
        self.got_text = _masked_like(self.expected_text, start, session)
        self.slips: dict[str, Slip] = {}
        self.astray: Topic | None = None
        """The topic of the slip that made it another game, if one did."""
        self.placed: set[Kind | None] = set()
        """The messages that were printed where they belong, however they were worded."""
        self._typed = lines_of(session.typed)
        self._expected = messages_in(self.expected_text)
        self._got = messages_in(self.got_text)
        self.printed = {message.kind for message in self._got}
        if not got.is_sound:
            self._got = self._got[: -1 if self.got_text[-1:] != b"\n" else None]  # it may be cut
        self._errors = got.errors if got.is_sound else b""
        self._i = self._j = 0
        if not self._walk():
            self._proofread_the_rest()
        elif got.is_sound:
            self._compare_ends(expected.ending, got.ending)
        if not got.is_sound:
            self._note(_name_of_ending(got))
        if not self.slips:  # the difference lies beyond what was read
            self._note(EXTRA_TEXT)

    def _walk(self) -> bool:
        """Go on until one output ends, and tell whether the two are still the same game."""
        while self._i < len(self._expected):
            want, have = self._expected[self._i], self._got[self._j : self._j + 1]
            if self._errors and self._is_misdirected(want, have):
                self._note(MISDIRECTED)
                self._i += 1
            elif not have:
                break
            elif skip := self._compare(want, have[0]):
                self._i, self._j = self._i + skip[0], self._j + skip[1]
            else:
                return False
        return True

    def _is_misdirected(self, want: Message, have: Sequence[Message]) -> bool:
        is_missing = want.kind and not (have and have[0].kind == want.kind)
        return bool(is_missing and want.text.strip() in self._errors)

    def _proofread_the_rest(self) -> None:
        """Even two different games share many messages, and must word those alike."""
        right = {
            message.gist: at
            for at, message in reversed(list(enumerate(self._expected)))
            if message.kind not in (None, Kind.PROMPT)  # there are two prompts
        }
        for at, have in enumerate(self._got[self._j :], self._j):
            if have.gist in right and have.text != self._expected[right[have.gist]].text:
                self._i, self._j = right[have.gist], at
                self._note_wording(self._expected[self._i], have)

    def _compare(self, want: Message, have: Message) -> Skip | None:
        """Note any slip here, and return how far to go on in each output."""
        skip = self._place_strange_text(want, have) if want.kind and not have.kind else None
        if want.gist == have.gist or _unsigned(want) == _unsigned(have) or skip == (1, 1):
            if want.text != have.text:
                self._note_wording(want, have)
            self.placed.add(want.kind)
            return 1, 1
        if skip == (0, 1) and not self._is_at_a_page():
            self._note(EXTRA_TEXT)
            return skip
        skip = skip or self._way_back()
        topic = self._topic(want, have, is_same_game=bool(skip))
        self._note_topic(topic)
        self.astray = None if skip else topic
        return skip

    def _is_at_a_page(self) -> bool:
        if self._i != 1:
            return False
        strange = takewhile(lambda message: not message.kind, self._got[1:])
        return _length(list(strange)) >= SHORTEST_PAGE

    def _place_strange_text(self, want: Message, have: Message) -> Skip:
        """Whether it comes before the wanted message, stands for it, or stands for the next."""
        following = (self._got[j] for j in range(self._j, len(self._got)))
        known = next((message.gist for message in following if message.kind), None)
        ahead = [message.gist for message in self._expected[self._i : self._i + 3]]
        if known == want.gist:
            return 0, 1
        if known in ahead[2:] and self._got[self._j + 1].kind and want.kind in _TELLING:
            this, other = (SequenceMatcher(None, gist, have.gist).ratio() for gist in ahead[:2])
            return (1, 0) if other > this else (1, 1)
        return 1, 1

    def _way_back(self) -> Skip | None:
        """How many messages to pass over on each side to be in step again, if the game is."""
        here = self._expected[self._i], self._got[self._j]
        if here[0].kind == here[1].kind == Kind.HAND and _cards(here[0]) != _cards(here[1]):
            return None
        for skip in SKIPS:
            i, j = self._i + skip[0], self._j + skip[1]
            passed = self._expected[self._i : i] + self._got[self._j : j]
            wanted, had = self._expected[i : i + LOOK_AHEAD], self._got[j : j + LOOK_AHEAD]
            if (
                all(message.kind in _TELLING or not message.kind for message in passed)
                and len(wanted) == len(had)
                and all(a.gist == b.gist or not b.kind for a, b in zip(wanted, had, strict=True))
            ):
                return skip
        return None

    def _topic(self, want: Message, have: Message, is_same_game: bool) -> Topic:
        before = [message.kind for message in self._expected[: self._i]]
        kinds = {want.kind, have.kind}
        if kinds == {Kind.HAND}:
            return Topic.HAND if is_same_game or Kind.HAND in before else Topic.DEAL
        if Kind.HAND not in before:
            return _BEFORE_THE_HAND.get(have.kind, Topic.OPENING)
        if kinds == {Kind.ASK}:
            return Topic.CHOICE
        if before[-1] in _READS_A_LINE and not is_same_game and have.kind != Kind.BOOK:
            return self._topic_of_answer(want, have, before)
        if Kind.OVER in before:
            return Topic.RESULT
        kinds = self._odd_ones_out(want, have) or kinds
        otherwise = Topic.FISHING if before[-1] == Kind.LUCKY else Topic.TURN
        return next((topic for topic, theirs in _TOPICS if kinds & theirs), otherwise)

    def _odd_ones_out(self, want: Message, have: Message) -> set[Kind | None]:
        """The kind of a message here that is simply missing, or simply extra."""
        pairs = (
            (want, self._expected[self._i + 1 :], have),
            (have, self._got[self._j + 1 :], want),
        )
        return {odd.kind for odd, rest, other in pairs if rest and rest[0].gist == other.gist}

    def _topic_of_answer(self, want: Message, have: Message, before: list[Kind | None]) -> Topic:
        """The topic of a difference in the first thing printed after a typed line."""
        reads = sum(kind in _READS_A_LINE for kind in before)
        line = _GOOD_LINE.fullmatch(b"".join(self._typed[reads - 1 : reads]))
        hand_at = len(before) - 1 - before[::-1].index(Kind.HAND)
        books = self._expected[hand_at].text.partition(b"Books of")[2].split()
        if {want.kind, have.kind} & {Kind.EMPTY, Kind.OVER}:
            return Topic.EMPTY_HAND if line and have.kind != Kind.WHAT else Topic.ERRORS
        if line and Kind.WHAT in before[hand_at:]:
            forgets_for_a_rank = want.kind == Kind.WHAT
            forgets_for_none = (
                not line["rank"] and have.kind in _STATUS and want.kind not in _STATUS
            )
            if forgets_for_a_rank or forgets_for_none:
                return Topic.AFTER_ERROR
        if not line or have.kind == Kind.WHAT:
            return Topic.ERRORS
        if have.kind == Kind.LACK and any(b" %s'" % rank in have.text for rank in books):
            return Topic.BOOKED
        return Topic.STATUS if want.kind in _STATUS and have.kind in _STATUS else Topic.ANSWER

    def _compare_ends(self, expected: Ending, got: Ending) -> None:
        if self._i < len(self._expected):
            is_last_line = self._i == 1 and len(self._typed) == 1 and not self._expected[1].kind
            self._note_topic(Topic.OPENING if is_last_line else Topic.EARLY_STOP)
        elif self._j < len(self._got) or expected != got:
            self._note_topic(Topic.EXIT if expected == Ending.GAME_OVER else Topic.END_OF_INPUT)

    def _note_wording(self, want: Message, have: Message) -> None:
        if b"".join(want.text.split()) == b"".join(have.text.split()):
            self._note(f"{WHITE_SPACE}: {_spacing(want.text, have.text)}")
        elif _differs_in_ranks(want.text, have.text):
            self._note("the way a rank is written")
        else:
            self._note(f"the wording of `{want.kind.value}`" if want.kind else EXTRA_TEXT)

    def _note_topic(self, topic: Topic) -> None:
        self._note(topic.title, topic)

    def _note(self, name: str, topic: Topic | None = None) -> None:
        if name not in self.slips:
            at = _length(self._expected[: self._i]), _length(self._got[: self._j])
            self.slips[name] = Slip(name, topic, *at)


def _name_of_ending(run: Run) -> str:
    """`void main` leaves one status after another, but is one slip."""
    is_a_status = re.fullmatch(r"exit status \d+", run.detail)
    cause = WRONG_STATUS if is_a_status else run.detail
    return run.ending if run.was_stopped else f"{run.ending} ({cause})"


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
        if kinds or not line.endswith(b"\n"):
            return len(b"".join(lines[: max(0, number - (Kind.HAND not in kinds))]))
    return len(text)


def _unsigned(message: Message) -> bytes:
    """The gist without its I or You, where the order of play already says who speaks."""
    is_spoken = message.kind in (Kind.HAVE, Kind.GO_FISH, Kind.LUCKY)
    return message.gist.removeprefix(b"you").removeprefix(b"i") if is_spoken else message.gist


def _length(messages: Sequence[Message]) -> int:
    return sum(len(message.text) for message in messages)


def _cards(hand: Message) -> bytes:
    """The cards of a hand's line, in whatever order they were listed."""
    return bytes(sorted(hand.gist.partition(b"booksof")[0]))


def _differs_in_ranks(want: bytes, have: bytes) -> bool:
    """Whether nothing but ranks is written otherwise, as T for 10 or k for K."""
    wanted, had = re.split(rb"(\w+)", want), re.split(rb"(\w+)", have)
    pairs = zip(wanted, had, strict=False)
    return len(wanted) == len(had) and all(a == b or a in _LETTERED_RANKS for a, b in pairs)


def _spacing(want: bytes, have: bytes) -> str:
    names = {b" "[0]: "space", b"\n"[0]: "newline", b"\r"[0]: "carriage return", b"\t"[0]: "tab"}
    for word, surplus in (
        ("an extra", Counter(have) - Counter(want)),
        ("a missing", Counter(want) - Counter(have)),
    ):
        if surplus:
            return f"{word} {names.get(min(surplus), 'blank')}"
    return "a misplaced blank"
