"""Trying an empty program in each language, so that no hand-in is blamed for the machine."""

import fcntl
import pickle
from pathlib import Path
from typing import NamedTuple, cast

from gofish.errors import HarnessError
from gofish.grading.hand_in import Preparation
from gofish.grading.languages import LanguageName
from gofish.harness.compare.excerpt import how_it_ended
from gofish.harness.parity.checked_build import find_sanitizers
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.sessions import Session
from gofish.harness.programs.build_folder import Runnable, Settings, build_folder
from gofish.harness.programs.sanitizers import Sanitizers
from gofish.system.blame import ProgramError
from gofish.system.text import error_lines

SOURCES = {
    LanguageName.C: ("empty.c", "#include <stdio.h>\nint main(void) { return 0; }\n"),
    LanguageName.CPP: ("empty.cpp", "#include <cstdio>\nint main() { return 0; }\n"),
    LanguageName.PYTHON: ("empty.py", ""),
}
IF_CONFINED = (
    ". If confinement is the cause, move that tool, gofish and TMPDIR onto Linux's own file system"
    " (under WSL, out of /mnt/c), or grade in a container and pass --unconfined there"
)


class EmptyProgramError(HarnessError):
    """No program in some language can be built and run here."""


class EmptyPrograms(NamedTuple):
    """Each is tried once for a class, by the first worker that needs it. The others wait."""

    preparation: Preparation
    is_strict: bool
    scratch: Path
    """The class's folder for temporary files, in which the workers share what they find."""

    def require(self, language: LanguageName) -> Sanitizers | None:
        """Raise unless it builds and runs. Return the sanitizers that work, if any are wanted."""
        with (self.scratch / f"{language}.tried").open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(0)
            if found_before := file.read():
                return cast(Sanitizers | None, pickle.loads(found_before))
            sanitizers = self._try(language)
            file.write(pickle.dumps(sanitizers))
            return sanitizers

    def _try(self, language: LanguageName) -> Sanitizers | None:
        name, text = SOURCES[language]
        settings = self.preparation.settings._replace(budget=Settings().budget)
        try:
            with build_folder(settings, self.scratch) as folder:
                source = folder.empty_folder / name
                source.write_text(text)
                with self.preparation.built(name, folder.find(source), folder) as runnable:
                    _require_a_clean_run(runnable)
                    if self.is_strict and runnable.project:
                        return find_sanitizers(runnable.project, runnable.launch)
                    return None
        except ProgramError as error:
            advice = IF_CONFINED if self.preparation.is_confined else ""
            raise EmptyProgramError(
                f"even an empty program in {language} fails here, so no hand-in is to blame:"
                f" {error}. Check its compiler or Python, their flags and the limits{advice}"
            ) from None


def _require_a_clean_run(runnable: Runnable) -> None:
    run = GameCommand(runnable.launch).run(Session(b"", seed=1))
    if run.status != 0:
        ending = how_it_ended(run, runnable.launch.seconds)
        raise ProgramError(": ".join([ending, *error_lines(run.errors)[-1:]]))
