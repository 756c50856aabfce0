"""`python -m oracle_desktop`, and the entry point of the frozen app."""

import sys

from oracle_desktop.cli import main

sys.exit(main())
