"""Making text from outside safe to show on a terminal."""


def printable(text: str) -> str:
    """The text with control characters spelled out, so that none can act on a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
