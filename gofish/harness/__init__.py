"""The parity harness. Each of its four folders answers one question.

programs  What is it? From a file, folder, archive or command to something that runs.
compare   Is it the same? For any two programs.
parity    Is it Go Fish? The seed, the rules page, the recordings and generated sessions.
report    Where is it not? The first wrong line, and the evidence round it.
"""
