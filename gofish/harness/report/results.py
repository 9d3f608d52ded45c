"""The report on a check: its findings, warnings and notes, in words."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gofish.harness.compare.tally import SAME
from gofish.harness.parity.check import Check
from gofish.harness.parity.sessions import Part
from gofish.harness.report.advice import Invocation
from gofish.harness.report.findings import Finding, describe
from gofish.system.text import as_sentence

KEEPS_READING = (
    "Like fish.c, it keeps on reading at the end of input, and the shim had to stop it."
    " On its own it would not exit there."
)
NOT_LOOKED_FOR = "Undefined behaviour was not looked for. That needs C or C++ that is built here."
COUNTED = (Part.GOLDENS, Part.FINGERPRINTS, Part.GENERATED)


@dataclass
class Report:
    """docs/parity.md describes the fields, under JSON."""

    check: Check
    findings: list[Finding]
    warnings: list[str]
    notes: list[str]
    seed: int = 0
    coverage: dict[str, Any] = field(default_factory=dict)

    def counts(self) -> dict[str, dict[str, int]]:
        """The counts for each part of a check. A replay has none."""
        if self.check.tally.total[Part.REPLAY]:
            return {}
        return {part: self.check.tally.of(part) for part in COUNTED}

    def as_json(self, gofish: str) -> dict[str, Any]:
        check, faults = self.check, [finding.as_json(gofish) for finding in self.findings]
        return {
            "parity": check.status == SAME,
            **self.counts(),
            "difference": faults[0] if faults else None,
            "faults": faults,
            "seed": self.seed,
            "unsound": check.soundness.unsound,
            "warnings": self.warnings,
            "compiler_warnings": check.compiler_warnings,
            "notes": self.notes,
            "golden_results": check.golden_results if check.plan.keep_going else {},
            **self.coverage,
        }


def report_on(check: Check, invocation: Invocation) -> Report:
    findings = [describe(example, check.plan.pair, invocation) for example in check.examples]
    return Report(check, findings, list(_warnings(check)), list(_notes(check)))


def _warnings(check: Check) -> Iterator[str]:
    for line in check.runtime_errors.values():
        yield f"A sanitizer found undefined behaviour: {os.fsdecode(line)}"
    if check.hidden_prompt:
        yield (
            f"The prompt `{check.hidden_prompt}` is not flushed: on a terminal it does not appear"
            " before the program waits. Flush before each read (in C++, leave std::cin tied to"
            " std::cout)."
        )
    if check.variant_doubt:
        yield check.variant_doubt
    if check.soundness.doubt:
        yield as_sentence(check.soundness.doubt)


def _notes(check: Check) -> Iterator[str]:
    if check.needed_the_shim and check.tally.has_parity:
        yield KEEPS_READING
    if check.lacks_source:
        yield NOT_LOOKED_FOR
