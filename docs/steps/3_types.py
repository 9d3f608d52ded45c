"""Step 3: types and arguments in place of the arrays, defines and globals.

Run it as `python 3_types.py SEED`. docs/case-study.md explains each step.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType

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


@dataclass
class Line:
    """What is being typed. Its rank outlives an error."""

    rank: Rank | None = None


@dataclass
class Table:
    chance: Rand1979
    pool: list[Rank] = field(default_factory=list)
    hands: dict[Side, Hand] = field(default_factory=lambda: {side: Hand() for side in Side})
    memory: Memory = field(default_factory=Memory)


def printf(text: str) -> None:
    sys.stdout.write(text)


def getchar() -> str:
    sys.stdout.flush()
    byte = sys.stdin.buffer.read(1)
    if not byte:
        raise EndOfInputError
    return byte.decode("latin-1")


def main(seed: int) -> None:
    table = Table(Rand1979(seed))
    greet()
    setup(table)
    side = Side.PERSON
    while turn(table, side):
        side = side.other
    tally(table)


def turn(table: Table, side: Side) -> bool:
    """A side asks until it misses. Tell whether the game goes on."""
    while True:
        rank = prompt(table) if side == Side.PERSON else think(table)
        if rank is None:
            return refill(table, side)
        if side == Side.PERSON:
            hear(table.memory, rank)
        try:
            if not demand(table, side, rank):
                angle(table, side, rank)
                return True
        except NotHeldError:
            printf(f"You don't have any {rank}'s\n")
        printf("Guess again\n" if side == Side.PERSON else "I get another guess\n")


def refill(table: Table, side: Side) -> bool:
    """An empty hand draws a card. Tell whether there was one."""
    if not table.pool:
        return False
    drawn = pull(table, side)
    printf("Empty Hand\n")
    if side == Side.PERSON:
        printf(f"You draw {drawn}\n")
    return True


def greet() -> None:
    printf("instructions?\n")
    key = getchar()
    if key == "\n":
        return
    if key != "n":
        printf(RULES)
    skipln()


def skipln() -> None:
    while getchar() != "\n":
        pass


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


def listed(ranks: Iterable[Rank]) -> str:
    return "".join(f"{rank} " for rank in ranks)


def prompt(table: Table) -> Rank | None:
    """Show the person's hand and read a request. An empty hand makes none."""
    yours, mine = table.hands[Side.PERSON], table.hands[Side.COMPUTER]
    printf(f"your hand is: {listed(yours.cards())}")
    if yours.books():
        printf(f"+ Books of {listed(yours.books())}")
    printf("\nyou ask me for: ")
    line = Line()
    while True:
        try:
            scanln(line, table.memory)
        except JunkError:
            skipln()
            printf("what?\n")
            continue
        if not yours.cards():
            return None
        if line.rank:
            return line.rank
        if table.memory.is_pro:
            printf("Pro level\n")
        if mine.books():
            printf(f"My books: {listed(mine.books())}\n")
        printf(f"{len(mine.cards())} cards in my hand, {len(table.pool)} in the pool\n")
        printf("You ask me for: ")


def scanln(line: Line, memory: Memory) -> None:
    """Read up to a newline, or up to the first byte that makes no sense."""
    while (key := getchar().lower()) != "\n":
        if key == "p":
            memory.is_pro = True
        elif key in RANK_KEYS and line.rank is None:
            line.rank = RANK_KEYS[key]
        elif key == "0" and line.rank == Rank.TEN:
            pass  # the 1 has already said ten
        elif key not in " \t":
            raise JunkError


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


def think(table: Table) -> Rank | None:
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
    printf(f"I ask you for: {rank}\n")
    return rank


def demand(table: Table, side: Side, rank: Rank) -> bool:
    """A side asks the other for a rank. Tell whether it hit."""
    hand = table.hands[side]
    if hand.count(rank) == 0:
        raise NotHeldError
    number = table.hands[side.other].give(rank)
    if number == 0:
        return False
    plural = "'s" if number > 1 else ""
    printf(f"{side.other} have {number} {rank}{plural}\n")
    hand.add(rank, number)
    if rank in hand.books():
        printf(f"Made a book of {rank}'s\n")
    return True


def angle(table: Table, side: Side, rank: Rank) -> None:
    """A side goes fishing for a rank."""
    printf(f'{side.other} say "GO FISH!"\n')
    while table.pool:
        drawn = pull(table, side)
        if side == Side.PERSON:
            printf(f"You draw {drawn}\n")
        if drawn in table.hands[side].books():
            printf(f"Made a book of {drawn}'s\n")
        if drawn != rank:
            return
        printf(f"{side} drew the guess, so draw again\n")
        if side == Side.PERSON:
            hear(table.memory, rank)
    printf("No more cards\n")


def tally(table: Table) -> None:
    mine = table.hands[Side.COMPUTER].books()
    yours = table.hands[Side.PERSON].books()
    winner = Side.COMPUTER if len(mine) > len(yours) else Side.PERSON
    printf("The game is over.\n")
    printf(f"My books: {listed(mine)}\nYour books: {listed(yours)}\n")
    printf(f"\nI have {len(mine)}, you have {len(yours)}\n")
    printf(f"\n{winner} win!!!\n")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("usage: give the seed, a whole number, as the one argument")
    try:
        main(int(sys.argv[1]))
    except EndOfInputError:
        sys.exit("fish: end of input")
