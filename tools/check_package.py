"""Build the package, install it afresh outside the checkout, and run its commands there.

The wheel is built from the sdist. With --all, the sdist and the git HEAD are installed too.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TRIALS = (
    ("", "quit\n", 0, "Your hand: "),
    ("classic --seed 1", "n\n", 1, "your hand is: A 5 5 6 7 8 K "),
    ("parity --sessions 50", "", 0, "Parity: no difference."),
    ("assignment handout", "", 0, "wrote handout/fish.c"),
    ("parity --quick --candidate handout", "", 0, "Parity: no difference."),
    ("smells handout", "", 0, "gotos: 9"),
)


def try_out(source: str, folder: Path) -> None:
    """Install from a source into a new environment in the folder."""
    venv = folder / "venv"
    shutil.rmtree(folder / "handout", ignore_errors=True)
    subprocess.run([sys.executable, "-m", "venv", "--clear", venv], check=True)
    subprocess.run([venv / "bin/python", "-m", "pip", "install", "--quiet", source], check=True)
    if not list(venv.glob("lib/*/site-packages/gofish/py.typed")):
        sys.exit(f"{source} lacks py.typed")
    for arguments, typed, status, expected in TRIALS:
        done = subprocess.run(
            [venv / "bin/gofish", *arguments.split()],
            input=typed,
            capture_output=True,
            text=True,
            cwd=folder,
            env=os.environ | {"XDG_STATE_HOME": str(folder), "XDG_CACHE_HOME": str(folder)},
        )
        if done.returncode != status or expected not in done.stdout:
            sys.exit(f"gofish {arguments} failed, from {source}:\n{done.stdout}{done.stderr}")
    print(f"Installed and ran: {source}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="try the sdist and the git HEAD too")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run([sys.executable, "-m", "build", "--quiet", "-o", folder, ROOT], check=True)
        [wheel], [sdist] = folder.glob("*.whl"), folder.glob("*.tar.gz")
        others = [str(sdist), f"git+{ROOT.as_uri()}"] if args.all else []
        for source in (str(wheel), *others):
            try_out(source, folder)


if __name__ == "__main__":
    main()
