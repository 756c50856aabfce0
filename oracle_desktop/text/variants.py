"""British and American spelling: which a text follows, and how each spells a word.

Suggestions, underlines and cleanup all ask here, so that they agree. A word that only one country
spells so is a vote for that country. The document's votes decide, and where they tie, those of the
user's own writing.
"""

from collections.abc import Iterable
from functools import cache

from oracle_desktop.text.tokens import WORD
from oracle_desktop.text.wordlists import list_lines

AUTO, BRITISH, AMERICAN = "auto", "british", "american"
SPELLINGS = (AUTO, BRITISH, AMERICAN)


@cache
def respellings(variety: str) -> dict[str, str]:
    """Return the words that `variety` never writes, each with the spelling that it uses."""
    pairs = (line.split() for line in list_lines("predict-variants"))
    if variety == BRITISH:
        return {us: uk.rstrip("*") for uk, us in pairs if not us.endswith("*")}
    if variety == AMERICAN:
        return {uk: us.rstrip("*") for uk, us in pairs if not uk.endswith("*")}
    return {}


@cache
def votes() -> dict[str, int]:
    """Return 1 for each word that shows British spelling, and -1 for each that shows American."""
    # Oxford spelling is British with "-ize", so that ending shows nothing.
    american = [us for us, uk in respellings(BRITISH).items() if us.replace("iz", "is") != uk]
    return dict.fromkeys(american, -1) | dict.fromkeys(respellings(AMERICAN), 1)


def lean(words: Iterable[str]) -> int:
    """Return British less American votes. A capitalised word has none: it may be "Pearl Harbor"."""
    known = votes()
    return sum(known.get(word, 0) for word in words)


def lean_of_text(text: str) -> int:
    return lean(word[0] for word in WORD.finditer(text))


def choose_variety(setting: str, document_lean: float, own_lean: float) -> str:
    """Return `BRITISH` or `AMERICAN`, or `AUTO` while nothing shows which is wanted."""
    if setting != AUTO:
        return setting
    deciding = document_lean or own_lean
    return BRITISH if deciding > 0 else AMERICAN if deciding < 0 else AUTO


def respell(word: str, variety: str) -> str:
    """Return `word` as `variety` spells it, in the same case and with any possessive ending."""
    stem = word.removesuffix("'s").removesuffix("’s")
    other = respellings(variety).get(stem.lower())
    if other is None:
        return word
    cased = other.upper() if stem.isupper() else other.capitalize() if stem.istitle() else other
    return cased + word[len(stem) :]


def are_variants(one: str, other: str) -> bool:
    """Say whether two keys are the two countries' spellings of one word."""
    return one != other and any(
        respell(one, variety) == respell(other, variety) for variety in (BRITISH, AMERICAN)
    )
