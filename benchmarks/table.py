"""Prints results as Markdown."""

from collections.abc import Mapping


def _cell(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,.0f}" if abs(value) >= 100 or value == int(value) else f"{value:.3g}"


def print_table(rows: Mapping[str, Mapping[str, float]]) -> None:
    columns = list({column: None for row in rows.values() for column in row})
    print("| | " + " | ".join(columns) + " |\n|---|" + "--:|" * len(columns))
    for name, row in rows.items():
        print(f"| {name} | " + " | ".join(_cell(row.get(column)) for column in columns) + " |")
    print(flush=True)
