import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop import Cancelled
from tests.helpers import messy_text


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("take it with watter", "take it with water"),
        ("I did not recieve the leter.", "I did not receive the letter."),
        ("we talked about it andthen we left", "we talked about it and then we left"),
        ("that was a very impor tant meeting", "that was a very important meeting"),
        ("I want too go home now.", "I want to go home now."),
        ("I would like a peace of cake.", "I would like a piece of cake."),
        ("It’s late and I dont know.", "It’s late and I don’t know."),
        ("he has a sore throte and a fever", "he has a sore throat and a fever"),
        ("😀😀 the goverment made a statment", "😀😀 the government made a statement"),
        (
            "Open 24/7,  top-down;\r\n\tsee https://x.org/recieve, becuase…",
            "Open 24/7,  top-down;\r\n\tsee https://x.org/recieve, because…",
        ),
    ],
)
def test_corrections(oracle, heard, meant):
    assert oracle.clean(heard).text == meant


@pytest.mark.parametrize(
    "text",
    [
        "Give 50 mcg bd and 2.5 mls tds, then 10 units nocte.",
        "take fiften milligrams twise a day",
        "Thank you four your help.",
        "He has know history of chest pain, and is nott short of breath.",
        "The colour of the oesophagus was normal; haemoglobin and oedema were analysed.",
        "Dysphasia, not dysphagia. The ileum and the ilium. Hypotension after hydralazine.",
        "She takes hydroxazine and metformen for hypatension.",
        "Haemodynamically stable. Apply dermol to the rash. Some dysphazia.",
        "Okonkwo saw Mrs Smyth and dr pattel in Abakaliki.",
        "Marck will call. Jhon and Tha agree.",
        "Pt c/o abdo pain, hx of GORD, no sx. PMH nil. NKDA.",
        "Write to recieve@exmaple.com or open C:\\teh\\file and `teh_var`.",
        "Ich möchte Äpfel. Привет, 你好.",
    ],
)
def test_what_is_never_changed_unasked(oracle, text):
    assert oracle.clean(text).text == text


@pytest.mark.parametrize(
    ("text", "word"),
    [("Thank you four your help.", "for"), ("She takes metformen daily.", "metformin")],
)
def test_a_guarded_word_is_still_offered(oracle, text, word):
    [found] = oracle.clean(text).corrections
    assert found.alternatives[0] == word and not found.applied


@pytest.mark.parametrize(
    "gap", ["[inaudible]", "[unclear]", "<unk>", "___", "[Inaudible 00:12]", "xkqjzhvb"]
)
def test_gaps_get_candidates_from_both_sides_and_stay(oracle, gap):
    text = f"Please let me {gap} if you can come."
    cleanup = oracle.clean(text)
    [found] = cleanup.corrections
    assert (cleanup.text, found.original, found.alternatives[0]) == (text, gap, "know")


def test_a_recognisers_doubt_counts(oracle):
    text = "I think their is a problem."
    sure, unsure = (
        oracle.clean(text, confidences=[(0, 0.9), (8, level), (14, 0.9)]).corrections[0]
        for level in (0.99, 0.2)
    )
    assert unsure.confidence > sure.confidence


def test_a_long_text_is_cleaned_throughout_with_progress(oracle):
    steps = []
    text = "Please take it with watter every morning. " * 600
    cleanup = oracle.clean(text, progress=lambda done, total: steps.append(done / total))
    assert cleanup.text == text.replace("watter", "water")
    assert len(steps) > 3 and steps == sorted(steps)


def test_cancel(oracle):
    def stop(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        oracle.clean("some text", progress=stop)


@given(messy_text, st.booleans(), st.booleans(), st.booleans())
def test_everything_outside_a_correction_is_kept(oracle, text, punctuation, capitals, fillers):
    cleanup = oracle.clean(text, punctuation=punctuation, capitals=capitals, fillers=fillers)
    rebuilt, reached = "", 0
    for found in cleanup.corrections:
        assert (
            reached <= found.start < found.end and text[found.start : found.end] == found.original
        )
        assert found.alternatives and 0 <= found.confidence <= 1
        rebuilt += text[reached : found.start] + (
            found.alternatives[0] if found.applied else found.original
        )
        reached = found.end
    assert rebuilt + text[reached:] == cleanup.text


@pytest.mark.parametrize(
    "word", ["asdkjh", "qwertyuiop", "sdfsdfsdf", "jjjjjj", "XCVBNM", "", "1234"]
)
def test_gibberish(oracle, word):
    assert oracle.wordlikeness(word) < 0.5


@pytest.mark.parametrize(
    "word", ["strengths", "Wanjiru", "flibbering", "Zoë", "dapagliflozin", "nth"]
)
def test_plausible_words(oracle, word):
    assert 0.5 < oracle.wordlikeness(word) <= 1


def test_underlines_spare_names_links_and_terms(oracle):
    text = "So Okonkwo took teh amoxicillin, see x.org/abcd and Sdfkjhs"
    assert [text[start:end] for start, end in oracle.garbled(text)] == ["teh", "Sdfkjhs"]


def test_a_misheard_real_word_is_found(oracle):
    [found] = oracle.clean("I think their is a problem.").corrections
    assert (found.original, found.alternatives[0]) == ("their", "there") and found.confidence > 0.5
