"""Guessing which part of the game is at fault, from the first message that is wrong."""

import re
from collections.abc import Sequence

from gofish.diagnosis.messages import Kind, Message
from gofish.diagnosis.topics import Topic

_READS_A_LINE = (Kind.OPENING, Kind.PROMPT, Kind.WHAT)
_STATUS = {Kind.PRO, Kind.MY_BOOKS, Kind.STATUS}
_BY_MESSAGE = (  # the first that has either of the two messages
    (Topic.BOOKS, {Kind.BOOK}),
    (Topic.FISHING, {Kind.LUCKY, Kind.NO_MORE}),
    (Topic.EMPTY_HAND, {Kind.EMPTY, Kind.OVER}),
    (Topic.STATUS, _STATUS),
    (Topic.FISHING, {Kind.DRAW}),
    (Topic.ANSWER, {Kind.LACK, Kind.HAVE, Kind.GO_FISH}),
)
_GOOD_LINE = re.compile(rb"(?i)[ \tp]*(?P<rank>[a2-9jqk][ \tp]*|1[ \tp0]*)?\n?")


def topic_of(
    want: Message, have: Message, before: Sequence[Message], typed: Sequence[bytes]
) -> Topic:
    """The program printed `have` in place of `want`, after the messages `before`."""
    earlier = [message.kind for message in before]
    kinds = {want.kind, have.kind}
    if kinds == {Kind.HAND}:
        is_reordered = sorted(want.gist) == sorted(have.gist)
        return Topic.HAND if is_reordered or Kind.HAND in earlier else Topic.DEAL
    if Kind.HAND not in earlier:
        return topic_before_the_hand(have.kind, typed)
    if kinds == {Kind.ASK}:
        return Topic.CHOICE
    if Kind.OVER in earlier:
        return Topic.RESULT
    if earlier[-1] in _READS_A_LINE and have.kind != Kind.BOOK:
        lines_read = sum(kind in _READS_A_LINE for kind in earlier)
        return _topic_after(b"".join(typed[lines_read - 1 : lines_read]), want, have, before)
    for topic, its_kinds in _BY_MESSAGE:
        if kinds & its_kinds:
            return topic
    if earlier[-1] == Kind.LUCKY:
        return Topic.FISHING
    return Topic.TURN if have.kind else Topic.UNKNOWN


def topic_before_the_hand(printed: Kind | None, typed: Sequence[bytes]) -> Topic:
    """The topic when the opening has gone wrong. `printed` is what came in the wrong place."""
    if printed == Kind.ASK:
        return Topic.FIRST_TURN
    if printed == Kind.BOOK:
        return Topic.BOOKS
    return Topic.CARRIAGE_RETURN if typed and typed[0].startswith(b"\r") else Topic.OPENING


def _topic_after(line: bytes, want: Message, have: Message, before: Sequence[Message]) -> Topic:
    """The topic when the wrong message is the first reply to a typed line."""
    good_line = _GOOD_LINE.fullmatch(line)
    if not good_line and _GOOD_LINE.fullmatch(line.replace(b"\r", b"")):
        return Topic.CARRIAGE_RETURN
    if not good_line or have.kind == Kind.WHAT:
        return Topic.ERRORS
    if {want.kind, have.kind} & {Kind.EMPTY, Kind.OVER}:
        return Topic.EMPTY_HAND
    if want.kind in _STATUS and have.kind in _STATUS:
        return Topic.STATUS
    if want.kind == Kind.WHAT or (not good_line["rank"] and have.kind in _STATUS):
        return Topic.AFTER_ERROR  # only a rank left pending by an error calls for that reply
    hand = next(message for message in reversed(before) if message.kind == Kind.HAND)
    books = hand.text.partition(b"Books of")[2].split()
    if have.kind == Kind.LACK and any(b" %s'" % rank in have.text for rank in books):
        return Topic.BOOKED
    return Topic.ANSWER if have.kind else Topic.UNKNOWN
