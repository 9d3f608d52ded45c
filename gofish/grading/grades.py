"""The result of grading one hand-in. docs/grading.md describes the fields, under Reports."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Self

from gofish.diagnosis.excerpt import error_lines
from gofish.diagnosis.findings import WHITE_SPACE, Finding
from gofish.grading.score import Parts, rounded_down
from gofish.parity.compare import Role, Verdict

MAX_CAUSE = 300


class GradeVerdict(StrEnum):
    """The verdicts that only a whole hand-in can get."""

    PARITY = "parity"
    WHITE_SPACE_ONLY = WHITE_SPACE
    NO_BUILD = "does not compile"
    NO_START = "cannot be run"
    OUT_OF_TIME = "runs out of time"


@dataclass
class Grade:
    name: str
    score: float
    verdict: GradeVerdict | Verdict | str
    faults: list[Finding]
    matched: int = 0
    not_played: int = 0
    total: int = 0
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    golden_results: dict[str, str] = field(default_factory=dict)
    parts: Parts = field(default_factory=Parts)
    attention: list[str] = field(default_factory=list)
    """Why a teacher should look at it before the score is released."""
    design: dict[str, int] | None = None
    """Counts of its gotos and the like, if its source could be read."""
    seconds: float = 0

    @classmethod
    def unplayed(
        cls, name: str, total: int, verdict: GradeVerdict, cause: str, errors: bytes = b""
    ) -> Self:
        """Right work that is wrongly packed ends here too, so it always needs a look."""
        fault = Finding(Role.CANDIDATE, verdict, cause[:MAX_CAUSE], stderr=error_lines(errors))
        attention = [f"it {verdict}: {fault.title}"]
        return cls(name, 0, verdict, [fault], not_played=total, total=total, attention=attention)

    def remove_paths(self, *paths: str) -> None:
        """Take the scratch folder out of all that the compiler and the program have said."""

        def cleaned(text: str) -> str:
            for path in paths:
                text = text.replace(path, "")
            return text

        texts = [self.attention, self.warnings]
        for fault in self.faults:
            fault.title = cleaned(fault.title)
            texts += [fault.stderr, fault.dialogue]
        for lines in texts:
            lines[:] = map(cleaned, lines)

    def shares(self) -> dict[str, float]:
        return {part: rounded_down(share) for part, share in self.parts._asdict().items()}

    def as_json(self) -> dict[str, Any]:
        """Without the time, so that it is the same in every run."""
        fields = asdict(self) | {"parts": self.shares()}
        del fields["seconds"]
        return fields
