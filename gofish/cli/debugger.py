"""`gofish parity --debug`: a debugger on the failing session."""

import shlex
import shutil
import signal
import subprocess
import sys

from gofish.errors import HarnessError
from gofish.parity.seeding import GameProgram
from gofish.parity.sessions import Session
from gofish.system.signals import handling

DEBUGGERS = ("lldb", "gdb") if sys.platform == "darwin" else ("gdb", "lldb")


def debug(game: GameProgram, session: Session, has_fault: bool) -> None:
    """A program that crashes or hangs is run to that point. Any other is stopped at its main."""
    project = game.runnable.project
    if not project:
        raise HarnessError("--debug needs the source code of a program in C or C++")
    if not (debugger := next(filter(shutil.which, DEBUGGERS), None)):
        raise HarnessError("--debug needs gdb or lldb (Debian and Ubuntu: apt install gdb)")
    program, _ = project.build_again(["-g", "-O0", "-w"])
    typed = project.folder / "input"
    typed.write_bytes(session.typed)
    launch = game.command.launch_for(session, live=True)
    arguments = launch.argv[1:]
    if debugger == "gdb":
        feeding = f"set args {shlex.join(arguments)} < {shlex.quote(str(typed))}"
        words = ["-q", "-ex", feeding, "-ex", "run" if has_fault else "start", str(program)]
    else:
        steps = [f'settings set target.input-path "{typed}"', "run"]
        steps[1:1] = [] if has_fault else ["breakpoint set --name main"]
        words = [*(word for step in steps for word in ("-o", step)), "--", str(program), *arguments]
    print(f"\nStarting {debugger}, with this seed and input fed in. `run` plays them again.")
    sys.stdout.flush()
    with handling(signal.SIGINT, lambda *_: None):  # Ctrl-C is for the debugger
        subprocess.run([debugger, *words], env=launch.environment, cwd=launch.folder)
