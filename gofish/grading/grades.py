"""The result of grading one hand-in. docs/grading.md describes the fields, under Reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from gofish.grading.score import Parts, rounded_down
from gofish.harness.compare.pair import Role
from gofish.harness.report.findings import WHITE_SPACE, Finding
from gofish.system.text import as_sentence, error_lines

MAX_CAUSE = 600


class GradeVerdict(StrEnum):
    """The verdicts that only a whole hand-in can get."""

    PARITY = "parity"
    WHITE_SPACE_ONLY = WHITE_SPACE
    NO_BUILD = "does not compile"
    NO_START = "cannot be run"
    OUT_OF_TIME = "runs out of time"
    NOT_GRADED = "not graded"


@dataclass
class Grade:
    name: str
    score: float | None
    """None if grading was stopped before it had one."""
    verdict: str
    faults: list[Finding]
    matched: int = 0
    not_played: int = 0
    total: int = 0
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    golden_results: Mapping[str, str] = field(default_factory=dict)
    parts: Parts = field(default_factory=Parts)
    attention: list[str] = field(default_factory=list)
    """Why a teacher should look at it before the score is released."""
    design: dict[str, int] | None = None
    """Counts of its gotos and the like, if its source could be read."""
    task: list[str] | None = None
    """The requirements that its source does not meet, if all of it could be parsed."""
    unsound: list[str] = field(default_factory=list)
    compiler_warnings: list[str] = field(default_factory=list)
    language: str = ""
    seconds: float = 0

    @classmethod
    def unplayed(
        cls, name: str, total: int, verdict: GradeVerdict, cause: str, errors: bytes = b""
    ) -> Self:
        """The grade of a hand-in that never played. It may be right work, so it is flagged."""
        fault = Finding(Role.CANDIDATE, verdict, cause[:MAX_CAUSE], stderr=error_lines(errors))
        attention = [f"it {verdict}: {fault.title}"]
        return cls(name, 0, verdict, [fault], not_played=total, total=total, attention=attention)

    @classmethod
    def not_graded(cls, name: str, total: int) -> Self:
        verdict, attention = GradeVerdict.NOT_GRADED, ["it was not graded, as grading was stopped"]
        return cls(name, None, verdict, [], not_played=total, total=total, attention=attention)

    def flag_and_note(self, reason: str) -> None:
        """Tell both the teacher and the student."""
        self.attention.append(reason)
        self.notes.append(as_sentence(reason))

    @property
    def passes(self) -> bool:
        return self.verdict == GradeVerdict.PARITY and not self.unsound

    @property
    def why_no_task(self) -> str:
        return "unknown" if self.design else "not read"

    def shares(self) -> dict[str, float | None]:
        if self.score is None:
            return dict.fromkeys(Parts._fields)
        return {part: rounded_down(share) for part, share in self.parts._asdict().items()}

    def as_json(self, gofish: str) -> dict[str, Any]:
        """The fields, but for the time, so that they are the same in every run."""
        fields = vars(self) | {"parts": self.shares()}
        fields["faults"] = [fault.as_json(gofish) for fault in self.faults]
        del fields["seconds"]
        return fields
