"""Runs one of the builder's commands."""

import argparse
from collections.abc import Callable

from oracle_desktop.errors import OracleError


def run(parser: argparse.ArgumentParser, build: Callable[..., None]) -> None:
    """Call `build` with the parsed arguments, and report a failure in one line."""
    try:
        build(**vars(parser.parse_args()))
    except (OracleError, OSError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
