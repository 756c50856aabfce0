from dataclasses import replace

import pytest

from oracle_desktop.text.corrections import apply


@pytest.fixture
def tidy(oracle):
    """Return the text with only the applied changes made."""
    return lambda text, **options: oracle.clean(text, **options).text


@pytest.fixture
def offers(oracle):
    """Return the text as each alternative of each offer that is not about a word would leave it."""

    def texts(text, **options):
        return [
            apply(text, [replace(found, alternatives=[new], applied=True)])
            for found in oracle.clean(text, **options).corrections
            for new in found.alternatives
            if not found.applied and not found.original.isalpha()
        ]

    return texts
