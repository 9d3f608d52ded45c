"""Set up one move of the case study, for you to make yourself.

It writes the program as it stands before that move into build/practice, and says what to change.
"""

import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from history import MOVES, ROOT, STEPS

FOLDER = ROOT / "build/practice"


def program_before(number: int) -> bytes:
    """Step 1, with all the moves before the one of this number. They are counted from 1."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "fish.py")
        program.write_bytes(STEPS[0].read_bytes())
        subprocess.run(["git", "init", "--quiet"], cwd=scratch, check=True)
        for move in MOVES[: number - 1]:
            subprocess.run(["git", "apply", move], cwd=scratch, check=True)
        return program.read_bytes()


def set_up(number: int, folder: Path) -> list[str]:
    """Write the program, unless it is there already, and return what to tell the reader."""
    move, program = MOVES[number - 1], folder / f"{number:02}" / "fish.py"
    path = program.relative_to(ROOT) if program.is_relative_to(ROOT) else program
    if program.exists():
        where = (
            f"{path} is there already, and was left as it is.\nDelete it to start this move again."
        )
    else:
        content = program_before(number)
        program.parent.mkdir(parents=True, exist_ok=True)
        with program.open("xb") as file:
            file.write(content)
        where = f"Make the move in {path}."
    message, _, _ = move.read_text("utf-8").partition("--- a/")
    name, why, what = message.strip().split("\n\n")
    paragraphs = [
        f"Move {number} of {len(MOVES)}. {name}",
        why,
        f"What to change:\n{what}",
        where,
        f"Check it:\n  .venv/bin/gofish parity --quick --candidate {path}",
        "A pass shows that you have broken nothing. It does not show that the move was made.",
        f"Then see our answer:\n  cat {move.relative_to(ROOT)}",
    ]
    if number < len(MOVES):
        paragraphs.append(f"The next move:\n  make practice MOVE={number + 1}")
    return paragraphs


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("move", nargs="?", default="", help="its number (default: 1)")
    text = parser.parse_args().move.strip() or "1"
    if not (text.isdecimal() and 1 <= int(text) <= len(MOVES)):
        sys.exit(f"MOVE must be a number from 1 to {len(MOVES)}, not {text!r}.")
    print("\n\n".join(set_up(int(text), FOLDER)))


if __name__ == "__main__":
    main()
