"""The plain table: any game, line by line, for screen readers and scripts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from gofish.engine.cards import Card
from gofish.engine.events import Ask, Asked, Event, View
from gofish.errors import EndOfInputError, GoFishError, IllegalAskError, ParseError, SettingsError
from gofish.system.text import counted
from gofish.table.coach.habits import Habit
from gofish.table.coach.review import review
from gofish.table.host import Host, Stage
from gofish.table.narration import (
    book_word,
    hand_aloud,
    opening,
    sentence,
    since_last_ask,
    wish_name,
)
from gofish.table.notation import Wish, wish_text
from gofish.table.profiles import profiles_for
from gofish.table.question import Question
from gofish.table.request_parser import WhomError, parse_answer, parse_request, without_courtesy
from gofish.table.rulebook import explain
from gofish.table.terminal import Terminal

HELP_TO_ANSWER = (
    "If you have it, type its rank or yes. If not, type go fish, no or g.",
    "hint tells you which. hand says your cards, log the game so far, and quit stops it.",
)


class QuitError(GoFishError):
    """A person typed `quit`."""


class PlainTable:
    """Plays a match in sentences. The screen holds the secrets of one person at a time."""

    def __init__(self, console: Terminal, host: Host) -> None:
        self._console = console
        self._host = host
        self._match = host.match
        self._narrator = host.narrator

    def run(self) -> None:
        """Play until the game is over or someone types `quit`, which raises `QuitError`."""
        game = self._match.game
        self._console.say(*opening(self._match))
        if self._match.people:
            self._console.say("Type help, hint, rules or quit at any turn.")
        self._narrate(game.history)
        try:
            while not game.outcome:
                self._narrate(self._advance())
        finally:
            has_secrets = len(self._match.people) > 1 and not self._match.is_open
            if has_secrets and self._host.viewer is not None and not game.outcome:
                self._console.wipe()
        self._console.say("", *self._narrator.result(game.outcome, self._host.view().books))

    def _take_turn(self) -> Iterable[Event]:
        """Read lines until one is a legal ask, and make it."""
        view, wanted = self._host.view(), None
        self._show_table(view)
        while True:
            try:
                if ask := self._obey(_read(self._console, self._question(view)), view, wanted):
                    wanted = None
                    return self._host.ask(ask)
            except (ParseError, IllegalAskError) as error:
                wanted = error.wish if isinstance(error, WhomError) else wanted
                self._console.say(sentence(error))

    def _obey(self, line: str, view: View, wanted: Wish | None) -> Ask | None:
        """Carry out a command, or else return the ask that the line means."""
        match _command(line):
            case "help" | "help me" | "h" | "?":
                self._console.say(*self._help(view))
            case "hint":
                self._console.say(self._host.hint()[1])
            case word if not self._look_up(word, view):
                return parse_request(line, view, self._match.profiles, wanted)
        return None

    def _hear_answer(self, question: Question) -> Iterable[Event]:
        """Read lines until one is the right answer, and then make the move."""
        view, console = self._host.view(), self._console
        console.drop_typed_ahead()
        console.say("", self._narrator.request(question.asker, question.ask))
        console.say(self._hand(view.seat, view.hand))
        prompt = self._narrator.question(question.ask, by_name=len(self._match.people) > 1)
        is_answered = False
        while not is_answered:
            try:
                line = _read(console, f"{prompt} ")
                is_answered = self._is_right_answer(line, question, view)
            except ParseError as error:
                console.say(sentence(error))
        console.drop_typed_ahead()
        asked, *rest = self._host.finish_answer()
        assert isinstance(asked, Asked)
        console.say(self._narrator.answer(asked))
        if question.asker in self._match.people:
            self._host.viewer = question.asker  # who is told what they draw
        return rest

    def _is_right_answer(self, line: str, question: Question, view: View) -> bool:
        """Carry out a command, or else judge the answer that the line means."""
        match _command(line):
            case "help" | "help me" | "?":
                self._console.say(*HELP_TO_ANSWER)
            case "hint" | "h":
                self._console.say(question.help())
            case word if not self._look_up(word, view):
                objection = question.objection(parse_answer(line, view, question.ask))
                if not objection:
                    return True
                self._console.say(objection)
        return False

    def _look_up(self, command: str, view: View) -> bool:
        """Carry out one of the commands that only tell something. False if it is none of them."""
        match command:
            case "" | "table":
                self._show_table(view)
            case "hand" | "cards":
                self._console.say(self._hand(view.seat, view.hand))
            case "score" | "scores" | "books" | "pairs":
                self._console.say(*self._narrator.scores(view.books))
            case "log" | "last" as word:
                start = since_last_ask(view.history, view.seat) if word == "last" else 0
                self._console.say(*self._told(view.history[start:]) or ["Nobody has moved yet."])
            case "rules":
                self._console.say(*explain(view.rules))
            case "review":
                self._console.say(*review(self._match, view.seat))
            case _:
                return False
        return True

    def _advance(self) -> Iterable[Event]:
        """Do what the table is waiting for, and return what there is to tell."""
        host, name = self._host, self._narrator.name(self._match.game.turn)
        host.skip_covers()
        match host.stage:
            case Stage.LAST_LOOK:
                self._wait(f"{name} is next. Press Enter to hide your cards. ")
                host.hide_hand()
                self._console.wipe()
                self._console.drop_typed_ahead()
                return ()
            case Stage.COVER:
                self._wait(f"Pass the keyboard to {name}, then press Enter. ")
                return host.show_next_hand()
            case Stage.ANSWER if host.question:
                return self._hear_answer(host.question)
            case Stage.COMPUTER:
                return host.move_computer()
            case _:
                return self._take_turn()

    def _narrate(self, events: Iterable[Event]) -> None:
        self._console.say(*self._told(events))
        if notice := self._host.take_notice():
            self._console.say(notice)

    def _told(self, events: Iterable[Event]) -> list[str]:
        return [self._narrator.tell(event, self._host.viewer) for event in events]

    def _wait(self, prompt: str) -> None:
        self._console.say("")
        with suppress(ParseError):
            _read(self._console, prompt)

    def _show_table(self, view: View) -> None:
        """Books are told as they are made, and by `score`, so they are not repeated here."""
        self._console.say("")
        for seat, hand in enumerate(self._host.open_hands()):
            if seat != view.seat:
                count = f"{self._narrator.name(seat)} has {counted(view.hand_sizes[seat], 'card')}."
                self._console.say(self._hand(seat, hand) if hand else count)
        self._console.say(f"The pool has {counted(view.pool_size, 'card')}.")
        self._console.say(self._hand(view.seat, view.hand))

    def _hand(self, seat: int, cards: Sequence[Card]) -> str:
        whose = "Your" if seat == self._host.viewer else f"{self._narrator.name(seat)}'s"
        return f"{whose} hand: {hand_aloud(cards, self._match.game.rules.ask == 'card')}."

    def _question(self, view: View) -> str:
        ask = f"{self._narrator.name(view.seat)}, ask" if len(self._match.people) > 1 else "Ask"
        targets = {ask.target for ask in view.legal_asks}
        whom = "whom" if len(targets) > 1 else self._narrator.name(targets.pop())
        return f"{ask} {whom} for which {view.rules.ask}? "

    def _help(self, view: View) -> list[str]:
        ask = view.legal_asks[0]
        books = f"{book_word(view.rules)}s"
        name, short = self._narrator.name(ask.target), wish_text(ask.rank, ask.suit)
        return [
            f"To ask, type: {name} {short}. Or: ask {name} for {wish_name(ask.rank, ask.suit)}.",
            "With only one player to ask, you can leave the name out. Q is a queen.",
            *(f"Habit {n}. {habit.in_words(view.rules)}" for n, habit in enumerate(Habit, start=1)),
            "hint suggests an ask, hint again gives the expert's, and review looks back.",
            "rules explains this game, and quit stops it.",
            f"hand says your cards, and score the {books}. An empty line gives the whole table.",
            "last repeats what has happened since your last ask, and log the whole game.",
            "For the game of 1979, word for word, run: gofish classic",
        ]


def wants_another(console: Terminal, host: Host) -> bool:
    """Offer another game. Leaving in any way is a no."""
    while True:
        try:
            answer = _command(_read(console, "Another game? Type yes, no, review or tally. "))
        except (QuitError, EndOfInputError):
            return False
        except ParseError:
            continue
        if answer == "review":
            console.say(*review(host.match))
        if answer in ("tally", "stats"):  # reading every save may take a moment
            from gofish.table.saves.stats import running_tally  # slow to import

            console.say(running_tally(host))
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")


def ask_names(console: Terminal, count: int) -> list[str]:
    """Ask until each of so many people has given a good name."""
    names: list[str] = []
    while len(names) < count:
        try:
            name = _read(console, f"Player {len(names) + 1}, what is your name? ")
            profiles_for([*names, name], seed=0)
            names.append(name)
        except (ParseError, SettingsError) as error:
            console.say(sentence(error))
    return names


def _read(console: Terminal, prompt: str) -> str:
    line = console.read_line(prompt)
    if _command(line) in ("quit", "exit"):
        raise QuitError("the game was quit")
    return line


def _command(line: str) -> str:
    return without_courtesy(line) or line.strip("!. ")
