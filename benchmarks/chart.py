"""`python -m benchmarks.chart`: draws docs/chart.png from the tables of docs/benchmarks.md."""

from pathlib import Path

from matplotlib.figure import Figure

_DOCS = Path(__file__).parent.parent / "docs"
_PANELS = {
    "Savings %": "Keystrokes saved, %",
    "Top-1 %": "Next word first, %",
    "Garbled removed %": "Dictation errors removed, %",
    "Damage per 1,000": "Right words damaged per 1,000",
}
_SHOWN = (
    "Oracle Desktop",
    "With the context model",
    "Onboard",
    "Presage",
    "symspellpy",
    "JamSpell",
)


def column(heading: str) -> dict[str, float]:
    """Return a column of the first table that has it."""
    for block in (_DOCS / "benchmarks.md").read_text("utf-8").split("\n\n"):
        head, *rows = ([cell.strip() for cell in line.split("|")[1:]] for line in block.split("\n"))
        if heading in head:
            return {row[0]: float(row[head.index(heading)]) for row in rows if row[0] in _SHOWN}
    raise KeyError(heading)


def main() -> None:
    figure = Figure((9, 3.8), layout="constrained")
    for axes, (heading, title) in zip(figure.subplots(2, 2).flat, _PANELS.items(), strict=True):
        values = column(heading)
        colours = ["#2456c7" if name in _SHOWN[:2] else "#9aa3af" for name in values]
        axes.bar_label(
            axes.barh(list(values), list(values.values()), 0.65, color=colours), padding=3
        )
        axes.set_title(title, loc="left", fontsize=11)
        axes.invert_yaxis()
        axes.set_xticks([])
        axes.margins(x=0.15)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(_DOCS / "chart.png", dpi=110)


if __name__ == "__main__":
    main()
