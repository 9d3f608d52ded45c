"""Step 5: `Player`, `ComputerPlayer` and `Game`. The whole design, in one file.

Run it as `python 5_objects.py SEED`. docs/case-study.md explains each step.
"""

import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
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
class Level:
    """The person sets it by typing p, and the computer plays by it."""

    is_pro: bool = False

    def go_pro(self) -> None:
        self.is_pro = True


@dataclass(frozen=True)
class View:
    """All that a player may know beyond their own hand."""

    opponents_books: list[Rank]
    opponents_cards: int
    pool_size: int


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

    def show_status(self, is_pro: bool, view: View) -> None:
        if is_pro:
            self._write("Pro level\n")
        if view.opponents_books:
            self._write(f"My books: {listed(view.opponents_books)}\n")
        self._write(f"{view.opponents_cards} cards in my hand, {view.pool_size} in the pool\n")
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


class Player(ABC):
    def __init__(self, side: Side, console: ConsoleIO) -> None:
        self.side = side
        self.hand = Hand()
        self._console = console

    @abstractmethod
    def choose(self, view: View) -> Rank | None:
        """The next request. An empty hand makes none."""

    def hear(self, rank: Rank) -> None:  # noqa: B027 (only the computer takes notes)
        """Learn that the opponent has shown a rank."""


class ComputerPlayer(Player):
    def __init__(self, console: ConsoleIO, level: Level, chance: Rand1979) -> None:
        super().__init__(Side.COMPUTER, console)
        self._level = level
        self._chance = chance
        self._seen: Counter[Rank] = Counter()
        self._recency: Counter[Rank] = Counter()

    def hear(self, rank: Rank) -> None:
        self._seen[rank] = (self._seen[rank] + 1) % SEEN_WRAPS_AT

    def choose(self, view: View) -> Rank | None:
        ranks = self.hand.live_ranks()
        if not ranks:
            return None
        rank = self._best_of(ranks)
        for each in Rank:
            if self._recency[each] > 0:
                self._recency[each] -= 1
        self._recency[rank] = JUST_ASKED
        self._seen[rank] = 0
        self._console.tell_ask(rank)
        return rank

    def _best_of(self, ranks: list[Rank]) -> Rank:
        if self._level.is_pro:
            for rank in ranks:
                if self._seen[rank]:
                    return rank
            lowest = min(self._recency[rank] for rank in ranks)
            ranks = [rank for rank in ranks if self._recency[rank] == lowest]
        return ranks[self._chance.below(len(ranks))]


class HumanPlayer(Player):
    def __init__(self, console: ConsoleIO, level: Level) -> None:
        super().__init__(Side.PERSON, console)
        self._level = level

    def choose(self, view: View) -> Rank | None:
        self._console.show_hand(self.hand)
        while True:
            rank = self._console.read_rank(self._level.go_pro)
            if not self.hand.cards():
                return None
            if rank:
                return rank
            self._console.show_status(self._level.is_pro, view)


class Game:
    """The rules. They never ask which player is the person."""

    def __init__(self, first: Player, second: Player, console: ConsoleIO, chance: Rand1979) -> None:
        self._players = first, second
        self._console = console
        pack = self._pool = list(Rank) * BOOK_SIZE
        for n in range(len(pack), 0, -1):
            j = chance.below(n)
            pack[j], pack[n - 1] = pack[n - 1], pack[j]
        for player in (second, first):
            for _ in range(DEAL):
                self._draw(player)

    def play(self) -> Player:
        """Play to the end, and return the winner."""
        player, opponent = self._players
        while self._turn(player, opponent):
            player, opponent = opponent, player
        return max(self._players, key=lambda each: len(each.hand.books()))

    def _turn(self, player: Player, opponent: Player) -> bool:
        """A player asks until they miss. Tell whether the game goes on."""
        while rank := player.choose(self._view_of(opponent)):
            opponent.hear(rank)
            try:
                if not self._ask(player, opponent, rank):
                    self._fish(player, opponent, rank)
                    return True
            except NotHeldError:
                self._console.tell_not_held(rank)
            self._console.tell_again(player.side)
        return self._refill(player)

    def _view_of(self, opponent: Player) -> View:
        return View(opponent.hand.books(), len(opponent.hand.cards()), len(self._pool))

    def _refill(self, player: Player) -> bool:
        """An empty hand draws a card. Tell whether there was one."""
        if not self._pool:
            return False
        drawn = self._draw(player)
        self._console.tell_empty_hand()
        self._console.tell_draw(player.side, drawn)
        return True

    def _ask(self, player: Player, opponent: Player, rank: Rank) -> bool:
        """A player asks the other for a rank. Tell whether it hit."""
        if player.hand.count(rank) == 0:
            raise NotHeldError
        number = opponent.hand.give(rank)
        if number == 0:
            return False
        self._console.tell_hit(opponent.side, number, rank)
        player.hand.add(rank, number)
        if rank in player.hand.books():
            self._console.tell_book(rank)
        return True

    def _fish(self, player: Player, opponent: Player, rank: Rank) -> None:
        self._console.tell_go_fish(opponent.side)
        while self._pool:
            drawn = self._draw(player)
            self._console.tell_draw(player.side, drawn)
            if drawn in player.hand.books():
                self._console.tell_book(drawn)
            if drawn != rank:
                return
            self._console.tell_lucky(player.side)
            opponent.hear(rank)
        self._console.tell_empty_pool()

    def _draw(self, player: Player) -> Rank:
        drawn = self._pool.pop(0)
        player.hand.add(drawn)
        return drawn


def main(seed: int) -> None:
    chance, console = Rand1979(seed), ConsoleIO(sys.stdin.buffer, sys.stdout)
    level = Level()
    computer = ComputerPlayer(console, level, chance)
    person = HumanPlayer(console, level)
    console.offer_rules()
    winner = Game(person, computer, console, chance).play()
    console.tell_result(computer.hand.books(), person.hand.books(), winner.side)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("usage: give the seed, a whole number, as the one argument")
    try:
        main(int(sys.argv[1]))
    except EndOfInputError:
        sys.exit("fish: end of input")
