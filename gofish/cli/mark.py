"""`gofish mark`: the feedback that a teacher's `gofish grade` would give on your own work."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from gofish.cli import grade
from gofish.cli.options import folder_path
from gofish.errors import SettingsError
from gofish.grading.empty_programs import EmptyProgramError
from gofish.grading.feedback import StudentsCheck, lines_for_the_student
from gofish.grading.grades import Grade
from gofish.grading.hand_in import WHAT_CONFINEMENT_ALLOWS
from gofish.system import confinement
from gofish.system.signals import stop_signals
from gofish.system.text import printable

EXAMPLES = """\
examples:
  gofish mark .
  gofish mark my-work.zip

This is for your own code: where it cannot be confined, it is run all the same.
Status: 0 parity, 1 no parity or undefined behaviour, 2 could not run."""


def add_arguments(parser: ArgumentParser) -> None:
    text = "your work: a folder, an archive or a file"
    parser.add_argument("path", type=folder_path, metavar="PATH", help=text)


@stop_signals.as_interrupts()
def run(args: Namespace) -> int:
    if not args.path.exists():
        raise SettingsError(f"there is no file or folder {args.path}")
    name, why_unconfined = str(args.path), confinement.why_not_available()
    try:
        result = _graded(name, is_confined=not why_unconfined)
    except EmptyProgramError:
        if why_unconfined:
            raise
        why_unconfined = "confinement blocks its compiler or Python"
        result = _graded(name, is_confined=False)
    check = StudentsCheck(was_confined=not why_unconfined)
    print("\n".join(lines_for_the_student(result, check)))
    if why_unconfined:
        print(
            f"\nNote: It was not confined here, since {printable(why_unconfined)}. Your teacher's"
            f" grading will confine it, which lets it {WHAT_CONFINEMENT_ALLOWS}."
        )
    return 0 if result.passes else 1


def _graded(name: str, is_confined: bool) -> Grade:
    """With the very defaults of `gofish grade`."""
    parser = ArgumentParser()
    grade.add_arguments(parser)
    args = parser.parse_args(["--", name] if is_confined else ["--unconfined", "--", name])
    with ExitStack() as stack:
        [(_, result)] = grade.exam_from(args, stack).grade_all([name], jobs=1)
    return result
