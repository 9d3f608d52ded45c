"""Playing many deals, each once from every seat, and adding up the wins."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from gofish.arena.bot_seeding import seed_bots
from gofish.arena.bots import LEGACY, new_player, parts_of, with_notes_of
from gofish.arena.isolation import start_apart
from gofish.arena.win_rates import WinRate
from gofish.engine.chance import MAX_SEED, Rand1979
from gofish.engine.events import Asked
from gofish.engine.game import Game
from gofish.engine.rules import CLASSIC, MIN_PLAYERS, Rules
from gofish.errors import BotError, SettingsError, WorkerError
from gofish.players.computer import LEVELS, ComputerPlayer
from gofish.system.progress import with_progress
from gofish.system.workers import Worker, results_in_order

MAX_MOVES = 5000


class Contest(NamedTuple):
    """Everything that decides the result."""

    rules: Rules
    names: Sequence[str]
    seed: int

    @property
    def games_in_a_deal(self) -> int:
        """`legacy` never moves first, so against it there is no rotation."""
        return 1 if LEGACY in self.names else len(self.names)

    @property
    def bots(self) -> list[str]:
        """The players that are users' code, which only a worker ever loads."""
        return [name for name in dict.fromkeys(self.names) if name not in (*LEVELS, LEGACY)]

    def check(self) -> None:
        self.rules.check(len(self.names))
        others = [name for name in self.names if name != LEGACY]
        is_duel = (self.rules, len(self.names), len(others)) == (CLASSIC, MIN_PLAYERS, 1)
        if LEGACY in self.names and not is_duel:
            raise SettingsError(f"{LEGACY} plays one other player, by the unchanged classic rules")
        for name in self.bots:
            parts_of(name)

    def run(self, deals: int, jobs: int) -> list[WinRate]:
        """Each player's win rate. Deals are added in order, so `jobs` changes only the speed."""
        win_rates = [WinRate() for _ in self.names]
        start = start_apart if self.bots else Worker
        results = results_in_order(self.shares, range(deals), jobs, start)
        try:
            with with_progress("Playing", results, deals) as played:
                for shares in played:
                    win_rates = list(map(WinRate.plus, win_rates, shares))
            return win_rates
        except (BotError, WorkerError) as error:
            what = str(error)
            if isinstance(error, WorkerError):
                bots = " or ".join(self.bots) or "something"
                what = f"{bots} killed its process, or could not be stopped"
            where = f"--seed {self.seed}, deal {win_rates[0].deals + 1}"
            raise with_notes_of(error, BotError(f"{what} ({where})")) from None

    def shares(self, deal: int) -> list[float]:
        """Each player's share of the games on one deal. A shared win is split."""
        games = [self._winners(deal, shift) for shift in range(self.games_in_a_deal)]
        return [
            sum(1 / len(winners) for winners in games if player in winners) / len(games)
            for player in range(len(self.names))
        ]

    def _winners(self, deal: int, shift: int) -> list[int]:
        """Play one game, with the players moved round by `shift` seats."""
        cards = Random(f"deal {self.seed} {deal}")
        luck = Random(f"players {self.seed} {deal} {shift}")
        bots_seed = luck.random()
        if self.bots:
            seed_bots(self.bots, self.seed, bots_seed)
        seats = len(self.names)
        if LEGACY in self.names:  # as in fish.c, it moves second and shares the deal's generator
            legacy, chance = self.names.index(LEGACY), Rand1979(cards.randint(0, MAX_SEED))
            order = [1 - legacy, legacy]
            players = [new_player(self.names[order[0]], luck), ComputerPlayer("pro", chance)]
            game = Game(self.rules, seats, chance=chance)
        else:
            order = [(seat + shift) % seats for seat in range(seats)]
            players = [new_player(self.names[player], luck) for player in order]
            game = Game(self.rules, seats, chance=cards)
        for _ in range(MAX_MOVES):
            if game.outcome:
                return [order[seat] for seat in game.outcome.winners]
            game.call(players[game.turn])
        stuck = {
            event.seat for event in game.history[-MAX_MOVES // 2 :] if isinstance(event, Asked)
        }
        names = " and ".join(sorted({self.names[order[seat]] for seat in stuck}))
        raise BotError(f"{names} did not finish a game within {MAX_MOVES} moves")
