"""The state of the full-screen table, and what each action does to it."""

from collections import deque
from collections.abc import Callable

from gofish.engine.cards import Rank
from gofish.engine.events import Asked, Event, known_to
from gofish.table.host import Host, Stage
from gofish.table.narration import goal
from gofish.table.question import Question
from gofish.table.screen.actions import Action, Control, Pick, PickRank, Stray
from gofish.table.screen.animation import Beat, Moment, beats_of
from gofish.table.screen.debounce import Effect, Key
from gofish.table.screen.keys import HOW_TO_ANSWER, TAKE_A_RANK, action_for
from gofish.table.screen.reply import Reply, is_an_answer
from gofish.table.screen.scene import Phase, Scene
from gofish.table.screen.selection import Selection

PHASES = {
    Stage.ANSWER: Phase.ANSWER,
    Stage.LAST_LOOK: Phase.LAST_LOOK,
    Stage.COVER: Phase.COVER,
    Stage.OVER: Phase.OVER,
}
IGNORED = "One key at a time! Wait a moment, then press it again."
FOR_A_CHILD = "With a small child? Press N, then the left arrow, then Enter."
COVERS = (
    (Phase.OFFER, Control.CONFIRM),
    (Phase.LAST_LOOK, Control.SKIP),
    (Phase.COVER, Control.CONFIRM),
)
SHIFTS = {Control.NEXT: 1, Control.PREVIOUS: -1}


class Controller:
    """A match as played from the keyboard. It keeps no time: `advance` says that some has passed.

    A move is made and saved at once, or once it has its answer.
    If `shows_moves`, the scene then catches up beat by beat.
    """

    def __init__(self, host: Host, is_offer: bool = False, shows_moves: bool = False) -> None:
        self.host = host
        self.tally = ""
        self._is_offer = is_offer
        self._shows_moves = shows_moves
        self._beats: deque[Beat] = deque()
        self._has_finale = shows_moves
        self._selection: Selection | None = None
        self._reply: Reply | None = None
        self._remark = ""  # a hint, or why a key did nothing; it lasts until the next move
        self.has_ignored_a_key = False  # the screen says so until a key is obeyed
        self._notice = host.take_notice()  # trouble with saving; it lasts until a person asks
        self._settle()

    @property
    def phase(self) -> Phase:
        if self._is_offer:
            return Phase.OFFER
        if self._selection:
            return self._selection.step.phase
        return Phase.WAIT if self._beats else PHASES.get(self.host.stage, Phase.WAIT)

    @property
    def moment(self) -> Moment | None:
        """What is taking its time just now, if anything is."""
        if self._beats:
            return self._beats[0].moment
        if self.phase == Phase.OVER and self._has_finale:
            return Moment.FINALE
        return Moment.THINK if self.phase == Phase.WAIT else None

    def scene(self) -> Scene:
        """What to draw. While a move is shown it comes from the beat, as the game is further on."""
        match, question = self.host.match, self.host.question
        beat = self._beats[0] if self._beats else None
        selection = None if beat else self._selection
        remarks = [self._remark, IGNORED] if self.has_ignored_a_key else [self._remark]
        return Scene(
            phase=Phase.WAIT if beat else self.phase,
            view=beat.view if beat else self.host.view(),
            viewer=self.host.viewer,
            hands=beat.hands if beat else self.host.open_hands(),
            profiles=match.profiles,
            seed=match.seed,
            first=match.game.first,
            outcome=None if beat else match.game.outcome,
            moment=self.moment,
            event=beat.event if beat else None,
            going_down=beat.going_down if beat else (),
            picks=tuple(selection.step.options) if selection else (),
            cursor=selection.cursor if selection else 0,
            pointed_at=selection.pointed_at if selection else None,
            question=Asked(question.asker, question.ask, (), go_fish=False) if question else None,
            answer_pointed_at=self._reply.pointed_at if self._reply else None,
            remark=" ".join(remarks).strip(),
            notice=self._notice,
            tally=self.tally,
        )

    def welcome(self) -> None:
        """Show the goal of the game, for somebody who has never played."""
        self._remark = f"{FOR_A_CHILD} {goal(self.host.match.game.rules)}"

    def advance(self) -> None:
        """Go on from the present moment to the next."""
        if self._beats:
            self._beats.popleft()
            self._settle()
        elif self.moment == Moment.THINK:
            self._move(self.host.move_computer)
        else:
            self._has_finale = False

    def action_for(self, key: Key) -> Action:
        """While cards are moving, Enter only skips. A rank is taken if the person asks again."""
        if isinstance(key, str):
            key = action_for(key, self.phase, self.host.match.game.seats)
        return Control.SKIP if key == Control.CONFIRM and self._beats else key

    def effect_of(self, key: Key) -> Effect:
        action, phase, selection = self.action_for(key), self.phase, self._selection
        if (phase, action) in COVERS:
            return Effect.MOVES
        if action in SHIFTS:
            return Effect.POINTS
        if self._reply and is_an_answer(self._reply.meaning_of(action)):
            return Effect.ANSWERS
        if selection and action == Control.CONFIRM:
            action = selection.pick_at_cursor
        if selection and isinstance(action, Pick) and not selection.objection(action):
            return Effect.MOVES if selection.is_last(action) else Effect.PICKS
        # Someone who types 10 for a ten must not lose the 0 for being too quick.
        return Effect.PICKS if key == "1" and phase in TAKE_A_RANK else Effect.OTHER

    def act(self, action: Action) -> None:
        phase, self.has_ignored_a_key = self.phase, False
        if phase == Phase.WAIT and not self._beats:
            self._move(self.host.move_computer)
        self._beats.clear()
        match phase, action:
            case Phase.OFFER, Control.CONFIRM:
                self._is_offer, self._remark = False, ""
            case Phase.LAST_LOOK, Control.SKIP:  # not Enter, which lifts the cover
                self.host.hide_hand()
            case Phase.COVER, Control.CONFIRM:
                self.host.show_next_hand()
                self._remark = ""
            case _, Stray(advice):
                self._remark = advice or self._remark
            case Phase.ANSWER, _ if self.host.question and self._reply:
                self._answer(self.host.question, self._reply, action)
            case _ if phase != Phase.WAIT and self._selection:
                self._choose(self._selection, action)
        self._settle()

    def _answer(self, question: Question, reply: Reply, action: Action) -> None:
        action = reply.meaning_of(action)
        if isinstance(action, Control) and action in SHIFTS:
            reply.move_cursor(SHIFTS[action])
        elif action == Control.HINT:
            self._remark = question.help()
            reply.point_at(question.right_answer)
        elif action == Control.CONFIRM:  # with nothing pointed at
            self._remark = self._remark or HOW_TO_ANSWER
        elif is_an_answer(action):
            self._remark = question.objection(action.rank if isinstance(action, PickRank) else None)
            if not self._remark:
                self._move(self.host.finish_answer)
                if self._beats:
                    self._beats.popleft()  # the ask, which has been on show all this time
            elif question.is_helped:
                reply.point_at(question.right_answer)

    def _choose(self, selection: Selection, action: Action) -> None:
        if action == Control.CONFIRM:
            action = selection.pick_at_cursor
        if isinstance(action, Pick):
            self._pick(selection, action)
        elif isinstance(action, Control) and action in SHIFTS:
            selection.move_cursor(SHIFTS[action])
        elif action == Control.BACK:
            selection.back()
        elif action == Control.HINT:
            ask, self._remark = self.host.hint()
            selection.suggest(ask)

    def _pick(self, selection: Selection, pick: Pick) -> None:
        if objection := selection.objection(pick):
            self._remark = objection
        elif ask := selection.take(pick):
            self._notice = ""
            self._move(lambda: self.host.ask(ask), start_at=ask.rank)
        elif not selection.follows_a_hint:
            self._remark = ""

    def _move(self, make: Callable[[], tuple[Event, ...]], start_at: Rank | None = None) -> None:
        host = self.host
        before, hands = host.view(), host.open_hands()
        events = [known_to(host.viewer, event) for event in make()]
        if self._shows_moves:
            self._beats.extend(beats_of(events, before, hands))
        self._selection, self._remark, self.has_ignored_a_key = None, "", False
        self._reply = Reply(host.view().hand) if host.question else None
        self._notice = host.take_notice() or self._notice
        if start_at and host.stage == Stage.PERSON:  # a person who asks again need not wait
            self._selection = Selection(host.view(), start_at)
        self._settle()

    def _settle(self) -> None:
        if not (self._beats or self._selection):
            self.host.skip_covers()
            if self.host.stage == Stage.PERSON:
                self._selection = Selection(self.host.view())
