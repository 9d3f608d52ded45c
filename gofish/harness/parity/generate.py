"""Fresh sessions, typed by an imitation of a careless person who can see the hand."""

import io
from collections.abc import Iterator
from random import Random

from gofish.engine.cards import RANKS
from gofish.engine.chance import MAX_SEED
from gofish.harness.parity.port import Port, Screen
from gofish.harness.parity.sessions import GAME_OVER, HAND, Part, Session

DEFAULT_SESSIONS = 1000
MAX_LINES = 1500
MAX_PROCESS_ID = 30000
LABELS = tuple(str(rank).encode() for rank in RANKS)
EDGE_SEEDS = (0, 1, 2**15, 2**16, 2**31 - 1, 2**31, MAX_SEED)
OPENINGS = (
    b"", b"n", b"", b"n", b"no", b"np", b"n7", b"n\r", b"y", b"yes", b"N", b" n", b"\r", b"p",
)  # fmt: skip
TYPOS = (
    b"", b"", b"", b" ", b"\t", b"0", b"00", b"01", b"100", b"1 0", b"1p0", b"11", b"1j", b"t",
    b"T", b"x", b"xp", b"?", b":", b"/", b"@", b"b", b"\r", b"\0", b"\v", b"\f", b"\x04", b"\xff",
    b"\xb7", b"\xc1", b"\xef\xbb\xbf", b"\xe2\x99\xa3", b"king", b"quit", b"7s",
)  # fmt: skip
# Trying every rank, again and again, finishes a game whatever its cards are.
ENOUGH_FOR_ANY_GAME = b"\n".join((*LABELS, b"\n")) * 60
WHOLE_GAME = b"n\n" + ENOUGH_FOR_ANY_GAME
LONG_LINES = (80, 256, 1024, 4096, 8200)  # lengths at which a fixed buffer might give out
BLUFF_RUNS = (127, 128, 253, 254, 255, 256, 257, 512)  # near where a one-byte count wraps


def generate(seed: int, number: int, max_seed: int = MAX_SEED, is_variant: bool = False) -> Session:
    """The numbered session of a series, which a `Typist` makes by playing against the port.

    A variant is a game that was changed on purpose. It needs spare input to finish.
    """
    chance = Random(f"session {seed} {number}")
    process_id = chance.randint(min(1, max_seed), min(MAX_PROCESS_ID, max_seed))
    any_seed = chance.randint(0, max_seed)
    edge_seed = min(chance.choice(EDGE_SEEDS), max_seed)
    [game_seed] = chance.choices((process_id, any_seed, edge_seed), weights=(30, 30, 1))
    screen = Screen()
    typist = Typist(chance, screen)
    run = Port().play(game_seed, typist, screen)
    typed = typist.getvalue()
    if is_variant and run.ending == GAME_OVER:
        typed += ENOUGH_FOR_ANY_GAME
    return Session(typed, game_seed, run_of_port=run, name=str(number), part=Part.GENERATED)


class Typist(io.BytesIO):
    """A keyboard that thinks of each line when it is wanted, and keeps all that it typed."""

    def __init__(self, chance: Random, screen: Screen) -> None:
        super().__init__()
        self._chance = chance
        self._screen = screen
        self._sloppiness = chance.choice((0, 0, 0.05, 0.15, 0.4))
        self._lines = self._all_lines()

    def readline(self, limit: int | None = -1, /) -> bytes:
        if piece := super().readline(limit):
            return piece
        start_of_line = self.tell()
        self.write(next(self._lines, b""))
        self.seek(start_of_line)
        return super().readline(limit)

    def _all_lines(self) -> Iterator[bytes]:
        chance = self._chance
        count = chance.randrange(30) if chance.random() < 0.1 else MAX_LINES
        pro_at = chance.choice((1, 1, chance.randrange(1, 25), None, None))
        bluffs_at = chance.randrange(1, 10) if chance.random() < 0.01 else None
        for number in range(count):
            line = self._request() if number else chance.choice(OPENINGS)
            if number == pro_at:
                line = chance.choice((b"p", b"P", b"p" + line, line + b" p"))
            yield line + b"\n"
            if number == bluffs_at:
                rank = chance.choice(LABELS)
                yield from [rank + b"\n"] * chance.choice(BLUFF_RUNS)
        yield chance.choice((b"", b"", b"7", b"x", b" ", b"p"))

    def _cards_shown(self) -> tuple[list[bytes], list[bytes]]:
        """The ranks in the last hand that was printed, and those of its books."""
        shown = self._screen.getvalue()
        line = shown[shown.rfind(HAND) + len(HAND) :].partition(b"\n")[0]
        hand, _, books = line.partition(b"+ Books of ")
        return hand.split(), books.split()

    def _request(self) -> bytes:
        chance = self._chance
        if self._screen.getvalue().endswith(b"what?\n") and chance.random() < 0.6:
            return b""  # the only way on, if a rank is pending
        hand, books = self._cards_shown()
        rank = chance.choice(hand or (b"", *LABELS))
        if chance.random() >= self._sloppiness:
            return rank.lower()
        typo = chance.choice(TYPOS)
        if chance.random() < 0.02:
            typo = chance.choice((b" ", b"x")) * chance.choice(LONG_LINES)
        bluff, booked = chance.choice(LABELS), chance.choice(books or LABELS)
        odd_byte = chance.randbytes(1)
        ranks_typed_oddly = [rank, rank[:1], b" \t" + rank + b" ", rank + b"\r", rank + bluff]
        ranks_not_held = [bluff, bluff.lower(), booked, booked]
        typos = [typo, typo, typo + rank, rank + typo, odd_byte, rank + odd_byte]
        return chance.choice(ranks_typed_oddly + ranks_not_held + typos)
