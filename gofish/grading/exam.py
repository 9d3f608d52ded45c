"""Grading hand-ins against one set of sessions. Nothing that one of them does can stop the rest."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gofish.errors import HarnessError, WorkerError
from gofish.grading.games import ordinary_games
from gofish.grading.grades import Grade, GradeVerdict
from gofish.grading.hand_in import Preparation
from gofish.grading.marking import mark
from gofish.harness.compare.pair import Pair, Program
from gofish.harness.compare.play import Plan
from gofish.harness.compare.runs import Run
from gofish.harness.parity.generate import generate
from gofish.harness.parity.goldens import load_fingerprints, load_goldens, shortest_first
from gofish.harness.parity.port import Port
from gofish.harness.parity.seeding import follows_seed, seeded
from gofish.harness.parity.sessions import Session, Stale
from gofish.harness.programs.compiler import CompileError
from gofish.harness.programs.finding import SeveralProgramsError
from gofish.harness.report.advice import Invocation
from gofish.system.blame import ProgramError
from gofish.system.limits import OutOfBudgetError, cap_file_sizes
from gofish.system.scratch import scratch_folder
from gofish.system.workers import results_in_order

ONE_BY_ONE = "if that is a whole class, give each hand-in by itself, as in class/*"


@dataclass(frozen=True)
class Answers:
    """The reference, whose run of each session of the exam is recorded once for the whole class."""

    reference: Program[Session]

    def run(self, session: Session) -> Run:
        recorded = session.recorded
        return recorded if isinstance(recorded, Run) else self.reference.run(session)

    def examine(self, session: Session, run: Run) -> Run:
        return run


class Exam(NamedTuple):
    """What every hand-in plays, and how it is built and run."""

    sessions: Sequence[Session]
    reference: Program[Session]
    preparation: Preparation
    invocation: Invocation
    is_strict: bool

    def grade_all(self, names: Sequence[str], jobs: int) -> Generator[Grade, None, None]:
        """The grades, in order. If a hand-in kills its worker, new workers take up the rest."""
        done = 0
        with scratch_folder() as scratch:
            grade = partial(self._grade, scratch)
            while done < len(names):
                try:
                    with closing(results_in_order(grade, names[done:], jobs)) as results:
                        for result in results:
                            done += 1
                            yield result
                except WorkerError:
                    cause = "the process that was grading it was killed"
                    total = len(self.sessions)
                    yield Grade.unplayed(names[done], total, GradeVerdict.NO_START, cause)
                    done += 1

    def _grade(self, parent: Path, name: str) -> Grade:
        """Grade one, in a worker. A missing compiler is no hand-in's fault, and stops them all."""
        cap_file_sizes()
        started = time.monotonic()
        unplayed = partial(Grade.unplayed, name, len(self.sessions))
        argv = [*self.invocation.argv, f"./{name}" if name.startswith("-") else name]
        try:
            with self.preparation.prepared(name, parent) as hand_in:
                command = seeded(hand_in.runnable)
                pair = Pair(Answers(self.reference), command)
                plan = Plan(pair, self.sessions, keep_going=True, most_stopped_runs=1)
                is_compiled = bool(hand_in.runnable.project)
                invocation = self.invocation._replace(argv=argv, is_compiled=is_compiled)
                grade = mark(hand_in, command, plan, invocation, self.is_strict)
        except CompileError as error:
            grade = unplayed(GradeVerdict.NO_BUILD, str(error), error.errors)
        except OutOfBudgetError:
            grade = unplayed(GradeVerdict.OUT_OF_TIME, "its budget was spent before it played")
        except ProgramError as error:
            grade = unplayed(GradeVerdict.NO_START, str(error))
            if isinstance(error, SeveralProgramsError):
                grade.attention.append(ONE_BY_ONE)
        except HarnessError:
            raise
        except Exception as error:  # such as a file that cannot be read
            grade = unplayed(GradeVerdict.NO_START, f"{type(error).__name__}: {error}")
        grade.seconds = time.monotonic() - started
        return grade


def standard_sessions(count: int, seed: int, is_variant: bool) -> list[Session]:
    """The exam's sessions. Ordinary games come first, so a hang on odd input cannot cost them."""
    sessions = ordinary_games(seed) + shortest_first(load_goldens()) + load_fingerprints()
    sessions += [generate(seed, number + 1, is_variant=is_variant) for number in range(count)]
    return list(map(_for_a_changed_game, sessions)) if is_variant else sessions


def _for_a_changed_game(session: Session) -> Session:
    """A session with no recording, but with the old game's run, to tell who has not changed it."""
    old_run = Port().run(Session(session.typed, session.seed))
    return replace(session, recorded=None, run_of_port=old_run)


def answered(sessions: Sequence[Session], reference: Program[Session]) -> list[Session]:
    """The sessions, each with the reference's run as its recording."""
    answers = []
    for session in sessions:
        run = reference.run(session)
        if run.fault or not session.fits_recording(run):
            fault = run.fault or Stale.RECORDING
            raise HarnessError(f"the reference {fault}; try it with `gofish parity`")
        answers.append(replace(session, recorded=run))
    if not follows_seed(reference):
        raise HarnessError("the reference ignores the seed; try it with `gofish parity`")
    return answers
