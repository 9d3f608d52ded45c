"""Taking over the terminal, and giving it back."""

import io
import os
import signal
import sys
from collections.abc import Callable

from gofish.errors import GoFishError
from gofish.table.host import Host
from gofish.table.screen.app import GoFishApp
from gofish.table.screen.drawing import theme


def play_full_screen(
    host: Host, is_offer: bool, is_first: bool, only_ascii: bool, on_leaving: Callable[[Host], None]
) -> None:
    """Play until the person leaves in any way, then call `on_leaving` with the latest game."""
    for name in ("COLUMNS", "LINES"):  # Textual would believe these, and not the terminal
        os.environ.pop(name, None)
    if not os.environ.get("NO_COLOR"):  # Textual would treat an empty NO_COLOR as set
        os.environ.pop("NO_COLOR", None)
    if isinstance(sys.stderr, io.TextIOWrapper):  # Textual draws there
        sys.stderr.reconfigure(errors="replace")
    encoding = sys.stderr.encoding.lower()
    glyphs = theme.ASCII if only_ascii or not encoding.startswith("utf") else theme.UNICODE
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    app = GoFishApp(host, glyphs._replace(encoding=encoding), is_offer)
    if is_first:
        app.controller.welcome()
    app.run()
    on_leaving(app.controller.host)
    if app.was_interrupted:
        raise KeyboardInterrupt
    if app.return_code or app.has_failed:
        raise GoFishError("the full-screen table failed; --resume --plain goes on without it")
