"""The assignment's requirements, as far as a count can tell. They never change a score."""

from collections.abc import Iterator, Mapping, Sequence

FEWEST_CLASSES = 3
REQUIREMENTS = {
    "gotos": "no goto",
    "defines": "no #define, except for include guards",
    "globals": "no global or static variable that can be changed",
    "classes": f"at least {FEWEST_CLASSES} classes, for the game, the players and the console",
    "exceptions": "an exception that is thrown, and one that is caught",
    "exit": "an exit with status 1 when the input ends",
}
STARTERS_SMELLS = {"gotos": 9, "defines": 18, "globals": 10}  # a test holds these to fish.c


def unmet(counts: Mapping[str, int], misses_the_end: bool = False) -> list[str] | None:
    """The requirements that are not met. None if that is unknown, as some code was not parsed."""
    if counts["unparsed"]:
        return None
    is_unmet = {smell: counts[smell] > 0 for smell in STARTERS_SMELLS}
    is_unmet["classes"] = counts["classes"] < FEWEST_CLASSES
    is_unmet["exceptions"] = not (counts["throws"] and counts["catches"])
    is_unmet["exit"] = misses_the_end
    return [name for name in REQUIREMENTS if is_unmet[name]]


def doubts(counts: Mapping[str, int]) -> Iterator[str]:
    kept = sum(min(counts[smell], most) for smell, most in STARTERS_SMELLS.items())
    if kept > sum(STARTERS_SMELLS.values()) / 2:
        yield "it keeps most of the starter's gotos, defines and globals"


def task_lines(task: Sequence[str] | None, when_met: str) -> list[str]:
    if task is None:
        return ["The task is unknown, as not all of the source could be parsed."]
    if not task:
        return [when_met]
    lines = [f"  {REQUIREMENTS[name]}" for name in task]
    return ["The task is not met yet. It asks for:", *lines]
