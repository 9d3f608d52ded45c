"""Grades as a table, as CSV and as JUnit XML. Names stay text in each."""

import csv
import io
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from rich.cells import cell_len, set_cell_size

from gofish.grading.grades import Grade
from gofish.grading.score import Parts
from gofish.harness.report.text_report import evidence_lines
from gofish.system.text import printable

COLUMNS = (
    "name", "score", "verdict", "first_finding", "findings", "matched", "total", "not_played",
    "attention", *Parts._fields, "gotos", "defines", "globals", "classes", "unparsed", "unsound",
    "task", "throws", "catches", "longest_function", "language",
)  # fmt: skip
FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def text_lines(grades: Sequence[Grade], seed: int) -> Iterator[str]:
    """The table, and the reasons why some rows need a look."""
    columns = {
        "submission": [grade.name for grade in grades],
        "score": [_two_places(grade.score) + (" !" if grade.attention else "") for grade in grades],
        "language": [grade.language for grade in grades],
        "task": list(map(_task, grades)),
        "verdict": list(map(_verdict, grades)),
    }
    if len(set(columns["language"]) - {""}) < 2:
        del columns["language"]
    cells = [[heading, *map(printable, column)] for heading, column in columns.items()]
    widths = [max(map(cell_len, column)) for column in cells]
    for row in zip(*cells, strict=True):
        yield "  ".join(map(set_cell_size, row, widths)).rstrip()
    yield ""
    yield f"Each was given {grades[0].total} sessions, generated from --seed {seed} or recorded."
    flagged = [grade for grade in grades if grade.attention]
    yield f"Rows that need a look before they are released: {len(flagged)} of {len(grades)}."
    for grade in flagged:
        yield from (printable(f"! {grade.name}: {reason}") for reason in grade.attention)


def as_csv(grades: Sequence[Grade], with_bom: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    writer.writerows(map(_csv_row, grades))
    return text.getvalue().encode("utf-8-sig" if with_bom else "utf-8")


def as_junit(grades: Sequence[Grade], gofish: str) -> bytes:
    """A suite for each submission, with a failed case for each finding, or one case that passes."""
    seconds = sum(grade.seconds for grade in grades)
    root = Element("testsuites", time=f"{seconds:.3f}")
    root.extend(_junit_suite(grade, gofish) for grade in grades)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _two_places(share: float | None) -> str:
    return "" if share is None else f"{share:.2f}"


def _task(grade: Grade) -> str:
    if grade.task is None:
        return grade.why_no_task
    return f"not met: {', '.join(grade.task)}" if grade.task else "met"


def _verdict(grade: Grade) -> str:
    """The verdict and the first finding. With no score at all, the flag gives the cause."""
    first = _first_finding(grade)
    if not (first and grade.score):
        return grade.verdict
    return first if first.startswith(grade.verdict) else f"{grade.verdict}: {first}"


def _csv_row(grade: Grade) -> dict[str, object]:
    texts = {
        "name": grade.name,
        "verdict": grade.verdict,
        "first_finding": _first_finding(grade),
        "attention": "; ".join(grade.attention),
        "unsound": "; ".join(grade.unsound),
        "task": grade.why_no_task if grade.task is None else "; ".join(grade.task),
    }
    shares = {"score": grade.score, **grade.shares()}
    return {
        **{column: _no_formula(printable(text)) for column, text in texts.items()},
        **{column: _two_places(share) for column, share in shares.items()},
        **_known_counts(grade),
        "findings": len(grade.faults),
        "matched": grade.matched,
        "total": grade.total,
        "not_played": grade.not_played,
        "language": grade.language,
    }


def _junit_suite(grade: Grade, gofish: str) -> Element:
    failures = [(f.title, f.verdict, list(evidence_lines(f, gofish))) for f in grade.faults]
    failures += [(line, "unsound", [line]) for line in grade.unsound]
    if grade.score is None:
        failures = [(grade.verdict, grade.verdict, grade.attention)]
    name, tests = _xml_text(grade.name), len(failures) or 1
    totals = {"tests": str(tests), "failures": str(len(failures)), "errors": "0", "skipped": "0"}
    suite = Element("testsuite", totals, name=name, time=f"{grade.seconds:.3f}")
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="score", value=_two_places(grade.score))
    SubElement(properties, "property", name="verdict", value=_xml_text(grade.verdict))
    attention = _xml_text("; ".join(grade.attention))
    SubElement(properties, "property", name="attention", value=attention)
    for_each_case = {"classname": name, "time": f"{grade.seconds / tests:.3f}"}
    for title, verdict, evidence in failures:
        case = SubElement(suite, "testcase", for_each_case, name=_xml_text(title))
        failure = SubElement(case, "failure", message=str(verdict))
        failure.text = "\n".join(map(_xml_text, evidence))
    if not failures:
        SubElement(suite, "testcase", for_each_case, name=grade.verdict)
    if grade.warnings:
        SubElement(suite, "system-out").text = _xml_text(" ".join(grade.warnings))
    return suite


def _known_counts(grade: Grade) -> dict[str, int]:
    """The design's counts. Those of unparsed source may be too low, so their cells stay empty."""
    counts = grade.design or {}
    return {"unparsed": counts["unparsed"]} if counts.get("unparsed") else counts


def _first_finding(grade: Grade) -> str:
    if grade.faults:
        return grade.faults[0].title
    return "(its feedback has a warning)" if grade.warnings else ""


def _no_formula(cell: str) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would take it for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def _xml_text(text: str) -> str:
    return printable(text).translate({0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"})
