"""Grading hand-ins against one set of sessions. Nothing that one of them does can stop the rest."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from gofish.errors import HarnessError, WorkerError
from gofish.grading.answers import Answers
from gofish.grading.empty_programs import EmptyPrograms
from gofish.grading.grades import Grade, GradeVerdict
from gofish.grading.hand_in import WAS_CONFINED, HandIn, Preparation
from gofish.grading.languages import LanguageName, language_built, language_of, languages_in
from gofish.grading.marking import mark
from gofish.grading.smells.reading import facts_about
from gofish.harness.programs.build_folder import BuildFolder, Found, build_folder
from gofish.harness.programs.compiler import CompileError
from gofish.harness.programs.finding import SeveralProgramsError
from gofish.harness.programs.legacy import CAN_PRELOAD, build_preload, build_shim
from gofish.harness.report.advice import Invocation
from gofish.system.blame import ProgramError
from gofish.system.limits import OutOfBudgetError, cap_file_sizes
from gofish.system.orphans import orphans
from gofish.system.processes import StartError
from gofish.system.scratch import scratch_folder
from gofish.system.workers import results_as_they_come

ONE_BY_ONE = "if that is a whole class, give each hand-in by itself, as in class/*"
KILLED = "the process that was grading it was killed"


class Exam(NamedTuple):
    """What every hand-in plays, and how it is built and run."""

    answers: Answers
    preparation: Preparation
    invocation: Invocation
    is_strict: bool

    @property
    def size(self) -> int:
        return len(self.answers.sessions)

    def grade_all(
        self, names: Sequence[str], jobs: int
    ) -> Generator[tuple[int, Grade], None, None]:
        """Each grade as soon as it is known, with the index of its name."""
        build_shim()  # here, so that no worker has to
        if CAN_PRELOAD:
            build_preload()
        with scratch_folder() as scratch, orphans.adopted():
            grade = partial(self._grade, EmptyPrograms(self.preparation, self.is_strict, scratch))
            with closing(results_as_they_come(grade, names, jobs)) as results:
                for index, result in results:
                    if isinstance(result, WorkerError):
                        orphans.end()  # which its worker would have done
                        result = self._unplayed(names[index], ProgramError(KILLED))
                    elif isinstance(result, Exception):
                        raise result
                    yield index, result

    def _grade(self, empty_programs: EmptyPrograms, name: str) -> Grade:
        """Grade one, in a worker. Only the machine's trouble is raised."""
        cap_file_sizes()
        started, found = time.monotonic(), None
        try:
            with (
                build_folder(self.preparation.settings, empty_programs.scratch) as folder,
                orphans.adopted(),
            ):
                found = self.preparation.find(name, folder)
                grade = self._build_and_mark(name, found, folder, empty_programs)
        except ProgramError as error:
            grade = self._unplayed(name, error)
        except HarnessError:
            raise
        except Exception as error:  # such as a file that cannot be read
            grade = self._unplayed(name, ProgramError(f"{type(error).__name__}: {error}"))
        if found and found.code and not grade.language:
            grade.language = language_of(found.code) or ""
        grade.seconds = time.monotonic() - started
        return grade

    def _build_and_mark(
        self, name: str, found: Found | None, folder: BuildFolder, empty_programs: EmptyPrograms
    ) -> Grade:
        preparation = self.preparation
        if found and not preparation.run:  # an executable starts as a program in C does
            for language in languages_in(found.code) if found.code else [LanguageName.C]:
                empty_programs.require(language)
        with preparation.built(name, found, folder) as runnable:
            built_as = language_built(runnable.project) if runnable.project else None
            hand_in = HandIn(
                name,
                runnable,
                facts=facts_about(runnable.code, folder) if runnable.code else None,
                is_confined=preparation.is_confined,
                is_cut_off=preparation.cuts_off(name),
                sanitizers=empty_programs.require(built_as) if built_as else None,
            )
            argv = [*self.invocation.argv, f"./{name}" if name.startswith("-") else name]
            invocation = self.invocation._replace(argv=argv, is_compiled=bool(built_as))
            grade = mark(hand_in, self.answers, invocation, self.is_strict)
        grade.language = built_as or ""
        return grade

    def _unplayed(self, name: str, error: ProgramError) -> Grade:
        """The flagged grade of a hand-in that caused an error."""
        unplayed = partial(Grade.unplayed, name, self.size)
        if isinstance(error, CompileError):
            grade = unplayed(GradeVerdict.NO_BUILD, str(error), error.errors)
        elif isinstance(error, OutOfBudgetError):
            grade = unplayed(GradeVerdict.OUT_OF_TIME, "its budget was spent before it played")
        else:
            grade = unplayed(GradeVerdict.NO_START, str(error))
        if isinstance(error, SeveralProgramsError):
            grade.attention.append(ONE_BY_ONE)
        has_build_failed = isinstance(error, CompileError) and self.preparation.build
        if self.preparation.is_confined and (has_build_failed or isinstance(error, StartError)):
            grade.flag_and_note(WAS_CONFINED)
        return grade
