"""The plain table: any game, line by line, for screen readers and scripts."""

from collections.abc import Iterable
from contextlib import suppress

from gofish.engine.events import Ask, Event, View
from gofish.errors import IllegalAskError, ParseError, SettingsError
from gofish.players.player import HumanPlayer
from gofish.system.text import counted
from gofish.table.hints import hint
from gofish.table.host import Host, Stage
from gofish.table.notation import folded, wish_text
from gofish.table.profiles import profiles_for
from gofish.table.requests import parse_request
from gofish.table.rulebook import explain
from gofish.table.terminal import Terminal
from gofish.table.words import books_in_words, hand_in_words, opening, sentence, wish_name


class QuitError(Exception):
    """A person typed `quit`."""


class PlainTable:
    """Plays a match in sentences. The screen holds the secrets of one person at a time."""

    def __init__(self, console: Terminal, host: Host) -> None:
        self._console = console
        self._host = host
        self._match = host.match
        self._narrator = host.narrator
        self._table_shown_at: int | None = None

    def run(self) -> None:
        """Play until the game is over or someone types `quit`, which raises `QuitError`."""
        game = self._match.game
        self._welcome()
        try:
            while not game.outcome:
                self._narrate(self._advance())
        finally:
            if len(self._match.people) > 1 and self._host.viewer is not None and not game.outcome:
                self._console.wipe()
        self._console.say("", *self._narrator.result(game.outcome, self._host.view().books))

    def read_ask(self, view: View) -> Ask:
        if self._table_shown_at != len(view.history):
            self._table_shown_at = len(view.history)
            self._show_table(view)
        while True:
            try:
                if ask := self._obey(_read(self._console, self._question(view)), view):
                    return ask
            except ParseError as error:
                self._console.say(sentence(error))

    def explain_refusal(self, ask: Ask, error: IllegalAskError) -> None:
        self._console.say(sentence(error))

    def _obey(self, line: str, view: View) -> Ask | None:
        match _command(line):
            case "" | "hand":
                self._show_table(view)
            case "help" | "help me" | "h" | "?":
                self._console.say(*self._help(view))
            case "rules":
                self._console.say(*explain(view.rules))
            case "hint":
                self._console.say(hint(view, self._match.profiles)[1])
            case _:
                return parse_request(line, view, self._match.profiles)
        return None

    def _welcome(self) -> None:
        self._console.say(*opening(self._match))
        if self._match.people:
            self._console.say("Type help, hint, rules or quit at any turn.")
        self._narrate(self._match.game.history)

    def _advance(self) -> Iterable[Event]:
        """Do what the table is waiting for, and return what there is to tell."""
        host, name = self._host, self._narrator.name(self._match.game.turn)
        match host.stage:
            case Stage.LAST_LOOK:
                self._wait(f"{name} is next. Press Enter to hide your cards. ")
                host.hide_hand()
                self._console.wipe()
                return ()
            case Stage.COVER:
                self._wait(f"Pass the keyboard to {name}, then press Enter. ")
                return host.show_next_hand()
            case Stage.COMPUTER:
                return host.move_computer()
            case _:
                return host.call(HumanPlayer(self))

    def _narrate(self, events: Iterable[Event]) -> None:
        self._console.say(*(self._narrator.tell(event, self._host.viewer) for event in events))
        if notice := self._host.take_notice():
            self._console.say(notice)

    def _wait(self, prompt: str) -> None:
        self._console.say("")
        with suppress(ParseError):
            _read(self._console, prompt)

    def _show_table(self, view: View) -> None:
        others = [seat for seat in range(len(view.books)) if seat != view.seat]
        self._console.say(
            "",
            *(
                f"{self._narrator.name(seat)} has {counted(view.hand_sizes[seat], 'card')}"
                f" and {books_in_words(view.books[seat])}."
                for seat in others
            ),
            f"The pool has {counted(view.pool_size, 'card')}."
            f" You have {books_in_words(view.books[view.seat])}.",
            f"Your hand: {hand_in_words(view.hand, with_suits=view.rules.ask == 'card')}",
        )

    def _question(self, view: View) -> str:
        ask = f"{self._narrator.name(view.seat)}, ask" if len(self._match.people) > 1 else "Ask"
        targets = {ask.target for ask in view.legal_asks}
        whom = "whom" if len(targets) > 1 else self._narrator.name(targets.pop())
        return f"{ask} {whom} for which {view.rules.ask}? "

    def _help(self, view: View) -> list[str]:
        ask = view.legal_asks[0]
        name, short = self._narrator.name(ask.target), wish_text(ask.rank, ask.suit)
        return [
            f"To ask, type: {name} {short}. Or: ask {name} for {wish_name(ask.rank, ask.suit)}.",
            "With only one player to ask, you can leave the name out. Q is a queen.",
            "hint suggests an ask, rules explains this game, and quit stops it.",
            "An empty line shows the table again.",
        ]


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
        raise QuitError
    return line


def _command(line: str) -> str:
    return folded(line).rstrip("!.")
