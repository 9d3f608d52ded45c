"""Does a rewrite do what the old program does? `gofish compare`, on top of `harness.compare`.

The rule is that a run does what it would do by hand. Where it cannot, there is no verdict.

comparison       The whole of it, from two programs to a tally and the evidence.
inputs           Reads cases from a folder, and generates new ones from them.
programs         From a name to a command that starts in a copy of a folder.
environment      Finds the user's Python, and the variables that a run gets.
survey           Says what of that folder is copied, linked or left out.
command_in_copy  Starts each run in a fresh copy, which `working_copy` keeps.
real_folders     Sees whether a run has changed something outside its copy.
evidence         Reports a difference.
"""
