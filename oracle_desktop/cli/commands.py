"""The short commands. Their docstrings are their help."""

import sys
import tempfile
from argparse import Namespace

from oracle_desktop import Explanation, Oracle
from oracle_desktop.cli.console import open_oracle, print_json, progress_bar, read_input, warn
from oracle_desktop.errors import OracleError
from oracle_desktop.learning.private_mode import PRIVATE, is_private
from oracle_desktop.measure import documents_in, type_documents


def suggest(arguments: Namespace) -> None:
    """Suggest the next word, or complete the last one."""
    with open_oracle(arguments) as oracle:
        if not arguments.lines:
            text = (
                read_input("-")[0].removesuffix("\n").removesuffix("\r")
                if arguments.text == "-"
                else arguments.text
            )
            _answer(oracle, text, arguments)
            return
        for line in sys.stdin.buffer:
            _answer(oracle, line.decode("utf-8-sig", "replace").rstrip("\r\n"), arguments)


def _answer(oracle: Oracle, text: str, arguments: Namespace) -> None:
    ask = oracle.explain if arguments.explain else oracle.suggest
    found = ask(text, arguments.limit, arguments.method)
    if arguments.json:
        print_json([item._asdict() for item in found])
    elif arguments.lines:
        print("\t".join(" ".join(item.text.split()) for item in found), flush=True)
    else:
        width = max((len(item.text) for item in found), default=0)
        for item in found:
            why = f"  {_reasons(item)}" if isinstance(item, Explanation) else ""
            print(f"{item.text:<{width}}  {item.probability:6.1%}{why}")


def _reasons(item: Explanation) -> str:
    history = f'after "{item.history}"' if item.history else "no history"
    return f"{history}, backed off {item.backed_off}; {item.sources}"


def check(arguments: Namespace) -> None:
    """Say whether each word is plausible or gibberish."""
    from oracle_desktop.cleanup.checker import GIBBERISH

    words = [
        word
        for given in arguments.words
        for word in (read_input("-")[0].split() if given == "-" else [given])
    ]
    with open_oracle(arguments) as oracle:
        scores = [(word, oracle.wordlikeness(word)) for word in words]
    if arguments.json:
        print_json([{"word": w, "wordlikeness": s, "gibberish": s < GIBBERISH} for w, s in scores])
    else:
        for word, score in scores:
            print(f"{word}\t{score:.2f}\t{'gibberish' if score < GIBBERISH else 'plausible'}")


def learn(arguments: Namespace) -> int:
    """Learn from your own .txt, .md, .docx, .eml and .mbox files."""
    if is_private():
        raise OracleError(PRIVATE)
    with open_oracle(arguments) as oracle, progress_bar("Learning") as progress:
        paths = [path for path in arguments.paths if path != "-"]
        report = oracle.learn_files(paths, progress, encoding=arguments.encoding)
        if "-" in arguments.paths:
            report.words += oracle.learn(read_input("-")[0])
            report.files += 1
    if arguments.json:
        skipped = [{"path": str(path), "reason": reason} for path, reason in report.skipped]
        print_json({"files": report.files, "words": report.words, "skipped": skipped})
    else:
        for path, reason in report.skipped:
            warn(f"Skipped {path}: {reason}")
        print(report.summary)
    return 0 if report.files else 1


def forget(arguments: Namespace) -> None:
    """Erase words from the profile, and never suggest them."""
    with open_oracle(arguments) as oracle:
        oracle.profile.forget_words(arguments.words)
    if arguments.json:
        print_json({"forgotten": arguments.words})


def measure(arguments: Namespace) -> None:
    """Type your own text with five suggestions on offer, and report the keys saved."""
    documents = [part for name in arguments.files for part in documents_in(read_input(name)[0])]
    with (
        tempfile.TemporaryDirectory() as empty,
        open_oracle(arguments, None if arguments.profile else empty) as oracle,
        progress_bar("Typing") as progress,
    ):

        def predict(text: str) -> list[str]:
            return [found.text for found in oracle.suggest(text, method=arguments.method)]

        report = type_documents(documents, predict, progress).report()
    if arguments.json:
        print_json(report)
        return
    print(
        "Words typed        {words:,}\n"
        "Keystroke savings  {savings:.1%}\n"
        "Next word          {top_1:.1%} first, {top_3:.1%} in the first three\n"
        "Right case         {right_case:.1%}\n"
        "Time a suggestion  {p50_ms:.2f} ms, 99% within {p99_ms:.2f} ms".format(**report)
    )
