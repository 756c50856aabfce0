"""Makes one ordered list of corrections, with no overlaps, from every proposer and stage."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from oracle_desktop.cleanup.policy import Verdict
from oracle_desktop.cleanup.proposals import REMOVALS, WORD_SOURCES, Source
from oracle_desktop.text.corrections import ALTERNATIVES, Correction, apply

Span = tuple[int, int]

_LIKELY = 0.5
_LONGEST_WAIT = 600
"""What lies inside an offer waits for the user's answer. A longer offer than this, in characters,
gives way instead, or it would leave pages uncorrected."""


def without_overlaps(verdicts: Iterable[Verdict]) -> list[Correction]:
    """Of corrections that overlap, keep the one that takes precedence. Return them in order.

    It inherits the alternatives of any other that replaces the very same words.
    """
    kept: list[Correction] = []
    for cluster in _clusters(verdicts):
        chosen: list[Correction] = []
        for new, _ in sorted(cluster, key=_precedence, reverse=True):
            place = bisect_right(chosen, new.start, key=lambda old: old.end)
            if place == len(chosen) or chosen[place].start >= new.end:
                chosen.insert(place, new)
            elif ((old := chosen[place]).start, old.end) == (new.start, new.end):
                chosen[place] = _with_alternatives(old, old.alternatives + new.alternatives)
        kept += chosen
    return kept


def _clusters(verdicts: Iterable[Verdict]) -> Iterator[list[Verdict]]:
    """Yield the groups that are linked by overlaps."""
    cluster: list[Verdict] = []
    reached = 0
    for verdict in sorted(verdicts, key=lambda one: (one.correction.start, one.correction.end)):
        if verdict.correction.start >= reached:
            yield cluster
            cluster = []
        cluster.append(verdict)
        reached = max(reached, verdict.correction.end)
    yield cluster


def _precedence(verdict: Verdict) -> tuple[float, ...]:
    correction, source = verdict
    return (
        source in REMOVALS - {Source.LOOP},
        source not in WORD_SOURCES and correction.applied,
        source is Source.HISTORY,
        source in (Source.OWN_TERM, Source.DRUG_NAME) and correction.confidence >= _LIKELY,
        correction.applied,
        source is Source.LOOP,  # Text that is repeated on purpose must still be mended.
        correction.confidence,
    )


def _is_too_long(correction: Correction) -> bool:
    return not correction.applied and len(correction.original) > _LONGEST_WAIT


def _with_alternatives(correction: Correction, alternatives: Iterable[str]) -> Correction:
    return replace(correction, alternatives=list(dict.fromkeys(alternatives))[:ALTERNATIVES])


def compose(text: str, earlier: list[Correction], later: list[Correction]) -> list[Correction]:
    """Join two stages. The places of `later` count in `text` with the `earlier` ones applied.

    Two applied corrections that overlap become one. An offer is never lost to a capital or a mark:
    the capital goes to its alternatives, and the mark is put after it.
    """
    if not earlier or not later:
        return earlier or later
    # Both stages are first laid over this text, in which an earlier correction covers its result.
    between = apply(text, earlier)
    spans, _ = _spans_of_results(earlier)
    changed = {number for new in later if new.applied for number in _overlapped(spans, new)}
    earlier = [
        old for number, old in enumerate(earlier) if not (number in changed and _is_too_long(old))
    ]
    spans, shifts = _spans_of_results(earlier)

    found, reached = [], 0
    for numbers, members in _groups(earlier, spans, later):
        start, end = members[0].start, members[-1].end
        if numbers:
            start, end = min(start, spans[numbers[0]][0]), max(end, spans[numbers[-1]][1])
        merged = _merged(between, start, end, members, [earlier[number] for number in numbers])
        start, end = start - shifts[numbers.start], end - shifts[numbers.stop]
        found += earlier[reached : numbers.start]
        found.append(replace(merged, start=start, end=end, original=text[start:end]))
        reached = numbers.stop
    return found + earlier[reached:]


def _spans_of_results(corrections: list[Correction]) -> tuple[list[Span], list[int]]:
    """Return where each correction stands once all are made, and how far the text has moved."""
    spans, shifts = [], [0]
    for old in corrections:
        size = len(old.alternatives[0] if old.applied else old.original)
        spans.append((old.start + shifts[-1], old.start + shifts[-1] + size))
        shifts.append(shifts[-1] + size - len(old.original))
    return spans, shifts


def _groups(
    earlier: list[Correction], spans: list[Span], later: list[Correction]
) -> list[tuple[range, list[Correction]]]:
    """Group the later corrections that stand, with the numbers of the earlier ones they overlap.

    An offer in `earlier` that takes over a capital is replaced there.
    """
    groups: list[tuple[range, list[Correction]]] = []
    for new in later:
        overlapped = _overlapped(spans, new)
        if offers := [number for number in overlapped if not earlier[number].applied]:
            if _only_adds(new):
                if spans[offers[0]][0] == new.start:
                    earlier[offers[0]] = _recased(earlier[offers[0]], new)
                mark = new.alternatives[0][len(new.original) :]
                if not mark or spans[offers[-1]][1] > new.end:
                    continue
                new = replace(new, start=new.end, original="", alternatives=[mark])
                overlapped = range(overlapped.stop, overlapped.stop)
            elif any(earlier[number].confidence >= _LIKELY for number in offers):
                continue
        if overlapped and not new.applied:
            continue
        if groups and overlapped.start < groups[-1][0].stop:
            numbers, members = groups[-1]
            groups[-1] = range(numbers.start, overlapped.stop), [*members, new]
        else:
            groups.append((overlapped, [new]))
    return groups


def _overlapped(spans: list[Span], new: Correction) -> range:
    first = bisect_right(spans, new.start, key=lambda span: span[1])
    return range(first, max(first, bisect_left(spans, new.end, key=lambda span: span[0])))


def _only_adds(correction: Correction) -> bool:
    """Say whether a correction leaves its words alone, but for capitals and a closing mark."""
    return correction.applied and correction.alternatives[0].lower().startswith(
        correction.original.lower()
    )


def _recased(offer: Correction, capital: Correction) -> Correction:
    if capital.alternatives[0][:1] == capital.original[:1]:
        return offer
    return _with_alternatives(offer, (word[:1].upper() + word[1:] for word in offer.alternatives))


def _merged(
    between: str, start: int, end: int, later: list[Correction], earlier: list[Correction]
) -> Correction:
    """Return one correction that does to `between[start:end]` what both stages do."""
    earlier = [old for old in earlier if old.applied]
    if not earlier and len(later) == 1 and (start, end) == (later[0].start, later[0].end):
        return later[0]
    moved = [replace(new, start=new.start - start, end=new.end - start) for new in later]
    result, parts = apply(between[start:end], moved), earlier + later
    alternatives = [result]
    if len(earlier) == 1 and result.lower().startswith(earlier[0].alternatives[0].lower()):
        first, *others = _recased(earlier[0], later[0]).alternatives
        alternatives += (other + result[len(first) :] for other in others)
    return replace(
        _with_alternatives(later[0], alternatives),
        confidence=min(part.confidence for part in parts),
        reason=" ".join(dict.fromkeys(part.reason for part in parts)),
    )
