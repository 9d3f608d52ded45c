"""The case study's table of figures. One tool, lizard, measures both languages."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import lizard

ROOT = Path(__file__).parents[1]
PORT = ("errors.py", "console.py", "classic.py", "engine/*.py", "players/*.py")
PROGRAMS = {
    "`fish.c`": [ROOT / "legacy/fish.c"],
    **{f"Step {path.name[0]}": [path] for path in sorted(ROOT.glob("docs/steps/*.py"))},
    "Package": [path for pattern in PORT for path in sorted(ROOT.glob(f"gofish/{pattern}"))],
}
MUTABLE = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)


def mutable_globals(path: Path) -> int:
    """In C, file-scope variables with no initialiser. In Python, containers and `global` names."""
    if path.suffix == ".c":
        return len(re.findall(r"(?m)^(?:int|char)\t\w[^=\n]*;", path.read_text()))
    tree = ast.parse(path.read_text("utf-8"))
    values = [node.value for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    values = [value.left if isinstance(value, ast.BinOp) else value for value in values]  # [0] * n
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.Global))
    rebound = {name for statement in statements for name in statement.names}
    return len(rebound) + sum(isinstance(value, MUTABLE) for value in values)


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
    }


def main() -> None:
    columns = [measure(paths) for paths in PROGRAMS.values()]
    print(f"| | {' | '.join(PROGRAMS)} |\n{'| --- ' * (len(columns) + 1)}|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(str(column[name]) for column in columns)} |")


if __name__ == "__main__":
    main()
