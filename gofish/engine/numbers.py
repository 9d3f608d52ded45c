"""The one check on whole numbers."""

import operator
from typing import Any

from gofish.errors import SettingsError


def whole_number(value: Any, what: str) -> int:
    """Take what Python takes as an index, such as numpy's integers, and return a plain `int`."""
    try:
        return operator.index(value)
    except TypeError:
        raise SettingsError(f"{what} must be a whole number, not {value!r}") from None
