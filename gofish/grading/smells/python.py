"""Reading Python with its own parser."""

import ast
import warnings
from collections.abc import Iterator

from gofish.grading.smells.facts import Facts, Function, Place

NESTING = (ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match)
CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
MAKE_CONTAINERS = {"list", "dict", "set", "bytearray", "Counter", "defaultdict", "deque", "Random"}
CHANGING_METHODS = {"append", "extend", "insert", "add", "update", "pop", "remove", "clear", "sort"}


def read(facts: Facts, file: str, source: bytes) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, why = getattr(error, "lineno", None), getattr(error, "msg", str(error))
        facts.unparsed.append(Place(file, line or 1, why))
        return
    nodes = [node for node in ast.walk(module) if isinstance(node, ast.stmt | ast.ExceptHandler)]
    for node in sorted(nodes, key=lambda node: node.lineno):
        match node:
            case ast.ClassDef(name=name):
                facts.classes.append(Place(file, node.lineno, name))
            case ast.Raise(exc=ast.Call(func=raised) | raised):
                facts.throws.append(Place(file, node.lineno, _text(raised)))
            case ast.ExceptHandler(type=caught):
                facts.catches.append(Place(file, node.lineno, _text(caught)))
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                lines = (node.end_lineno or node.lineno) - node.lineno + 1
                facts.functions.append(Function(file, node.lineno, name, lines, _depth(node)))
    facts.globals += [Place(file, line, name) for name, line in _mutable_globals(module).items()]


def _mutable_globals(module: ast.Module) -> dict[str, int]:
    """Those that the code changes, and containers and objects that are not named as constants."""
    classes = {node.name for node in module.body if isinstance(node, ast.ClassDef)}
    statements = [node for node in ast.walk(module) if isinstance(node, ast.Global)]
    rebound = {name: node.lineno for node in statements for name in node.names}
    changed = {*rebound, *_changed_in_place(module)}
    found: dict[str, int] = {}
    for node in module.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            is_mutable = _is_mutable(node.value, MAKE_CONTAINERS | classes)
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name in (one.id for one in ast.walk(target) if isinstance(one, ast.Name)):
                    is_constant = name.isupper() or name.startswith("__")
                    if name in changed or (is_mutable and not is_constant):
                        found.setdefault(name, node.lineno)
    return found | {name: line for name, line in rebound.items() if name not in found}


def _is_mutable(value: ast.expr | None, makers: set[str]) -> bool:
    if isinstance(value, ast.BinOp):  # as in [0] * 13
        return isinstance(value.left, CONTAINERS) or isinstance(value.right, CONTAINERS)
    if isinstance(value, ast.Call):
        return _text(value.func).rpartition(".")[2] in makers
    return isinstance(value, CONTAINERS)


def _changed_in_place(module: ast.Module) -> Iterator[str]:
    """The outer names in which a function sets an item or an attribute, or calls `append` or so."""
    for function in (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        own = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for node in nodes:
            if not isinstance(node, ast.Attribute | ast.Subscript):
                continue
            if getattr(node, "attr", "") in CHANGING_METHODS or not isinstance(node.ctx, ast.Load):
                owner = node.value
                while isinstance(owner, ast.Attribute | ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name) and owner.id not in own:
                    yield owner.id


def _depth(function: ast.AST) -> int:
    """An `elif` is no deeper than its `if`."""
    deepest, waiting = 0, [(function, 0)]
    while waiting:
        node, depth = waiting.pop()
        deepest = max(deepest, depth)
        for child in ast.iter_child_nodes(node):
            is_elif = isinstance(node, ast.If) and node.orelse == [child] and _is_level(node, child)
            nests = isinstance(child, NESTING) and not is_elif
            waiting.append((child, depth + 1 if nests else depth))
    return deepest


def _is_level(node: ast.stmt, child: ast.AST) -> bool:
    return isinstance(child, ast.If) and child.col_offset == node.col_offset


def _text(node: ast.AST | None) -> str:
    return ast.unparse(node)[:80] if node else ""
