"""`python -m builder.languages`: lists the common words by which another language is known."""

import argparse
import textwrap
from pathlib import Path

from builder.command import run
from oracle_desktop.bundled import RESOURCES
from oracle_desktop.text.wordlists import word_list

_LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi".split()
"""Those in `wordfreq` that use the Latin alphabet. Other alphabets need no list."""
_WORDS = 800
_MARGIN, _SHARED = 1.5, -0.7
"""How much higher a word's Zipf value must be in its language than in English: for it to be a sign
of that language, and for a common English word to belong to both."""
_HEADING = """\
# The commonest words of other languages, for text/language.py. Each line begins with the language.
# Written by python -m builder.languages, from the data of wordfreq (CC BY-SA 4.0).
"""


def common_words(language: str) -> list[str]:
    """Return words that are far commoner than in English, and those that English shares."""
    from wordfreq import top_n_list, zipf_frequency

    def is_its_own(word: str) -> bool:
        lead = zipf_frequency(word, language, "small") - zipf_frequency(word, "en")
        return bool(lead > (_SHARED if word in word_list("prose-english") else _MARGIN))

    shorthand = word_list("cleanup-shorthand")
    words = top_n_list(language, _WORDS, "small")
    return [word for word in words if word.isalpha() and word not in shorthand and is_its_own(word)]


def build(output: Path) -> None:
    lines = [
        f"{language} {line}\n"
        for language in _LANGUAGES
        for line in textwrap.wrap(" ".join(common_words(language)), 96)
    ]
    output.write_text(_HEADING + "".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder.languages", description=__doc__)
    parser.add_argument("--output", type=Path, default=RESOURCES / "words" / "prose-foreign.txt")
    run(parser, build)
