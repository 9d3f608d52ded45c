"""What one student is told: the score, its parts, and the commonest findings."""

from collections.abc import Iterator

from gofish.grading.grades import Grade
from gofish.grading.score import WEIGHTS
from gofish.grading.task import task_lines
from gofish.harness.report.text_report import (
    compiler_lines,
    findings_lines,
    unsound_lines,
    warning_lines,
)
from gofish.system.text import printable

MOST_FINDINGS = 3
MEANINGS = {
    "play": "for playing ordinary games rightly, at the weaker of the two levels",
    "wording": "of the right phrases appear somewhere in what it prints",
    "finishing": "of the ordinary games go on for a while, and end with status 0",
    "sessions": "of all sessions match but for white space",
    "exactness": "of all sessions match byte for byte",
}


def feedback_lines(grade: Grade, gofish: str) -> Iterator[str]:
    if grade.not_played == grade.total:
        yield f"No score: it {grade.verdict}."
    else:
        yield f"Score {grade.score:.2f}: {grade.verdict}."
        left_out = f", and {grade.not_played} were not played" if grade.not_played else ""
        yield from (f"{grade.matched} of {grade.total} sessions match{left_out}.", "")
        for (part, share), weight in zip(grade.shares().items(), WEIGHTS, strict=True):
            yield f"  {part:<10} worth {weight:.2f}  {share:4.0%} {MEANINGS[part]}"
    yield from warning_lines(grade.warnings, grade.notes)
    if grade.design:
        yield from ("", *task_lines(grade.task))
    yield from unsound_lines(grade.unsound)
    yield from findings_lines(grade.faults, gofish, MOST_FINDINGS)
    yield from compiler_lines(grade.compiler_warnings)
    if len(grade.faults) > MOST_FINDINGS:
        yield from ("", "Mend these first, and then check it again to see the rest.")


def as_file(grade: Grade) -> bytes:
    lines = [f"Feedback on {printable(grade.name)}", "", *feedback_lines(grade, "gofish")]
    if any(fault.replay for fault in grade.faults):
        lines += ["", "In the commands above, put the path of your own copy of the work."]
    return "".join(f"{line}\n" for line in lines).encode()
