"""The cache gives only what would be built now."""

from pathlib import Path

from helpers import written

from gofish.harness.programs.build_folder import Settings, build_folder
from gofish.harness.programs.cache import cached


def test_a_damaged_result_is_built_again(monkeypatch):
    monkeypatch.setattr("gofish.harness.programs.cache.cache_folder", lambda: Path("cache"))
    assert cached("slot", "recipe", lambda: b"first") == cached("slot", "recipe", bytes)
    [file] = Path("cache").iterdir()
    file.write_bytes(file.read_bytes().replace(b"first", b"worst"))
    assert cached("slot", "recipe", lambda: b"again") == b"again"


def test_a_program_that_was_linked_without_the_shim_is_linked_again_with_it():
    name = written("a.c", "int main() { srand(5); return rand() % 100; }")
    statuses = set()
    for should_link_shim in (False, True):
        with build_folder(Settings(should_link_shim=should_link_shim)) as folder:
            launch = folder.prepare(name).launch.with_variables({"FISH_SEED": "1"})
            statuses.add(launch.run().status)
    assert len(statuses) == 2
