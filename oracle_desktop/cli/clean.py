"""The `clean` command."""

import difflib
import sys
import textwrap
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from oracle_desktop import Cleanup, Oracle, OracleError
from oracle_desktop.cli.console import label, open_oracle, print_json, progress_bar, warn
from oracle_desktop.formats.reading import LARGEST_INPUT, is_word_name, read_content
from oracle_desktop.formats.text import Content
from oracle_desktop.storage import saving
from oracle_desktop.storage.documents import DoubtfulEncoding, check_size, read_bytes


def clean(arguments: Namespace) -> int:
    """Correct garbled words in text, Word files, Whisper or Vosk JSON, SRT or WebVTT."""
    names, output = arguments.files, arguments.output
    if arguments.in_place and (output or "-" in names or arguments.plain):
        raise OracleError("--in-place needs files, and goes with neither --output nor --plain.")
    if output and len(names) > 1:
        raise OracleError("--output takes the result of one file. For several, use --in-place.")
    if output and output.exists() and Path(names[0]).exists() and output.samefile(names[0]):
        raise OracleError(f"{output} is the input. To overwrite it, use --in-place.")
    saving.finish_interrupted_saves()
    status = 0
    with open_oracle(arguments) as oracle:
        for name in names:
            try:
                _clean_one(oracle, name, arguments)
            except OracleError as error:
                warn(f"{error}{_how_to_choose(error)}")
                status = 1
    return status


def _how_to_choose(error: OracleError) -> str:
    if not isinstance(error, DoubtfulEncoding):
        return ""
    guesses = f", such as {' or '.join(error.likely[:3])}" if error.likely else ""
    return f" It was left unchanged. Name its encoding with --encoding{guesses}."


def _read(name: str) -> bytes:
    if name != "-":
        return read_bytes(Path(name), LARGEST_INPUT)
    data = sys.stdin.buffer.read(LARGEST_INPUT + 1)
    check_size(len(data), label(name), LARGEST_INPUT)
    return data


def _clean_one(oracle: Oracle, name: str, arguments: Namespace) -> None:
    content = read_content(_read(name), label(name), arguments.format, arguments.encoding)
    with progress_bar("Cleaning") as progress:
        cleanup = oracle.clean(
            content.text,
            punctuation=arguments.punctuation,
            capitals=arguments.capitals,
            fillers=arguments.fillers,
            sentences=arguments.sentences,
            numbers=arguments.numbers,
            confidences=content.confidences,
            progress=progress,
        )
    if arguments.output:
        saving.save(arguments.output, _converted(content, cleanup, arguments))
    elif arguments.in_place and cleanup.text != content.text:
        saving.save(Path(name), _corrected(content, cleanup, name))
    if arguments.json:
        print_json(asdict(cleanup))
    elif arguments.diff:
        _print_diff(content.text, cleanup, name)
    elif not (arguments.output or arguments.in_place):
        result = content.plain(cleanup) if arguments.plain else content.rewrite(cleanup)
        sys.stdout.write(result + "\n" * (sys.stdout.isatty() and not result.endswith("\n")))


def _corrected(content: Content, cleanup: Cleanup, name: str) -> bytes:
    data, losses = content.corrected(cleanup)
    for loss in losses:
        warn(f"{label(name)}: {loss}")
    return data


def _converted(content: Content, cleanup: Cleanup, arguments: Namespace) -> bytes:
    """Return the input's format, unless the output's name or --plain asks for another."""
    from oracle_desktop.formats.word.file import WordFile

    to_word, from_word = is_word_name(arguments.output), isinstance(content, WordFile)
    if to_word == from_word and not arguments.plain:
        return _corrected(content, cleanup, arguments.files[0])
    words = content.plain(cleanup)
    return WordFile.blank().with_text(words).data if to_word else content.encoding.encode(words)


def _print_diff(text: str, cleanup: Cleanup, name: str) -> None:
    old, new = text.splitlines(), cleanup.text.splitlines()
    for line in difflib.unified_diff(old, new, name, f"{name} (cleaned)", n=0, lineterm=""):
        print(line)
    number, reached = 1, 0
    for found in cleanup.corrections:
        number += text.count("\n", reached, found.start)
        reached = found.start
        heard, *choices = map(_on_one_line, [found.original, *found.alternatives])
        change = f"{heard} -> {', '.join(choices)} ({found.confidence:.0%})"
        print(f"{'!' if found.applied else '?'} line {number}: {change} {found.reason}")


def _on_one_line(text: str) -> str:
    return textwrap.shorten(text.replace("\n", "¶"), 80, placeholder=" …") or "(nothing)"
