"""Typical slips, each planted in legacy/fish.c. Run this to print the table of their scores."""

import json
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from gofish.harness.programs.legacy import FISH_C

# Each is a list of texts, with the one that replaces it after each.
QUIRKS = {
    "The counter is an `int`": ["char\theard", "int\theard"],
    "A carriage return is ignored": ["case ' ':", "case ' ': case '\\r':"],
    "A capital `N` means no": ["case 'n':", "case 'n': case 'N':"],
    "A booked rank is refused": ["held[side][want] == 0", "!LIVE(side, want)"],
    "An error clears the pending rank": ["\t\tskipln();\n", "\t\tskipln(); want = NONE;\n"],
}
WORDING = {
    "A space is missing from the prompt": ["\\nyou ask me for: ", "\\nyou ask me for:"],
    "One message is reworded": ["win!!!", "win!!"],
    "Four messages are reworded": [
        *("your hand is", "Your hand", "Guess again", "Go again"),
        *("GO FISH!", "Go Fish!", "Made a book of", "A book of"),
    ],
}
MISREPORTS = {
    "Ten is printed as `T`": ['"10"', '"T"'],
    "The wrong card is named after `You draw`": [
        'draw %s\\n", label[last]',
        'draw %s\\n", label[0]',
    ]
    * 2,
    "It dies on any typo": ['printf("what?\\n");', "exit(1);"],
}
PLAY = {
    "The pro level plays like the easy one": ["if (sharp) {", "if (0) {"],
    "A lucky draw earns nothing": ["\tgoto cast;", ""],
    "The computer asks for its lowest rank": ["list[rand() % n]", "list[0]"],
    "A wrong shuffle": ["j = rand() % n", "j = rand() % NCARD"],
    "The computer never takes a turn": ["side = OTHER(side);", ";"],
    "Nobody hands over a card": ["if (n == 0)\n\t\treturn (E_MISS)", "return (E_MISS)"],
}
SLIPS = QUIRKS | WORDING | MISREPORTS | PLAY


def with_slips(names: Sequence[str]) -> str:
    source = FISH_C.read_text()
    for name in names:
        for old, new in zip(SLIPS[name][::2], SLIPS[name][1::2], strict=True):
            assert old in source, old
            source = source.replace(old, new, 1)
    return source


def scores(programs: Sequence[Sequence[str]]) -> list[float]:
    """The score of fish.c with each set of slips."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, f"{number}.c") for number in range(len(programs))]
        for path, names in zip(paths, programs, strict=True):
            path.write_text(with_slips(names))
        command = [
            sys.executable,
            "-m",
            "gofish",
            "grade",
            "--no-strict",
            "--json",
            *map(str, paths),
        ]
        command.append("--unconfined")  # this is our own code, and then any system will do
        report = json.loads(subprocess.run(command, capture_output=True).stdout)
    return [grade["score"] for grade in report["submissions"]]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pairs",
        action="store_true",
        help="also plant every pair, and name those that score more than one of their slips alone",
    )
    args = parser.parse_args()
    alone = dict(zip(SLIPS, scores([[name] for name in SLIPS]), strict=True))
    print("| `fish.c` with one slip | Score |\n| --- | --- |")
    for name, score in alone.items():
        print(f"| {name} | {score:.2f} |")
    if args.pairs:
        pairs = [(one, other) for one in SLIPS for other in SLIPS if one < other]
        both = dict(zip(pairs, scores(pairs), strict=True))
        raised = {
            pair: score for pair, score in both.items() if score > min(map(alone.__getitem__, pair))
        }
        print(f"\nOf {len(pairs)} pairs, a second slip raises the score in {len(raised)}.")
        for (one, other), score in raised.items():
            print(f"{score:.2f}: {one} + {other}")


if __name__ == "__main__":
    main()
