"""What takes the table's place: the offer of a saved game, the cover, and the result."""

from collections.abc import Sequence

from gofish.system.text import counted, listed
from gofish.table.screen import look
from gofish.table.screen.actions import Command
from gofish.table.screen.canvas import Area, Canvas, wrapped
from gofish.table.screen.scene import Scene
from gofish.table.screen.seats import draw_books

FISH = (
    r"        .-~~~-.     o  ",
    r" |\  .-' ) ) ) '.    . ",
    r" | >(  ) ) ) )  o )  o ",
    r" |/  '-. ) ) ) _.'     ",
    r"        '-~~~-'        ",
)
NAME_WIDTH = 26
TEXT_WIDTH = 72

Line = tuple[str, str]
"""Text and its style."""


def draw_offer(canvas: Canvas, area: Area, scene: Scene) -> None:
    moves = counted(len(scene.moves), "move")
    names = listed(profile.name for profile in scene.profiles)
    about = f"{names} left a game unfinished after {moves}."
    lines = [*_fish(), ("Welcome back!", look.LIT), *_paragraph(about, area, look.TABLE)]
    bottom = _draw_lines(canvas, area, lines)
    _draw_buttons(
        canvas,
        area,
        bottom + 1,
        {Command.CONFIRM: "Enter: resume it", Command.NEW_GAME: "N: new game"},
    )


def draw_cover(canvas: Canvas, area: Area, scene: Scene) -> None:
    name = scene.profiles[scene.view.turn].name
    lines = [*_fish(), (f"Pass the keyboard to {name}.", look.LIT), ("No peeking!", look.TABLE)]
    bottom = _draw_lines(canvas, area, lines)
    _draw_buttons(canvas, area, bottom + 1, {Command.CONFIRM: "Enter: show my cards"})


def draw_result(canvas: Canvas, area: Area, scene: Scene) -> None:
    outcome, books, narrator = scene.outcome, scene.view.books, scene.narrator
    assert outcome
    stars = canvas.glyphs.new * 3
    last_words = " ".join([*scene.log()[-1], narrator.ending(outcome), scene.notice])
    lines = [
        *_paragraph(f"{stars} {narrator.verdict(outcome)} {stars}", area, look.LIT),
        *_paragraph(last_words.strip(), area, look.QUIET),
        *[("", look.TABLE)] * (len(books) + 1),
    ]
    if len(lines) + len(FISH) + len("   ") <= area.height:
        lines = [*_fish(), *lines]
    bottom = _draw_lines(canvas, area, lines)
    ranking = sorted(range(len(books)), key=lambda seat: -outcome.scores[seat])
    middle = area.x + max(NAME_WIDTH + 1, (area.width - NAME_WIDTH // 2) // 2)
    for y, seat in enumerate(ranking, start=bottom - len(books)):
        mark, style = (canvas.glyphs.new, look.LIT) if seat in outcome.winners else (" ", look.BOLD)
        canvas.put(middle - NAME_WIDTH - 1, y, f"{mark} {narrator.name(seat)}", style, NAME_WIDTH)
        score = f"{counted(outcome.scores[seat], 'book'):<{len('13 books')}}"
        draw_books(canvas, Area(middle, y, area.right - middle), books[seat], score)
    buttons = {
        Command.REMATCH: "R: rematch",
        Command.NEW_GAME: "N: new game",
        Command.EXIT: "X: exit",
    }
    _draw_buttons(canvas, area, min(bottom + 1, area.bottom - 1), buttons)


def _fish() -> list[Line]:
    return [(row, look.BACK_FLAT) for row in (*FISH, "")]


def _paragraph(text: str, area: Area, style: str) -> list[Line]:
    return [(line, style) for line in wrapped(text, min(TEXT_WIDTH, area.width))]


def _draw_lines(canvas: Canvas, area: Area, lines: Sequence[Line]) -> int:
    """Centre the lines, leaving room for buttons below, and return the row after them."""
    top = area.y + max(0, (area.height - len(lines) - 2) // 2)
    for y, (text, style) in enumerate(lines, start=top):
        canvas.centre(area, y, text, style)
    return top + len(lines)


def _draw_buttons(canvas: Canvas, area: Area, y: int, buttons: dict[Command, str]) -> None:
    labels = [f"  {label}  " for label in buttons.values()]
    x = area.x + (area.width - len("  ".join(labels))) // 2
    for at, (action, label) in enumerate(zip(buttons, labels, strict=True)):
        canvas.button(Area(x, y, len(label)), action)
        x = canvas.put(x, y, label, look.BUTTON if at else look.CHOSEN) + 2
