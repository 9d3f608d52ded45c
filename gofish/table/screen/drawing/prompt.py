"""Drawing the line that says what is happening, or what to press."""

from gofish.engine.events import Asked
from gofish.table.narration import wish_name
from gofish.table.screen.actions import PickSuit
from gofish.table.screen.animation import Moment
from gofish.table.screen.drawing import theme
from gofish.table.screen.drawing.canvas import Area, Canvas
from gofish.table.screen.scene import Phase, Scene

MANY_MOVES = 3


def draw_prompt(canvas: Canvas, area: Area, scene: Scene) -> None:
    if scene.phase == Phase.SUIT and scene.pointed_at:
        _draw_suits(canvas, area, scene, f"Which {scene.pointed_at.rank.name.lower()}?")
    elif scene.phase == Phase.WAIT or scene.event:
        canvas.centre(area, area.y, _commentary(scene), theme.BOLD)
    else:
        canvas.centre(area, area.y, _question(scene), theme.LIT)


def _commentary(scene: Scene) -> str:
    narrator, event = scene.narrator, scene.event
    if isinstance(event, Asked) and scene.moment == Moment.ASK:
        return narrator.request(event.seat, event.ask)
    if event:
        return narrator.tell(event, scene.viewer)
    return f"{narrator.name(scene.view.turn)} is thinking..."


def _question(scene: Scene) -> str:
    ask, mover = scene.pointed_at, scene.narrator.name(scene.view.turn)
    if scene.question:
        return scene.narrator.question(scene.question.ask, by_name=len(scene.people) > 1)
    if not ask:
        return f"{mover} is next. Press Space to hide your cards."
    if scene.phase == Phase.TARGET:
        ten = " (0 for 10)" if len(scene.profiles) == 10 else ""
        return f"Whom will you ask for {wish_name(ask.rank, ask.suit)}? Press their number{ten}."
    whose = "Your" if len(scene.people) == 1 else f"{mover}'s"
    missed = len(scene.missed_moves())
    if missed > MANY_MOVES:
        return f"{whose} turn! Which rank? L shows the {missed} moves since your last."
    return f"{whose} turn! Which rank will you ask for?"


def _draw_suits(canvas: Canvas, area: Area, scene: Scene, question: str) -> None:
    labels = {
        pick: f" {canvas.glyphs.suits[pick.suit]} {pick.suit.name.title()} "
        for pick in scene.picks
        if isinstance(pick, PickSuit)
    }
    width = len(question) + sum(len(label) + 1 for label in labels.values())
    x = canvas.put(area.x + (area.width - width) // 2, area.y, question, theme.LIT)
    for at, (pick, label) in enumerate(labels.items()):
        canvas.button(Area(x + 1, area.y, len(label)), pick)
        x = canvas.put(x + 1, area.y, label, theme.CHOSEN if at == scene.cursor else theme.BUTTON)
