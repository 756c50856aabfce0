"""Build the n-gram database from a folder of .txt and .txt.xz files."""

import argparse
from pathlib import Path

from builder.command import run
from builder.corpus import WEIGHTS
from builder.ngrams.build import MEGABYTES, build
from oracle_desktop.bundled import CLEANUP_DATABASE, NGRAM_DATABASE

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder", description=__doc__)
    parser.add_argument("corpus", type=Path, help="each file or subfolder in it is one source")
    parser.add_argument(
        "-o", "--output", type=Path, default=NGRAM_DATABASE, help="default: the bundled database"
    )
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="TOML: source = weight")
    parser.add_argument("--megabytes", type=float, default=MEGABYTES, help="the size to prune to")
    parser.add_argument(
        "--lexicon", type=Path, default=CLEANUP_DATABASE, help="the cleanup database of valid words"
    )
    run(parser, build)
