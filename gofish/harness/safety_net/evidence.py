"""The report of `gofish compare` on a difference: as fields for JSON, and as text."""

from collections.abc import Iterator
from dataclasses import dataclass

from gofish.harness.compare import excerpt
from gofish.harness.compare.pair import Difference, Role
from gofish.harness.compare.runs import Case, Files, Mismatch, Run
from gofish.harness.safety_net.command_in_copy import MAX_OUTPUT
from gofish.system.text import counted, error_lines, listed_briefly, printable

NAMES = {Role.REFERENCE: "old", Role.CANDIDATE: "new"}
KEY = r"Below, $ marks a newline, and a last \ the lack of one."


@dataclass
class Evidence:
    """docs/safety-net.md describes the fields."""

    culprit: Role
    verdict: str
    case: str
    input: str
    shrunk_from: int | None
    shown: str
    """What `dialogue` shows: the output, the standard error or a file."""
    dialogue: list[str]
    files: list[str]
    stderr: list[str]
    old_stderr: list[str]


def evidence_of(difference: Difference[Case], seconds: float) -> Evidence:
    case, got = difference.case, difference.got
    expected = difference.expected or got
    is_unsteady = difference.verdict == Mismatch.ITSELF
    labels = ("one run", "another") if is_unsteady else ("old", "new")
    files = [] if got.fault or expected.fault else expected.files.differing_from(got.files)
    mismatch = None if got.fault else case.mismatch(expected, got)
    if mismatch == Mismatch.FILES:
        shown = f"the file {files[0]}"
        right, wrong = (_file_text(run.files, files[0]) for run in (expected, got))
    elif mismatch == Mismatch.ERRORS:
        shown = "the standard error"
        right, wrong = (excerpt.Text(run.errors, "no more") for run in (expected, got))
    else:
        shown = "the output"
        right, wrong = (excerpt.Text(run.output, _ending(run, seconds)) for run in (expected, got))
    is_about_the_new = difference.culprit == Role.CANDIDATE and not is_unsteady
    return Evidence(
        culprit=difference.culprit,
        verdict=difference.verdict,
        case=case.name,
        input=case.typed.decode("latin-1"),
        shrunk_from=difference.shrunk_from,
        shown=shown,
        dialogue=list(excerpt.first_wrong_line(right, wrong, labels)),
        files=files,
        stderr=error_lines(got.errors),
        old_stderr=error_lines(expected.errors) if is_about_the_new else [],
    )


def difference_lines(evidence: Evidence) -> Iterator[str]:
    culprit, typed = NAMES[evidence.culprit], evidence.input.encode("latin-1")
    yield f"The {culprit} program {evidence.verdict}, on {printable(evidence.case)}."
    yield KEY
    size = counted(len(typed), "byte")
    if evidence.shrunk_from and evidence.shrunk_from > len(typed):
        size += f", shrunk from {evidence.shrunk_from}"
    yield from ("", f"The input ({size}):", *excerpt.last_lines_of(typed))
    yield from ("", printable(f"The {evidence.shown.removeprefix('the ')}:"), *evidence.dialogue)
    if evidence.files:
        yield from ("", printable(f"The files that differ: {listed_briefly(evidence.files)}"))
    for name, lines in (("old", evidence.old_stderr), (culprit, evidence.stderr)):
        if lines:
            yield from ("", f"The {name} program's standard error:")
            yield from (f"  {line}" for line in lines)


def _ending(run: Run, seconds: float) -> str:
    ending = excerpt.how_it_ended(run, seconds, MAX_OUTPUT)
    return f"{run.fault}, {ending}" if run.fault else ending


def _file_text(files: Files, name: str) -> excerpt.Text:
    if files.digest_of(name) is None:
        return excerpt.Text(b"", "no such file")
    content = files.changes.get(name)
    if content is None:
        return excerpt.Text(b"", "left as it was")
    return excerpt.Text(content, "a folder" if name.endswith("/") else "end of the file")
