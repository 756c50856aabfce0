"""Train the sentence tagger, or export a trained one for ONNX Runtime."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from builder.command import run
from builder.corpus import WEIGHTS
from builder.neural.export import export
from oracle_desktop.errors import OracleError
from oracle_desktop.neural.punctuation import PUNCTUATION_MODEL


def _train(**arguments: Any) -> None:
    if not find_spec("torch"):
        raise OracleError("Training needs PyTorch: pip install -e '.[neural]'")
    from builder.neural.training import train

    train(**arguments)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder.neural", description=__doc__)
    steps = parser.add_subparsers(required=True)
    training = steps.add_parser("train", help="fine-tune a BERT on a corpus")
    training.add_argument("base", type=Path, help="a folder with all-MiniLM-L6-v2")
    training.add_argument("corpus", type=Path, help="each file or subfolder in it is one source")
    training.add_argument("output", type=Path, help="a folder for the trained model")
    training.add_argument("--weights", type=Path, default=WEIGHTS, help="TOML: source = weight")
    training.add_argument("--seconds", type=int, default=240, help="how long to train")
    training.add_argument("--batch", type=int, default=512, help="windows in each step")
    training.set_defaults(step=_train)
    exporting = steps.add_parser("export", help="make a trained model ready to run")
    exporting.add_argument("trained", type=Path, help="the folder that train wrote")
    exporting.add_argument(
        "-o", "--output", type=Path, default=PUNCTUATION_MODEL.folder, help="default: the bundled"
    )
    exporting.set_defaults(step=export)
    run(parser, lambda step, **arguments: step(**arguments))
