"""Taking over the terminal, and giving it back.

Textual takes a quarter of a second to import, so the first frame is drawn without it.
"""

import signal
from collections.abc import Callable

from rich.console import Console

from gofish.errors import GoFishError
from gofish.table.screen import look
from gofish.table.screen.picture import draw
from gofish.table.screen.sitting import Sitting


def play_full_screen(
    sitting: Sitting, only_ascii: bool, on_leaving: Callable[[Sitting], None]
) -> None:
    """Play until the person leaves, however they do, and pass on the sitting of that moment."""
    console = Console()
    glyphs = look.ASCII if only_ascii or console.options.ascii_only else look.UNICODE
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        console.set_alt_screen(True)
        console.show_cursor(False)
        console.print(draw(sitting, glyphs, *console.size), end="")
        from gofish.table.screen.app import GoFishApp
    except BaseException:
        console.set_alt_screen(False)
        console.show_cursor(True)
        raise
    app = GoFishApp(sitting, glyphs)
    app.run()
    on_leaving(app.sitting)
    if app.was_interrupted:
        raise KeyboardInterrupt
    if app.return_code:
        raise GoFishError("the full-screen table failed; --resume --plain goes on without it")
