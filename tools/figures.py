"""The case study's table of figures.

lizard gives the lines of code and the complexity. The rest are the facts of `gofish smells`.
"""

import re
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import lizard

from gofish.grading.smells.child import read_facts
from gofish.harness.programs.finding import Code

ROOT = Path(__file__).parents[1]
PORT = ("errors.py", "console.py", "classic.py", "engine/*.py", "players/*.py")
PROGRAMS = {
    "`fish.c`": [ROOT / "legacy/fish.c"],
    **{f"Step {path.name[0]}": [path] for path in sorted(ROOT.glob("docs/steps/*.py"))},
    "Package": [path for pattern in PORT for path in sorted(ROOT.glob(f"gofish/{pattern}"))],
}


def measure(paths: Sequence[Path]) -> dict[str, object]:
    # lizard overlooks a function that declares its parameters in the old way.
    texts = [re.sub(r"(?m)^char \*\w+;\n", "", path.read_text("utf-8")) for path in paths]
    files = list(map(lizard.analyze_file.analyze_source_code, map(str, paths), texts))
    functions = [function for file in files for function in file.function_list]
    complexities = [function.cyclomatic_complexity for function in functions]
    facts = read_facts(Code(ROOT, paths))
    return {
        "Lines of code": sum(file.nloc for file in files),
        "Functions": len(facts.functions),
        "Longest function, in lines": max(function.lines for function in facts.functions),
        "Deepest nesting": max(function.depth for function in facts.functions),
        "Highest cyclomatic complexity": max(complexities),
        "Mean cyclomatic complexity": f"{mean(complexities):.1f}",
        "Mutable globals": len(facts.globals),
    }


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    columns = [measure(paths) for paths in PROGRAMS.values()]
    print(f"| | {' | '.join(PROGRAMS)} |\n{'| --- ' * (len(columns) + 1)}|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(str(column[name]) for column in columns)} |")


if __name__ == "__main__":
    main()
