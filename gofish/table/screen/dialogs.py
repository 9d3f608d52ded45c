"""The screens that open over the table: a page of text, and the new-game form."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import ClassVar, Literal

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from gofish.engine.rules import MAX_PLAYERS, RULE_SETS
from gofish.errors import SettingsError
from gofish.players.computer import DEFAULT_LEVEL, LEVELS
from gofish.system.text import printable
from gofish.table.match import Match
from gofish.table.profiles import CPU, MAX_NAME_LENGTH, split_entries
from gofish.table.screen import look
from gofish.table.words import sentence

ASKING: Mapping[str, tuple[Literal["rank", "card"], bool]] = {
    "a rank": ("rank", False),
    "one card": ("card", False),
    "one card, or bluff": ("card", True),
}
AS_NOW = "as in this game"
ENDING = ("as the rules say", "keep playing")


class Dialog(ModalScreen[Match | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]
    DEFAULT_CSS = f"""
    Dialog {{ background: {look.WATER}; color: {look.WHITE}; align: center middle; }}
    Dialog > .box {{
        width: 80; max-width: 100%; height: auto; max-height: 1fr; padding: 0 1;
        border: round {look.FOAM}; background: {look.DEEP}; scrollbar-size-vertical: 1;
    }}
    Dialog.ascii > .box {{ border: ascii {look.FOAM}; scrollbar-size-vertical: 0; }}
    Dialog .heading {{ color: {look.GOLD}; text-style: bold; }}
    Dialog .keys {{ dock: bottom; padding: 0 1; background: {look.DEEP}; }}
    """

    def __init__(self, glyphs: look.Glyphs) -> None:
        super().__init__(classes="ascii" if glyphs == look.ASCII else None)


class Page(Dialog):
    """Headed lists of sentences, each with a label."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter,space,question_mark,l", "dismiss")]

    def __init__(
        self,
        sections: Mapping[str, Sequence[tuple[str, str]]],
        glyphs: look.Glyphs,
        at_end: bool = False,
    ) -> None:
        super().__init__(glyphs)
        self._sections = sections
        self._at_end = at_end

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="box"):
            for heading, lines in self._sections.items():
                yield Static(Text(heading), classes="heading")
                grid = Table.grid(padding=(0, 1))
                for label, text in lines:
                    grid.add_row(Text(label, "bold"), Text(text))
                yield Static(grid)
        yield Static("Esc or a click: back to the table   Arrows: scroll", classes="keys")

    def on_mount(self) -> None:
        if self._at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def on_click(self) -> None:
        self.dismiss()


class Picker(Widget, can_focus=True):
    """One of a few words, changed with the left and right arrows or a click."""

    BINDINGS: ClassVar[list[BindingType]] = [("left", "turn(-1)"), ("right,space", "turn(1)")]

    def __init__(self, name: str, words: Sequence[str], value: str) -> None:
        super().__init__(id=name)
        self._words = list(words) if value in words else [value, *words]
        self.value = value

    def render(self) -> Text:
        return Text(f" < {self.value} > ")

    def action_turn(self, step: int) -> None:
        self.value = self._words[(self._words.index(self.value) + step) % len(self._words)]
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < len(" < ") else 1)


class NewGame(Dialog):
    """Starts from the settings of the match on the table."""

    AUTO_FOCUS = "#rules"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
        ("enter", "deal"),
    ]
    DEFAULT_CSS = f"""
    NewGame > .box {{ width: 66; }}
    NewGame Horizontal {{ height: 1; margin-top: 1; }}
    NewGame .label {{ width: 14; }}
    NewGame Picker {{ width: auto; height: 1; }}
    NewGame Picker:focus, NewGame #deal:focus {{ color: {look.GOLD}; text-style: bold reverse; }}
    NewGame Input, NewGame #deal {{ background: {look.WATER}; color: {look.WHITE}; }}
    NewGame Input {{ width: 1fr; margin-left: 1; }}
    NewGame Input > .input--cursor {{ text-style: reverse; }}
    NewGame Input > .input--placeholder {{ color: {look.FOAM}; }}
    NewGame Button {{ margin-left: 15; }}
    NewGame #trouble {{ height: 2; margin-top: 1; color: {look.GOLD}; }}
    """

    def __init__(self, match: Match, glyphs: look.Glyphs) -> None:
        super().__init__(glyphs)
        self._match = match
        self._levels = [profile.level for profile in match.profiles if profile.level]

    def compose(self) -> ComposeResult:
        rules, profiles, levels = self._match.game.rules, self._match.profiles, self._levels
        asking = next(text for text, way in ASKING.items() if way == (rules.ask, rules.ask_own))
        is_stock = (
            rules.replace(ask="rank", ask_own=False, keep_playing=False) in RULE_SETS.values()
        )
        level = AS_NOW if len(set(levels)) > 1 else next(iter(levels), DEFAULT_LEVEL)
        rows = {
            "Rules": Picker("rules", list(RULE_SETS), rules.name if is_stock else AS_NOW),
            "People": Input(
                ", ".join(profile.name for profile in profiles if not profile.level),
                placeholder="names, with commas between them",
                max_length=MAX_PLAYERS * (MAX_NAME_LENGTH + len(", ")),
                compact=True,
            ),
            "Computers": Picker("count", list(map(str, range(MAX_PLAYERS + 1))), str(len(levels))),
            "Their level": Picker("level", LEVELS, level),
            "Ask for": Picker("asking", list(ASKING), asking),
            "The end": Picker("ending", ENDING, ENDING[rules.keep_playing]),
        }
        with Vertical(classes="box"):
            yield Static("New game", classes="heading")
            for label, field in rows.items():
                yield Horizontal(Static(label, classes="label"), field)
            yield Horizontal(Button("Deal", id="deal", compact=True))
            yield Static("For several people, put commas between their names.", id="trouble")
        keys = "Arrows: move and change   Enter: deal   Esc: back"
        yield Static(keys, classes="keys")

    def on_input_submitted(self) -> None:
        self.action_deal()

    def on_button_pressed(self) -> None:
        self.action_deal()

    def action_deal(self) -> None:
        chosen = {picker.id: picker.value for picker in self.query(Picker)}
        names = self.query_one(Input).value.strip()
        levels = self._levels if chosen["level"] == AS_NOW else [chosen["level"]]
        computers = [f"{CPU}:{level}" for level in islice(cycle(levels), int(chosen["count"]))]
        entries = (split_entries(names) if names else []) + computers
        rules = RULE_SETS.get(chosen["rules"], self._match.game.rules)
        ask, ask_own = ASKING[chosen["asking"]]
        rules = rules.replace(ask=ask, ask_own=ask_own, keep_playing=chosen["ending"] == ENDING[1])
        try:
            self.dismiss(Match.start(rules, entries))
        except SettingsError as error:
            self.query_one("#trouble", Static).update(Text(printable(sentence(error))))
