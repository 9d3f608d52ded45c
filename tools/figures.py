"""The case study's before-and-after table. One tool, lizard, measures both languages."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import lizard

ROOT = Path(__file__).parents[1]
BEFORE = [ROOT / "legacy/fish.c"]
AFTER = [
    ROOT / f"gofish/{name}.py"
    for name in (
        "errors",
        *(
            f"engine/{name}"
            for name in ("asks", "cards", "chance", "checks", "events", "game", "rules")
        ),
        *(f"players/{path.stem}" for path in sorted(ROOT.glob("gofish/players/[a-z]*.py"))),
        *("classic", "console", "cli/classic"),
    )
]
MUTABLE = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)


def mutable_globals(path: Path) -> int:
    """In C, file-scope variables with no initialiser. In Python, containers and `global`."""
    if path.suffix == ".c":
        return len(re.findall(r"(?m)^(?:int|char)\t\w[^=\n]*;", path.read_text()))
    tree = ast.parse(path.read_text("utf-8"))
    values = [node.value for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    rebound = sum(isinstance(node, ast.Global) for node in ast.walk(tree))
    return rebound + sum(isinstance(value, MUTABLE) for value in values)


def measure(paths: Sequence[Path]) -> dict[str, object]:
    # lizard overlooks a function that declares its parameters in the old way.
    texts = [re.sub(r"(?m)^char \*\w+;\n", "", path.read_text("utf-8")) for path in paths]
    files = list(map(lizard.analyze_file.analyze_source_code, map(str, paths), texts))
    functions = [function for file in files for function in file.function_list]
    complexities = [function.cyclomatic_complexity for function in functions]
    return {
        "Lines of code": sum(file.nloc for file in files),
        "Functions": len(functions),
        "Longest function, in lines": max(function.nloc for function in functions),
        "Highest cyclomatic complexity": max(complexities),
        "Mean cyclomatic complexity": f"{mean(complexities):.1f}",
        "Mutable globals": sum(map(mutable_globals, paths)),
        "`goto` statements": sum(len(re.findall(r"\bgoto \w+;", text)) for text in texts),
    }


def main() -> None:
    before, after = measure(BEFORE), measure(AFTER)
    print("| | `fish.c` | The port |\n| --- | --- | --- |")
    for name in before:
        print(f"| {name} | {before[name]} | {after[name]} |")


if __name__ == "__main__":
    main()
