"""Bots that play as attentive people do, for games that ask by rank.

They share no code with the expert. To meet one: `gofish arena expert tools/rivals.py:Attentive`.
"""

import random
from collections import Counter

from gofish import Ask, Asked, Booked, Drew, Event, Player, Rank, View
from gofish.players.history_reader import HistoryReader


class Recollection:
    """Who is known to hold what, and how often each has drawn since last known to lack a rank."""

    def __init__(self, view: View) -> None:
        seats = len(view.hand_sizes)
        self.holds: set[tuple[int, Rank]] = set()
        self._draws = [view.rules.hand_size(seats)] * seats
        self._draws_when_lacking = Counter[tuple[int, Rank]]()

    def draws_since(self, seat: int, rank: Rank) -> int:
        return self._draws[seat] - self._draws_when_lacking[seat, rank]

    def note(self, event: Event) -> None:
        match event:
            case Asked(seat, (target, rank, _)):
                self.holds.add((seat, rank))
                self.holds.discard((target, rank))
                self._draws_when_lacking[target, rank] = self._draws[target]
            case Drew(seat, _, why) if why != "lucky":
                self._draws[seat] += 1
            case Booked(seat, rank):
                self.holds.discard((seat, rank))


class Attentive(Player):
    """Asks for a rank that it knows an opponent holds, or else by cards held times their draws."""

    def __init__(self) -> None:
        self._recollection = HistoryReader(Recollection)

    def choose(self, view: View) -> Ask:
        notes = self._recollection.notes_for(view)
        held = Counter(card.rank for card in view.hand)

        def merit(ask: Ask) -> tuple[bool, float, float]:
            is_known = (ask.target, ask.rank) in notes.holds
            guess = self.guess(held[ask.rank], notes.draws_since(ask.target, ask.rank))
            if is_known and not self.takes(held[ask.rank], view):
                return False, 0, random.random()
            return is_known, guess, random.random()

        return max(view.legal_asks, key=merit)

    def takes(self, held: int, view: View) -> bool:
        """Whether to take, just now, a rank that an opponent is known to hold."""
        return True

    def guess(self, held: int, draws: int) -> float:
        return held * draws


class Collector(Attentive):
    """Goes after its biggest pile, unless it has only just missed on that."""

    def guess(self, held: int, draws: int) -> float:
        return held * 100 * (draws > 1) + draws


class Counting(Attentive):
    """Goes after the likeliest hit, however few it holds."""

    def guess(self, held: int, draws: int) -> float:
        return (4 - held) * draws


class Forgetful(Attentive):
    """Overlooks one sure hit in four, and reckons only roughly."""

    def takes(self, held: int, view: View) -> bool:
        return random.random() > 0.25

    def guess(self, held: int, draws: int) -> float:
        return held * draws * random.random()


class Patient(Attentive):
    """Often lets a sure hit grow, while it holds only one of the rank and the pool is deep."""

    def takes(self, held: int, view: View) -> bool:
        return held > 1 or view.pool_size < 10 or random.random() < 0.4
