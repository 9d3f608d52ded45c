"""Finding the sanitizers that work on this machine, and reading what they report."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from gofish.harness.programs.compiler import CompileError
from gofish.harness.programs.project import Project
from gofish.system.processes import Launch
from gofish.system.text import listed

LIBRARY_CHECKS = ("-D_GLIBCXX_DEBUG", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE")
LINES_ONLY = "-g1"  # enough for a stack, and quicker to build than all that a debugger needs
COMMON_FLAGS = (
    LINES_ONLY,
    "-w",
    "-fno-sanitize-recover=all",
    "-fsized-deallocation",
    *LIBRARY_CHECKS,
)
JUNK_IN_VARIABLES = "-ftrivial-auto-var-init=pattern"  # since gcc 12
SANITIZER_STATUS = 86  # in place of 1, which a program may end with too
STACK_FOR_EVERY_END = f"exitcode={SANITIZER_STATUS}:handle_abort=1:handle_sigill=1:handle_sigtrap=1"
OPTIONS = {
    "UBSAN_OPTIONS": f"{STACK_FOR_EVERY_END}:print_stacktrace=1:allow_addr2line=1",
    # The junk in new memory is positive, as that in a variable is negative. A leak is no fault.
    "ASAN_OPTIONS": f"{STACK_FOR_EVERY_END}:allow_addr2line=1:verify_asan_link_order=0"
    ":detect_stack_use_after_return=1:malloc_fill_byte=63:detect_leaks=0",
}
# Under WSL2 an older runtime dies before main, on about a third of its starts.
MOST_STARTS = 15
MOST_CALLERS = 4
MOST_ADDRESSES = 50

# Each table is searched in order, for the first pattern that a report fits.
DEFINED_ENDS = {
    "terminate called|terminating .* uncaught": "An exception is thrown, and nothing catches it.",
    "Assertion `|Assertion failed: \\(": "An assert fails.",
    "stack-overflow": "The calls go too deep.",
    "allocation.size|out.of.memory": "This asks for too much memory.",
}
UNDEFINED_BEHAVIOUR = {
    "returning a value": "This function ends without returning a value.",
    "not a valid value": "A variable is read before it has been given a value.",
    "empty container|!.*empty\\(\\)": "This takes an element from an empty container.",
    "_M_is_engaged|disengaged": "This reads an optional that has no value.",
    "singular|past-the-end": "An iterator is used at the end, or after its container has changed.",
    "out.of.bounds|buffer-\\w+flow|insufficient space|Assertion '__": "An index is out of range.",
    "use-after": "This uses something that no longer exists.",
    "new-delete-type": "An object is deleted, but its base has no virtual destructor.",
    "double-free|mismatch|not malloc": "Memory is freed twice, or in the wrong way.",
    "null pointer|zero page": "This follows a pointer or a reference that is null.",
    "by zero": "This divides by zero.",
    "cannot be represented": "A number overflows.",
    "In function:|Assertion '": "This breaks a rule of the standard library.",
    "SEGV|misaligned address": "This follows a pointer that leads nowhere.",
    "runtime error|Sanitizer: (?!ABRT|DEADLY)": "This does what the language leaves undefined.",
}
_FRAME = re.compile(r"(?m)^ +#\d+ 0x\w+ (.*?):(\d+)(?::\d+)?(?: \(.*)?$")


class Sanitizers(NamedTuple):
    """The sanitizer flags that work on this machine. There may be none."""

    flags: Sequence[str]
    trouble: str = ""
    """What could not be checked and why, unless both sanitizers work."""


class FaultReport(NamedTuple):
    """What a checked build said as it stopped."""

    sentence: str
    is_undefined: bool
    places: Sequence[str]
    """The calls in the program's own files, each as FILE:LINE, from the innermost outwards."""

    def __str__(self) -> str:
        if not self.places:
            return f"At a line that is not known: {self.sentence}"
        innermost, *callers = self.places
        called_from = f" Called from {listed(callers[:MOST_CALLERS])}." if callers else ""
        return f"{innermost}: {self.sentence}{called_from}"


def working_sanitizers(project: Project, launch: Launch) -> Sanitizers:
    """The sanitizers with which an empty program runs, when it is started as `launch` says."""
    both = _tried("address,undefined", project, launch)
    if both.flags:
        return both
    for name, lacking in (("address", "UndefinedBehavior"), ("undefined", "Address")):
        if flags := _tried(name, project, launch).flags:
            return Sanitizers(flags, f"{lacking}Sanitizer does not work here: {both.trouble}")
    return Sanitizers([], f"no sanitizer works here: {both.trouble}")


def read_report(errors: bytes, own_files: Sequence[Path]) -> FaultReport:
    text = os.fsdecode(errors)
    places = _own_places(text, own_files)
    message = re.sub(r"(?m)^ +#\d.*|\S*/\S*", "", text)  # a name could be mistaken for a fault
    for pattern, sentence in (DEFINED_ENDS | UNDEFINED_BEHAVIOUR).items():
        if re.search(pattern, message):
            return FaultReport(sentence, pattern in UNDEFINED_BEHAVIOUR, places)
    return FaultReport("The program stops here.", False, places)


def with_missing_lines(errors: bytes, program: str, project: Project) -> bytes:
    """gcc's sanitizers give only an address for a header's function that two sources share."""
    frame = re.compile(rb"\(" + re.escape(os.fsencode(program)) + rb"\+(0x[0-9a-f]+)\)")
    addresses = frame.findall(errors)[:MOST_ADDRESSES]
    if not addresses:
        return errors
    places = project.places_in(program, list(map(os.fsdecode, addresses)))
    place_at = dict(zip(addresses, places, strict=False))
    return frame.sub(lambda found: place_at.get(found[1], found[0]), errors)


def _tried(names: str, project: Project, launch: Launch) -> Sanitizers:
    flags = [*COMMON_FLAGS, f"-fsanitize={names}", JUNK_IN_VARIABLES]
    try:
        try:
            program = project.build_empty_program(flags)
        except CompileError:
            flags.remove(JUNK_IN_VARIABLES)
            program = project.build_empty_program(flags)
    except CompileError as error:
        packages = "Fedora: dnf install libasan libubsan; Debian's clang: libclang-rt-dev"
        return Sanitizers([], f"{error} (its library may be a package of its own; {packages})")
    for _ in range(MOST_STARTS):
        done = launch._replace(argv=[str(program)]).run()
        if done.status == 0:
            return Sanitizers(flags)
        if done.limit:  # only a death is worth another try
            return Sanitizers([], f"an empty program passes its limit on {done.limit.name.lower()}")
    lines = done.errors.decode(errors="replace").splitlines() or ["it dies before main"]
    return Sanitizers([], " ".join(re.sub(r"^==\d+== ?", "", line) for line in lines[:2]))


def _own_places(report: str, own_files: Sequence[Path]) -> list[str]:
    """The program's own calls in the first stack. A later stack is about some piece of memory."""
    _, start, rest = report.partition("    #0 ")
    stack, _, _ = rest.partition("    #0 ")
    places = []
    for function_and_path, line in _FRAME.findall(start + stack):
        if file := _own_file(os.path.normpath(function_and_path), own_files):
            places.append(f"{file}:{line}")
    return list(dict.fromkeys(places))


def _own_file(frame: str, own_files: Sequence[Path]) -> PurePath | None:
    """The program's file that a frame names. On macOS that is a base name, which two may share."""
    namesakes = [file for file in own_files if frame.endswith(f" {file.name}")]
    if namesakes:
        return namesakes[0] if len(namesakes) == 1 else PurePath(namesakes[0].name)
    fitting = [file for file in own_files if frame.endswith((f"/{file}", f" {file}"))]
    return max(fitting, key=lambda file: len(file.parts), default=None)
