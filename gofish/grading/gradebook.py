"""Grades as a table, as CSV and as JUnit XML. Names stay text in each."""

import csv
import io
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from rich.cells import cell_len, set_cell_size

from gofish.grading.grades import Grade
from gofish.grading.score import Parts
from gofish.harness.report.text_report import evidence_lines
from gofish.system.text import printable

COLUMNS = (
    *("name", "score", "verdict", "first_finding", "findings", "matched", "total", "not_played"),
    *("attention", *Parts._fields, "gotos", "defines", "globals", "classes", "unparsed"),
    *("unsound", "task", "throws", "catches", "longest_function"),
)
FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def text_lines(grades: Sequence[Grade], seed: int) -> Iterator[str]:
    """The table, and the reasons why some rows need a look."""
    rows = [("submission", "score", "task", "verdict")]
    for grade in grades:
        score = f"{grade.score:.2f}{' !' if grade.attention else ''}"
        task = f"not met: {', '.join(grade.task)}" if grade.task else "met"
        first = _first_finding(grade) if grade.score else ""  # with none, the flag gives the cause
        verdict = first if first.startswith(grade.verdict) else f"{grade.verdict}: {first}"
        task = grade.why_no_task if grade.task is None else task
        rows.append((printable(grade.name), score, task, printable(verdict.removesuffix(": "))))
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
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
    for grade in grades:
        texts = {
            "name": grade.name,
            "verdict": grade.verdict,
            "first_finding": _first_finding(grade),
            "attention": "; ".join(grade.attention),
            "unsound": "; ".join(grade.unsound),
            "task": grade.why_no_task if grade.task is None else "; ".join(grade.task),
        }
        shares = {"score": grade.score, **grade.shares()}
        writer.writerow(
            {column: _no_formula(printable(cell)) for column, cell in texts.items()}
            | {column: f"{share:.2f}" for column, share in shares.items()}
            | {column: getattr(grade, column) for column in ("matched", "total", "not_played")}
            | {"findings": len(grade.faults), **_known_counts(grade)}
        )
    return text.getvalue().encode("utf-8-sig" if with_bom else "utf-8")


def as_junit(grades: Sequence[Grade], gofish: str) -> bytes:
    """A suite for each submission, with a failed case for each finding, or one case that passes."""
    root = ElementTree.Element("testsuites", time=f"{sum(g.seconds for g in grades):.3f}")
    for grade in grades:
        failures = [(f.title, f.verdict, evidence_lines(f, gofish)) for f in grade.faults]
        failures += [(line, "unsound", iter([line])) for line in grade.unsound]
        name, count = _xml_text(grade.name), len(failures)
        totals = {"tests": str(count or 1), "failures": str(count), "errors": "0", "skipped": "0"}
        suite = ElementTree.SubElement(
            root, "testsuite", totals, name=name, time=f"{grade.seconds:.3f}"
        )
        each = {"classname": name, "time": f"{grade.seconds / (count or 1):.3f}"}
        properties = ElementTree.SubElement(suite, "properties")
        facts = {"score": f"{grade.score:.2f}", "verdict": grade.verdict}
        for key, value in (facts | {"attention": "; ".join(grade.attention)}).items():
            ElementTree.SubElement(properties, "property", name=key, value=_xml_text(value))
        for title, verdict, evidence in failures:
            case = ElementTree.SubElement(suite, "testcase", each, name=_xml_text(title))
            failure = ElementTree.SubElement(case, "failure", message=str(verdict))
            failure.text = "\n".join(map(_xml_text, evidence))
        if not failures:
            ElementTree.SubElement(suite, "testcase", each, name=grade.verdict)
        if grade.warnings:
            ElementTree.SubElement(suite, "system-out").text = _xml_text(" ".join(grade.warnings))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _known_counts(grade: Grade) -> dict[str, int]:
    """Those of a source that was not parsed may be too low, so their cells stay empty."""
    counts = grade.design or {}
    return {"unparsed": counts["unparsed"]} if counts.get("unparsed") else counts


def _first_finding(grade: Grade) -> str:
    if grade.faults:
        return grade.faults[0].title
    return "(its feedback has a warning)" if grade.warnings else ""


def _no_formula(cell: str) -> str:
    """A spreadsheet takes a leading apostrophe to mean that the rest is text."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def _xml_text(text: str) -> str:
    return printable(text).translate({0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"})
