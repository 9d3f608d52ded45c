"""Draw docs/table.svg by playing the start of a game at the real table."""

import io
import re
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from rich.console import Console
from rich.segment import Segment, Segments

from gofish import CLASSIC
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.saves.save_file import SaveFile
from gofish.table.screen.actions import Control
from gofish.table.screen.controller import Controller
from gofish.table.screen.drawing.frame import draw
from gofish.table.screen.drawing.theme import UNICODE
from gofish.table.screen.scene import Scene

PICTURE = Path(__file__).parents[1] / "docs" / "table.svg"
SEED = 34
WIDTH, HEIGHT = 80, 24


def an_early_moment(controller: Controller) -> Scene:
    """Follow the hints until the viewer has a book, and has just been given cards."""
    while not (scene := controller.scene()).outcome:
        move = scene.latest_ask
        if scene.moment:
            controller.advance()
        elif scene.view.books[0] and move and move.cards and scene.new_cards() & {*scene.view.hand}:
            return scene
        else:
            for action in (Control.HINT, Control.CONFIRM, Control.CONFIRM):
                controller.act(action)
    raise SystemExit("that game has no such moment; choose another SEED")


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        match = Match.start(CLASSIC, ["Ann", "cpu", "cpu:easy"], SEED)
        host = Host(match, SaveFile(Path(scratch, "game.json")))
        canvas = draw(an_early_moment(Controller(host)), UNICODE, WIDTH, HEIGHT)
    console = Console(width=WIDTH, record=True, file=io.StringIO(), color_system="truecolor")
    for y in range(HEIGHT):
        console.print(Segments([*canvas.segments(y), Segment.line()]), end="")
    svg = console.export_svg(title="gofish")
    svg = re.sub(r"(?s)@font-face \{.*?\}", "", svg)  # a README may not fetch fonts
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    PICTURE.write_text(svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,"), "utf-8")


if __name__ == "__main__":
    main()
