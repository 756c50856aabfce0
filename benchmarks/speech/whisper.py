"""`python benchmarks/speech/whisper.py MODEL FOLDER… > whisper.jsonl`: Whisper's transcripts.

faster-whisper's pins clash with this project's, so this runs in an environment of its own and
imports nothing from here. MODEL is `openai/whisper-small.en`, converted for CTranslate2.
"""

import json
import sys
import time
from pathlib import Path

from faster_whisper import WhisperModel, decode_audio


def main() -> None:
    model = WhisperModel(sys.argv[1], device="cpu", compute_type="int8", cpu_threads=1)
    for folder in map(Path, sys.argv[2:]):
        for path in sorted(folder.glob("*.opus")):
            samples = decode_audio(str(path))
            began = time.process_time()
            text = "".join(segment.text for segment in model.transcribe(samples)[0])
            row = {"set": folder.name, "file": path.name, "text": text}
            print(json.dumps(row | {"cpu": time.process_time() - began}), flush=True)


if __name__ == "__main__":
    main()
