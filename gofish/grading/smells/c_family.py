"""Reading C and C++ with tree-sitter, which does not run the preprocessor."""

import re
from collections.abc import Collection, Iterator

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from gofish.grading.smells.facts import Facts, Function, Place

NESTING = {f"{kind}_statement" for kind in ("if", "for", "while", "do", "switch", "try")}
NESTING |= {"for_range_loop"}
LOCAL_SCOPES = {"function_definition", "lambda_expression", "field_declaration_list"}
_LOOP_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)\([^)\n]*\)[ \t]*for\b.*\)[ \t\r]*$")
_NO_RETURN_TYPE = re.compile(rb"(?m)^(?!(?:if|for|while|switch)\b)(?=\w+\([\w\s,]*\)\s*[{\w])")
_NO_TYPE = re.compile(rb"\b(register|static|extern)(?=\s+\w+\s*[,;=\[(])")


def loop_macros(source: bytes) -> list[bytes]:
    """The names of macros such as `EACH(r)`, which stand for the head of a loop."""
    return _LOOP_MACRO.findall(source)


def read(facts: Facts, file: str, source: bytes, is_cpp: bool, loops: Collection[bytes]) -> None:
    parser = Parser(Language((tree_sitter_cpp if is_cpp else tree_sitter_c).language()))
    for name in loops:
        source = re.sub(rb"(?m)^([ \t]*)%s\b" % name, rb"\1while", source)
    if not is_cpp:  # the grammar does not know that old C may leave out the word int
        source = _NO_TYPE.sub(rb"\1 int", _NO_RETURN_TYPE.sub(b"int ", source))
    root = parser.parse(source).root_node
    nodes = [node for node, _ in _walk(root)]
    values = {_text(n.named_child(0)) for n in nodes if n.type in ("init_declarator", "enumerator")}
    for node in nodes:
        _note(facts, file, node, is_cpp, values)
    if root.has_error:
        wrong = (node for node in nodes if node.is_error or node.is_missing)
        facts.unparsed.append(Place(file, _line(next(wrong, root)), "the syntax is not understood"))


def _note(facts: Facts, file: str, node: Node, is_cpp: bool, values: set[str]) -> None:
    def place(named: Node | None) -> Place:
        return Place(file, _line(node), _text(named))

    child = node.child_by_field_name
    match node.type:
        case "goto_statement":
            facts.gotos.append(place(child("label")))
        case "preproc_def" | "preproc_function_def" if not _is_include_guard(node):
            facts.defines.append(place(child("name")))
        case "class_specifier" | "struct_specifier" if is_cpp and child("body"):
            facts.classes.append(place(child("name")))
        case "throw_statement":
            thrown = node.named_child(0) if node.named_child_count else None
            facts.throws.append(
                place(thrown and (thrown.child_by_field_name("function") or thrown))
            )
        case "catch_clause":
            facts.catches.append(Place(file, _line(node), _text(child("parameters"))[1:-1]))
        case "function_definition" if child("body"):
            name, lines = _declared(child("declarator"))[0], node.end_point[0] + 2 - _line(node)
            depth = max(depth for _, depth in _walk(node))
            facts.functions.append(Function(file, _line(node), _text(name), lines, depth))
        case "declaration" if not any(up.type in LOCAL_SCOPES for up in _ancestors(node)):
            names = _variables(node, values)
            facts.globals += [Place(file, _line(name), _text(name)) for name in names]


def _variables(declaration: Node, values: set[str]) -> Iterator[Node]:
    """The names that it defines and that can be changed: no constants, functions or members."""
    words = {_text(child) for child in declaration.children}
    for declarator in declaration.children_by_field_name("declarator"):
        name, nearest = _declared(declarator)
        is_only_announced = "extern" in words and declarator.type != "init_declarator"
        if not name or name.type != "identifier" or is_only_announced or "constexpr" in words:
            continue
        if nearest and nearest.type == "pointer_declarator":  # `const char *p` can be changed
            if "const" not in map(_text, nearest.children):
                yield name
        elif (not nearest or _is_given_one_of(values, nearest)) and "const" not in words:
            yield name


def _is_given_one_of(values: set[str], function: Node) -> bool:
    """`vector<int> ages(RANKS)` reads like a prototype, until RANKS is found to be a value."""
    parameters = function.child_by_field_name("parameters")
    return parameters is not None and any(_text(one) in values for one in parameters.children)


def _declared(declarator: Node | None) -> tuple[Node | None, Node | None]:
    """The name inside a declarator, and the `*` or the parameters that bind to it most closely."""
    nearest = None
    while declarator and declarator.type.endswith("_declarator") and declarator.named_children:
        if declarator.type in ("pointer_declarator", "function_declarator"):
            nearest = declarator
        declarator = declarator.child_by_field_name("declarator") or declarator.named_children[-1]
    return declarator, nearest


def _is_include_guard(define: Node) -> bool:
    """It comes straight after a test for its own name, which wraps other code or the whole file."""
    test = define.parent
    if not test or not test.parent or test.type not in ("preproc_ifdef", "preproc_if"):
        return False
    condition, first, *rest = _without_comments(test)
    name = _text(define.child_by_field_name("name"))
    is_tested = first == define and name in re.findall(r"\w+", _text(condition))
    is_an_empty_header = _without_comments(test.parent) == [test] and define.named_child_count == 1
    return is_tested and (bool(rest) or is_an_empty_header)


def _without_comments(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _walk(top: Node) -> Iterator[tuple[Node, int]]:
    """Every node in order, with its depth of nesting. An `else if` is no deeper than its `if`."""
    waiting = [(top, 0)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        for child in reversed(node.children):
            is_else_if = node.type == "else_clause" and child.type == "if_statement"
            waiting.append(
                (child, depth + 1 if child.type in NESTING and not is_else_if else depth)
            )


def _ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _text(node: Node | None) -> str:
    return " ".join((node.text or b"").decode(errors="replace").split())[:80] if node else ""
