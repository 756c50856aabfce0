"""Builds the n-gram database from a folder of text."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from builder.bundle import as_array, put_arrays, put_meta, writing
from builder.corpus import WEIGHTS, credits_of, read_corpus
from builder.ngrams.casing import recasings
from builder.ngrams.counting import Grams, count_grams
from builder.ngrams.pruning import backoffs, prune, row_starts
from builder.ngrams.vocabulary import choose_words
from oracle_desktop.bundled import CLEANUP_DATABASE
from oracle_desktop.predict.ngrams.packing import pack, weight_codes
from oracle_desktop.predict.spelling.lexicon import Lexicon
from oracle_desktop.storage.bundle import Bundle

MEGABYTES = 49.0


def build(
    corpus: Path,
    output: Path,
    weights: Path = WEIGHTS,
    megabytes: float = MEGABYTES,
    lexicon: Path = CLEANUP_DATABASE,
) -> None:
    sources = read_corpus(corpus, weights)
    with closing(Bundle(lexicon, "cleanup")) as bundle:
        words = choose_words(sources, Lexicon(bundle))
    recased = recasings(sources, words)
    with tempfile.TemporaryDirectory() as scratch:
        single, *longer = count_grams(sources, words, Path(scratch))
    size = len(words.forms)
    unigram = np.bincount(single.word, single.weight, size) + backoffs(single) / size
    with writing(output, "ngrams") as database:
        put_meta(database, {"credits": credits_of(corpus, sources)})
        arrays = {
            "words": as_array(words.forms),
            "capitals": words.capitals,
            "unigram": unigram.astype(np.float32),
            "frequency": np.bincount(single.word, single.frequency, size).astype(np.float32),
        }
        put_arrays(database, arrays)
        casings = database.create_table("casings", {"previous": int, "forms": str}, pk="previous")
        casings.insert_all({"previous": i, "forms": " ".join(f)} for i, f in recased.items())
        spent = Path(database.execute("PRAGMA database_list").fetchone()[2]).stat().st_size
        longer = prune(longer, unigram, megabytes * 1e6 - spent)
        columns = {"context": int, "backoff": int, "successors": bytes}
        database.create_table("grams", columns, pk="context")
        with database.atomic():
            for order, grams in enumerate(longer, 2):
                rows = tqdm(_rows(grams), f"Writing {order}-grams", len(row_starts(grams)))
                database.conn.executemany("INSERT INTO grams VALUES (?, ?, ?)", rows)
    print(
        f"Wrote {size:,} words and {sum(len(grams.word) for grams in longer):,} n-grams "
        f"to {output} ({output.stat().st_size / 1e6:.1f} MB)"
    )


def _rows(grams: Grams) -> Iterator[tuple[int, int, bytes]]:
    starts = row_starts(grams)
    entries = np.split(pack(grams.word, grams.weight, grams.frequency), starts[1:])
    contexts, codes = grams.context[starts].tolist(), weight_codes(backoffs(grams)).tolist()
    return zip(contexts, codes, (row.tobytes() for row in entries), strict=True)
