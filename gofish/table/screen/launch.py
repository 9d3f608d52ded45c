"""Taking over the terminal, and giving it back."""

import signal
from collections.abc import Callable

from rich.console import Console

from gofish.errors import GoFishError
from gofish.table.host import Host
from gofish.table.screen import look
from gofish.table.screen.app import GoFishApp
from gofish.table.screen.sitting import Sitting


def play_full_screen(
    host: Host, is_offer: bool, only_ascii: bool, on_leaving: Callable[[Host], None]
) -> None:
    """Play until the person leaves, however they do, and pass on the game of that moment."""
    glyphs = look.ASCII if only_ascii or Console().options.ascii_only else look.UNICODE
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    app = GoFishApp(Sitting(host, is_offer), glyphs)
    app.run()
    on_leaving(app.sitting.host)
    if app.was_interrupted:
        raise KeyboardInterrupt
    if app.return_code:
        raise GoFishError("the full-screen table failed; --resume --plain goes on without it")
