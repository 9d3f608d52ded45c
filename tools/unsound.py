"""Plant undefined behaviour in tools/solution, and print what each compiler's checked build says.

The solution and the slips were written by a model from the hand-out alone, with no sanitizer at
hand. Each slip is a file, and then texts with the one that replaces it after each.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

SOLUTION = Path(__file__).with_name("solution")
SLIPS = {
    "None": ["fish.cpp"],
    "An uninitialised member array": ["fish.cpp", "kRanks> recency_{};", "kRanks> recency_;"],
    "An uninitialised running total": [
        "fish.cpp",
        "return Table{deck_.size(), static_cast<int>(other.cards().size()),",
        "int total;\n        for (Rank rank : kAllRanks)\n            if (other.isLive(rank)) total += other.count(rank);\n        return Table{deck_.size(), total,",
    ],
    "A reference member bound to a parameter": [
        "fish.cpp",
        "name_(std::move(name))",
        "name_(name)",
        "std::string name_;",
        "const std::string& name_;",
    ],
    "`c_str()` of a temporary": [
        "fish.cpp",
        'console_.say("You draw " + label(rank));',
        '\n        const char* text = label(rank).c_str();\n        console_.say(std::string("You draw ") + text);\n   ',
    ],
    "An iterator used after `erase`": [
        "fish.cpp",
        "live.erase(std::unique(live.begin(), live.end()), live.end());",
        "for (auto it = live.begin() + 1; it != live.end();) {\n            if (*it == *(it - 1)) live.erase(it);\n            else ++it;\n        }",
    ],
    "No virtual destructor": ["fish.cpp", "    virtual ~Player() = default;\n", ""],
    "`front()` of an empty vector": [
        "include/cards.h",
        "        Rank top = cards_.front();\n",
        "",
        "if (cards_.empty())",
        "Rank top = cards_.front();\n        if (cards_.empty())",
    ],
    "`<=` in a loop over a `std::array`": [
        "fish.cpp",
        "for (int& recency : recency_)",
        "for (int i = 0; i <= kRanks; ++i)",
        "if (recency > 0) --recency;",
        "if (recency_[i] > 0) --recency_[i];",
    ],
    "No `return` on one path": [
        "fish.cpp",
        "void give(",
        "bool give(",
        'hasBook(rank)) console_.say("Made a book of " + label(rank) + "\'s");',
        'hasBook(rank)) {\n            console_.say("Made a book of " + label(rank) + "\'s");\n            return true;\n        }',
    ],
    "`reserve` in place of `resize`": [
        "fish.cpp",
        "std::vector<Rank> live = hand_.cards();",
        "std::vector<Rank> held;\n        held.reserve(kRanks);\n        int n = 0;\n        for (Rank rank : kAllRanks)\n            if (hand_.isLive(rank)) held[n++] = rank;\n        std::vector<Rank> live(held.begin(), held.begin() + n);",
    ],
}


def verdict(slip: Sequence[str], compiler: str) -> str:
    """What --strict found, the line that it names, and the seconds that it added."""
    name, *changes = slip
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(shutil.copytree(SOLUTION, Path(scratch, "work")))
        text = (work / name).read_text()
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text, old
            text = text.replace(old, new, 1)
        (work / name).write_text(text)
        command = [
            sys.executable,
            "-m",
            "gofish",
            "parity",
            "--quick",
            "--json",
            "--candidate",
            str(work),
        ]
        environment = os.environ | {"CXX": compiler, "XDG_CACHE_HOME": scratch}
        plain = subprocess.run(command, env=environment, capture_output=True)
        started = time.perf_counter()
        strict = subprocess.run([*command, "--strict"], env=environment, capture_output=True)
        lines = [f"{'fails' if plain.returncode else 'passes'} without --strict"]
        lines[0] += f"; {time.perf_counter() - started:.1f} s with it"
        for found in json.loads(strict.stdout)["unsound"]:
            lines.append(found)
            if place := re.match(r"(\S+):(\d+):", found):
                lines.append((work / place[1]).read_text().split("\n")[int(place[2]) - 1].strip())
    return "\n      ".join(lines)


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    for name, slip in SLIPS.items():
        print(name)
        for compiler in filter(shutil.which, ("g++", "clang++")):
            print(f"  {compiler}: {verdict(slip, compiler)}")


if __name__ == "__main__":
    main()
