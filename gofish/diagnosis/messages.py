"""Cutting output into the messages of the 1979 dialogue, however they are spaced or punctuated."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from gofish.compare.runs import lines_of
from gofish.parity.sessions import PAGE

MAX_LINE = 400  # a longer line is no message, and is not searched


class Kind(Enum):
    """Each message: what a report calls it, and a pattern for its letters and digits alone.

    In a pattern, R is a rank and W is I or You.
    """

    OPENING = "instructions?", "instructions"
    HAND = "your hand is: ...", "yourhandisR*(?:booksofR*)?"
    PROMPT = "you ask me for:", "youaskmefor"
    WHAT = "what?", "what"
    PRO = "Pro level", "prolevel"
    MY_BOOKS = "My books: ...", "mybooksR*"
    STATUS = "... cards in my hand, ... in the pool", r"\d+cardsinmyhand\d+inthepool"
    ASK = "I ask you for: ...", "iaskyouforR"
    LACK = "You don't have any ...'s", "youdonthaveanyR"
    SCORE = "I have ..., you have ...", r"ihave\d+youhave\d+"
    HAVE = "I have ..., or You have ...", r"Whave\dR"
    BOOK = "Made a book of ...'s", "madeabookofR"
    GO_FISH = '... say "GO FISH!"', "Wsaygofish"
    NO_MORE = "No more cards", "nomorecards"
    DRAW = "You draw ...", "youdrawR"
    LUCKY = "... drew the guess, so draw again", "Wdrewtheguesssodrawagain"
    AGAIN = "Guess again", "guessagain"
    ANOTHER = "I get another guess", "igetanotherguess"
    EMPTY = "Empty Hand", "emptyhand"
    OVER = "The game is over.", "thegameisover"
    YOUR_BOOKS = "Your books: ...", "yourbooksR*"
    WIN = "... win!!!", "Wwin"

    def __init__(self, title: str, gist: str) -> None:
        self.title = title
        self.gist = gist.replace("R", "(?:10|[2-9ajqk])").replace("W", "(?:i|you)")


class Message(NamedTuple):
    kind: Kind | None
    """None for text that the 1979 program never prints."""
    gist: bytes
    """Its letters and digits alone, in lower case and with no plural."""
    text: bytes


_ANY = "|".join(f"(?P<{kind.name}>{kind.gist})" for kind in Kind)
_AT_THE_END = f"(?:{_ANY})s?$".encode()  # slow to compile, so that waits for a difference
_PROMPT = Kind.PROMPT.gist.encode()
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
    elif not (match := re.search(_AT_THE_END, gist)):
        return (Message(None, gist, line),)
    elif not (cut := match.start()):
        name = str(match.lastgroup)
        return (Message(Kind[name], match[name], line),)
    at = [letter.start() for letter in _LETTER.finditer(line)][cut]
    return _in_line(line[:at]) + _in_line(line[at:])
