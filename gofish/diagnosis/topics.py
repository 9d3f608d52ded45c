"""The parts of the game in which a program can go astray.

A topic has advice only where the marked line cannot show the rule. A fault in the play may come
from anywhere in the program, so there a guess would mislead.
"""

from enum import Enum


class Topic(Enum):
    """A name for the report, and advice."""

    OTHER_GAME = (
        "this is not the 1979 dialogue",
        "None of its prompts is one of the 1979 game's. The program must print that game's very"
        " words, and deal with its generator. docs/classic.md describes both.",
    )
    OPENING = (
        "the opening question",
        "Only the first byte counts. A newline or a lower-case n means no; any other byte, N and a"
        " space too, prints the rules at once. The rest of the line is then dropped."
        " Read whole lines or single bytes: scanf and >> skip newlines.",
    )
    UNFINISHED_OPENING = (
        "an opening line with no newline",
        "The rules page comes on the first byte, before the test for the end of input. So print"
        " the page first, and only then stop because the line has no newline.",
    )
    CARRIAGE_RETURN = (
        "a carriage return",
        "To this game \\r is a byte like any other, and not part of the end of a line. It looks as"
        " if your line reader drops \\r. Read single bytes, and end a line at \\n alone.",
    )
    DEAL = (
        "the deal",
        "The cards must come from the generator and the shuffle of 1979, in the same order of"
        " calls; <random> gives others. docs/classic.md describes both, with test values.",
    )
    ERRORS = (
        "which lines are errors",
        "A line may hold one rank (1 is ten, and 0 may follow it), p, spaces and tabs; letters"
        " may be capitals. Any other byte, a carriage return too, drops the rest of the line and"
        " prints what? once.",
    )
    AFTER_ERROR = (
        "the line after an error",
        "A rank typed before an error stays pending. After 2x, the line 3 is another error, and"
        " an empty line asks for twos.",
    )
    BOOKED = (
        "asking for a booked rank",
        "A rank that the person has already booked is accepted, and goes fishing.",
    )
    END_OF_INPUT = (
        "the end of input",
        "At the end of input, print nothing more on standard output and exit with status 1. A last"
        " line with no newline must not be played. Most line readers hide whether the newline was"
        " there, so test for the end of input after each line, or read single bytes.",
    )
    EXIT = ("the end of the game", "After the result, print nothing more and exit with status 0.")
    EXTRA_TEXT = (
        "extra text",
        "Print only the game on standard output. Anything else can go to standard error.",
    )
    STANDARD_ERROR = (
        "game text on standard error",
        "The whole game goes to standard output, its prompts and its what? too.",
    )
    EARLY_STOP = "stopping too soon"
    FIRST_TURN = "who moves first"
    ANSWER = "the answer to an ask"
    CHOICE = "the computer's choice"
    FISHING = "fishing"
    BOOKS = "making a book"
    EMPTY_HAND = "an empty hand"
    HAND = "the hand that is shown"
    STATUS = "the status"
    TURN = "what follows an ask"
    RESULT = "the result"
    UNKNOWN = "the play"

    def __init__(self, title: str, advice: str = "") -> None:
        self.title = title
        self.advice = advice
