"""What one student is told: the score, its parts, and the findings that matter most."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gofish.diagnosis.text_report import findings_lines, unsound_lines, warning_lines
from gofish.grading.grades import Grade
from gofish.grading.score import WEIGHTS
from gofish.grading.task import task_lines
from gofish.system.text import printable, shared_start

MOST_FINDINGS = 3
SUFFIX = ".feedback.txt"
HEADING = "Feedback on "
NAME_LENGTH = 56  # which fits in 255 bytes, in any script
_ANYONES = re.compile(
    r"(?i)((my|go)?[-_ ]?fish|main|game|src|work|submission|solution|(hw|lab)\d*)(\..*)?"
)
MOODLES = "_assignsubmission_"  # follows the student's name and number
MEANINGS = {
    "play": "for playing ordinary games rightly, at the weaker of the two levels",
    "wording": "of the right phrases appear somewhere in what it prints",
    "finishing": "of the ordinary games go on for a while, and end with status 0",
    "sessions": "of all sessions match but for white space",
    "exactness": "of all sessions match byte for byte",
}


def feedback_lines(grade: Grade, gofish: str) -> Iterator[str]:
    yield f"Score {grade.score:.2f}: {grade.verdict}."
    if grade.not_played < grade.total:
        left_out = f", and {grade.not_played} were not played" if grade.not_played else ""
        yield from (f"{grade.matched} of {grade.total} sessions match{left_out}.", "")
        for (part, share), weight in zip(grade.shares().items(), WEIGHTS, strict=True):
            yield f"  {part:<10} worth {weight:.2f}  {share:4.0%} {MEANINGS[part]}"
    yield from warning_lines(grade.warnings, grade.notes)
    if grade.design:
        yield from ("", *task_lines(grade.task))
    yield from unsound_lines(grade.unsound)
    yield from findings_lines(grade.faults, gofish, MOST_FINDINGS)
    if len(grade.faults) > MOST_FINDINGS:
        yield from ("", "Mend these first, and then check it again to see the rest.")


def feedback_files(grades: Sequence[Grade], folder: Path) -> dict[Path, bytes]:
    """A file for each grade. None takes the place of feedback on another hand-in."""
    parents = [Path(grade.name).parent.parts for grade in grades]
    shared = shared_start(min(parents), max(parents))
    files, taken = {}, set()
    for grade in grades:
        name = _file_name(Path(grade.name).parts, shared)
        heading = f"{HEADING}{printable(grade.name)}"
        while name.casefold() in taken or _is_on_another(folder / f"{name}{SUFFIX}", heading):
            name += "+"
        taken.add(name.casefold())
        lines = [heading, "", *feedback_lines(grade, "gofish")]
        if any(fault.replay for fault in grade.faults):
            lines += ["", "In the commands above, put the path of your own copy of the work."]
        files[folder / f"{name}{SUFFIX}"] = "".join(f"{line}\n" for line in lines).encode()
    return files


def is_feedback(start: bytes) -> bool:
    return start.startswith(HEADING.encode())


def _file_name(parts: Sequence[str], shared: int) -> str:
    """It starts at the student's name: where the paths part, or before a name such as fish.c."""
    own = [at for at, part in enumerate(parts) if not _ANYONES.fullmatch(part)]
    moodles = [at for at, part in enumerate(parts) if MOODLES in part]
    name = "-".join(parts[min([shared, *own[-1:], *moodles]) :])
    return re.sub(r"[^\w.-]+", "-", name).strip(".-")[:NAME_LENGTH] or "submission"


def _is_on_another(file: Path, heading: str) -> bool:
    earlier = file.read_text("utf-8", "replace").partition("\n")[0] if file.exists() else heading
    return Path(earlier.removeprefix(HEADING)) != Path(heading.removeprefix(HEADING))
