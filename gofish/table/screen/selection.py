"""Narrowing the legal asks down to one: a rank, then perhaps a suit, then perhaps a player."""

from typing import NamedTuple

from gofish.engine.cards import Rank
from gofish.engine.events import Ask, View
from gofish.table.narration import plural
from gofish.table.screen.actions import Pick, PickRank, PickSuit, PickTarget
from gofish.table.screen.scene import Phase


class Step(NamedTuple):
    """The asks that each pick would leave."""

    phase: Phase
    options: dict[Pick, list[Ask]]


class Selection:
    """An ask in the making.

    No step is skipped, even if it has only one option, or the key typed for it would do something
    else.
    """

    def __init__(self, view: View, start_at: Rank | None = None) -> None:
        self._seat = view.seat
        self._phases = [Phase.RANK]
        if view.rules.ask == "card":
            self._phases.append(Phase.SUIT)
        if len(view.hand_sizes) > 2:
            self._phases.append(Phase.TARGET)
        self._steps: list[Step] = []
        self._hinted: Ask | None = None
        self.cursor = 0
        self._offer(list(view.legal_asks))
        if start_at:
            ranks = [asks[0].rank for asks in self.step.options.values()]
            self.cursor = min(sum(rank < start_at for rank in ranks), len(ranks) - 1)

    @property
    def step(self) -> Step:
        return self._steps[-1]

    @property
    def pick_at_cursor(self) -> Pick:
        return list(self.step.options)[self.cursor]

    @property
    def pointed_at(self) -> Ask:
        return self.step.options[self.pick_at_cursor][0]

    @property
    def follows_a_hint(self) -> bool:
        return any(self._hinted in asks for asks in self.step.options.values())

    def move_cursor(self, shift: int) -> None:
        self.cursor = (self.cursor + shift) % len(self.step.options)

    def back(self) -> None:
        if len(self._steps) > 1:
            chosen = self.pointed_at
            self._steps.pop()
            self._point_at(chosen)

    def suggest(self, ask: Ask) -> None:
        """Start again, with the cursor leading to this ask at every step."""
        del self._steps[1:]
        self._hinted = ask
        self._point_at(ask)

    def objection(self, pick: Pick) -> str:
        """Why a pick cannot be made, if it cannot."""
        match pick:
            case _ if pick in self._steps[self._depth_of(pick)].options:
                return ""
            case PickRank(rank):
                return f"You have no {plural(rank)}. Ask for a rank that you hold."
            case PickSuit():
                return "You hold that very card."
            case PickTarget(seat):
                return (
                    "That is your own number."
                    if seat == self._seat
                    else "That player has no cards."
                )

    def is_last(self, pick: Pick) -> bool:
        return self._depth_of(pick) == len(self._phases) - 1

    def take(self, pick: Pick) -> Ask | None:
        """Go on to the next step, or return the ask if this was the last."""
        del self._steps[self._depth_of(pick) + 1 :]
        asks = self.step.options[pick]
        if self.is_last(pick):
            return asks[0]
        self._offer(asks)
        return None

    def _depth_of(self, pick: Pick) -> int:
        """The step that a pick belongs to. A rank can be clicked at any step, and starts again."""
        return 0 if isinstance(pick, PickRank) else len(self._steps) - 1

    def _offer(self, asks: list[Ask]) -> None:
        step = Step(self._phases[len(self._steps)], {})
        for ask in sorted(asks, key=lambda ask: (ask.rank, ask.suit or 0, ask.target)):
            step.options.setdefault(_pick_of(ask, step.phase), []).append(ask)
        self._steps.append(step)
        self._point_at(self._hinted)

    def _point_at(self, ask: Ask | None) -> None:
        places = (at for at, asks in enumerate(self.step.options.values()) if ask in asks)
        self.cursor = next(places, 0)


def _pick_of(ask: Ask, phase: Phase) -> Pick:
    if phase == Phase.SUIT and ask.suit:
        return PickSuit(ask.suit)
    return PickRank(ask.rank) if phase == Phase.RANK else PickTarget(ask.target)
