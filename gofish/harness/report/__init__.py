"""Where is it not the same? The first wrong line, and the evidence round it.

Nothing here runs a program or guesses at a cause, and no count or score depends on it.
"""
