"""The screens that open over the table."""

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from gofish.table.saves.preferences import Setup
from gofish.table.screen.drawing import theme
from gofish.table.screen.pages import LATEST, Sections


class Dialog(ModalScreen[Setup | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "close")]
    DEFAULT_CSS = f"""
    Dialog {{ background: {theme.WATER}; color: {theme.WHITE}; align: center middle; }}
    Dialog > .box {{
        width: 80; max-width: 100%; height: auto; max-height: 1fr; padding: 0 1;
        border: round {theme.FOAM}; background: {theme.DEEP}; scrollbar-size-vertical: 1;
    }}
    Dialog.ascii > .box {{ border: ascii {theme.FOAM}; scrollbar-size-vertical: 0; }}
    Dialog .heading {{ color: {theme.GOLD}; text-style: bold; }}
    Dialog .keys {{ dock: bottom; padding: 0 1; background: {theme.DEEP}; }}
    """

    def __init__(self, glyphs: theme.Glyphs) -> None:
        super().__init__(classes="ascii" if glyphs.frame.isascii() else None)

    def action_close(self, setup: Setup | None = None) -> None:
        if self.is_active:  # a second key may arrive after the first has closed the dialog
            self.dismiss(setup)


class Page(Dialog):
    """Text to scroll through: the help, a review or the log."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter,space,question_mark,l,L,v,V", "close")]

    def __init__(self, sections: Sections, glyphs: theme.Glyphs) -> None:
        super().__init__(glyphs)
        self._sections = sections

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="box"):
            for heading, lines in self._sections.items():
                yield Static(Text(heading), classes="heading")
                grid = Table.grid(padding=(0, 1))
                for label, text in lines:
                    grid.add_row(Text(label, "bold"), Text(text))
                yield Static(grid)
        yield Static("Esc or a click: back to the table   Arrows: scroll", classes="keys")

    def on_click(self) -> None:
        self.action_close()


class Log(Page):
    """Opens at what has happened since the viewer's last move, or else at its end."""

    def on_mount(self) -> None:
        if LATEST in self._sections:
            heading = self.query(".heading").last()
            self.call_after_refresh(heading.scroll_visible, animate=False, top=True)
        else:
            self.query_one(VerticalScroll).scroll_end(animate=False)
