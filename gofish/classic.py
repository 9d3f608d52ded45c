"""The dialogue of 1979, byte for byte. Its quirks of typing and wording all live here."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from types import MappingProxyType

from gofish.console import ConsoleIO
from gofish.engine.cards import RANKS, Card, Rank
from gofish.engine.chance import Rand1979
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Outcome, Passed, View
from gofish.engine.game import Game
from gofish.engine.rules import RULES_1979
from gofish.errors import IllegalAskError, ParseError
from gofish.players.computer import ComputerPlayer
from gofish.players.player import HumanPlayer

PERSON, COMPUTER = 0, 1  # (C: `USER`, `MACH`)
PRONOUNS = ("You", "I")  # (C: `who`)
ASKS_AGAIN = ("Guess again\n", "I get another guess\n")
RANK_KEYS = MappingProxyType(dict(zip("a234567891jqk", RANKS, strict=True)))
RULES_PAGE = """\
We each start with seven cards.  Type a rank that you hold
(a, 2 to 10, j, q or k) and I must give you all I have of it.
If I have none you draw from the pool, and then it is my turn.
Four of a rank make a book, and the side with more books wins.
An empty line shows how we stand; p makes me play like a pro.
"""


class ClassicDialogue:
    r"""One game between a person and the computer, which share one generator with the deal.

    >>> typed = BytesIO(b"n\n" + b"a\n2\n3\n4\n5\n6\n7\n8\n9\n10\nj\nq\nk\n" * 30)
    >>> ClassicDialogue(ConsoleIO(typed, sink=BytesIO()), seed=1).run().scores
    (5, 8)
    """

    def __init__(self, console: ConsoleIO, seed: int) -> None:
        chance = Rand1979(seed)
        self._console = console
        self._game = Game(RULES_1979, chance=chance)
        self._computer = ComputerPlayer("easy", chance)
        self._pending: Rank | None = None  # (C: `want`)

    def run(self) -> Outcome:  # (C: `main`)
        """Play to the end. If input ends first, that raises `EndOfInputError`."""
        self._offer_rules()
        outcome = self._game.play([HumanPlayer(self), self._computer], self._narrate)
        if self._game.turn == PERSON:  # the C prompts once more before it sees the end
            self._wait_with_empty_hand()
        self._announce(outcome)
        self._console.flush()
        return outcome

    def read_ask(self, view: View) -> Ask:  # (C: `prompt`)
        self._prompt(view.hand, view.books[PERSON])
        while (rank := self._read_good_line()) is None:
            self._show_status(view)
        return Ask(COMPUTER, rank)

    def explain_refusal(self, ask: Ask, error: IllegalAskError) -> None:  # (C: `E_LACK`)
        self._computer.overhear(self._game.view(COMPUTER), PERSON, ask.rank)  # (C: `heard`)
        self._console.write(f"You don't have any {ask.rank}'s\n{ASKS_AGAIN[PERSON]}")

    def _offer_rules(self) -> None:  # (C: `greet`)
        self._console.write("instructions?\n")
        first = self._console.read_byte()
        if first not in b"n\n":
            self._console.write(RULES_PAGE)
        if first != b"\n":
            self._console.skip_line()

    def _prompt(self, hand: Sequence[Card], books: Sequence[Rank]) -> None:  # (C: `prompt`)
        shown = _listed([card.rank for card in hand])
        if books:
            shown += f"+ Books of {_listed(books)}"
        self._console.write(f"your hand is: {shown}\nyou ask me for: ")
        self._pending = None

    def _wait_with_empty_hand(self) -> None:
        """The person is prompted even with nothing to ask for, and the answer is dropped."""
        self._prompt((), self._game.view(PERSON).books[PERSON])
        self._read_good_line()

    def _read_good_line(self) -> Rank | None:  # (C: `prompt`, from the label `more`)
        """Read until a line has no error. A rank typed before an error stays pending."""
        while True:
            line = self._console.line_pieces()
            try:
                for piece in line:
                    for key in piece.translate(None, b" \t").lower().decode("latin-1"):
                        self._press(key)
            except ParseError:
                for _ in line:  # drop what is left of it, which may be nothing
                    pass
                self._console.write("what?\n")
            else:
                return self._pending

    def _press(self, key: str) -> None:  # (C: `scanln`)
        if key == "p":
            self._computer.level = "pro"
        elif key in RANK_KEYS and self._pending is None:
            self._pending = RANK_KEYS[key]
        elif key == "0" and self._pending == Rank.TEN:
            pass  # the 0 of "10": its 1 has already been read as ten
        else:
            raise ParseError(f"{key!r} means nothing here")

    def _show_status(self, view: View) -> None:  # (C: `prompt`)
        if self._computer.level == "pro":
            self._console.write("Pro level\n")
        if books := view.books[COMPUTER]:
            self._console.write(f"My books: {_listed(books)}\n")
        self._console.write(
            f"{view.hand_sizes[COMPUTER]} cards in my hand, {view.pool_size} in the pool\n"
            "You ask me for: "
        )

    def _narrate(self, events: Sequence[Event]) -> None:
        for event, following in pairwise((*events, None)):
            book = f"Made a book of {following.rank}'s\n" if isinstance(following, Booked) else ""
            if isinstance(event, Asked):
                self._console.write(_ask_text(event, book))
            elif isinstance(event, Drew):
                if event.why == "empty hand" and event.seat == PERSON:
                    self._wait_with_empty_hand()
                self._console.write(_draw_text(event, book))
            elif isinstance(event, Passed):
                self._console.write("No more cards\n")  # (C: `angle`)

    def _announce(self, outcome: Outcome) -> None:  # (C: `tally`)
        books = self._game.view(PERSON).books
        self._console.write(
            "The game is over.\n"
            f"My books: {_listed(books[COMPUTER])}\n"
            f"Your books: {_listed(books[PERSON])}\n\n"
            f"I have {outcome.scores[COMPUTER]}, you have {outcome.scores[PERSON]}\n\n"
            f"{PRONOUNS[outcome.winners[0]]} win!!!\n"
        )


def _ask_text(event: Asked, book: str) -> str:  # (C: `think`, `demand`, `angle`)
    rank, count, other = event.ask.rank, len(event.cards), PRONOUNS[event.ask.target]
    request = f"I ask you for: {rank}\n" if event.seat == COMPUTER else ""
    if event.go_fish:
        return f'{request}{other} say "GO FISH!"\n'
    plural = "'s" if count > 1 else ""
    return f"{request}{other} have {count} {rank}{plural}\n{book}{ASKS_AGAIN[event.seat]}"


def _draw_text(event: Drew, book: str) -> str:  # (C: `angle`, and `main` for an empty hand)
    text = "Empty Hand\n" if event.why == "empty hand" else ""
    if event.seat == PERSON and event.card:
        text += f"You draw {event.card.rank}\n"
    text += book
    if event.why == "lucky":
        text += f"{PRONOUNS[event.seat]} drew the guess, so draw again\n"
    return text


def _listed(ranks: Iterable[Rank]) -> str:  # (C: `prbooks`)
    return "".join(f"{rank!s} " for rank in ranks)
