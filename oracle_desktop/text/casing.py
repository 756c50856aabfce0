"""Fits a word's case to what the user typed."""


def capitalise(word: str) -> str:
    """Raise the first letter, unless the word has a capital of its own, as "iPhone" has."""
    return word[0].upper() + word[1:] if word.islower() else word


def follow_case(word: str, typed: str) -> str:
    """Return `word` with every capital that was typed. Its own capitals stay too."""
    if typed.islower() or not typed:
        return word
    if typed.isupper() and sum(map(str.isalpha, typed)) > 1:
        return word if word.startswith(typed) else word.upper()
    if typed[1:].lower() != typed[1:] and word.lower().startswith(typed.lower()):
        return typed + word[len(typed) :]
    return capitalise(word) if typed[0].isupper() else word


def follow_apostrophe(word: str, text: str) -> str:
    """Return `word` with the kind of apostrophe that `text` used last."""
    if "'" in word and text.rfind("’") > text.rfind("'"):
        return word.replace("'", "’")
    return word
