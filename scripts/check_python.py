"""Says so if this Python is too old for Fifteen. It must run on any Python, even Python 2."""

import sys

OLDEST = (3, 11)

if sys.version_info[:2] < OLDEST:
    sys.exit(
        "Fifteen needs Python "
        + ".".join(map(str, OLDEST))
        + " or later and this is "
        + ".".join(map(str, sys.version_info[:2]))
        + ": install a newer one from python.org, then run make play PYTHON=python3.13 "
        + "(or whichever you got)."
    )
