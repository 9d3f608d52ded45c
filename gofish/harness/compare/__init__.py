"""Is it the same? Give any two programs the same input, and compare all that they do.

The files read in this order:

runs             A `Case` goes into a program, and a `Run` comes out.
command          Starts a program, and tells how it ended.
pair             Two runs that do not match are a `Difference`.
play             Plays many cases, in worker processes.
tally            Counts them, and gives the verdict and the exit status.
narrow           Sees that a difference repeats, and makes its input short with `shrink`.
excerpt          Marks the first wrong line.
"""
