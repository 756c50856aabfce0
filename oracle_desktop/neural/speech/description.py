"""The speech model, NVIDIA's Parakeet TDT 0.6B v3, and Silero's bundled voice detector."""

from pathlib import Path

from oracle_desktop.errors import Progress
from oracle_desktop.neural.models import Model, Published, Source
from oracle_desktop.neural.speech.layout import ENCODER, JOINT, PIECES, PREDICTOR, WEIGHTS


def _convert(source: Path, target: Path, progress: Progress) -> None:
    from oracle_desktop.neural.speech.convert import convert  # ONNX is slow to import.

    convert(source, target, progress)


SPEECH_MODEL = Model(
    "speech-model",
    "speech model",
    (ENCODER, PREDICTOR, JOINT, WEIGHTS, PIECES),
    Source(
        "nvidia/parakeet-tdt-0.6b-v3",
        "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
        (
            Published(
                "tokenizer.json",
                1_159_960,
                "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91",
            ),
            Published(
                "model.safetensors",
                2_508_311_120,
                "3a2026366188c8c68598edbbff92f8d11590a08e0ae2e6775544e7b07d6a5e11",
            ),
        ),
        _convert,
    ),
)

VOICE_DETECTOR = Model("speech", "voice detector", ("silero_vad_16k_sequence.onnx",))
