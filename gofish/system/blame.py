"""Whose fault an error is."""

from gofish.errors import HarnessError


class ProgramError(HarnessError):
    """Trouble that the program under test can cause, by its files or by what it does.

    In grading it costs that one hand-in its mark. Every other `HarnessError` is the machine's
    trouble, and stops the class.
    """
