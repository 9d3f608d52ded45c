"""Grading hand-ins against one set of cases. Nothing that one of them does can stop the rest."""

import tempfile
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from gofish.diagnosis.invocation import Invocation
from gofish.errors import HarnessError, WorkerError
from gofish.grading.games import ordinary_games
from gofish.grading.grades import Grade, GradeVerdict
from gofish.grading.hand_ins import Settings, Workshop
from gofish.grading.marking import Remembered, mark
from gofish.parity.command import Command
from gofish.parity.compare import Pair
from gofish.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.parity.harness import Plan
from gofish.parity.port import Port
from gofish.parity.seeding import follows_seed
from gofish.parity.sessions import Case
from gofish.parity.sources import CompileError
from gofish.system.limits import OutOfBudgetError, cap_file_sizes
from gofish.system.processes import StartError
from gofish.system.workers import results_in_order


class Exam(NamedTuple):
    """The cases that every hand-in plays, with the reference's runs worked out once."""

    plan: Plan
    settings: Settings
    invocation: Invocation

    @classmethod
    def set(
        cls, reference: Command, cases: Sequence[Case], settings: Settings, invocation: Invocation
    ) -> Self:
        answers = Remembered({c.session: reference.run(c.session) for c in cases}, reference)
        pair = Pair(answers, reference, invocation.is_variant)
        for case in cases:
            if wrong := pair.compare(case, answers.run(case.session)):
                raise HarnessError(f"the reference {wrong.verdict}; try it with `gofish parity`")
        if invocation.reference and not follows_seed(reference):
            raise HarnessError("the reference ignores the seed; try it with `gofish parity`")
        cases = [case._replace(recorded=answers.run(case.session)) for case in cases]
        return cls(Plan(pair, cases, keep_going=True, patience=1), settings, invocation)

    def grade_all(self, names: Sequence[str], jobs: int) -> Generator[Grade, None, None]:
        """If a hand-in kills its worker, new workers take up the rest."""
        done = 0
        with tempfile.TemporaryDirectory(prefix="gofish-", ignore_cleanup_errors=True) as scratch:
            grade = partial(self._grade, Path(scratch).resolve())
            while done < len(names):
                try:
                    with closing(results_in_order(grade, names[done:], jobs)) as results:
                        for result in results:
                            done += 1
                            yield result
                except WorkerError:
                    cause = "the process that was grading it was killed"
                    yield Grade.unplayed(names[done], self.plan.size, GradeVerdict.NO_START, cause)
                    done += 1

    def _grade(self, parent: Path, name: str) -> Grade:
        """This runs in a worker. A missing compiler is no hand-in's fault, and stops them all."""
        cap_file_sizes()
        started, unplayed = time.monotonic(), partial(Grade.unplayed, name, self.plan.size)
        scratch = tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)
        workshop = Workshop(Path(scratch.name), self.settings)
        try:
            with scratch:
                grade = mark(name, workshop.prepare(name), self.plan, self.invocation)
        except CompileError as error:
            grade = unplayed(GradeVerdict.NO_BUILD, str(error), error.errors)
        except StartError as error:
            grade = unplayed(GradeVerdict.NO_START, str(error))
        except OutOfBudgetError:
            grade = unplayed(GradeVerdict.OUT_OF_TIME, "its budget was spent before it played")
        except HarnessError:
            raise
        except Exception as error:  # such as a damaged zip, or a file that cannot be read
            grade = unplayed(GradeVerdict.NO_START, f"{type(error).__name__}: {error}")
        grade.seconds = time.monotonic() - started
        grade.remove_paths(f"{workshop.files}/", f"{scratch.name}/", scratch.name)
        return grade


def standard_cases(sessions: int, seed: int, is_variant: bool) -> list[Case]:
    """The ordinary games come first, so that a hang on odd input cannot cost them."""
    recordings = shortest_first(load_goldens()) + load_fingerprints()
    draft = Plan(Pair(Port(), Port(), is_variant), recordings, sessions, seed)
    return ordinary_games(seed) + [draft.case(number)[0] for number in range(draft.size)]
