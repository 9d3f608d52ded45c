"""A report as text for people. `gofish` is how to start it on the reader's machine."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from gofish.harness.compare.pair import Role
from gofish.harness.compare.tally import SAME
from gofish.harness.parity.sessions import Part
from gofish.harness.report.findings import Finding, pasted
from gofish.harness.report.results import Report
from gofish.system.text import counted, printable

PARITY = "Parity: no difference."
UNSOUND = "Not sound: it has undefined behaviour, so whatever it gets right is by luck."
COMPILER_WARNS = "The compiler also gives these warnings. They prove nothing, but may help:"
COVERED = (
    "coverage      the goldens run {lines_run} of {lines} lines of fish.c,"
    " and {branches_taken} of {branches} branches"
)
KEY = r"In the dialogue, > marks typing, $ a newline, and a last \ the lack of one."


def report_lines(report: Report, gofish: str) -> Iterator[str]:
    check = report.check
    for part, count in report.counts().items():
        is_generated = part == Part.GENERATED and count["matched"] + count["failed"]
        note = f" (generated from --seed {report.seed})" if is_generated else ""
        yield f"{part:<13} {check.tally.in_words(part)}{note}"
    if report.coverage:
        yield from _coverage_lines(**report.coverage)
    yield from warning_lines(report.warnings, report.notes)
    if check.plan.keep_going:
        yield from findings_lines(report.findings, gofish)
    elif report.findings:
        yield from ("", *first_finding_lines(report.findings[0], gofish))
    yield from unsound_lines(check.soundness.unsound)
    yield from compiler_lines(check.compiler_warnings)
    if check.status == SAME:
        yield from ("", PARITY)
    elif check.plan.keep_going and report.findings:
        yield from ("", f"No parity: {counted(len(report.findings), 'finding')}.")


def unsound_lines(unsound: Collection[str]) -> Iterator[str]:
    if unsound:
        yield from ("", UNSOUND, *(f"  {printable(line)}" for line in unsound))


def compiler_lines(warnings: Sequence[str]) -> Iterator[str]:
    if warnings:
        yield from ("", COMPILER_WARNS, *(f"  {printable(line)}" for line in warnings))


def warning_lines(warnings: Sequence[str], notes: Sequence[str] = ()) -> Iterator[str]:
    for warning in warnings:
        yield from ("", f"Warning: {printable(warning)}")
    for note in notes:
        yield from ("", f"Note: {printable(note)}")


def findings_lines(
    findings: Sequence[Finding], gofish: str, most: int | None = None
) -> Iterator[str]:
    if findings and findings[0].dialogue:
        yield from ("", KEY)
    for number, found in enumerate(findings[:most], start=1):
        if not found.session:
            yield from ("", f"It {found.verdict}: {printable(found.title)}")
            yield from (f"  {line}" for line in found.stderr)
            continue
        where = counted(found.sessions, "session")
        yield from ("", f"Finding {number} of {len(findings)}, in {where}: {found.title}")
        yield f"The {_verdict(found)}."
        yield from evidence_lines(found, gofish)


def first_finding_lines(found: Finding, gofish: str) -> Iterator[str]:
    yield from (f"No parity: the {_verdict(found)}.", KEY)
    yield from evidence_lines(found, gofish)


def _verdict(found: Finding) -> str:
    detail = f" ({printable(found.detail)})" if found.detail else ""
    where = ""
    if found.session and found.culprit == Role.REFERENCE:
        where = f" in {printable(found.session.title)}"
    return f"{found.culprit} {found.verdict}{detail}{where}"


def evidence_lines(found: Finding, gofish: str) -> Iterator[str]:
    yield from ("", *found.dialogue, "")
    if found.stderr:
        yield f"The {found.culprit}'s standard error:"
        yield from (*(f"  {line}" for line in found.stderr), "")
    if found.crash_line:
        yield printable(found.crash_line)
    yield from map(printable, found.advice)
    for offer, argv in (("Replay it:", found.replay), ("Debug it:", found.debug)):
        if command := pasted(gofish, argv):
            yield from (offer, f"  {printable(command)}")


def _coverage_lines(messages: int, coverage: dict[str, Any], coverage_error: str) -> Iterator[str]:
    yield f"messages      all {messages} strings of fish.c appear in the goldens"
    if coverage:
        yield COVERED.format_map(coverage)
        yield from (f"  {gap}" for gap in coverage["gaps"])
    else:
        yield f"coverage      not measured: {printable(coverage_error)}"
