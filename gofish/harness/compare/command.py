"""Running a program outside this process, and telling how it ended."""

from dataclasses import dataclass, replace
from typing import Generic

from gofish.harness.compare.runs import AnyCase, Fault, Run
from gofish.system.limits import Limit
from gofish.system.processes import Launch

STOPPED_AS = {
    Limit.TIME: Fault.HANG,
    Limit.OUTPUT: Fault.FLOOD,
    Limit.DISK: Fault.DISK,
    Limit.MEMORY: Fault.MEMORY,
}


@dataclass(frozen=True)
class Command(Generic[AnyCase]):
    """A program that is started afresh for each case."""

    launch: Launch

    def run(self, case: AnyCase, end_input: bool = True, live: bool = False) -> Run:
        """With `live`, no buffer holds output back. Without `end_input`, the input stays open."""
        done = self.launch_for(case, live).run(case.typed, end_input, live)
        run = Run(done.output, done.status, done.errors, None, done.limit, done.was_busy)
        if done.limit:
            return run._replace(fault=STOPPED_AS[done.limit])
        return run._replace(fault=Fault.CRASH) if self.has_crashed(run) else run

    def launch_for(self, case: AnyCase, live: bool) -> Launch:
        return self.launch

    def has_crashed(self, run: Run) -> bool:
        """Any exit status may be meant, but an end by a signal never is."""
        return run.status is not None and run.status < 0

    def examine(self, case: AnyCase, run: Run) -> Run:
        """After a fault, run it again to find any output that was lost in a buffer."""
        if not run.fault:
            return run
        # A program that was busy gets its input held open this time. If it then waits quietly,
        # it was the end of the input that kept it busy.
        may_spin = run.was_busy and run.limit in (Limit.TIME, Limit.OUTPUT)
        seconds = self.launch.seconds
        if run.was_busy:  # it may well use all its time again, so it gets less
            seconds /= 3
        command = replace(self, launch=self.launch._replace(seconds=seconds))
        again = command.run(case, end_input=not may_spin, live=True)
        if run.fault != Fault.FLOOD and again.output.startswith(run.output):
            run = run._replace(output=again.output)
        if may_spin and again.fault == Fault.HANG and not again.was_busy:
            run = run._replace(fault=Fault.SPIN)
        return run
