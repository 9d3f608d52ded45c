"""Draw docs/table.svg by playing the start of a game in the real application."""

import asyncio
import re
import tempfile
from pathlib import Path

from gofish import CLASSIC
from gofish.table.host import Host
from gofish.table.match import Match
from gofish.table.saves import SaveFile
from gofish.table.screen.app import GoFishApp
from gofish.table.screen.look import UNICODE
from gofish.table.screen.scene import Phase
from gofish.table.screen.sitting import Sitting

PICTURE = Path(__file__).parents[1] / "docs" / "table.svg"
SEED = 5


async def photograph(sitting: Sitting) -> str:
    app = GoFishApp(sitting, UNICODE, pace=60)
    async with app.run_test(size=(80, 24)) as pilot:
        while not (all(sitting.scene().view.books) and sitting.phase == Phase.RANK):
            await pilot.press(*["h"] * (sitting.phase == Phase.RANK), "enter")
        await pilot.press("right", "right")
        return app.export_screenshot(title="gofish")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        match = Match.start(CLASSIC, ["You", "cpu", "cpu:easy"], SEED)
        svg = asyncio.run(photograph(Sitting(Host(match, SaveFile(Path(scratch, "game.json"))))))
    svg = re.sub(r"(?s)@font-face \{.*?\}", "", svg)  # a README may not fetch fonts
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    PICTURE.write_text(svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,"), "utf-8")


if __name__ == "__main__":
    main()
