"""The `transcribe` command."""

import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from oracle_desktop import Oracle, OracleError
from oracle_desktop.cli.console import open_oracle, print_json, progress_bar, warn
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.storage.saving import save

if TYPE_CHECKING:
    from oracle_desktop.speech.transcript import Transcript

SUFFIXES = {"text": ".txt", "srt": ".srt", "vtt": ".vtt"}
"""The formats that a transcript can be written in."""


def transcribe(arguments: Namespace) -> int:
    """Write down what is said in recordings, as text, SRT or WebVTT."""
    from PySide6.QtCore import QCoreApplication

    paths, output = arguments.files, arguments.output
    named = {suffix: name for name, suffix in SUFFIXES.items()}.get(
        output and output.suffix.lower()
    )
    form = arguments.format or named or "text"
    targets = _targets(paths, output, form)
    if len(paths) > 1 and form != "text" and not (output or arguments.json):
        raise OracleError("Subtitles of several recordings need --output with a folder.")
    SPEECH_MODEL.require_installed()
    _application = QCoreApplication.instance() or QCoreApplication([])  # The decoder needs one.
    whole = True
    with open_oracle(arguments) as oracle:
        for path, target in zip(paths, targets, strict=True):
            transcript, trouble = _hear(oracle, path)
            if trouble:
                warn(trouble)
                whole = False
            if transcript.words or not trouble:
                _deliver(transcript, path, target, form, as_json=arguments.json)
    return 0 if whole else 1


def _targets(paths: list[Path], output: Path | None, form: str) -> list[Path | None]:
    """Return where each transcript goes. Refuse now what would fail after an hour's work."""
    if output is None:
        return [None] * len(paths)
    if output.is_dir():
        targets = [output / (path.stem + SUFFIXES[form]) for path in paths]
    elif not output.parent.is_dir():
        raise OracleError(f"There is no folder {output.parent}.")
    elif len(paths) > 1:
        raise OracleError("For several recordings, --output must be a folder that exists.")
    else:
        targets = [output]
    if len(set(targets)) < len(targets):
        raise OracleError("Two recordings have the same name, so one transcript would be lost.")
    if output.is_file() and paths[0].exists() and output.samefile(paths[0]):
        raise OracleError(f"{output} is the recording itself.")
    return [*targets]


def _hear(oracle: Oracle, path: Path) -> tuple["Transcript", str]:
    """Return all that could be heard in `path`, and what was wrong with the file, if anything."""
    from oracle_desktop.speech.transcript import join
    from oracle_desktop.ui.voice.recordings import Recording

    with progress_bar(f"Transcribing {path.name}") as progress:
        recording = Recording(path)
        return join(oracle.listener.phrases(recording.blocks(progress))), recording.trouble


def _deliver(
    transcript: "Transcript", path: Path, target: Path | None, form: str, *, as_json: bool
) -> None:
    from oracle_desktop.formats.cues import write_srt, write_vtt
    from oracle_desktop.speech.cues import cues_of

    if form == "text":
        written = transcript.text + "\n" * bool(transcript.text)
    else:
        written = (write_srt if form == "srt" else write_vtt)(cues_of(transcript.words))
    if not transcript.words:
        warn(f"No speech was heard in {path}.")
    if target:
        save(target, written.encode())
    if as_json:
        print_json({"file": str(path), **asdict(transcript)})
    elif not target:
        sys.stdout.write(written)
        sys.stdout.flush()
