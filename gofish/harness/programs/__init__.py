"""What is it? From a file, a folder, an archive or a command to something that runs.

Every command takes the same route, which starts in `build_folder`. `copying` makes a clean copy,
`finding` says which files are the program, and `project` builds them. Nothing outside this package
calls a compiler.
"""
