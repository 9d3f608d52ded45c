"""Playing against the compiled legacy/fish.c, knowing only what it prints.

No `Game` takes part and the deck exists only inside the C program, so nobody can peek. Its
dialogue has no suits, so each card that comes into sight is given one that is still free.
"""

import re
import subprocess
from functools import cache
from typing import Literal

from gofish.classic import COMPUTER, PERSON
from gofish.engine.cards import RANKS, Card, Rank, cards_of
from gofish.engine.events import Ask, Asked, Booked, Drew, Event, Passed, View
from gofish.engine.rules import CLASSIC
from gofish.errors import HarnessError, IllegalAskError
from gofish.harness.programs.legacy import build_game
from gofish.players.player import Player

READ_SIZE = 65536

_program = cache(build_game)
_RANK_CALLED = {str(rank): rank for rank in RANKS}
_STATUS = re.compile(r"(?:My books: (.*)\n)?(\d+) cards in my hand, (\d+) in the pool")
_HAND = re.compile(r"your hand is: ([^+\n]*)(?:\+ Books of (.*))?")


def beats_legacy(challenger: Player, seed: int) -> bool:
    """Play one game against the pro level."""
    environment = {"FISH_SEED": str(seed), "FISH_LIVE": "1"}
    with subprocess.Popen(
        [_program()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
        bufsize=0,
    ) as process:
        listener = Listener()
        text = _answer(process, "n")
        while not text.endswith("win!!!\n"):
            hand, books = _HAND.findall(text)[-1]
            if not hand:
                listener.hear(text := _answer(process, ""), None)
                continue
            view = listener.view(_ranks(hand), _ranks(books), status=_answer(process, "p"))
            while (ask := challenger.choose(view)) not in view.legal_asks:
                challenger.refused(ask, IllegalAskError("it is not among the legal asks"))
            rank = Rank(ask[1])
            listener.hear(text := _answer(process, str(rank)), rank)
    return text.endswith("You win!!!\n")


class Listener:
    """Turns the dialogue back into events, and those into the challenger's view."""

    def __init__(self) -> None:
        self._history: list[Event] = []
        self._in_sight: list[set[Card]] = [set(), set()]

    def view(self, hand: list[Rank], books: list[Rank], status: str) -> View:
        its_books, its_size, pool_size = _STATUS.findall(status)[0]
        both = (tuple(books), tuple(_ranks(its_books)))
        if not self._history:  # nothing announces the deal
            self._history += [
                Booked(seat, rank) for seat in (COMPUTER, PERSON) for rank in both[seat]
            ]
            for rank in hand:
                self._appear(PERSON, rank)
        return View(
            rules=CLASSIC,
            seat=PERSON,
            turn=PERSON,
            hand=tuple(sorted(self._in_sight[PERSON])),
            hand_sizes=(len(hand), int(its_size)),
            books=both,
            pool_size=int(pool_size),
            history=tuple(self._history),
            legal_asks=tuple(Ask(COMPUTER, rank) for rank in sorted(set(hand))),
        )

    def hear(self, text: str, rank: Rank | None) -> None:
        """Follow all that is printed after the challenger asks for a rank, or for nothing."""
        mine, *its = re.split(r"(?=I ask you for: |Empty Hand\n(?!You draw))", text)
        self._hear_move(PERSON, rank, mine)
        for move in its:
            asked = re.match(r"I ask you for: (\w+)", move)
            self._hear_move(COMPUTER, _RANK_CALLED[asked[1]] if asked else None, move)

    def _hear_move(self, seat: int, rank: Rank | None, text: str) -> None:
        if rank is None:
            if "Empty Hand" in text:
                self._hear_draw(seat, text, "empty hand")
        elif hit := re.search(r"^(?:I|You) have (\d) ", text, re.M):
            cards = self._hand_over(seat, rank, int(hit[1]))
            self._history.append(Asked(seat, Ask(1 - seat, rank), cards, go_fish=False))
            self._hear_book(seat, text)
        else:
            self._history.append(Asked(seat, Ask(1 - seat, rank), (), go_fish=True))
            *lucky_draws, last = text.split("drew the guess")
            for draw in lucky_draws:
                self._history.append(Drew(seat, self._appear(seat, rank), "lucky"))
                self._hear_book(seat, draw)
            if "No more cards" in last:
                self._history.append(Passed(seat, "fishing"))
            else:
                self._hear_draw(seat, last, "fishing")

    def _hear_draw(self, seat: int, text: str, why: Literal["fishing", "empty hand"]) -> None:
        drawn = re.search(r"You draw (\w+)", text)
        card = self._appear(seat, _RANK_CALLED[drawn[1]]) if drawn else None
        self._history.append(Drew(seat, card, why))
        self._hear_book(seat, text)

    def _hear_book(self, seat: int, text: str) -> None:
        if made := re.search(r"Made a book of (\w+)", text):
            self._history.append(Booked(seat, rank := _RANK_CALLED[made[1]]))
            self._in_sight[seat] -= set(cards_of(rank))

    def _hand_over(self, taker: int, rank: Rank, count: int) -> tuple[Card, ...]:
        given = self._in_sight[1 - taker].intersection(cards_of(rank))
        self._in_sight[1 - taker] -= given
        self._in_sight[taker] |= given
        return (*sorted(given), *(self._appear(taker, rank) for _ in range(count - len(given))))

    def _appear(self, seat: int, rank: Rank) -> Card:
        card = min(set(cards_of(rank)).difference(*self._in_sight))
        self._in_sight[seat].add(card)
        return card


def _answer(process: "subprocess.Popen[bytes]", line: str) -> str:
    """Type a line, and read up to the next prompt or the end of the game."""
    assert process.stdin and process.stdout
    process.stdin.write(f"{line}\n".encode())
    text = ""
    while not text.endswith(("ou ask me for: ", "win!!!\n")):
        if not (piece := process.stdout.read(READ_SIZE)):
            raise HarnessError("legacy/fish.c stopped in the middle of a game")
        text += piece.decode()
    return text


def _ranks(text: str) -> list[Rank]:
    return [_RANK_CALLED[word] for word in text.split()]
