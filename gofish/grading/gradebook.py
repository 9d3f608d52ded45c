"""Grades as a table with feedback, as CSV and as JUnit XML. Names stay text in each."""

import csv
import io
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from rich.cells import cell_len, set_cell_size

from gofish.diagnosis.text_report import evidence_lines, findings_lines, warning_lines
from gofish.grading.exam import Grade
from gofish.system.text import printable

COLUMNS = (
    "name",
    "score",
    "verdict",
    "first_finding",
    "findings",
    "matched",
    "total",
    "not_played",
)
FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def text_lines(grades: Sequence[Grade], seed: int) -> Iterator[str]:
    rows = [("submission", "score", "verdict", "first finding"), *map(_row, grades)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(set_cell_size, row, widths)).rstrip()
    yield ""
    yield f"Each was given {grades[0].total} sessions, generated from --seed {seed} or recorded."
    for grade in grades:
        yield from ("", f"=== {printable(grade.name)}", *_feedback(grade))


def as_csv(grades: Sequence[Grade]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for grade in grades:
        counts = len(grade.faults), grade.matched, grade.total, grade.not_played
        writer.writerow((*map(_no_formula, _row(grade)), *counts))
    return text.getvalue().encode()


def as_junit(grades: Sequence[Grade]) -> bytes:
    """A suite for each submission, with a failed case for each finding, or one case that passes."""
    root = ElementTree.Element("testsuites")
    for grade in grades:
        name, count = _xml_text(grade.name), len(grade.faults)
        totals = {"tests": str(count or 1), "failures": str(count), "errors": "0", "skipped": "0"}
        suite = ElementTree.SubElement(root, "testsuite", totals, name=name)
        properties = ElementTree.SubElement(suite, "properties")
        for key, value in (("score", f"{grade.score:.2f}"), ("verdict", grade.verdict)):
            ElementTree.SubElement(properties, "property", name=key, value=str(value))
        for fault in grade.faults:
            title = _xml_text(fault.title)
            case = ElementTree.SubElement(suite, "testcase", classname=name, name=title)
            failure = ElementTree.SubElement(case, "failure", message=str(fault.verdict))
            failure.text = "\n".join(map(_xml_text, evidence_lines(fault)))
        if not grade.faults:
            ElementTree.SubElement(suite, "testcase", classname=name, name=grade.verdict)
        if grade.warnings:
            ElementTree.SubElement(suite, "system-out").text = _xml_text(" ".join(grade.warnings))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _row(grade: Grade) -> tuple[str, str, str, str]:
    first = grade.faults[0].title if grade.faults else "(see the warning)" if grade.warnings else ""
    return printable(grade.name), f"{grade.score:.2f}", grade.verdict, printable(first)


def _feedback(grade: Grade) -> Iterator[str]:
    if not grade.golden_results:
        yield f"Score 0.00: {grade.verdict} ({printable(grade.faults[0].title)})."
        yield from (f"  {line}" for line in grade.faults[0].stderr)
        return
    matched = f"{grade.matched} of {grade.total} sessions match"
    left_out = f", and {grade.not_played} were not played" if grade.not_played else ""
    yield f"Score {grade.score:.2f}: {grade.verdict}. {matched}{left_out}."
    yield from warning_lines(grade.warnings, grade.notes)
    yield from findings_lines(grade.faults)


def _no_formula(cell: str) -> str:
    """A spreadsheet takes a leading apostrophe to mean that the rest is text."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def _xml_text(text: str) -> str:
    return printable(text).translate({0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"})
