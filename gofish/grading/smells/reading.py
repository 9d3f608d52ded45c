"""From a program's code to its facts.

The reading is done in a child process, under limits: a short source can make libclang take
gigabytes, or crash.
"""

import json

from gofish.grading.smells.facts import Facts, Place
from gofish.harness.programs.build_folder import BuildFolder
from gofish.harness.programs.finding import Code
from gofish.harness.programs.kinds import is_other_code
from gofish.system.processes import Finished, StartError


def facts_about(code: Code, folder: BuildFolder) -> Facts | None:
    """The facts, with all that cannot be read as unparsed. None if it is in another language."""
    files = [str(file) for file in code.files if not is_other_code(file)]
    if not files:
        return None
    try:
        done = folder.run_own_module("gofish.grading.smells.child", [str(code.root), *files])
        if done.status == 0:
            return Facts.from_json(json.loads(done.output))
        cause = _cause_of(done)
    except StartError as error:  # it is our reader that does not start, and not their program
        cause = str(error)
    return Facts(unparsed=[Place(files[0], 1, f"it could not be read: {cause}")])


def _cause_of(failure: Finished) -> str:
    if failure.limit:
        return f"the reader passed its limit on {failure.limit.name.lower()}"
    last_lines = failure.errors.decode(errors="replace").strip().splitlines()[-1:]
    return "".join(last_lines) or "the reader crashed"
