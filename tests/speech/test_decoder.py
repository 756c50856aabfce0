"""The search, on a transducer whose chances at each frame are written out in the test."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop.neural.speech.layout import DURATIONS
from oracle_desktop.speech.decoder import Decoder
from oracle_desktop.speech.doubts import DOUBTFUL, confidences, find_doubts
from oracle_desktop.speech.pauses import LIVE
from oracle_desktop.speech.readings import tidied
from oracle_desktop.speech.recogniser import Recogniser
from oracle_desktop.speech.terms import Terms
from oracle_desktop.speech.transcript import Doubt, join
from tests.speech.voices import with_pauses

BLANK = ""
VOCABULARY = """a be cart cat has hat he her hypertension hypotension i insulin it net nova on sat
see take the there their up upon we will""".split()


class Scripted:
    """Each frame is a piece, or a mapping of pieces to chances. Every piece lasts `duration`."""

    def __init__(self, frames, duration=1):
        self.frames = [{frame: 1.0} if isinstance(frame, str) else frame for frame in frames]
        self.pieces = sorted({piece for frame in self.frames for piece in frame} - {BLANK})
        self.duration = duration

    def predict(self, pieces, states):
        return np.zeros((len(pieces), 1)), states

    def join(self, frame, predicted):
        chances = [self.frames[frame].get(piece, 1e-20) for piece in [*self.pieces, BLANK]]
        durations = [1.0 if frames == self.duration else 1e-20 for frames in range(DURATIONS)]
        return [np.tile(np.log(row), (len(predicted), 1)) for row in (chances, durations)]


def terms_of(*written):
    return Terms(written, lambda word: word if word in VOCABULARY else None)


def read(*frames, terms=(), duration=1):
    known = terms_of(*terms)
    return tidied(Decoder(Scripted(frames, duration)).decode(np.arange(len(frames)), known), known)


def text(*frames, **options):
    return " ".join(word.text for word in read(*frames, **options).words)


def doubts(*frames, terms=()):
    reading, known = read(*frames, terms=terms), terms_of(*terms)
    return find_doubts(reading, confidences(reading, known), known)


def test_pieces_join_into_timed_words():
    words = read(BLANK, " The", " c", "at", BLANK, " sat", BLANK, ".").words
    assert [word[:3] for word in words] == [("The", 1, 2), ("cat", 2, 4), ("sat.", 5, 6)]


def test_a_duration_skips_frames():
    assert text(" a", " b", " cat", " d", duration=2) == "a cat"


def test_a_model_that_never_moves_on_still_ends():
    assert len(read(" a", " a", duration=0).words) == 10


@pytest.mark.parametrize("frames", [(), (BLANK, BLANK), (".",), (" ", ",")])
def test_no_word_is_made_of_nothing(frames):
    assert text(*frames) == ""


def test_readings_that_differ_only_in_case_count_together():
    frames = [{" The": 0.35, " the": 0.25, " a": 0.4}, " cat"]
    assert text(*frames) == "The cat"
    assert read(*frames).words[0].least_chance == pytest.approx(0.6)


def test_another_alphabet_is_never_written():
    assert text({" Я": 0.9, " I": 0.1}, {"<unk>": 0.9, " see": 0.1}) == "I see"


def test_a_doubtful_word_has_its_other_readings_in_order():
    frames = " the", {" cat": 0.5, " cart": 0.2, " hat": 0.3}, " sat", "."
    assert doubts(*frames) == [Doubt(1, 2, ["hat", "cart"])]
    assert confidences(read(*frames), terms_of()) == pytest.approx([1, 0.25, 1])


def test_a_known_word_is_offered_before_a_likelier_guess():
    assert doubts({" cat": 0.5, " kat": 0.4, " hat": 0.1})[0].readings == ["hat", "kat"]


def test_a_doubt_takes_in_the_words_that_its_rival_joins():
    assert doubts(" sat", " up", {" on": 0.6, "on": 0.4}, " it") == [Doubt(1, 3, ["upon"])]


def test_a_long_utterance_has_other_readings_all_the_way():
    found = doubts(*[{" cat": 0.6, " hat": 0.4}, " sat", " on", " it"] * 30)
    assert found == [Doubt(first, first + 1, ["hat"]) for first in range(0, 120, 4)]


ZOLBREXA = " take", {" s": 0.98, " z": 0.02}, "ol", {"bre": 0.1, "bri": 0.9}, "xa"


def test_a_term_wins_against_a_likelier_spelling_and_is_marked():
    assert text(*ZOLBREXA) == "take solbrixa"
    assert text(*ZOLBREXA, ".", terms=["Zolbrexa"]) == "take Zolbrexa."
    assert doubts(*ZOLBREXA, terms=["Zolbrexa"])[0].first == 1


@pytest.mark.parametrize("ending", [("ne",), ("ne", " it")])
def test_the_bonus_is_taken_back_when_the_word_goes_on(ending):
    assert text(*ZOLBREXA, *ending, terms=["Zolbrexa"]).startswith("take solbrixane")


def test_the_bonus_is_taken_back_when_the_word_stops_short():
    assert text(*ZOLBREXA[:-1], terms=["Zolbrexa"]) == "take solbri"


def test_a_term_may_own_something():
    assert text(*ZOLBREXA, "'s", " hat", terms=["Zolbrexa"]) == "take Zolbrexa's hat"


def test_a_term_begins_only_where_a_word_does():
    assert text(" take", {"s": 0.9, "z": 0.1}, "olbrexa", terms=["Zolbrexa"]) == "takesolbrexa"


def test_a_short_term_earns_little():
    assert text({" the": 0.95, " Tha": 0.05}, terms=["Tha"]) == "the"


def test_an_ordinary_term_does_not_replace_a_word_that_was_heard_well():
    frames = " has", {" hyper": 0.995, " hypo": 0.005}, "tension"
    assert text(*frames, terms=["hypotension"]) == "has hypertension"


def test_a_figure_in_a_term_is_never_favoured():
    assert text(" Zolbrexa", {" 12": 0.6, " 20": 0.4}, terms=["Zolbrexa 20"]) == "Zolbrexa 12"


@pytest.mark.parametrize(
    ("frames", "term", "written"),
    [
        ((" nova", " cart", ","), "NovaCart", "NovaCart,"),
        ((" Nova", ".", " Cart"), "NovaCart", "Nova. Cart"),
        ((" covid", " 19"), "COVID-19", "COVID-19"),
        ((" van", {" der": 0.2, " the": 0.8}, " berg"), "van der Berg", "van der Berg"),
        ((" we", " will"), "Will", "we will"),
        ((" the", " net"), ".NET", "the net"),
        ((" c",), "C++", "c"),
        ((" Stentor",), "stentor", "Stentor"),
    ],
)
def test_a_term_is_spelled_as_the_user_spells_it(frames, term, written):
    assert text(*frames, terms=[term]) == written


def test_doubts_keep_their_places_when_a_term_joins_two_words():
    found = doubts(" nova", " cart", " has", {" cat": 0.6, " hat": 0.4}, terms=["NovaCart"])
    assert found == [Doubt(2, 3, ["hat"])]


def recognised(sound, *passes):
    """Run the whole recogniser on a model that hears the next of `passes` each time it is asked."""
    model = Scripted([frame for frames in passes for frame in frames])
    ends = np.cumsum([len(frames) for frames in passes])
    answers = iter(np.split(np.arange(ends[-1]), ends[:-1]))
    model.encode = lambda _: next(answers)
    return join(Recogniser(model).phrases([sound], terms_of, LIVE)).text


@pytest.mark.parametrize("first", [BLANK, {" Yeah": 0.25, " Mm": 0.2, " Oh": 0.2, " So": 0.2}])
def test_a_lone_word_that_is_a_guess_or_missing_is_tried_again(first):
    assert recognised(with_pauses("Friday."), [first], [" Friday"]) == "Friday"


def test_an_utterance_is_read_alone_if_it_runs_into_the_one_before():
    sound = with_pauses("Take twenty.", "Five a day.")
    heard = [" Take", " twenty"], [" Take", " 25", *[BLANK] * 40, " daily"], [" five", " daily"]
    assert recognised(sound, *heard) == "Take twenty five daily"


PIECES = st.sampled_from([BLANK, " the", " The", " cat", " zol", "brexa", "s", ".", ",", " ", "-"])


@given(st.lists(st.dictionaries(PIECES, st.floats(1e-9, 1), min_size=1), max_size=12))
def test_any_chances_give_ordered_words_and_doubts(frames):
    frames = [{key: odds / sum(row.values()) for key, odds in row.items()} for row in frames]
    reading, known = read(*frames, terms=["Zolbrexa", "TheCat"]), terms_of()
    sureness = confidences(reading, known)
    found = find_doubts(reading, sureness, known)
    starts = [word.first_frame for word in reading.words]
    edges = [0, *(edge for doubt in found for edge in (doubt.first, doubt.end)), len(starts)]
    assert starts == sorted(starts) and edges == sorted(edges)
    assert all(0 <= sure <= 1 and math.isfinite(sure) for sure in sureness)
    marked = {place for doubt in found for place in range(doubt.first, doubt.end)}
    assert marked >= {place for place, sure in enumerate(sureness) if sure < DOUBTFUL}
