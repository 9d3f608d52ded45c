"""What the readers of each language find."""

from dataclasses import dataclass, field
from typing import Any, Self


@dataclass
class Place:
    file: str
    line: int
    name: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.name}".rstrip()


@dataclass
class Function(Place):
    lines: int
    depth: int
    """How deeply its loops, conditions and try blocks are nested."""


@dataclass
class Facts:
    gotos: list[Place] = field(default_factory=list)
    defines: list[Place] = field(default_factory=list)
    globals: list[Place] = field(default_factory=list)
    classes: list[Place] = field(default_factory=list)
    throws: list[Place] = field(default_factory=list)
    catches: list[Place] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    unparsed: list[Place] = field(default_factory=list)
    """Where a file could not be read or parsed, with the reason as the name."""

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        functions = [Function(**function) for function in fields.pop("functions")]
        places = {kind: [Place(**place) for place in fields[kind]] for kind in fields}
        return cls(functions=functions, **places)

    def longest(self) -> Function | None:
        return max(self.functions, key=lambda function: function.lines, default=None)

    def deepest(self) -> Function | None:
        return max(self.functions, key=lambda function: function.depth, default=None)

    def counts(self) -> dict[str, int]:
        """The counts that the gradebook holds."""
        kinds = "gotos", "defines", "globals", "classes", "unparsed", "throws", "catches"
        longest = max((function.lines for function in self.functions), default=0)
        return {kind: len(getattr(self, kind)) for kind in kinds} | {"longest_function": longest}
