"""`python -m builder.variants`: pairs SCOWL's British spellings with their American ones.

SCOWL lists each country's words apart, without saying which belong together. A British word is
paired with the American word that the fewest of the usual substitutions turn it into.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from builder.command import run
from oracle_desktop.bundled import RESOURCES
from oracle_desktop.errors import OracleError

_KINDS = ("british", "american", "english")
_LARGEST_SIZE = 60
"""SCOWL's size for a spelling checker. Larger lists hold obsolete spellings."""
_SUBSTITUTIONS = [
    tuple(rule.split(">"))
    for rule in """
    our>or is(?=[eia])>iz ys(?=[ei])>yz (?<=[bcghtv])re(?![aeiod])>er red$>ered ring$>ering ll>l
    (?<!l)l(?!l)>ll ae(?=..)>e oe(?=a|...)>e enc(?=e)>ens ogue>og mme>m que>ck quing>cking
    grey>gray mould>mold moult>molt plough>plow scept>skept tyre>tire kerb>curb pyjama>pajama
    aluminium>aluminum jewellery>jewelry cos(?=[yi])>coz moustache>mustache sulph>sulf
    aeroplane>airplane artefact>artifact practis>practic ageing>aging draught>draft
    storey$>story storeys>stories speciality>specialty specialities>specialties oeuvre>euver
    oeuvr(?=[ia])>euver mollusc>mollusk rettor>retor omelette>omelet shipp>ship
    logu(?=[ie][dn])>log liquorice>licorice
    """.split()
]
_HEADING = """\
# British and American spellings of one word, from SCOWL. Made by `python -m builder.variants`.
# A "*" marks a spelling that the other country uses too, in some sense: "cheque check*".
"""


def read_lists(folder: Path, kind: str) -> set[str]:
    paths = list(folder.glob(f"{kind}-words.*"))
    if not paths:
        raise OracleError(f"There are no SCOWL lists in {folder}. On Debian: apt install scowl")
    return {
        word
        for path in paths
        if int(path.suffix[1:]) <= _LARGEST_SIZE
        for word in path.read_text("utf-8").split()
        if word.isascii() and word.isalpha()
    }


def substituted(word: str) -> Iterator[str]:
    for pattern, replacement in _SUBSTITUTIONS:
        for match in re.finditer(pattern, word):
            yield word[: match.start()] + replacement + word[match.end() :]


def build(scowl: Path, output: Path) -> None:
    british, american, shared = (read_lists(scowl, kind) for kind in _KINDS)
    shared |= british & american
    british, american = british - shared, american - shared
    lines = []
    for word in sorted(british | shared):
        once = list(substituted(word))
        candidates = once + [twice for other in once for twice in substituted(other)]
        matches = [other for other in candidates if other in american]
        if word in british:
            matches += [f"{other}*" for other in once if other in shared]
        if matches:
            lines.append(f"{word}{'*' * (word not in british)} {matches[0]}\n")
    output.write_text(_HEADING + "".join(lines), "utf-8")
    print(f"Wrote {len(lines):,} pairs to {output}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m builder.variants", description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--output", type=Path, default=RESOURCES / "words" / "predict-variants.txt")
    run(parser, build)
