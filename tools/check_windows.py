"""Install the package into a Windows Python under Wine, and try its commands there.

The first run downloads that Python from conda-forge into build/windows. With --tests, the tests
that apply on Windows are run there too.
"""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "build/windows"
PYTHON, PACKAGES, HOME = FOLDER / "python", FOLDER / "packages", FOLDER / "home"
SECONDS = 600
EVERY_RANK = "a\r\n2\r\n3\r\n4\r\n5\r\n6\r\n7\r\n8\r\n9\r\n10\r\nj\r\nq\r\nk\r\n"
BOT = "class Bot:\n    def choose(self, view):\n        return view.legal_asks[0]\n"
TRIALS = (  # the words, what is typed, the status, and some of what is printed
    ("play --seed 1 --players Zoë,cpu", "5\r\nhint\r\nquit\r\n", 0, "Go on:"),
    ("play --resume", EVERY_RANK * 60, 0, "All 13 books are made."),
    ("review", "", 0, "That is the last finished game"),
    ("stats", "", 0, "1 finished game"),
    ("play --players cpu,cpu,cpu:expert --save game.json", "", 0, "See it again:"),
    ("replay game.json", "", 0, "All 13 books are made."),
    ("classic --seed 1", "n\n", 1, "your hand is: A 5 5 6 7 8 K \n"),
    ("rules standard", "", 0, "For 2 to 6 players."),
    ("arena expert pro --games 20", "", 0, "95% interval"),
    ("arena bot:Bot easy --games 20", "", 0, "95% interval"),
    ("parity", "", 2, "WSL"),
)


def install(with_tests: bool) -> None:
    if not PYTHON.exists():
        options = ["--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge"]
        subprocess.run(["micromamba", "create", *options, "-p", PYTHON, "python=3.12"], check=True)
    for folder in (PACKAGES, HOME):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(PACKAGES)]
    pip += ["--platform=win_amd64", "--python-version=3.12", "--only-binary=:all:"]
    wanted = [f"{ROOT}[dev]", "colorama"] if with_tests else [str(ROOT)]
    subprocess.run([*pip, "--constraint", str(ROOT / "constraints.txt"), *wanted], check=True)
    # Wine 8 aborts when Python asks WMI about the machine, as pytest does.
    (PACKAGES / "sitecustomize.py").write_text("import sys; sys.modules['_wmi'] = None")
    (HOME / "bot.py").write_text(BOT)


def python(words: str, typed: str, folder: Path) -> tuple[int, str]:
    environment = os.environ | {
        "WINEPREFIX": str(FOLDER / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d",  # numpy needs Microsoft's own C library
        "PYTHONPATH": f"Z:{PACKAGES}",
        "WIN_PD_OVERRIDE_LOCAL_APPDATA": f"Z:{HOME}",
    }
    done = subprocess.run(
        ["wine", PYTHON / "python.exe", *words.split()],
        input=typed.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env=environment,
        timeout=SECONDS,
    )
    return done.returncode, done.stdout.decode("cp1252", "replace")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tests", action="store_true", help="run the tests under Wine too")
    with_tests = parser.parse_args().tests
    if not (shutil.which("wine") and (PYTHON.exists() or shutil.which("micromamba"))):
        sys.exit("This needs wine and micromamba.")
    install(with_tests)
    for words, typed, expected_status, expected in TRIALS:
        status, output = python(f"-m gofish {words}", typed, HOME)
        if status != expected_status or expected not in output:
            sys.exit(f"gofish {words} ended with status {status}:\n{output}")
        print(f"Ran under Wine: gofish {words}")
    if with_tests:
        status, output = python("-m pytest -q -n 2 --tb=short -p no:cacheprovider", "", ROOT)
        print(output)
        sys.exit(status)


if __name__ == "__main__":
    main()
