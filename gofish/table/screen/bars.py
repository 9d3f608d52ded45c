"""The header, and the footer that lists the keys which work just now."""

from gofish.table.screen import look
from gofish.table.screen.canvas import Area, Canvas
from gofish.table.screen.sitting import Phase, Sitting
from gofish.table.words import title

ALWAYS = (("?", "help", "?"), ("L", "log", "l"), ("N", "new", "n"), ("X", "exit", "x"))


def draw_header(canvas: Canvas, sitting: Sitting) -> None:
    width, match = canvas.area.width, sitting.match
    canvas.fill(Area(0, 0, width), look.BAR)
    x = canvas.put(1, 0, "><(((o>", look.BAR_LIT)
    canvas.put(x + 1, 0, "Go Fish", look.BAR_BOLD)
    facts = f"{title(match.game.rules)} {canvas.glyphs.dot} seed {match.seed}"
    canvas.put(width - len(facts) - 1, 0, facts, look.BAR_QUIET)


def draw_footer(canvas: Canvas, sitting: Sitting) -> None:
    """Each entry is a label, what it does, and the key that a click on it stands for."""
    arrows = (f"{canvas.glyphs.arrows}Enter", "pick", "enter")
    back = ("Esc", "back", "escape")
    now = {
        Phase.OFFER: [("Enter", "resume", "enter")],
        Phase.RANK: [("A 2-9 T J Q K", "ask", ""), arrows, ("H", "hint", "h")],
        Phase.SUIT: [("C D H S", "suit", ""), arrows, back],
        Phase.TARGET: [(f"1-{len(sitting.others())}", "player", ""), arrows, back],
        Phase.WAIT: [("Space", "skip the wait", "space")],
        Phase.DONE: [("Space", "hide your cards", "space")],
        Phase.COVER: [("Enter", "show my cards", "enter")],
        Phase.OVER: [("R", "rematch", "r")],
    }[sitting.phase]
    bar = Area(0, canvas.area.bottom - 1, canvas.area.width)
    canvas.fill(bar, look.BAR)
    entries = [*now, *ALWAYS]
    while sum(len(label) + len(action) + len(" " * 3) for label, action, _ in entries) > bar.width:
        del entries[1]
    x = 1
    for label, action, key in entries:
        end = canvas.put(canvas.put(x, bar.y, label, look.BAR_LIT) + 1, bar.y, action, look.BAR)
        canvas.button(Area(x, bar.y, end - x), key)
        x = end + 2
