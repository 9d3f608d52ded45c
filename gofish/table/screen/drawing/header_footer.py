"""The header, and the footer that lists the keys which work just now."""

from gofish.table.narration import title
from gofish.table.screen.actions import Control
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas
from gofish.table.screen.scene import Phase, Scene

NEW_GAME = ("N", "new", Control.NEW_GAME)
ALWAYS = (
    ("?", "help", Control.HELP),
    ("L", "log", Control.LOG),
    NEW_GAME,
    ("X", "exit", Control.EXIT),
)


def draw_header(canvas: Canvas, scene: Scene) -> None:
    width = canvas.area.width
    canvas.fill(Area(0, 0, width), theme.BAR)
    x = canvas.put(1, 0, "><(((o>", theme.BAR_LIT)
    canvas.put(x + 1, 0, "Go Fish", theme.BAR_BOLD)
    facts = title(scene.view.rules)
    if scene.is_sitting_down or scene.phase == Phase.OVER:
        facts += f" {canvas.glyphs.dot} seed {scene.seed}"
    canvas.put(width - len(facts) - 1, 0, facts, theme.BAR_QUIET)


def draw_footer(canvas: Canvas, scene: Scene) -> None:
    """Each entry is a label, what it does, and what a click on it means."""
    arrows = (f"{canvas.glyphs.arrows}Enter", "pick", Control.CONFIRM)
    back = ("Esc", "back", Control.BACK)
    numbers = "1-9 0" if len(scene.profiles) > 9 else f"1-{len(scene.profiles)}"
    now = {
        Phase.OFFER: [("Enter", "resume", Control.CONFIRM)],
        Phase.RANK: [("A 2-9 T J Q K", "ask", Control.SKIP), arrows, ("H", "hint", Control.HINT)],
        Phase.SUIT: [("C D H S", "suit", Control.SKIP), arrows, back],
        Phase.TARGET: [(numbers, "player", Control.SKIP), arrows, back],
        Phase.ANSWER: [
            ("A 2-9 T J Q K", "give", Control.SKIP),
            arrows,
            ("G", "go fish", Control.GO_FISH),
            ("H", "hint", Control.HINT),
        ],
        Phase.WAIT: [("Space", "skip", Control.SKIP)],
        Phase.LAST_LOOK: [("Space", "hide your cards", Control.SKIP)],
        Phase.COVER: [("Enter", "show my cards", Control.CONFIRM)],
        Phase.OVER: [("R", "rematch", Control.REMATCH), ("V", "review", Control.REVIEW)],
    }[scene.phase]
    bar = Area(0, canvas.area.bottom - 1, canvas.area.width)
    canvas.fill(bar, theme.BAR)
    entries = [*now, *ALWAYS]
    if scene.question:
        entries.remove(NEW_GAME)
    while sum(len(f"{label} {meaning}  ") for label, meaning, _ in entries) > bar.width:
        del entries[1]
    x = 1
    for label, meaning, action in entries:
        end = canvas.put(canvas.put(x, bar.y, label, theme.BAR_LIT) + 1, bar.y, meaning, theme.BAR)
        canvas.button(Area(x, bar.y, end - x), action)
        x = end + 2
