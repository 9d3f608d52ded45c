"""Drawing the other players: a tile each, with their cards and their books."""

from collections.abc import Sequence

from rich.cells import cell_len

from gofish.engine.cards import Card
from gofish.system.text import counted
from gofish.table.narration import plural
from gofish.table.screen.actions import PickTarget
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas
from gofish.table.screen.drawing.cards import draw_back, draw_face
from gofish.table.screen.scene import Phase, Scene

CARD_WIDTHS = {3: 5, 5: 7, 7: 9}  # by height


def draw_seat(canvas: Canvas, tile: Area, scene: Scene, seat: int) -> None:
    is_to_move = seat == scene.view.turn
    ask = scene.pointed_at if scene.phase == Phase.TARGET else None
    is_pointed_at = bool(ask and ask.target == seat)
    if ask:
        canvas.button(tile, PickTarget(seat))
    ink = theme.LIT if is_pointed_at else theme.ink(seat)
    canvas.box(tile, ink, is_lit=is_to_move or is_pointed_at)
    top = tile.inset(1)._replace(height=1)
    draw_name(canvas, top, scene, seat, theme.CHOSEN if is_pointed_at else theme.ink(seat))
    cards, inside = scene.hands[seat], tile.inset(1, 1)._replace(height=tile.height - 3)
    if not (cards and _draw_faces(canvas, inside, cards, scene.view.rules.ask == "card")):
        _draw_backs(canvas, inside, scene.view.hand_sizes[seat])
    shelf = Area(tile.x + 1, tile.bottom - 2, tile.width - 2)
    draw_books(canvas, shelf, scene, seat, centred=True)
    if speech := _speech(scene, seat, canvas.glyphs):
        canvas.centre(tile, tile.bottom - 1, f" {speech} ", theme.SPEECH)
    else:
        labels = (f" {label} " for label in _labels(scene, seat, canvas.glyphs.dot) if label)
        fitting = next((label for label in labels if len(label) <= top.width), "")
        canvas.centre(tile, tile.bottom - 1, fitting, theme.QUIET)


def draw_name(
    canvas: Canvas, area: Area, scene: Scene, seat: int, style: str, centred: bool = True
) -> int:
    """A seat's number on its colour, and its name. Returns the column after them."""
    number = f" {seat + 1} " if area.width > 12 else f"{seat + 1}"
    name = f" {canvas.fit(scene.profiles[seat].name, area.width - len(number) - 1)} "
    name = name if len(number) + cell_len(name) <= area.width else name[:-1]
    x = area.x + (area.width - len(number) - cell_len(name)) // 2 if centred else area.x
    return canvas.put(canvas.put(x, area.y, number, theme.chip(seat)), area.y, name, style)


def draw_books(canvas: Canvas, area: Area, scene: Scene, seat: int, centred: bool = False) -> None:
    """A seat's count of books and a small label for each, spaced as widely as fits.

    If both do not fit, books lose the count. Pairs are too many to show, so they lose the labels.
    """
    books = scene.view.books[seat]
    label = scene.narrator.books(len(books))
    if scene.phase == Phase.OVER:  # so that the players' rows line up
        label = label.ljust(len("13 books"))
    ways = [(" ", label, 1), ("", label, 1)]
    if scene.view.rules.book_size == 2:
        ways.append(("", f"{label} ", 0))
    else:
        ways += [("", "", 1), ("", "", 0)]
    for padding, lead, gap in ways:
        chips = [f"{padding}{rank}{padding}" for rank in books]
        width = len(lead) + sum(len(chip) + gap for chip in chips)
        if width <= area.width:
            break
    else:
        lead, chips, width = label, [], len(label)
    x = area.x + max(0, (area.width - width) // 2) if centred else area.x
    x = canvas.put(x, area.y, lead, theme.QUIET)
    for chip in chips:
        x = canvas.put(x + gap, area.y, chip, theme.BOOK, area.right - x - gap)


def _speech(scene: Scene, seat: int, glyphs: theme.Glyphs) -> str:
    """What the seat said in the latest move, if anything."""
    move = scene.latest_ask
    if move and move.seat == seat:
        _, rank, suit = move.ask
        return f"The {rank}{glyphs.suits[suit]}?" if suit else f"Any {plural(rank)}?"
    if move and move.ask.target == seat and scene.is_answered:
        return "Here you go!" if move.cards else "Go fish!" if move.go_fish else "No luck!"
    return ""


def _labels(scene: Scene, seat: int, dot: str) -> list[str]:
    """Labels for a seat that is not speaking, from the longest to the shortest."""
    profile = scene.profiles[seat]
    if scene.is_sitting_down:
        short = f"id {profile.id}"
        return [f"{profile.level} {dot} {short}" if profile.level else "", short]
    asks = scene.open_asks(seat)
    wishes = list(dict.fromkeys(f"{ask.rank}{ask.suit or ''}" for ask in reversed(asks)))[::-1]
    latest = [f"asked {' '.join(wishes[start:])}" for start in range(len(wishes))]
    return latest or [profile.level or ""]


def _draw_faces(canvas: Canvas, area: Area, cards: Sequence[Card], with_suits: bool) -> bool:
    """Draw an open hand as cards, or else as a line of text. False if neither fits."""
    width = CARD_WIDTHS.get(area.height, 0)
    step = 3 if area.height > 3 else 4
    if width and (total := (len(cards) - 1) * step + width) <= area.width:
        for at, card in enumerate(cards):
            x = area.x + (area.width - total) // 2 + at * step
            draw_face(canvas, Area(x, area.y, width, area.height), *card, theme.PAPER)
        return True
    suits = canvas.glyphs.suits
    labels = [f"{card.rank}{suits[card.suit]}" if with_suits else str(card.rank) for card in cards]
    for gap in (" ", ""):
        if len(text := gap.join(labels)) <= area.width:
            canvas.centre(area, area.centre[1], text, theme.SPEECH)
            return True
    return False


def _draw_backs(canvas: Canvas, area: Area, count: int) -> None:
    """As many backs as there is room for, and the true count beside them."""
    label = counted(count, "card") if area.width > 18 or not count else str(count)
    room = area.width - len(label) - 1
    last = CARD_WIDTHS.get(area.height, 1)
    step = next((s for s in (3, 2) if s < last - 2 and (count - 1) * s + last <= room), 1)
    shown = max(0, min(count, (room - last) // step + 1))
    width = (shown - 1) * step + last + 1 if shown else 0
    x = area.x + (area.width - width - len(label)) // 2
    for at in range(shown):
        if last > 1:
            draw_back(canvas, Area(x + at * step, area.y, last, area.height), at == shown - 1)
        else:
            canvas.put(x + at, area.y, canvas.glyphs.small_back, theme.BACK_FLAT)
    canvas.put(x + width, area.centre[1], label, theme.BOLD)
