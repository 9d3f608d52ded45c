"""An expert that was trained only against easy and pro. Tuning starts from its weights."""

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
