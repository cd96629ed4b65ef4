"""One file for each command. Each is imported only when it is wanted, to start quickly.

Each defines a click command called `command`. Its docstring is the text of `--help`, and a number
that it returns is the exit status.
"""
