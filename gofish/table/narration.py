"""The sentences that the plain table, the full-screen table and a replay all share."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from gofish.engine.cards import DECK, Card, Rank, Suit
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Outcome, Passed, known_to
from gofish.engine.rules import RULE_SETS, Rules
from gofish.system.text import counted, listed
from gofish.table.match import Match
from gofish.table.profiles import YOU, Profile

NUMBERS = ("no", "one", "two", "three")


def sentence(clause: object) -> str:
    text = str(clause)
    return f"{text[:1].upper()}{text[1:]}."


def plural(rank: Rank) -> str:
    return "sixes" if rank == Rank.SIX else f"{rank.name.lower()}s"


def one_of(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank.name.lower()}"


def wish_name(rank: Rank, suit: Suit | None) -> str:
    """`kings`, or `the king of clubs`."""
    return f"the {rank.name.lower()} of {suit.name.lower()}" if suit else plural(rank)


def card_wanted(ask: Ask) -> str:
    """`a seven`, or `the seven of clubs`."""
    return wish_name(ask.rank, ask.suit) if ask.suit else one_of(ask.rank)


def hand_in_words(cards: Sequence[Card], with_suits: bool) -> str:
    if with_suits:
        return ", ".join(wish_name(*card).removeprefix("the ") for card in cards) or "empty"
    return ", ".join(str(card.rank) for card in cards) or "empty"


def hand_aloud(cards: Sequence[Card], with_suits: bool) -> str:
    """A hand as a person would say it: `an ace, two fives and three jacks`."""
    phrases = []
    for rank, group in groupby(cards, key=lambda card: card.rank):
        suits = [card.suit.name.lower() for card in group]
        name = rank.name.lower() if len(suits) == 1 else plural(rank)
        pile = one_of(rank) if len(suits) == 1 else f"{NUMBERS[len(suits)]} {name}"
        phrases.append(f"the {name} of {listed(suits)}" if with_suits else pile)
    return ("; ".join(phrases) if with_suits else listed(phrases)) if cards else "empty"


def since_last_ask(history: Sequence[Event], seat: int | None) -> int:
    """Where in a history the seat's latest ask is, or 0 if it has made none."""
    asks = (at for at, e in enumerate(history) if isinstance(e, Asked) and e.seat == seat)
    return max(asks, default=0)


def book_word(rules: Rules) -> str:
    return "pair" if rules.book_size == 2 else "book"


def all_books(rules: Rules) -> str:
    """`13 books`, or `26 pairs`."""
    return counted(len(DECK) // rules.book_size, book_word(rules))


def goal(rules: Rules) -> str:
    cards = "two" if rules.book_size == 2 else "all four"
    book = book_word(rules)
    return f"Collect {cards} of a rank to make a {book}. The most {book}s win!"


def title(rules: Rules) -> str:
    """Such as `pond rules`, or `changed pond rules` if a field has been overridden."""
    stock = RULE_SETS.get(rules.name, rules)._replace(book_size=rules.book_size)
    name = f"{rules.name} rules" if rules == stock else f"changed {rules.name} rules"
    return f"{name} for pairs" if rules.book_size == 2 else name


def opening(match: Match) -> list[str]:
    """The rules, the seed, and who sits down."""
    labels = [
        f"{profile.name} (id {profile.id}{f', level {profile.level}' if profile.level else ''})"
        for profile in match.profiles
    ]
    return [
        f"Go Fish, {title(match.game.rules)}, seed {match.seed}.",
        f"At the table: {listed(labels)}.",
    ]


class Narrator:
    """Puts a game into words. The seat `you`, or a player named You, is called "you"."""

    def __init__(self, profiles: Sequence[Profile], rules: Rules, you: int | None = None) -> None:
        self._profiles, self._rules = profiles, rules
        names = [profile.name for profile in profiles]
        self._you = names.index(YOU) if YOU in names else you

    def tell(self, event: Event, viewer: int | None) -> str:
        """An event, with no more in it than the viewer (None for an onlooker) may know."""
        event = known_to(viewer, event)
        match event:
            case Asked():
                return f"{self.request(event.seat, event.ask)} {self.answer(event)}"
            case Drew():
                return self._draw(event)
            case Booked():
                book = book_word(self._rules)
                return f"{self.does(event.seat, 'make')} a {book} of {plural(event.rank)}!"
            case Passed(why="fishing"):
                return f"The pool is empty, so {self.as_object(event.seat)} cannot draw."
            case Passed():
                return f"{self.does(event.seat, 'sit')} out, with no cards."

    def result(self, outcome: Outcome, books: Sequence[Sequence[Rank]]) -> list[str]:
        return [self.ending(outcome), *self.scores(books), self.verdict(outcome)]

    def scores(self, books: Sequence[Sequence[Rank]]) -> list[str]:
        return [f"{self.name(seat)}: {self._shelf(made)}." for seat, made in enumerate(books)]

    def verdict(self, outcome: Outcome) -> str:
        books = self.books(max(outcome.scores))
        if len(outcome.winners) == 1:
            return f"{self.does(outcome.winners[0], 'win')} with {books}!"
        return f"{listed(map(self.name, outcome.winners))} share the win, with {books} each!"

    def ending(self, outcome: Outcome) -> str:
        return {
            "all books": f"All {all_books(self._rules)} are made.",
            "empty hand": "A hand is empty, so the game is over.",
            "empty pool": "The pool is empty, so the game is over.",
        }[outcome.reason]

    def books(self, count: int) -> str:
        return counted(count, book_word(self._rules))

    def name(self, seat: int) -> str:
        return YOU if seat == self._you else self._profiles[seat].name

    def does(self, seat: int, verb: str) -> str:
        """`You draw`, or `Bo draws`."""
        return f"{self.name(seat)} {verb}{'' if seat == self._you else 's'}"

    def as_object(self, seat: int) -> str:
        return "you" if seat == self._you else self.name(seat)

    def request(self, seat: int, ask: Ask) -> str:
        wish = wish_name(ask.rank, ask.suit)
        return f"{self.does(seat, 'ask')} {self.as_object(ask.target)} for {wish}."

    def question(self, ask: Ask, by_name: bool) -> str:
        """`Do you have a seven?`, or `Tom, do you have a seven?`"""
        do = f"{self.name(ask.target)}, do" if by_name else "Do"
        return f"{do} you have {card_wanted(ask)}?"

    def answer(self, event: Asked) -> str:
        target = event.ask.target
        if event.go_fish:
            return f'{self.does(target, "say")} "Go fish!"'
        if not event.cards:
            return f"No luck, and the turn passes to {self.as_object(target)}."
        count = NUMBERS[len(event.cards)]
        return f"{self.does(target, 'hand')} {'it over' if event.ask.suit else f'over {count}'}."

    def _shelf(self, books: Sequence[Rank]) -> str:
        """Such as `2 books (twos and kings)`, or `2 pairs (kings twice)`."""
        ranks = [plural(rank) + (" twice" if n > 1 else "") for rank, n in Counter(books).items()]
        return f"{self.books(len(books))} ({listed(ranks)})" if books else self.books(0)

    def _draw(self, event: Drew) -> str:
        card = wish_name(*event.card) if event.card else "a card"
        return {
            "fishing": "{} {}.",
            "lucky": "Lucky! {} {}, just as asked.",
            "empty hand": "{} {} into an empty hand.",
        }[event.why].format(self.does(event.seat, "draw"), card)
