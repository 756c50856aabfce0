"""The `clean` command."""

import difflib
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from oracle_desktop import Cleanup, Oracle, OracleError
from oracle_desktop.cli.console import label, open_oracle, print_json, progress_bar, read_input
from oracle_desktop.formats.transcripts import read_transcript
from oracle_desktop.storage.documents import write_bytes


def clean(arguments: Namespace) -> None:
    """Correct garbled words in text, Whisper or Vosk JSON, SRT or WebVTT."""
    names, output = arguments.files, arguments.output
    if arguments.in_place and (output or "-" in names or arguments.plain):
        raise OracleError("--in-place needs files, and goes with neither --output nor --plain.")
    if output and len(names) > 1:
        raise OracleError("--output takes the result of one file. For several, use --in-place.")
    if output and output.exists() and Path(names[0]).exists() and output.samefile(names[0]):
        raise OracleError(f"{output} is the input. To overwrite it, use --in-place.")
    with open_oracle(arguments) as oracle:
        for name in names:
            _clean_one(oracle, name, arguments)


def _clean_one(oracle: Oracle, name: str, arguments: Namespace) -> None:
    source, encoding = read_input(name)
    transcript = read_transcript(source, label(name), arguments.format)
    with progress_bar("Cleaning") as progress:
        cleanup = oracle.clean(
            transcript.text,
            punctuation=arguments.punctuation,
            capitals=arguments.capitals,
            fillers=arguments.fillers,
            confidences=transcript.confidences,
            progress=progress,
        )
    result = cleanup.text if arguments.plain else transcript.write(cleanup)
    target = Path(name) if arguments.in_place else arguments.output
    if target and not (arguments.in_place and result == source):
        write_bytes(target, encoding.encode(result))
    if arguments.json:
        print_json(asdict(cleanup))
    elif arguments.diff:
        _print_diff(transcript.text, cleanup, name)
    elif not target:
        sys.stdout.write(result + "\n" * (sys.stdout.isatty() and not result.endswith("\n")))


def _print_diff(text: str, cleanup: Cleanup, name: str) -> None:
    old, new = text.splitlines(), cleanup.text.splitlines()
    for line in difflib.unified_diff(old, new, name, f"{name} (cleaned)", n=0, lineterm=""):
        print(line)
    number, reached = 1, 0
    for found in cleanup.corrections:
        if not found.applied:
            number += text.count("\n", reached, found.start)
            reached = found.start
            choices = ", ".join(found.alternatives)
            print(f"? line {number}: {found.original} -> {choices} ({found.confidence:.0%})")
