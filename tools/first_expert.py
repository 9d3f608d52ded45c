"""The expert of commit 243e041, which learned against easy and pro alone. Tuning starts from it."""

from pathlib import Path

from gofish import Ask, View
from gofish.players.expert.network import Network, network_in
from gofish.players.expert.policy import Expert

FOLDER = Path(__file__).with_name("first_expert_weights")


class FirstExpert(Expert):
    """For games that ask by rank."""

    def choose(self, view: View) -> Ask:
        scores = self.scores(view)
        return max(scores, key=lambda p: (scores[p], -p.ask.rank)).ask  # by the score alone

    def network(self, style: str) -> Network:
        return network_in(FOLDER / f"{style}.txt")
