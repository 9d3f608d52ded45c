"""Cutting output into the messages of the 1979 dialogue, however they are spaced or punctuated."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from gofish.compare.runs import lines_of
from gofish.parity.sessions import PAGE

MAX_LINE = 400  # a longer line is no message, and is not searched


class Kind(StrEnum):
    """Each message, as it is called in a report."""

    OPENING = "instructions?"
    HAND = "your hand is: ..."
    PROMPT = "you ask me for:"
    WHAT = "what?"
    PRO = "Pro level"
    MY_BOOKS = "My books: ..."
    STATUS = "... cards in my hand, ... in the pool"
    ASK = "I ask you for: ..."
    LACK = "You don't have any ...'s"
    HAVE = "I have ..., or You have ..."
    BOOK = "Made a book of ...'s"
    GO_FISH = '... say "GO FISH!"'
    NO_MORE = "No more cards"
    DRAW = "You draw ..."
    LUCKY = "... drew the guess, so draw again"
    AGAIN = "Guess again"
    ANOTHER = "I get another guess"
    EMPTY = "Empty Hand"
    OVER = "The game is over."
    YOUR_BOOKS = "Your books: ..."
    SCORE = "I have ..., you have ..."
    WIN = "... win!!!"


class Message(NamedTuple):
    kind: Kind | None
    """None for text that the 1979 program never prints."""
    gist: bytes
    """Its letters and digits alone, in lower case and with no plural."""
    text: bytes


# Each is matched against a line's letters and digits alone. R is a rank and W is I or You.
_GISTS = {
    Kind.OPENING: "instructions",
    Kind.HAND: "yourhandisR*(?:booksofR*)?",
    Kind.PROMPT: "youaskmefor",
    Kind.WHAT: "what",
    Kind.PRO: "prolevel",
    Kind.MY_BOOKS: "mybooksR*",
    Kind.STATUS: r"\d+cardsinmyhand\d+inthepool",
    Kind.ASK: "iaskyouforR",
    Kind.LACK: "youdonthaveanyR",
    Kind.SCORE: r"ihave\d+youhave\d+",
    Kind.HAVE: r"Whave\dR",
    Kind.BOOK: "madeabookofR",
    Kind.GO_FISH: "Wsaygofish",
    Kind.NO_MORE: "nomorecards",
    Kind.DRAW: "youdrawR",
    Kind.LUCKY: "Wdrewtheguesssodrawagain",
    Kind.AGAIN: "guessagain",
    Kind.ANOTHER: "igetanotherguess",
    Kind.EMPTY: "emptyhand",
    Kind.OVER: "thegameisover",
    Kind.YOUR_BOOKS: "yourbooksR*",
    Kind.WIN: "Wwin",
}
_ANY = "|".join(
    f"(?P<{kind.name}>{gist.replace('R', '(?:10|[2-9ajqk])').replace('W', '(?:i|you)')})"
    for kind, gist in _GISTS.items()
)
_AT_THE_END = re.compile(f"(?:{_ANY})s?$".encode())
_PROMPT = _GISTS[Kind.PROMPT].encode()
_LETTER = re.compile(rb"[A-Za-z0-9]")
_NO_LETTERS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())


def messages_in(output: bytes) -> list[Message]:
    """Their texts add up to the output. A line with no letters belongs to the message before."""
    found: list[Message] = []
    for line in lines_of(output):
        parts = _in_line(line) if len(line) <= MAX_LINE else (Message(None, b"...", line),)
        if found and not parts[0].gist:
            found[-1] = found[-1]._replace(text=found[-1].text + line)
        elif found and not found[-1].gist:  # the first lines have no message before them
            found[-1:] = parts[0]._replace(text=found[-1].text + parts[0].text), *parts[1:]
        else:
            found += parts
    return found


@lru_cache(maxsize=20_000)
def _in_line(line: bytes) -> tuple[Message, ...]:
    """A line can hold several: a prompt has no newline, and a faulty program may lose others."""
    if line == PAGE:
        return (Message(None, line, line),)
    if line.endswith(PAGE):
        return _in_line(line.removesuffix(PAGE)) + _in_line(PAGE)
    gist = line.translate(None, _NO_LETTERS).lower()
    if gist.startswith(_PROMPT) and gist != _PROMPT:
        cut = len(_PROMPT)
    elif not (match := _AT_THE_END.search(gist)):
        return (Message(None, gist, line),)
    elif not (cut := match.start()):
        name = str(match.lastgroup)
        return (Message(Kind[name], match[name], line),)
    at = [letter.start() for letter in _LETTER.finditer(line)][cut]
    return _in_line(line[:at]) + _in_line(line[at:])
