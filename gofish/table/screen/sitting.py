"""The state of the full-screen table, and what each action does to it."""

from types import MappingProxyType
from typing import NamedTuple

from gofish.engine.events import Ask
from gofish.table.hints import hint
from gofish.table.host import Host, Stage
from gofish.table.screen.actions import Action, Command, Pick, PickRank, PickSuit, PickTarget, Stray
from gofish.table.screen.scene import Phase, Scene
from gofish.table.words import plural

PHASES = MappingProxyType(
    {
        Stage.COMPUTER: Phase.WAIT,
        Stage.LAST_LOOK: Phase.LAST_LOOK,
        Stage.COVER: Phase.COVER,
        Stage.OVER: Phase.OVER,
    }
)


class Step(NamedTuple):
    """One step in narrowing the legal asks down to one: the asks that each pick would leave."""

    phase: Phase
    options: dict[Pick, list[Ask]]


class Sitting:
    """A match as played from the keyboard, one pick at a time."""

    def __init__(self, host: Host, is_offer: bool = False) -> None:
        self.host = host
        self._is_offer = is_offer
        self._steps: list[Step] = []
        self._cursor = 0
        self._hinted: Ask | None = None
        self._remark = ""  # a hint, or why a key did nothing; it lasts until the next move
        self._notice = ""  # trouble with saving; it lasts until a person next asks
        self._begin_move()

    @property
    def phase(self) -> Phase:
        if self._is_offer:
            return Phase.OFFER
        return PHASES.get(self.host.stage) or self._steps[-1].phase

    def scene(self) -> Scene:
        match = self.host.match
        return Scene(
            phase=self.phase,
            view=self.host.view(),
            viewer=self.host.viewer,
            profiles=match.profiles,
            seed=match.seed,
            first=match.game.first,
            outcome=match.game.outcome,
            picks=tuple(self._options),
            cursor=self._cursor,
            pointed_at=self._pointed_at(),
            remark=self._remark,
            notice=self._notice,
        )

    def act(self, action: Action) -> None:
        match self.phase, action:
            case Phase.OFFER, Command.CONFIRM:
                self._is_offer = False
            case Phase.WAIT, _:
                self.host.move_computer()
                self._begin_move()
            case Phase.LAST_LOOK, Command.SKIP:  # not Enter, or one held key would lift the cover
                self.host.hide_hand()
            case Phase.COVER, Command.CONFIRM:
                self.host.show_next_hand()
                self._begin_move()
            case ((Phase.RANK | Phase.SUIT | Phase.TARGET), _):
                self._choose(action)

    @property
    def _options(self) -> dict[Pick, list[Ask]]:
        return self._steps[-1].options if self._steps else {}

    def _pointed_at(self) -> Ask | None:
        return list(self._options.values())[self._cursor][0] if self._options else None

    def _choose(self, action: Action) -> None:
        match action:
            case Command.CONFIRM:
                self._pick(list(self._options)[self._cursor])
            case Command.NEXT | Command.PREVIOUS:
                shift = 1 if action == Command.NEXT else -1
                self._cursor = (self._cursor + shift) % len(self._options)
            case Command.BACK if len(self._steps) > 1:
                chosen = self._pointed_at()
                self._steps.pop()
                self._point_at(chosen)
            case Command.HINT:
                self._hinted, self._remark = hint(self.host.view(), self.host.match.profiles)
                del self._steps[1:]
                self._point_at(self._hinted)
            case PickRank() | PickSuit() | PickTarget():
                self._pick(action)
            case Stray(advice):
                self._remark = advice or self._remark

    def _pick(self, pick: Pick) -> None:
        """Make the ask if only one is left, or else offer the next choice among them."""
        if isinstance(pick, PickRank):  # a click on the hand works at every step
            del self._steps[1:]
        asks = self._options.get(pick)
        if not asks:
            self._remark = _why_not(pick)
        elif len(asks) == 1:
            self.host.ask(asks[0])
            self._notice = ""
            self._begin_move()
        elif len({ask.suit for ask in asks}) > 1:
            self._offer(Phase.SUIT, [(PickSuit(ask.suit), ask) for ask in asks if ask.suit])
        else:
            asks = sorted(asks, key=lambda ask: self.scene().others.index(ask.target))
            self._offer(Phase.TARGET, [(PickTarget(ask.target), ask) for ask in asks])

    def _offer(self, phase: Phase, picks: list[tuple[Pick, Ask]]) -> None:
        options: dict[Pick, list[Ask]] = {}
        for pick, ask in picks:
            options.setdefault(pick, []).append(ask)
        self._steps.append(Step(phase, options))
        self._point_at(self._hinted)
        if all(ask != self._hinted for _, ask in picks):
            self._remark = ""

    def _point_at(self, ask: Ask | None) -> None:
        places = (at for at, asks in enumerate(self._options.values()) if ask in asks)
        self._cursor = next(places, 0)

    def _begin_move(self) -> None:
        self._steps, self._hinted, self._remark = [], None, ""
        self._notice = self.host.take_notice() or self._notice
        if self.host.stage == Stage.PERSON:
            self._offer(Phase.RANK, [(PickRank(a.rank), a) for a in self.host.view().legal_asks])


def _why_not(pick: Pick) -> str:
    if isinstance(pick, PickRank):
        return f"You have no {plural(pick.rank)}. Ask for a rank that you hold."
    return "You hold that very card." if isinstance(pick, PickSuit) else "That player has no cards."
