"""The one rules engine: an ask goes in, the table changes, events come out."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple, Protocol

from gofish.engine.asks import legal_asks, objection
from gofish.engine.cards import DECK, RANKS, Card, Hand, Rank
from gofish.engine.chance import Chance, Rand1979, seed_or_fresh, shuffled_deck
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Outcome, Passed, View, seen_by
from gofish.engine.rules import CLASSIC, EarlyEnd, Rules
from gofish.errors import IllegalAskError, SettingsError

GAME_OVER = "the game is over"

# Events never change, so equal ones can be shared, which is quicker than making them anew.
_asked, _drew, _booked = cache(Asked), cache(Drew), cache(Booked)


class Chooser(Protocol):
    """What a game needs of a player. `Player` implements and explains it."""

    def choose(self, view: View) -> Ask: ...
    def refused(self, ask: Ask, error: IllegalAskError) -> None: ...


class Location(NamedTuple):
    """Where a card is. The seat is None for the pool."""

    place: Literal["pool", "hand", "book"]
    seat: int | None


class Game:
    """One game of Go Fish, dealt and waiting for the ask of the seat whose `turn` it is.

    The cards are shuffled from `seed` or by `chance`, or lie in the order of `deck`. With none
    of these, the operating system gives the seed. `first` overrides the rules' first player.
    """

    def __init__(
        self,
        rules: Rules = CLASSIC,
        seats: int = 2,
        *,
        seed: int | None = None,
        chance: Chance | None = None,
        deck: Iterable[Card] | None = None,
        first: int | None = None,
    ) -> None:
        rules.check(seats)
        if chance is None:
            seed = seed_or_fresh(seed)
            chance = Rand1979(seed)
        elif seed is not None:
            raise SettingsError("give a seed or a generator, not both")
        self.rules = rules
        self.seats = seats
        self.seed = seed if deck is None else None
        self.deck = tuple(shuffled_deck(chance)) if deck is None else _checked_deck(deck)
        if first is None:
            first = chance.randrange(seats) if rules.first == "random" else 0
        self.first = self.turn = self._checked_seat(first)
        self.outcome: Outcome | None = None
        self._pool = list(reversed(self.deck))
        self._hands = [Hand() for _ in range(seats)]
        self._unbooked = len(RANKS)
        self._ends_on = rules.early_ends()  # if empty, `_early_end` need not be called
        self._history: list[Event] = []
        self._seen: list[list[Event]] = [[] for _ in range(seats)]
        self._legal: tuple[Ask, ...] = ()
        self._deal()
        self._find_asker()

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, hidden draws included. Players get theirs from `view`."""
        return tuple(self._history)

    def legal_asks(self) -> tuple[Ask, ...]:
        """The asks open to the seat whose turn it is; none once the game is over."""
        return self._legal

    def view(self, seat: int) -> View:
        """What the seat may know: its own hand and the public facts."""
        seen = self._seen[self._checked_seat(seat)]
        for event in self._history[len(seen) :]:
            seen.append(seen_by(seat, event))
        hand_sizes = tuple([hand.size for hand in self._hands])
        books = tuple([tuple(hand.books) for hand in self._hands])
        hand, pool_size = self._hands[seat].cards(), len(self._pool)
        asks = self._legal if seat == self.turn else ()
        return View(self.rules, seat, self.turn, hand, hand_sizes, books, pool_size, (*seen,), asks)

    def locate(self, card: Card) -> Location:
        """Where a card is now. This is a referee's question: no view can answer it."""
        for seat, hand in enumerate(self._hands):
            if card.rank in hand.books:
                return Location("book", seat)
            if card in hand.cards():
                return Location("hand", seat)
        return Location("pool", None)

    def play(
        self,
        players: Sequence[Chooser],
        watch: Callable[[tuple[Event, ...]], object] = lambda events: None,
    ) -> Outcome:
        """Call the players in turn to the end of the game. `watch` gets each move's events."""
        if len(players) != self.seats:
            raise SettingsError(f"this game needs {self.seats} players, not {len(players)}")
        while self.outcome is None:
            watch(self.call(players[self.turn]))
        return self.outcome

    def call(self, player: Chooser) -> tuple[Event, ...]:
        """Have the player make one move, for the seat whose turn it is."""
        if self.outcome:
            raise IllegalAskError(GAME_OVER)
        while True:
            ask = player.choose(self.view(self.turn))
            try:
                return self.step(ask)
            except IllegalAskError as error:
                player.refused(ask, error)

    def step(self, ask: Ask) -> tuple[Event, ...]:
        """Make an ask, and play on until someone must choose again or the game is over."""
        try:
            ask = self._legal[self._legal.index(ask)]  # our own copy, whose types are right
        except ValueError:
            raise IllegalAskError(self._objection(ask)) from None
        start = len(self._history)
        self.turn = self._resolve(ask)
        self._find_asker()
        return tuple(self._history[start:])

    def _objection(self, ask: Ask) -> str:
        if self.outcome:
            return GAME_OVER
        return objection(self.rules, self._hands, self.turn, ask)

    def _checked_seat(self, seat: int) -> int:
        if not 0 <= seat < self.seats:
            raise SettingsError(f"there is no seat {seat} at a table of {self.seats}")
        return seat

    def _deal(self) -> None:
        """Deal each hand whole, seat 0 last: in 1979 the computer served itself first."""
        size = self.rules.hand_size(self.seats)
        for seat in (*range(1, self.seats), 0):
            for _ in range(size):
                card = self._pool.pop()
                if self._hands[seat].add(card.rank, (card,)):
                    self._book(seat, card.rank)

    def _resolve(self, ask: Ask) -> int:
        """Carry out a legal ask, and return the seat whose turn comes next."""
        rules = self.rules
        cards = self._hands[ask.target].give(ask.rank, ask.suit)
        go_fish = not (cards or (rules.keep_playing and not self._pool))
        self._history.append(_asked(self.turn, ask, cards, go_fish))
        if cards:
            if self._hands[self.turn].add(ask.rank, cards):
                self._book(self.turn, ask.rank)
            again = rules.hit == "ask-again"
        elif go_fish:
            again = self._fish(ask)
        else:  # nothing is left to fish for
            return ask.target
        if again:
            return self.turn
        return ask.target if rules.next_player == "asked" else self._next_seat()

    def _fish(self, ask: Ask) -> bool:
        """Draw after a miss, and tell whether the asker keeps the turn."""
        reward = self.rules.lucky_draw
        while self._pool:
            card = self._pool[-1]
            if card.rank != ask.rank or ask.suit not in (None, card.suit) or reward == "end-turn":
                self._draw("fishing")
                return False
            self._draw("lucky")
            if reward == "ask-again" or self._early_end():
                return True
        self._history.append(Passed(self.turn, "fishing"))
        return False

    def _draw(self, why: Literal["fishing", "lucky", "empty hand"]) -> None:
        card = self._pool.pop()
        self._history.append(_drew(self.turn, card, why))
        if self._hands[self.turn].add(card.rank, (card,)):
            self._book(self.turn, card.rank)

    def _book(self, seat: int, rank: Rank) -> None:
        self._unbooked -= 1
        self._history.append(_booked(seat, rank))

    def _find_asker(self) -> None:
        """Play the turns of empty hands, which need no choice, until a seat can ask."""
        while self._unbooked and not (self._ends_on and self._early_end()):
            if self._hands[self.turn].size:
                self._legal = legal_asks(self.rules, self._hands, self.turn)
                return
            if self._pool:
                self._draw("empty hand")
                if self.rules.keep_playing or self.rules.empty_hand == "draw-and-ask":
                    continue
            else:
                self._history.append(Passed(self.turn, "empty hand"))
            self.turn = self._next_seat()
        self._finish()

    def _next_seat(self) -> int:
        return (self.turn + 1) % self.seats

    def _early_end(self) -> EarlyEnd | None:
        """What ends the game before the last book, if anything does."""
        if "empty hand" in self._ends_on and not all(hand.size for hand in self._hands):
            return "empty hand"
        return "empty pool" if "empty pool" in self._ends_on and not self._pool else None

    def _finish(self) -> None:
        scores = tuple(len(hand.books) for hand in self._hands)
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        early = self._early_end() if self._unbooked else None
        self.outcome = Outcome(winners, scores, early or "all books")
        self._legal = ()


def _checked_deck(cards: Iterable[Card]) -> tuple[Card, ...]:
    deck = tuple(cards)
    if len(deck) != len(DECK) or not all(card in deck for card in DECK):
        raise SettingsError(f"a deck holds each of the {len(DECK)} cards once")
    return tuple(DECK[DECK.index(card)] for card in deck)
