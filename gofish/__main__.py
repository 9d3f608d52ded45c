"""`python -m gofish`."""

import sys

from gofish.cli import main

if __name__ == "__main__":
    sys.exit(main())
