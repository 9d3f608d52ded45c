"""The form for a new game."""

from collections.abc import Mapping
from itertools import cycle, islice
from time import perf_counter
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from gofish.engine.rules import CLASSIC, MAX_PLAYERS, RULE_SETS, Rules
from gofish.errors import SettingsError
from gofish.players.computer import DEFAULT_LEVEL
from gofish.system.text import printable
from gofish.table.narration import sentence
from gofish.table.pace import NORMAL, PACES, Pace
from gofish.table.profiles import CPU, MAX_NAME_LENGTH, level_in, split_entries
from gofish.table.saves.preferences import Setup
from gofish.table.screen.debounce import GAP
from gofish.table.screen.dialogs import Dialog
from gofish.table.screen.drawing import theme

AS_NOW, BY_THE_RULES = "as in this game", "as the rules say"
COMMAS = "For several people, put commas between their names."
PUTS_ASIDE = f"{COMMAS} Dealing puts the game in play aside; gofish --resume finds it."
SMALL_CHILD = "small child"  # played by classic rules, so that an empty hand does not end the game
BY_THE_TABLE, BY_YOU = "the table answers", "you answer"
FOR_A_CHILD = {
    "collect": "pairs",
    "asking": "a rank",
    "level": "easy",
    "pace": "slow",
    "hands": "open",
    "answers": BY_YOU,
}
FOR_OTHERS = {
    "collect": "books",
    "asking": "a rank",
    "level": DEFAULT_LEVEL,
    "pace": str(NORMAL),
    "hands": "hidden",
    "answers": BY_THE_TABLE,
}
RULES = {
    "classic": "The 1979 game, to the last card. 2 to 10.",
    "standard": "Short family rules. Luck asks again. 2 to 6.",
    "pond": "For two. A miss always ends your turn.",
    SMALL_CHILD: 'Slow, easy pairs. The child says "Go fish!"',
}
ASKING = {
    "a rank": ("rank", False),
    "one card": ("card", False),
    "one card, or bluff": ("card", True),
}
CHOICES: Mapping[str, Mapping[str, str]] = {  # each word, and what it means
    "rules": RULES,
    "count": dict.fromkeys(map(str, range(MAX_PLAYERS + 1)), ""),
    "level": {"easy": "asks at random", "pro": "remembers your asks", "expert": "counts cards"},
    "asking": dict(zip(ASKING, ("any sevens?", "the seven of clubs?", "even yours"), strict=True)),
    "turns": {BY_THE_RULES: "", "in seat order": "nobody is left out"},
    "ending": {BY_THE_RULES: "", "keep playing": "to the last card"},
    "hands": {"hidden": "with a cover between people", "open": "face up, with no covers"},
    "pace": dict.fromkeys(PACES, "") | {"still": "nothing moves", "instant": "no waiting"},
    "collect": {"books": "four of a rank", "pairs": "two of a rank, for small children"},
    "answers": {BY_THE_TABLE: "", BY_YOU: 'hand over, or say "Go fish!"'},
}


class Picker(Widget, can_focus=True):
    """One of a few words, changed with the left and right arrows or a click."""

    BINDINGS: ClassVar[list[BindingType]] = [("left", "turn(-1)"), ("right,space", "turn(1)")]

    def __init__(self, name: str, value: str) -> None:
        super().__init__(id=name)
        self._meanings = CHOICES[name]
        self._words = list(dict.fromkeys([*self._meanings, value]))
        self.value = value

    def render(self) -> Text:
        word = Text(f" < {self.value} > ", f"bold reverse {theme.GOLD}" if self.has_focus else "")
        meaning = "" if self.id == "rules" else self._meanings.get(self.value, "")
        return Text.assemble(word, (f" {meaning}", theme.FOAM))

    def action_turn(self, step: int) -> None:
        self.show(self._words[(self._words.index(self.value) + step) % len(self._words)])
        if isinstance(self.screen, NewGame):
            self.screen.follow(self)

    def show(self, word: str) -> None:
        self.value = word
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < len(" < ") else 1)


class NewGame(Dialog):
    AUTO_FOCUS = "#rules"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
        ("enter", "deal"),
    ]
    DEFAULT_CSS = f"""
    NewGame > .box {{ width: 74; }}
    NewGame Horizontal {{ height: 1; }}
    NewGame .label {{ width: 12; }}
    NewGame .note {{ color: {theme.FOAM}; margin-left: 2; height: 1; }}
    NewGame Picker {{ width: 1fr; height: 1; }}
    NewGame #deal:focus {{ color: {theme.GOLD}; text-style: bold reverse; }}
    NewGame Input, NewGame #deal {{ background: {theme.WATER}; color: {theme.WHITE}; }}
    NewGame Input {{ width: 1fr; margin-left: 1; }}
    NewGame Input > .input--cursor {{ text-style: reverse; }}
    NewGame Input > .input--placeholder {{ color: {theme.FOAM}; }}
    NewGame Button {{ margin-left: 13; }}
    NewGame #trouble {{ height: 2; color: {theme.GOLD}; }}
    """

    def __init__(self, setup: Setup, glyphs: theme.Glyphs, is_midgame: bool) -> None:
        super().__init__(glyphs)
        self._advice = PUTS_ASIDE if is_midgame else COMMAS
        self._hushed_until = perf_counter() + GAP
        self._setup = setup
        self._levels = [level for entry in setup.entries if (level := level_in(entry))]
        self._suits_a_child = _stock_of(setup.rules) == CLASSIC and setup.rules.book_size == 2
        self._put_by = dict(FOR_OTHERS if self._suits_a_child else FOR_A_CHILD)
        self._may_set_count = len(setup.entries) - len(self._levels) < 2
        self._shows_an_error = False

    def follow(self, changed: Picker) -> None:
        """Bring the rest of the form into line with a row that has been set by hand."""
        if changed.id == "count":
            self._may_set_count = False
        if changed.id == "rules" and (changed.value == SMALL_CHILD) != self._suits_a_child:
            self._swap_rows_for_a_child()
        if self._shows_an_error:
            self._checked()

    def _swap_rows_for_a_child(self) -> None:
        """Set the other rows for a small child, or put back what they were."""
        self._suits_a_child = not self._suits_a_child
        for name, word in self._put_by.items():
            picker = self.query_one(f"#{name}", Picker)
            self._put_by[name] = picker.value
            picker.show(word)

    @on(Input.Changed)
    def _follow_names(self, event: Input.Changed) -> None:
        """Two people need no computer to play with."""
        if self._may_set_count:
            names = [name for name in split_entries(event.value) if name.strip()]
            self.query_one("#count", Picker).show(str(len(self._levels) if len(names) < 2 else 0))
        if self._shows_an_error:
            self._checked()

    def compose(self) -> ComposeResult:
        setup, levels = self._setup, self._levels
        rules, stock = setup.rules, _stock_of(setup.rules)
        asking = next(text for text, way in ASKING.items() if way == (rules.ask, rules.ask_own))
        is_in_order = bool(stock and stock.next_player != rules.next_player)
        people = Input(
            ", ".join(entry for entry in setup.entries if not level_in(entry)),
            placeholder="names, with commas between them",
            max_length=MAX_PLAYERS * (MAX_NAME_LENGTH + len(", ")),
            compact=True,
        )
        level = AS_NOW if len(set(levels)) > 1 else next(iter(levels), DEFAULT_LEVEL)
        name = stock.name if stock else AS_NOW
        with Vertical(classes="box"):
            yield Static("New game", classes="heading")
            yield _row("Rules", Picker("rules", SMALL_CHILD if self._suits_a_child else name))
            yield from (
                Static(f"{name:<12}{about}", classes="note") for name, about in RULES.items()
            )
            yield _row("People", people)
            yield _row("Computers", Picker("count", str(len(levels))))
            yield _row("Their level", Picker("level", level))
            yield _row("Ask for", Picker("asking", asking))
            yield _row("Turns", Picker("turns", list(CHOICES["turns"])[is_in_order]))
            yield _row("The end", Picker("ending", list(CHOICES["ending"])[rules.keep_playing]))
            yield _row("Hands", Picker("hands", "open" if setup.is_open else "hidden"))
            yield _row("Pace", Picker("pace", str(setup.pace)))
            yield _row("Collect", Picker("collect", "pairs" if rules.book_size == 2 else "books"))
            yield _row(
                "When asked", Picker("answers", BY_YOU if setup.has_answers else BY_THE_TABLE)
            )
            yield Horizontal(Button("Deal", id="deal", compact=True))
            yield Static(self._advice, id="trouble")
        yield Static("Arrows: move and change   Enter: deal   Esc: back", classes="keys")

    def on_key(self, event: events.Key) -> None:
        """Ignore an Enter right after a letter: someone who types `no` means no new game."""
        if event.key == "enter" and event.time < self._hushed_until:
            event.stop()
        elif event.character and event.character.isalpha():
            self._hushed_until = event.time + GAP

    @on(Input.Submitted)
    @on(Button.Pressed)
    def action_deal(self) -> None:
        if setup := self._checked():
            self.action_close(setup)

    def _checked(self) -> Setup | None:
        """What is chosen, if it can be dealt. If not, the form says why."""
        trouble = self.query_one("#trouble", Static)
        try:
            setup = self._chosen()
            setup.deal()
        except SettingsError as error:
            self._shows_an_error = True
            trouble.update(Text(printable(sentence(error))))
            return None
        self._shows_an_error = False
        trouble.update(self._advice)
        return setup

    def _chosen(self) -> Setup:
        chosen = {picker.id: picker.value for picker in self.query(Picker)}
        names = self.query_one(Input).value.strip()
        levels = self._levels if chosen["level"] == AS_NOW else [chosen["level"]]
        computers = [f"{CPU}:{level}" for level in islice(cycle(levels), int(chosen["count"]))]
        ask, ask_own = ASKING[chosen["asking"]]
        rules = {**RULE_SETS, SMALL_CHILD: CLASSIC}.get(chosen["rules"], self._setup.rules)
        rules = rules.replace(
            ask=ask,
            ask_own=ask_own,
            keep_playing=chosen["ending"] != BY_THE_RULES,
            book_size=2 if chosen["collect"] == "pairs" else 4,
        )
        if chosen["turns"] != BY_THE_RULES:
            rules = rules.replace(next_player="next-seat")
        entries = (*(split_entries(names) if names else ()), *computers)
        is_open, has_answers = chosen["hands"] == "open", chosen["answers"] == BY_YOU
        return Setup(rules, entries, Pace.parse(chosen["pace"]), is_open, has_answers)


def _row(label: str, field: Widget) -> Horizontal:
    return Horizontal(Static(label, classes="label"), field)


def _stock_of(rules: Rules) -> Rules | None:
    """The rule set from which this form could make these rules."""
    plain = rules.replace(ask="rank", ask_own=False, keep_playing=False, book_size=4)
    sets = RULE_SETS.values()
    return next((s for s in sets if plain in (s, s.replace(next_player="next-seat"))), None)
