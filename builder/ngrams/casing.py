"""Finds the words whose case depends on the word before: "United States", "the US"."""

from collections import Counter, defaultdict

import numpy as np

from builder.corpus import AT_START, Source
from builder.ngrams.vocabulary import Words, form_of
from oracle_desktop.predict.ngrams.packing import ID_BITS, ID_MASK
from oracle_desktop.text.tokens import MARKS

_LEAST_USES = 3


def recasings(sources: list[Source], words: Words) -> dict[int, list[str]]:
    """Return, by the id of a token, the unusual spellings that are the rule after it."""
    unusual: Counter[tuple[int, str]] = Counter()
    usual = []
    for source in sources:
        ids = words.ids_of(source)
        forms = [form_of(spelling) for spelling in source.spellings]
        telling = (ids >= len(MARKS)) & [not form.startswith(AT_START) for form in forms]
        odd = np.array([form != words.forms[i] for form, i in zip(forms, ids, strict=True)])
        following, stream = source.stream[1:], ids[source.stream].astype(np.int64)
        pairs = stream[:-1] << ID_BITS | stream[1:]
        usual.append(pairs[(telling & ~odd)[following]])
        chosen = (telling & odd)[following]
        spelled = (forms[place] for place in following[chosen].tolist())
        unusual.update(zip(pairs[chosen].tolist(), spelled, strict=True))
    ordinary = np.concatenate(usual)
    ordinary.sort()
    found: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for (pair, form), uses in sorted(unusual.items(), key=lambda item: (item[1], item[0])):
        if uses >= _LEAST_USES:
            first, last = np.searchsorted(ordinary, [pair, pair + 1])
            if uses > 1.5 * (last - first) and not (form == "i" or form.startswith("i'")):
                found[pair >> ID_BITS][pair & ID_MASK] = form
    return {previous: sorted(forms.values()) for previous, forms in sorted(found.items())}
