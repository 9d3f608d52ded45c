"""`gofish parity --debug`: a debugger on the session that fails."""

import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from gofish.errors import HarnessError
from gofish.harness.compare.runs import Fault
from gofish.harness.parity.check import Check
from gofish.harness.parity.checked_build import CheckedBuild
from gofish.harness.parity.seeding import GameProgram
from gofish.system.processes import Launch
from gofish.system.signals import handling

DEBUGGERS = ("lldb", "gdb") if sys.platform == "darwin" else ("gdb", "lldb")
STOP_IN_THE_DEBUGGER = "abort_on_error=1:handle_abort=0"


def debug(game: GameProgram, check: Check) -> None:
    """Run to the undefined behaviour, the crash or the hang. Without one, stop at main."""
    project = game.runnable.project
    if not project:
        raise HarnessError("--debug needs the source code of a program in C or C++")
    if not (debugger := next(filter(shutil.which, DEBUGGERS), None)):
        raise HarnessError("--debug needs gdb or lldb (Debian and Ubuntu: apt install gdb)")
    if session := check.soundness.session:
        launch = CheckedBuild(project, game.command).build(["-g2"]).launch_for(session, live=True)
        for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
            options = f"{launch.environment[name]}:{STOP_IN_THE_DEBUGGER}"
            launch = launch.with_variables({name: options})
        has_fault = check.soundness.has_stopped
    else:
        session = check.examples[0].difference.case
        launch = game.command.launch_for(session, live=True)
        program = project.build_again(["-g", "-O0", "-w"])
        launch = launch._replace(argv=[str(program), *launch.argv[1:]])
        has_fault = isinstance(check.examples[0].difference.verdict, Fault)
    input_file = project.folder / "input"
    input_file.write_bytes(session.typed)
    arguments_for = _gdb_arguments if debugger == "gdb" else _lldb_arguments
    argv = [debugger, *arguments_for(launch, input_file, has_fault)]
    print(f"\nStarting {debugger}, with this seed and input fed in. `run` plays them again.")
    sys.stdout.flush()
    with handling(signal.SIGINT, lambda *_: None):  # Ctrl-C is for the debugger
        subprocess.run(argv, env=launch.environment, cwd=launch.folder)


def _gdb_arguments(launch: Launch, input_file: Path, has_fault: bool) -> list[str]:
    program, *arguments = launch.argv
    steps = [
        "set pagination off",
        f"set args {shlex.join(arguments)} < {shlex.quote(str(input_file))}",
    ]
    steps += ["run", "backtrace -frame-arguments presence"] if has_fault else ["start"]
    return ["-q", *(f"--eval-command={step}" for step in steps), program]


def _lldb_arguments(launch: Launch, input_file: Path, has_fault: bool) -> list[str]:
    steps = [f'settings set target.input-path "{input_file}"']
    steps += ["run"] if has_fault else ["breakpoint set --name main", "run"]
    options = [argument for step in steps for argument in ("-o", step)]
    return [*options, "--", *launch.argv]
