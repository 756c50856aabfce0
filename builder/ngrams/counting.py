"""Counts n-grams with DuckDB, and gives each its discounted Kneser-Ney weight.

Counts are weighted, so they are fractions. They are held as whole thousandths, which makes every
sum exact and the build repeatable however DuckDB orders its work.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
from tqdm import tqdm

from builder.corpus import Source
from builder.ngrams.vocabulary import Words
from oracle_desktop.predict.ngrams.packing import ID_BITS, ORDER
from oracle_desktop.text.tokens import MARKS, PARAGRAPH

_ONE = 1000
_STOCK_PHRASE = 6
"""Beyond this many times the other sources' count, one source's count grows only slowly. Where
the others hardly have the phrase at all, it shrinks."""
_SMALL_CORPUS = 2_000_000
"""Up to this many tokens, n-grams seen once are kept too."""
_PARAGRAPH = MARKS.index(PARAGRAPH)


@dataclass
class Grams:
    """The n-grams of one order, sorted by context and word."""

    context: np.ndarray
    word: np.ndarray
    weight: np.ndarray
    """The discounted share of the context's Kneser-Ney count."""
    frequency: np.ndarray
    evidence: np.ndarray
    """The weighted count, less most of one occurrence."""

    def select(self, chosen: np.ndarray) -> "Grams":
        return Grams(*(column[chosen] for column in vars(self).values()))


def count_grams(sources: list[Source], words: Words, scratch: Path) -> list[Grams]:
    """Return the n-grams that may be worth storing, from single words upwards."""
    least = 1 if sum(len(source.stream) for source in sources) <= _SMALL_CORPUS else 2
    config = {"memory_limit": "3GB", "preserve_insertion_order": "false"}
    orders = []
    with duckdb.connect(scratch / "counts.duckdb", config=dict(config)) as database:
        database.execute("SET enable_progress_bar = false")
        damping = {"word": np.arange(len(words.forms), dtype=np.int32), "factor": words.damping}
        database.register("damping", damping)
        for order in range(ORDER, 0, -1):
            _count(database, order, sources, words)
            _adjust(database, order)
            orders.append(_discount(database, 1 if order == 1 else least))
    return orders[::-1]


def _count(
    database: duckdb.DuckDBPyConnection, order: int, sources: list[Source], words: Words
) -> None:
    """Fill `counted` with each n-gram's occurrences and its weighted, damped count."""
    database.execute(
        "CREATE OR REPLACE TABLE seen (context BIGINT, word INT, uses INT, amount BIGINT)"
    )
    for source in tqdm(sources, f"Counting {order}-grams", unit="source"):
        database.register("stream", _windows(words.ids_of(source)[source.stream], order))
        database.execute(
            "INSERT INTO seen SELECT context, word, count(*), count(*) * ? "
            "FROM stream GROUP BY ALL",
            [round(source.weight * _ONE)],
        )
    allowed = f"{_STOCK_PHRASE} * rest + {2 * _ONE}" if words.balanced and order > 1 else "most"
    database.execute(f"""
        CREATE OR REPLACE TABLE counted AS
        SELECT context, word, uses, ceil(factor * (rest + CASE
            WHEN most <= allowed THEN most
            WHEN rest < {_ONE} THEN allowed * sqrt(allowed / most)
            ELSE allowed * (1 + ln(most / allowed) / 2) END))::BIGINT AS amount
        FROM (
            SELECT context, word, sum(uses)::INT AS uses, max(amount) AS most,
                sum(amount)::BIGINT - most AS rest, {allowed} AS allowed
            FROM seen GROUP BY context, word
        ) JOIN damping USING (word)""")


def _windows(ids: np.ndarray, order: int) -> dict[str, np.ndarray]:
    """Return every n-gram of `ids` whose context does not reach back past a paragraph's start."""
    word = ids[order - 1 :]
    context = np.zeros(len(word), np.int64)
    whole = np.ones(len(word), bool)
    for back in range(1, order):
        earlier = ids[order - 1 - back :][: len(word)]
        context |= earlier.astype(np.int64) << (ID_BITS * (back - 1))
        if back < order - 1:
            whole &= earlier != _PARAGRAPH
    return {"context": context[whole], "word": word[whole]}


def _adjust(database: duckdb.DuckDBPyConnection, order: int) -> None:
    """Fill `adjusted`: below the top order, a count is how many words the n-gram follows."""
    if order == ORDER:
        query = "SELECT *, uses AS kinds, amount AS adjusted FROM counted"
    else:
        # An n-gram that opens a paragraph follows nothing, and keeps its own count.
        query = """
            SELECT counted.*, coalesce(kinds, uses) AS kinds, coalesce(adjusted, amount) AS adjusted
            FROM counted LEFT JOIN continued USING (context, word)"""
    database.execute(f"CREATE OR REPLACE TABLE adjusted AS {query}")
    if order > 1:
        database.execute(f"""
            CREATE OR REPLACE TABLE continued AS
            SELECT context & {(1 << ID_BITS * (order - 2)) - 1} AS context, word,
                count(*)::INT AS kinds, sum(least(amount, {_ONE}))::BIGINT AS adjusted
            FROM counted GROUP BY ALL""")


def _discount(database: duckdb.DuckDBPyConnection, least: int) -> Grams:
    rare = dict(
        database.sql("SELECT kinds, count(*) FROM adjusted WHERE kinds <= 4 GROUP BY 1").fetchall()
    )
    rows = database.sql(f"""
        SELECT context, word, uses, amount, adjusted, amounts, adjusteds
        FROM adjusted JOIN (
            SELECT context, sum(amount)::BIGINT AS amounts, sum(adjusted)::BIGINT AS adjusteds
            FROM adjusted GROUP BY context
        ) USING (context)
        WHERE uses >= {least} ORDER BY context, word""").fetchnumpy()
    uses, amount, adjusted, amounts, adjusteds = (
        np.asarray(rows[name]) for name in ("uses", "amount", "adjusted", "amounts", "adjusteds")
    )
    # A fractional count takes a discount between those of its whole neighbours.
    discount = np.interp(adjusted / _ONE, range(4), list(_discounts(rare))) * _ONE
    return Grams(
        np.asarray(rows["context"]),
        np.asarray(rows["word"]),
        (adjusted - discount) / adjusteds,
        amount / amounts,
        amount * (1 - 0.9 / uses) / _ONE,
    )


def _discounts(rare: dict[int, int]) -> Iterator[float]:
    """Yield Chen and Goodman's discounts of the counts 0, 1, 2 and 3 or more."""
    yield 0.0
    n = [rare.get(count, 0) + 1 for count in range(5)]
    ratio = n[1] / (n[1] + 2 * n[2])
    for count in (1, 2, 3):
        estimate = count - (count + 1) * ratio * n[count + 1] / n[count]
        yield min(max(estimate, 0.2 * count), 0.95 * count)
