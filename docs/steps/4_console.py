"""Step 4: `ConsoleIO` does all the reading and wording, so the rules print nothing.

Run it as `python 4_console.py SEED`. docs/case-study.md explains each step.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import BinaryIO, TextIO

BOOK_SIZE = 4
DEAL = 7
JUST_ASKED = 100
SEEN_WRAPS_AT = 256  # the count was a C char

RULES = """\
We each start with seven cards.  Type a rank that you hold
(a, 2 to 10, j, q or k) and I must give you all I have of it.
If I have none you draw from the pool, and then it is my turn.
Four of a rank make a book, and the side with more books wins.
An empty line shows how we stand; p makes me play like a pro.
"""


class Rank(StrEnum):
    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = "A", "2", "3", "4", "5", "6", "7"
    EIGHT, NINE, TEN, JACK, QUEEN, KING = "8", "9", "10", "J", "Q", "K"


class Side(StrEnum):
    PERSON, COMPUTER = "You", "I"

    @property
    def other(self) -> "Side":
        return Side.COMPUTER if self == Side.PERSON else Side.PERSON


RANK_KEYS = MappingProxyType(dict(zip("a234567891jqk", Rank, strict=True)))


class FishError(Exception):
    """The base of the family."""


class JunkError(FishError):
    """A line that means nothing."""


class NotHeldError(FishError):
    """An ask for a rank that the asker does not hold."""


class EndOfInputError(FishError):
    """Input ran out before the game ended."""


class Rand1979:
    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, n: int) -> int:
        self._state = (self._state * 1103515245 + 12345) % 2**32
        return (self._state >> 16) % 32768 % n


class Hand:
    def __init__(self) -> None:
        self._counts: Counter[Rank] = Counter()

    def count(self, rank: Rank) -> int:
        """How many it has of a rank, in a book or not."""
        return self._counts[rank]

    def add(self, rank: Rank, number: int = 1) -> None:
        self._counts[rank] += number

    def give(self, rank: Rank) -> int:
        return self._counts.pop(rank, 0)

    def books(self) -> list[Rank]:
        return [rank for rank in Rank if self.count(rank) == BOOK_SIZE]

    def live_ranks(self) -> list[Rank]:
        return [rank for rank in Rank if 0 < self.count(rank) < BOOK_SIZE]

    def cards(self) -> list[Rank]:
        return [rank for rank in self.live_ranks() for _ in range(self.count(rank))]


@dataclass
class Memory:
    is_pro: bool = False
    seen: Counter[Rank] = field(default_factory=Counter)
    recency: Counter[Rank] = field(default_factory=Counter)

    def go_pro(self) -> None:
        self.is_pro = True


@dataclass
class Table:
    chance: Rand1979
    pool: list[Rank] = field(default_factory=list)
    hands: dict[Side, Hand] = field(default_factory=lambda: {side: Hand() for side in Side})
    memory: Memory = field(default_factory=Memory)


class ConsoleIO:
    """Every message of the 1979 dialogue, and every quirk of its typing."""

    def __init__(self, source: BinaryIO, sink: TextIO) -> None:
        self._source = source
        self._sink = sink
        self._pending: Rank | None = None  # it outlives an error

    def offer_rules(self) -> None:
        self._write("instructions?\n")
        key = self._read_key()
        if key == "\n":
            return
        if key != "n":
            self._write(RULES)
        self._skip_line()

    def show_hand(self, hand: Hand) -> None:
        books = f"+ Books of {listed(hand.books())}" if hand.books() else ""
        self._write(f"your hand is: {listed(hand.cards())}{books}\nyou ask me for: ")
        self._pending = None

    def read_rank(self, go_pro: Callable[[], None]) -> Rank | None:
        """Read until a line has no error."""
        while True:
            try:
                self._scan_line(go_pro)
                return self._pending
            except JunkError:
                self._skip_line()
                self._write("what?\n")

    def show_status(self, is_pro: bool, mine: Hand, pool_size: int) -> None:
        if is_pro:
            self._write("Pro level\n")
        if mine.books():
            self._write(f"My books: {listed(mine.books())}\n")
        self._write(f"{len(mine.cards())} cards in my hand, {pool_size} in the pool\n")
        self._write("You ask me for: ")

    def tell_ask(self, rank: Rank) -> None:
        self._write(f"I ask you for: {rank}\n")

    def tell_not_held(self, rank: Rank) -> None:
        self._write(f"You don't have any {rank}'s\n")

    def tell_hit(self, giver: Side, number: int, rank: Rank) -> None:
        plural = "'s" if number > 1 else ""
        self._write(f"{giver} have {number} {rank}{plural}\n")

    def tell_again(self, side: Side) -> None:
        self._write("Guess again\n" if side == Side.PERSON else "I get another guess\n")

    def tell_go_fish(self, speaker: Side) -> None:
        self._write(f'{speaker} say "GO FISH!"\n')

    def tell_draw(self, side: Side, drawn: Rank) -> None:
        if side == Side.PERSON:
            self._write(f"You draw {drawn}\n")

    def tell_lucky(self, side: Side) -> None:
        self._write(f"{side} drew the guess, so draw again\n")

    def tell_book(self, rank: Rank) -> None:
        self._write(f"Made a book of {rank}'s\n")

    def tell_empty_pool(self) -> None:
        self._write("No more cards\n")

    def tell_empty_hand(self) -> None:
        self._write("Empty Hand\n")

    def tell_result(self, mine: list[Rank], yours: list[Rank], winner: Side) -> None:
        self._write("The game is over.\n")
        self._write(f"My books: {listed(mine)}\nYour books: {listed(yours)}\n")
        self._write(f"\nI have {len(mine)}, you have {len(yours)}\n")
        self._write(f"\n{winner} win!!!\n")

    def _scan_line(self, go_pro: Callable[[], None]) -> None:
        """Read up to a newline, or up to the first byte that makes no sense."""
        while (key := self._read_key().lower()) != "\n":
            if key == "p":
                go_pro()
            elif key in RANK_KEYS and self._pending is None:
                self._pending = RANK_KEYS[key]
            elif key == "0" and self._pending == Rank.TEN:
                pass  # the 1 has already said ten
            elif key not in " \t":
                raise JunkError

    def _skip_line(self) -> None:
        while self._read_key() != "\n":
            pass

    def _read_key(self) -> str:
        self._sink.flush()
        byte = self._source.read(1)
        if not byte:
            raise EndOfInputError
        return byte.decode("latin-1")

    def _write(self, text: str) -> None:
        self._sink.write(text)


def listed(ranks: Iterable[Rank]) -> str:
    return "".join(f"{rank} " for rank in ranks)


def main(seed: int) -> None:
    table = Table(Rand1979(seed))
    console = ConsoleIO(sys.stdin.buffer, sys.stdout)
    console.offer_rules()
    setup(table)
    side = Side.PERSON
    while turn(table, console, side):
        side = side.other
    tally(table, console)


def turn(table: Table, console: ConsoleIO, side: Side) -> bool:
    """A side asks until it misses. Tell whether the game goes on."""
    while True:
        rank = prompt(table, console) if side == Side.PERSON else think(table, console)
        if rank is None:
            return refill(table, console, side)
        if side == Side.PERSON:
            hear(table.memory, rank)
        try:
            if not demand(table, console, side, rank):
                angle(table, console, side, rank)
                return True
        except NotHeldError:
            console.tell_not_held(rank)
        console.tell_again(side)


def refill(table: Table, console: ConsoleIO, side: Side) -> bool:
    """An empty hand draws a card. Tell whether there was one."""
    if not table.pool:
        return False
    drawn = pull(table, side)
    console.tell_empty_hand()
    console.tell_draw(side, drawn)
    return True


def setup(table: Table) -> None:
    """Mix the pack and hand out the cards."""
    pack = table.pool = list(Rank) * BOOK_SIZE
    for n in range(len(pack), 0, -1):
        j = table.chance.below(n)
        pack[j], pack[n - 1] = pack[n - 1], pack[j]
    for _ in range(DEAL):
        pull(table, Side.COMPUTER)
    for _ in range(DEAL):
        pull(table, Side.PERSON)


def pull(table: Table, side: Side) -> Rank:
    """Move the top card to a side."""
    drawn = table.pool.pop(0)
    table.hands[side].add(drawn)
    return drawn


def prompt(table: Table, console: ConsoleIO) -> Rank | None:
    """Show the person's hand and read a request. An empty hand makes none."""
    yours, mine = table.hands[Side.PERSON], table.hands[Side.COMPUTER]
    console.show_hand(yours)
    while True:
        rank = console.read_rank(table.memory.go_pro)
        if not yours.cards():
            return None
        if rank:
            return rank
        console.show_status(table.memory.is_pro, mine, len(table.pool))


def hear(memory: Memory, rank: Rank) -> None:
    memory.seen[rank] = (memory.seen[rank] + 1) % SEEN_WRAPS_AT


def choose(ranks: list[Rank], memory: Memory, chance: Rand1979) -> Rank:
    if memory.is_pro:
        for rank in ranks:
            if memory.seen[rank]:
                return rank
        lowest = min(memory.recency[rank] for rank in ranks)
        ranks = [rank for rank in ranks if memory.recency[rank] == lowest]
    return ranks[chance.below(len(ranks))]


def think(table: Table, console: ConsoleIO) -> Rank | None:
    """Choose the computer's request. An empty hand makes none."""
    ranks, memory = table.hands[Side.COMPUTER].live_ranks(), table.memory
    if not ranks:
        return None
    rank = choose(ranks, memory, table.chance)
    for each in Rank:
        if memory.recency[each] > 0:
            memory.recency[each] -= 1
    memory.recency[rank] = JUST_ASKED
    memory.seen[rank] = 0
    console.tell_ask(rank)
    return rank


def demand(table: Table, console: ConsoleIO, side: Side, rank: Rank) -> bool:
    """A side asks the other for a rank. Tell whether it hit."""
    hand = table.hands[side]
    if hand.count(rank) == 0:
        raise NotHeldError
    number = table.hands[side.other].give(rank)
    if number == 0:
        return False
    console.tell_hit(side.other, number, rank)
    hand.add(rank, number)
    if rank in hand.books():
        console.tell_book(rank)
    return True


def angle(table: Table, console: ConsoleIO, side: Side, rank: Rank) -> None:
    """A side goes fishing for a rank."""
    console.tell_go_fish(side.other)
    while table.pool:
        drawn = pull(table, side)
        console.tell_draw(side, drawn)
        if drawn in table.hands[side].books():
            console.tell_book(drawn)
        if drawn != rank:
            return
        console.tell_lucky(side)
        if side == Side.PERSON:
            hear(table.memory, rank)
    console.tell_empty_pool()


def tally(table: Table, console: ConsoleIO) -> None:
    mine = table.hands[Side.COMPUTER].books()
    yours = table.hands[Side.PERSON].books()
    winner = Side.COMPUTER if len(mine) > len(yours) else Side.PERSON
    console.tell_result(mine, yours, winner)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("usage: give the seed, a whole number, as the one argument")
    try:
        main(int(sys.argv[1]))
    except EndOfInputError:
        sys.exit("fish: end of input")
