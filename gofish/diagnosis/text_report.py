"""A report as text for people."""

from collections.abc import Iterator, Sequence

from gofish.diagnosis.report import Count, Difference, Reach, Report
from gofish.system.text import counted, printable

PARITY = "Parity: no difference."
KEY = r"In the dialogue, > marks typing, $ a newline, and a last \ the lack of one."


def report_lines(report: Report) -> Iterator[str]:
    for name, result in report.golden_results.items():
        yield f"{result:<13} {printable(name)}"
    if report.golden_results:
        yield ""
    for part, count in report.counts.items():
        result = _tally(count) if report.golden_results else _progress(count)
        is_generated = part == "sessions" and count.matched + count.failed
        note = f" (generated from --seed {report.seed})" if is_generated else ""
        yield f"{part:<13} {result}{note}"
    if report.reach:
        yield from _reach_lines(report.reach)
    yield from warning_lines(report.warnings, [] if report.faults else report.notes)
    if not report.faults:
        yield from ("", PARITY)
    elif report.golden_results:
        yield from findings_lines(report.faults)
        yield from ("", f"No parity: {counted(len(report.faults), 'finding')}.")
    else:
        yield from ("", *difference_lines(report.faults[0]))


def warning_lines(warnings: Sequence[str], notes: Sequence[str] = ()) -> Iterator[str]:
    for warning in warnings:
        yield from ("", f"Warning: {warning}")
    for note in notes:
        yield from ("", f"Note: {note}")


def findings_lines(faults: Sequence[Difference]) -> Iterator[str]:
    if faults:
        yield from ("", KEY)
    for number, found in enumerate(faults, start=1):
        where = counted(found.sessions, "session")
        yield from ("", f"Finding {number} of {len(faults)}, in {where}: {found.title}")
        yield f"The {_verdict(found)}. {_source(found)}"
        yield from evidence_lines(found)


def difference_lines(found: Difference) -> Iterator[str]:
    yield from (f"No parity: the {_verdict(found)}.", _source(found), KEY)
    yield from evidence_lines(found)


def _verdict(found: Difference) -> str:
    detail = f" ({printable(found.detail)})" if found.detail else ""
    return f"{found.culprit} {found.verdict}{detail}"


def _source(found: Difference) -> str:
    size = len(found.input)
    shrunk = f", shrunk from {found.shrunk_from}" if (found.shrunk_from or 0) > size else ""
    typed = f"{counted(size, 'byte')} of input{shrunk}"
    return f"Found in {printable(found.case)}: seed {found.seed}, {typed}."


def evidence_lines(found: Difference) -> Iterator[str]:
    yield from ("", *found.dialogue, "")
    if found.stderr:
        yield f"The {found.culprit}'s standard error:"
        yield from (*(f"  {line}" for line in found.stderr), "")
    yield from found.advice
    if found.replay:
        yield from ("Replay it:", f"  {printable(found.replay)}")
    if found.keep:
        yield from ("Keep it as a golden:", f"  {printable(found.keep)}")


def _progress(count: Count) -> str:
    if count.failed:
        return f"stopped at {count.matched + 1} of {count.total}"
    return f"{count.matched} of {count.total} match" if count.matched else "not run"


def _tally(count: Count) -> str:
    left_out = count.total - count.matched - count.failed
    why = f"; {left_out} not played, after runs that had to be stopped" if left_out else ""
    return f"{count.matched} of {count.total} match{why}" if count.total else "not run"


def _reach_lines(reach: Reach) -> Iterator[str]:
    yield f"{'messages':<13} all {reach.messages} strings of fish.c appear in the goldens"
    if cover := reach.coverage:
        yield (
            f"coverage      the goldens run {cover.lines_run} of {cover.lines} lines of fish.c,"
            f" and {cover.branches_taken} of {cover.branches} branches"
        )
        yield from (f"  {gap}" for gap in cover.gaps)
    else:
        yield f"{'coverage':<13} not measured: {printable(reach.coverage_error)}"
