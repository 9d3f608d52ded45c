"""From a rank to an ask: the choice of opponent and suit, which 1979 did not have."""

from collections.abc import Collection

from gofish.engine.cards import Card, Rank
from gofish.engine.chance import Chance, pick
from gofish.engine.events import Ask, Asked, Drew, Event, View
from gofish.players.history_reader import HistoryReader


class Targeting:
    """Picks among asks at random, but passes over those that are known to miss."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._leads = HistoryReader(Leads)

    def ask_for_rank(self, view: View, rank: Rank, targets: Collection[int] = ()) -> Ask:
        """An ask for the rank, to one of the targets if any are given. It is never a bluff."""
        asks = [a for a in view.legal_asks if a.rank == rank and (rank, a.suit) not in view.hand]
        if targets:
            asks = [ask for ask in asks if ask.target in targets] or asks
        return self._one_of(asks, view)

    def ask_for_traced_card(self, view: View) -> Ask | None:
        """When asking by card, an ask for one that was seen to change hands, if there is any."""
        if view.rules.ask == "rank":
            return None
        traced = self._leads.notes_for(view).traced
        asks = [ask for ask in view.legal_asks if ask in traced]
        return self._one_of(asks, view) if asks else None

    def _one_of(self, asks: list[Ask], view: View) -> Ask:
        if len(asks) > 1:
            known_to_miss = self._leads.notes_for(view).known_to_miss
            asks = [ask for ask in asks if ask not in known_to_miss] or asks
        # `pick` draws a random number even for one ask. The C draws none here, so nor may we.
        return pick(self._chance, asks) if len(asks) > 1 else asks[0]


class Leads:
    """What the asks so far tell of the asks to come."""

    def __init__(self, view: View) -> None:
        self.known_to_miss: set[Ask] = set()
        """Asks that have been made, and whose target has had no way to refill since."""
        self.traced: set[Ask] = set()
        """An ask for each single card that was seen to change hands, addressed to its holder."""

    def note(self, event: Event) -> None:
        match event:
            case Asked(seat, ask, cards):
                self.known_to_miss.add(ask)  # hit or miss, the target now has none
                for card in cards:
                    self._note_gain(seat, card)
                if cards and ask.suit:
                    self.traced = self.traced - {ask} | {ask._replace(target=seat)}
            case Drew(seat, Card() as card, "lucky"):
                self._note_gain(seat, card)
            case Drew(seat):  # it could be any card
                self.known_to_miss = {ask for ask in self.known_to_miss if ask.target != seat}

    def _note_gain(self, seat: int, card: Card) -> None:
        self.known_to_miss -= {Ask(seat, card.rank), Ask(seat, card.rank, card.suit)}
