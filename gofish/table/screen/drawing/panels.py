"""What takes the table's place: the offer of a saved game, the cover, and the result."""

from collections.abc import Sequence

from gofish.system.text import counted, listed
from gofish.table.screen.actions import Control
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas, wrapped
from gofish.table.screen.drawing.motion import draw_confetti
from gofish.table.screen.drawing.seats import draw_books, draw_name
from gofish.table.screen.scene import Scene

FISH = (
    r"        .-~~~-.     o  ",
    r" |\  .-' ) ) ) '.    . ",
    r" | >(  ) ) ) )  o )  o ",
    r" |/  '-. ) ) ) _.'     ",
    r"        '-~~~-'        ",
)
CUP = (
    r"  .-=========-.  ",
    r" (|  ><(((o>  |) ",
    r"   \         /   ",
    r"    `-.___.-'    ",
    r"      _| |_      ",
    r"     [_____]     ",
)
GOT_AWAY = (
    r"~~~~~~|~~~~~~~~~~~~~~~~~~~~~~",
    r"      |                   o  ",
    r"      |                  .   ",
    r"    \_/          ><(((o>     ",
)
NAME_WIDTH = 22
TEXT_WIDTH = 64

Line = tuple[str, str]
"""Text and its style."""


def draw_offer(canvas: Canvas, area: Area, scene: Scene) -> None:
    moves = counted(len(scene.moves), "move")
    names = listed(profile.name for profile in scene.profiles)
    about = f"{names} left a game unfinished after {moves}."
    lines = [*_picture(), ("Welcome back!", theme.LIT), *_paragraph(about, area, theme.TABLE)]
    bottom = _draw_lines(canvas, area, lines, scene.remark)
    buttons = {Control.CONFIRM: "Enter: resume it", Control.NEW_GAME: "N: new game"}
    _draw_buttons(canvas, area, bottom + 1, buttons)


def draw_cover(canvas: Canvas, area: Area, scene: Scene) -> None:
    name = scene.profiles[scene.view.turn].name
    lines = [
        *_picture(),
        (f"Pass the keyboard to {name}.", theme.ink(scene.view.turn)),
        ("No peeking!", theme.TABLE),
    ]
    if scene.notice:
        lines += _paragraph(scene.notice, area, theme.LIT)
    bottom = _draw_lines(canvas, area, lines, scene.remark)
    _draw_buttons(canvas, area, bottom + 1, {Control.CONFIRM: "Enter: show my cards"})


def draw_result(canvas: Canvas, area: Area, scene: Scene, progress: float) -> None:
    """A person's win gets a cup and confetti. A computer's gets the one that got away."""
    outcome, books, narrator = scene.outcome, scene.view.books, scene.narrator
    assert outcome
    is_win = not scene.people or any(seat in scene.people for seat in outcome.winners)
    stars, verdict = canvas.glyphs.new * 3, narrator.verdict(outcome)
    headline = f"{stars} {verdict} {stars}" if is_win else f"{verdict} Better luck next time."
    last_words = " ".join([scene.log(last=1)[-1], narrator.ending(outcome), scene.notice])
    lines = [
        *_paragraph(headline, area, theme.LIT if is_win else theme.BOLD),
        *_paragraph(last_words.strip(), area, theme.QUIET),
        *[("", theme.TABLE)] * (len(books) + 1),
    ]
    art = _picture(CUP, theme.LIT) if is_win else _picture(GOT_AWAY, theme.QUIET)
    if len(lines) + len(art) + 2 <= area.height:
        lines = [*art, *lines]
    if is_win:
        draw_confetti(canvas, area, progress)
        width, top = min(TEXT_WIDTH, area.width), _top_of(lines, area)
        for y, (text, _) in enumerate([*lines, *[("", "")] * 2], start=top):  # keep the words clear
            clear = len(text) if text in CUP else width
            canvas.fill(Area(area.centre[0] - clear // 2, y, clear), theme.TABLE)
    bottom = _draw_lines(canvas, area, lines, scene.remark)
    ranking = sorted(range(len(books)), key=lambda seat: -outcome.scores[seat])
    middle = area.x + max(NAME_WIDTH + 2, (area.width - NAME_WIDTH // 2) // 2)
    for y, seat in enumerate(ranking, start=bottom - len(books)):
        name = Area(middle - NAME_WIDTH, y, NAME_WIDTH - 1)
        if seat in outcome.winners:
            canvas.put(name.x - 2, y, canvas.glyphs.new, theme.LIT)
        draw_name(canvas, name, scene, seat, theme.ink(seat), centred=False)
        shelf = Area(middle, y, area.right - middle)
        canvas.fill(shelf, theme.TABLE)  # or confetti would lie between the books
        draw_books(canvas, shelf, scene, seat)
    buttons = {
        Control.REMATCH: "R: rematch",
        Control.REVIEW: "V: review",
        Control.NEW_GAME: "N: new game",
        Control.EXIT: "X: exit",
    }
    row = min(bottom + 1, area.bottom - 1)
    _draw_buttons(canvas, area, row, buttons)
    canvas.centre(area, row + 2 if row + 2 < area.bottom else row - 1, scene.tally, theme.QUIET)


def _picture(rows: Sequence[str] = FISH, style: str = theme.BACK_FLAT) -> list[Line]:
    return [(row, style) for row in (*rows, "")]


def _paragraph(text: str, area: Area, style: str) -> list[Line]:
    return [(line, style) for line in wrapped(text, min(TEXT_WIDTH, area.width))]


def _draw_lines(canvas: Canvas, area: Area, lines: Sequence[Line], remark: str) -> int:
    """Centre the lines, leaving room for buttons below, and return the row after them."""
    canvas.centre(area, area.y, remark, theme.LIT)
    top = _top_of(lines, area)
    for y, (text, style) in enumerate(lines, start=top):
        canvas.centre(area, y, text, style)
    return top + len(lines)


def _top_of(lines: Sequence[Line], area: Area) -> int:
    return area.y + max(0, (area.height - len(lines) - 2) // 2)


def _draw_buttons(canvas: Canvas, area: Area, y: int, buttons: dict[Control, str]) -> None:
    labels = [f"  {label}  " for label in buttons.values()]
    x = area.x + (area.width - len("  ".join(labels))) // 2
    for at, (action, label) in enumerate(zip(buttons, labels, strict=True)):
        canvas.button(Area(x, y, len(label)), action)
        x = canvas.put(x, y, label, theme.BUTTON if at else theme.CHOSEN) + 2
