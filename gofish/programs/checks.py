"""Asking the compiler and its sanitizers about undefined behaviour, and reading their answers."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gofish.programs.compiler import CompileError, Language, Tools

WARNINGS = ("-g", "-Wall")
LIBRARY_CHECKS = ("-D_GLIBCXX_DEBUG", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE")
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fsized-deallocation")
JUNK_IN_VARIABLES = "-ftrivial-auto-var-init=pattern"  # since gcc 12
SANITIZER_OPTIONS = {  # each kind of end gives a stack, and a leak is no fault
    "ASAN_OPTIONS": "handle_abort=1:handle_sigill=1:handle_sigtrap=1:detect_leaks=0"
    ":detect_stack_use_after_return=1:allow_addr2line=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
# gcc's "may be" and "control reaches end" are said of right programs too, so they are left out.
CERTAIN = (
    r"no return statement|does not return a value \[|\[-W(uninitialized|sequence-point|unsequenced"
    r"|return-local-addr|return-stack-address|format=?|delete-abstract-non-virtual-dtor)\]"
)
MAY_BE_UNSET = r"\[-W(maybe-|sometimes-)?uninitialized\]"
_WARNING = re.compile(r"(?m)^(.+?):(\d+):\d+: warning: (.*)")
_FRAME = re.compile(r"(?m)^ +#\d+ 0x\w+ (.*?):(\d+)(?::\d+)?(?: \(.*)?$")
UNCAUGHT = "terminate called|terminating .* uncaught"  # as libstdc++ and libc++ put it
PLAIN_WORDS = {  # for the first of these that a tool's message fits
    UNCAUGHT: "An exception is thrown here, and nothing catches it.",
    "return(ing)? (statement|a value)": "This function ends without returning a value.",
    "uninitialized|not a valid value": "A variable is read before it has been given a value.",
    "sequence-point|unsequenced": "This changes a variable and also uses it, in no fixed order.",
    "-Wformat": "The values given do not fit the format.",
    "empty container|!.*empty\\(\\)": "This takes an element from an empty container.",
    "_M_is_engaged|disengaged": "This reads an optional that has no value.",
    "singular|past-the-end": "An iterator is used at the end, or after its container has changed.",
    "out.of.bounds|buffer-\\w+flow|insufficient space|Assertion '__": "An index is out of range.",
    "use-after|return-local|return-stack": "This uses something that no longer exists.",
    "new-delete-type|non-virtual": "An object is deleted, but its base has no virtual destructor.",
    "double-free|mismatch|not malloc": "Memory is freed twice, or in the wrong way.",
    "null pointer|zero page": "A null pointer is followed.",
    "by zero": "This divides by zero.",
    "stack-overflow": "The calls here go too deep.",
    "cannot be represented": "A number overflows.",
    "runtime error": "This does something that the language leaves undefined.",
    "": "The program crashes here.",
}

Slips = dict[str, str]
"""What the tools object to: each line of the student's in plain words, and all that a tool said."""


def in_plain_words(message: str) -> str:
    """Names in a stack or a path could be mistaken for a kind of fault, so they are dropped."""
    said = re.sub(r"(?m)^ +#\d.*|\S*/\S*", "", message)
    return next(words for kind, words in PLAIN_WORDS.items() if re.search(kind, said))


def sanitizer_flags(language: Language) -> Sequence[str]:
    """The best with which an empty program builds and runs here. There may be none."""
    for flags in ((*SANITIZERS, JUNK_IN_VARIABLES), SANITIZERS):
        with TemporaryDirectory() as scratch, suppress(CompileError):
            folder = Path(scratch)
            (folder / "empty").write_text("int main() { return 0; }\n")
            Tools().compile(language, [*flags, "-x", language.name, "empty"], folder)
            if Tools().run(["env", "ASAN_OPTIONS=detect_leaks=0", "./a.out"], folder).status == 0:
                return flags
    return ()


def slips_in_warnings(warnings: bytes, kind: str, sources: Sequence[Path]) -> Slips:
    slips = {}
    for name, line, message in _WARNING.findall(os.fsdecode(warnings)):
        if (file := Path(os.path.normpath(name))) in sources and re.search(kind, message):
            slips[f"{file}:{line}: {in_plain_words(message)}"] = message
    return slips


def slip_in_stack(errors: bytes, sources: Sequence[Path]) -> Slips:
    """The first frame of a sanitizer's stack that is in the student's own files."""
    text = os.fsdecode(errors)
    for place, line in _FRAME.findall(text):
        for file in sorted(sources, key=lambda file: -len(file.parts)):
            if os.path.normpath(place).endswith((f"/{file}", f" {file}")):
                return {f"{file}:{line}: {in_plain_words(text)}": text}
    return {}
