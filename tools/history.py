"""Build a git repository in which step 1 becomes step 5, one refactoring at a time.

Each file in docs/steps/moves is a commit message followed by a diff. A commit that equals one of
the five steps is tagged, and it is an error if any step is not reached.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STEPS = sorted(ROOT.glob("docs/steps/*.py"))
MOVES = sorted(ROOT.glob("docs/steps/moves/*.diff"))


def build(folder: Path) -> None:
    def git(*words: str | Path) -> None:
        """The user's own settings are left out, as they might sign commits or run hooks."""
        environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        command = ["git", "-c", "user.name=gofish", "-c", "user.email=", *map(str, words)]
        subprocess.run(command, cwd=folder, env=environment, check=True)

    def commit(message: str) -> None:
        git("add", program.name)
        git("commit", "--quiet", "--message", message)
        if steps_left and program.read_bytes() == steps_left[0].read_bytes():
            git("tag", f"step-{steps_left.pop(0).name[0]}")

    program, steps_left = folder / "fish.py", list(STEPS)
    folder.mkdir(parents=True)
    git("init", "--quiet", "--initial-branch=main")
    program.write_bytes(STEPS[0].read_bytes())
    commit("Carry fish.c over to Python\n\nIt keeps its globals, its error codes and its labels.")
    for move in MOVES:
        git("apply", move)
        commit(move.read_text("utf-8").partition("--- a/")[0])
    if steps_left:
        sys.exit(f"The moves do not lead to {steps_left[0].name}.")


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    folder = ROOT / "build/history"
    if folder.exists():  # it may hold a student's own commits
        print("build/history is there already. Delete it to have it built again.")
    else:
        build(folder)
    print("Read it with: git -C build/history log -p --reverse")


if __name__ == "__main__":
    main()
