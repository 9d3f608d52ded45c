"""The parity harness. Each of its five folders answers one question.

programs    What is it? From a file, folder, archive or command to something that runs.
compare     Is it the same? For any two programs.
safety_net  Would it be the same by hand? The inputs and the folders of `gofish compare`.
parity      Is it Go Fish? The seed, the rules page, the recordings and generated sessions.
report      Where is it not? The findings of a Go Fish check, in words.
"""
