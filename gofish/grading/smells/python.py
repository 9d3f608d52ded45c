"""Reading Python with its own parser and its own table of symbols."""

import ast
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from symtable import Symbol, SymbolTable, symtable

from gofish.grading.smells.facts import Facts, Function, Place

NESTING = (ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
MAKE_CONTAINERS = {"list", "dict", "set", "bytearray", "Counter", "defaultdict", "deque", "Random"}
CHANGING_METHODS = {"append", "extend", "insert", "add", "update", "pop", "remove", "clear", "sort"}


def read(facts: Facts, file: str, source: bytes) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            module, table = ast.parse(source), symtable(decode_source(source), file, "exec")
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
    facts.globals += [Place(file, line, name) for name, line in _shared(module, table).items()]


def _shared(module: ast.Module, table: SymbolTable) -> dict[str, int]:
    """The globals that a function changes, and the containers and objects that one can see."""
    globals_of = dict(_globals_by_scope(table))
    changed = {
        name: line
        for function in ast.walk(module)
        if isinstance(function, FUNCTIONS)
        for name, line in _changed_in(function)
        if name in globals_of[function.name, function.lineno]
    }
    seen = set[str]().union(*globals_of.values())
    makers = MAKE_CONTAINERS | {node.name for node in module.body if isinstance(node, ast.ClassDef)}
    found: dict[str, int] = {}
    for assignment in _assignments(module):
        is_mutable = _is_mutable(assignment.value, makers)
        for name, _ in _changed_in(assignment):
            is_constant = name.isupper() or name.startswith("__")
            is_seen = name in seen or assignment in module.body  # another module may import it
            if name in changed or (is_mutable and is_seen and not is_constant):
                found.setdefault(name, assignment.lineno)
    imported = [symbol.get_name() for symbol in table.get_symbols() if symbol.is_imported()]
    return found | {name: changed[name] for name in changed if name not in (*found, *imported)}


def _globals_by_scope(table: SymbolTable) -> Iterator[tuple[tuple[str, int], set[str]]]:
    for scope in table.get_children():
        names = {symbol.get_name() for symbol in scope.get_symbols() if _is_global(symbol)}
        yield (scope.get_name(), scope.get_lineno()), names
        yield from _globals_by_scope(scope)


def _is_global(symbol: Symbol) -> bool:
    """Whether a name is global. `is_global` says so of each local of a function called `top`."""
    return symbol.is_declared_global() or (symbol.is_global() and not symbol.is_local())


def _assignments(node: ast.AST) -> Iterator[ast.Assign | ast.AnnAssign]:
    """The assignments outside any function or class, as under `if __name__ == "__main__":`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Assign | ast.AnnAssign):
            yield child
        elif not isinstance(child, (*FUNCTIONS, ast.ClassDef, ast.expr)):
            yield from _assignments(child)


def _changed_in(code: ast.AST) -> Iterator[tuple[str, int]]:
    """The names that it sets, or in which it sets an item or an attribute, or calls `append`."""
    for node in ast.walk(code):
        is_set = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        if is_set or getattr(node, "attr", "") in CHANGING_METHODS:
            while isinstance(node, ast.Attribute | ast.Subscript):
                node = node.value
            if isinstance(node, ast.Name):
                yield node.id, node.lineno


def _is_mutable(value: ast.expr | None, makers: set[str]) -> bool:
    if isinstance(value, ast.BinOp):  # as in [0] * 13
        return isinstance(value.left, CONTAINERS) or isinstance(value.right, CONTAINERS)
    if isinstance(value, ast.Tuple):
        return any(_is_mutable(item, makers) for item in value.elts)
    if isinstance(value, ast.Call):
        return _text(value.func).rpartition(".")[2] in makers
    return isinstance(value, CONTAINERS)


def _depth(function: ast.AST) -> int:
    """How deeply a function nests. An `elif` starts in its `if`'s column, and is no deeper."""
    deepest, waiting = 0, [(function, 0)]
    while waiting:
        node, depth = waiting.pop()
        deepest = max(deepest, depth)
        for child in ast.iter_child_nodes(node):
            is_if_in_if = isinstance(node, ast.If) and isinstance(child, ast.If)
            is_elif = is_if_in_if and vars(child)["col_offset"] == vars(node)["col_offset"]
            nests = isinstance(child, NESTING) and not is_elif
            waiting.append((child, depth + 1 if nests else depth))
    return deepest


def _text(node: ast.AST | None) -> str:
    return ast.unparse(node)[:80] if node else ""
