"""The parts of the game in which a program can go astray, and what to check in each."""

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
        "The deal must come from the 1979 generator and shuffle. Try the generator first against"
        " the test values in docs/classic.md: seed 1 gives 16838, 5758, 10113. Then, for n from 52"
        " down to 1, swap cards rand() % n and n - 1, and give the computer the first seven.",
    )
    FIRST_TURN = ("who moves first", "The person always has the first turn.")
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
    ANSWER = (
        "the answer to an ask",
        "Check which rank the line means, and who answers. Each line is read once. A hit takes all"
        " the cards of that rank out of the giver's hand.",
    )
    BOOKED = (
        "asking for a booked rank",
        "A rank that the person has already booked is accepted, and goes fishing.",
    )
    CHOICE = (
        "the computer's choice",
        "The computer chose another rank. Compare yours with the rule in docs/classic.md. These are"
        " easy to miss: its count of what it has seen is one byte, so 256 is 0; that count takes in"
        " refused asks and lucky draws; it uses up a random number even to pick among one rank; and"
        " a p turns the pro level on wherever it stands before an error.",
    )
    FISHING = (
        "fishing",
        "Draws go on through the deck from where the deal stopped. Drawing the rank asked for earns"
        " another draw, not another ask. Only the person's draws are shown, and an empty pool"
        " prints No more cards.",
    )
    BOOKS = (
        "making a book",
        "A book is announced as soon as its fourth card arrives, by an ask or a draw, but never in"
        " the deal.",
    )
    EMPTY_HAND = (
        "an empty hand",
        "An empty hand draws one card and its turn ends; if the pool is empty too, the game is"
        " over. The person is prompted first, even with no cards.",
    )
    HAND = (
        "the hand that is shown",
        "List each card outside books, in the order A 2 ... 10 J Q K, and then any books. Cards"
        " that are handed over leave the giver's hand.",
    )
    STATUS = (
        "the status",
        "An empty line shows the level if it is pro, the computer's books if it has any, its cards"
        " outside books and the pool, and then prompts with a capital Y.",
    )
    TURN = (
        "what follows an ask",
        "A hit or a refused ask is followed by Guess again or I get another guess, even with an"
        " empty hand, and then by a new prompt or ask. After fishing, the other side has the turn.",
    )
    RESULT = ("the result", "The side with more books wins. The computer's are listed first.")
    END_OF_INPUT = (
        "the end of input",
        "At the end of input, print nothing more on standard output and exit with status 1. A last"
        " line with no newline must not be played. Most line readers hide whether the newline was"
        " there, so test for the end of input after each line, or read single bytes.",
    )
    EXIT = ("the end of the game", "After the result, print nothing more and exit with status 0.")
    EARLY_STOP = (
        "stopping too soon",
        "Play on until the game is over or the input ends. If it stops on reading a line: one may"
        " be of any length, and hold any bytes, or none. scanf and >> skip newlines, so read whole"
        " lines or single bytes.",
    )
    UNKNOWN = ("the play", "")
    EXTRA_TEXT = (
        "extra text",
        "Print only the game on standard output. Anything else can go to standard error.",
    )
    STANDARD_ERROR = (
        "game text on standard error",
        "The whole game goes to standard output, its prompts and its what? too.",
    )

    def __init__(self, title: str, advice: str) -> None:
        self.title = title
        self.advice = advice
