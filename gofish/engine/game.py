"""The one rules engine: an ask goes in, the table changes, events come out."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from gofish.engine import checks
from gofish.engine.asks import legal_asks, objection
from gofish.engine.cards import DECK, Card, Hand
from gofish.engine.chance import Chance, shuffled_deck
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Outcome, Passed, View, known_to
from gofish.engine.numbers import whole_number
from gofish.engine.rules import CLASSIC, EarlyEnd, Rules
from gofish.errors import IllegalAskError, SettingsError

GAME_OVER = "the game is over"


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

    >>> game = Game(STANDARD, seats=3, seed=1, first=2)
    >>> game.turn, game.outcome
    (2, None)
    """

    rules: Rules = checks.read_only("rules")
    seats: int = checks.read_only("seats")
    seed: int | None = checks.read_only("seed")
    deck: tuple[Card, ...] = checks.read_only("deck")
    first: int = checks.read_only("first")
    turn: int = checks.read_only("turn")
    outcome: Outcome | None = checks.read_only("outcome")
    _turn: int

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
        self._seats = whole_number(seats, "the number of players")
        self._rules = checks.checked_rules(rules, self._seats)
        seed, chance = checks.seed_and_chance(seed, chance)
        self._seed = seed if deck is None else None  # no seed would deal a given deck again
        self._early_ends = self._rules.early_ends()
        self._history: list[Event] = []
        self._known: list[list[Event]] = [[] for _ in range(self._seats)]  # each seat's history
        self._legal: tuple[Ask, ...] = ()
        self._outcome: Outcome | None = None

        self._shuffle(chance, deck)
        self._deal()
        self._choose_who_starts(chance, first)
        self._find_asker()

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, hidden draws included. Players get theirs from `view`."""
        return tuple(self._history)

    def legal_asks(self) -> tuple[Ask, ...]:
        """The asks open to the seat whose turn it is; none once the game is over.

        >>> [str(ask.rank) for ask in Game(seed=1).legal_asks()]
        ['A', '5', '6', '7', '8', 'K']
        """
        return self._legal

    def view(self, seat: int) -> View:
        """What the seat may know: its own hand and the public facts.

        >>> [str(card) for card in Game(seed=1).view(0).hand]
        ['AH', '5D', '5H', '6S', '7H', '8C', 'KH']
        """
        seat = checks.checked_seat(seat, self._seats)
        hand, pool_size = self._hands[seat].cards(), len(self._pool)
        hand_sizes = tuple([each.size for each in self._hands])
        books = tuple([tuple(each.books) for each in self._hands])
        history = self._history_known_to(seat)
        asks = self._legal if seat == self._turn else ()
        return View(
            self._rules, seat, self._turn, hand, hand_sizes, books, pool_size, history, asks
        )

    def locate(self, card: Card) -> Location:
        """Where a card is now. This is a referee's question: no view can answer it."""
        card = checks.checked_card(card)
        for seat, hand in enumerate(self._hands):
            if card in hand.booked_cards:
                return Location("book", seat)
            if card in hand.cards():
                return Location("hand", seat)
        return Location("pool", None)

    def play(
        self,
        players: Sequence[Chooser],
        watch: Callable[[tuple[Event, ...]], object] = lambda events: None,
    ) -> Outcome:  # (C: `main`)
        """Call the players in turn to the end of the game. `watch` gets each move's events.

        >>> Game(seed=1).play([ComputerPlayer("expert"), ComputerPlayer("easy", Random(1))])
        Outcome(winners=(0,), scores=(7, 6), reason='all books')
        """
        if len(players) != self._seats:
            raise SettingsError(f"this game needs {self._seats} players, not {len(players)}")
        while self._outcome is None:
            watch(self.call(players[self._turn]))
        return self._outcome

    def call(self, player: Chooser) -> tuple[Event, ...]:
        """Have the player make one move, for the seat whose turn it is."""
        if self._outcome:
            raise IllegalAskError(GAME_OVER)
        checks.check_player(player)
        while True:
            ask = player.choose(self.view(self._turn))
            try:
                return self.step(ask)
            except IllegalAskError as error:
                player.refused(ask, error)

    def step(self, ask: Ask) -> tuple[Event, ...]:
        """Make an ask, and play on until someone must choose again or the game is over.

        >>> asked, drew = Game(seed=1).step(Ask(1, Rank.FIVE))
        >>> asked.go_fish, str(drew.card)
        (True, 'JS')
        """
        if self._outcome:
            raise IllegalAskError(GAME_OVER)
        try:
            ask = self._legal[self._legal.index(ask)]  # the caller's may be a plain tuple of ints
        except ValueError:
            raise IllegalAskError(objection(self._rules, self._hands, self._turn, ask)) from None
        start = len(self._history)
        self._turn = self._resolve(ask)
        self._find_asker()
        return tuple(self._history[start:])

    def _shuffle(self, chance: Chance, deck: Iterable[Card] | None) -> None:  # (C: `setup`)
        """Make the pool, from a shuffled deck unless one is given."""
        self._deck = shuffled_deck(chance) if deck is None else checks.checked_deck(deck)
        self._pool = list(reversed(self._deck))  # (C: `pile`)

    def _deal(self) -> None:  # (C: `setup`)
        """Deal each hand whole, seat 0 last: in 1979 the computer served itself first."""
        self._hands = [Hand(self._rules.book_size) for _ in range(self._seats)]
        self._books_left = len(DECK) // self._rules.book_size
        size = self._rules.hand_size(self._seats)
        for seat in (*range(1, self._seats), 0):
            for _ in range(size):
                self._take(seat, (self._pool.pop(),))

    def _choose_who_starts(self, chance: Chance, first: int | None) -> None:
        if first is None:
            first = chance.randrange(self._seats) if self._rules.first == "random" else 0
        self._first = self._turn = checks.checked_seat(first, self._seats)

    def _resolve(self, ask: Ask) -> int:  # (C: `demand`)
        """Carry out a legal ask, and return the seat whose turn comes next."""
        cards = self._hands[ask.target].give(ask.rank, ask.suit)
        is_fishing_over = not self._pool and self._rules.on_empty_pool() == "pass-to-asked"
        go_fish = not cards and not is_fishing_over
        self._history.append(Asked(self._turn, ask, cards, go_fish))
        if cards:
            self._take(self._turn, cards)
            asks_again = self._rules.hit == "ask-again"
        elif go_fish:
            asks_again = self._fish(ask)
        else:
            return ask.target
        if asks_again:
            return self._turn
        return ask.target if self._rules.next_player == "asked" else self._next_seat()

    def _fish(self, ask: Ask) -> bool:  # (C: `angle`)
        """Draw after a miss, and tell whether the asker asks again."""
        while self._pool:
            is_lucky = ask.is_for(self._pool[-1]) and self._rules.rewards_luck()
            if not is_lucky:
                self._draw("fishing")
                return False
            self._draw("lucky")
            if self._rules.lucky_draw == "ask-again":
                return True
            if self._early_end():
                return True  # the game is over, with the turn where it was
        self._history.append(Passed(self._turn, "fishing"))
        return False

    def _draw(self, why: Literal["fishing", "lucky", "empty hand"]) -> None:  # (C: `pull`)
        card = self._pool.pop()
        self._history.append(Drew(self._turn, card, why))
        self._take(self._turn, (card,))

    def _take(self, seat: int, cards: tuple[Card, ...]) -> None:
        """Put cards of one rank in the seat's hand, and record the book if they make one."""
        rank = cards[0].rank
        if self._hands[seat].add(rank, cards):
            self._books_left -= 1
            self._history.append(Booked(seat, rank))

    def _find_asker(self) -> None:  # (C: `main`, from the label `ask`)
        """Play the turns of empty hands, which need no choice, until a seat can ask."""
        while self._books_left and not self._early_end():
            if self._hands[self._turn].size:
                self._legal = legal_asks(self._rules, self._hands, self._turn)
                return
            self._turn = self._play_empty_hand()
        self._finish()

    def _play_empty_hand(self) -> int:  # (C: `main`)
        """Draw a card if there is one, and return the seat whose turn comes next."""
        if not self._pool:
            self._history.append(Passed(self._turn, "empty hand"))
            return self._next_seat()
        self._draw("empty hand")
        return self._turn if self._rules.on_empty_hand() == "draw-and-ask" else self._next_seat()

    def _next_seat(self) -> int:  # (C: `OTHER`)
        return (self._turn + 1) % self._seats

    def _early_end(self) -> EarlyEnd | None:
        """What ends the game before the last book, if anything does."""
        if "empty hand" in self._early_ends and not all(hand.size for hand in self._hands):
            return "empty hand"
        if "empty pool" in self._early_ends and not self._pool:
            return "empty pool"
        return None

    def _finish(self) -> None:  # (C: `tally`)
        scores = tuple(len(hand.books) for hand in self._hands)
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        early_end = self._early_end() if self._books_left else None
        self._outcome = Outcome(winners, scores, early_end or "all books")
        self._legal = ()

    def _history_known_to(self, seat: int) -> tuple[Event, ...]:
        """The history without others' hidden draws. It is kept, so only new events are added."""
        known = self._known[seat]
        for event in self._history[len(known) :]:
            known.append(known_to(seat, event))
        return tuple(known)
