"""The voices that can read aloud. Importing this loads Qt's speech module, which is slow.

Only voices that are known to speak on this computer are used. Qt would by default take whichever
engine it finds, and some send their text to a server.
"""

import os
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QCoreApplication, QDataStream, QIODevice, QLocale

from oracle_desktop.errors import OracleError

try:
    from PySide6.QtTextToSpeech import QTextToSpeech, QVoice
except ImportError as error:
    raise OracleError(f"Qt's support for reading aloud could not be loaded ({error}).") from error

ENGINES = ("winrt", "darwin", "macos", "speechd", "flite")
"""In order of preference. Windows' older "sapi" is left out, as online voices plug into it."""
DISPATCHER_MODULES = (
    *("espeak-ng", "espeak-ng-mbrola", "espeak", "espeak-mbrola", "flite", "pico", "rhvoice"),
    *("baratinoo", "cicero", "ibmtts", "kali", "openjtalk", "piper", "voxin"),
)
"""Speech Dispatcher's other modules run any command, or talk to a server, as Festival's does."""

_ENGLISH = QLocale.Language.English
_PLAIN_ACCENTS = ("(America)", "(Great Britain)")
"""eSpeak lists its regional accents before these."""
_NO_VOICE = (
    "There is no voice on this computer to read aloud with. Add one in the system’s speech "
    "settings or, on Linux, install speech-dispatcher and espeak-ng. Online voices are never used."
)


class Synthesizer(NamedTuple):
    engine: QTextToSpeech
    voices: dict[str, QVoice]
    """By name. The first is the default."""


def dispatcher_is_remote() -> bool:
    """Say whether Speech Dispatcher's library is set to reach its server over the network."""
    return os.environ.get("SPEECHD_ADDRESS", "").startswith("inet") or "SPEECHD_HOST" in os.environ


def dispatcher_module(voice: QVoice) -> str:
    """Return the module that a voice belongs to. Qt shows it only in a voice's stored form."""
    stored = QByteArray()
    QDataStream(stored, QIODevice.OpenModeFlag.WriteOnly) << voice
    stream = QDataStream(stored)
    # Its name and locale, and its gender and age, come first.
    _ = stream.readQString(), stream.readQString(), stream.readInt32(), stream.readInt32()
    module = stream.readQVariant()
    return module.toStdString() if isinstance(module, QByteArray) else ""


def _local_voices(engine: QTextToSpeech, locale: QLocale) -> dict[str, QVoice]:
    usual, voices = engine.voice(), engine.allVoices(None)  # type: ignore[arg-type]
    if engine.engine() == "speechd":
        # eSpeak has a hundred variants of each voice, named with a plus sign.
        plain = (voice for voice in voices if "+" not in voice.name())
        voices = [voice for voice in plain if dispatcher_module(voice) in DISPATCHER_MODULES]
    voices.sort(
        key=lambda voice: (
            voice.language() != _ENGLISH,
            voice.locale() != locale,
            not voice.name().endswith(_PLAIN_ACCENTS),
            voice != usual,
            voice.name(),
        )
    )
    return {voice.name(): voice for voice in voices}


def _start(name: str) -> Synthesizer:
    """Start an engine in English. It would fail in a language that it has no voice for."""
    desktop = QLocale()
    locale = desktop if desktop.language() == _ENGLISH else QLocale(_ENGLISH)
    QLocale.setDefault(locale)
    engine = QTextToSpeech(name)
    QLocale.setDefault(desktop)
    working = engine.state() != QTextToSpeech.State.Error
    return Synthesizer(engine, _local_voices(engine, locale) if working else {})


@cache
def synthesizer() -> Synthesizer:
    """Return the first engine that has a voice. It is kept until the program ends."""
    for name in ENGINES:
        remote = name == "speechd" and dispatcher_is_remote()
        if name in QTextToSpeech.availableEngines() and not remote:
            found = _start(name)
            if found.voices:
                found.engine.setParent(QCoreApplication.instance())
                return found
    raise OracleError(_NO_VOICE)


def discard_synthesizer() -> None:
    synthesizer().engine.deleteLater()
    synthesizer.cache_clear()
