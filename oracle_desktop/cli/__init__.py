"""The `oracle-desktop` command."""

import io
import os
import sys
from collections.abc import Sequence

from oracle_desktop.cli.arguments import parse
from oracle_desktop.cli.console import warn
from oracle_desktop.storage import log


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, or open the editor, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="")
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        if arguments.command is None:
            from oracle_desktop.ui.app import run

            return run(arguments.files)
        status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader has what it wanted, as with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        warn(log.explain("The command" if arguments.command else "The editor", error))
        return 1
    return status
