import pytest


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("I was, uh, thinking", "I was thinking"),
        ("We went to the, um, shop.", "We went to the shop."),
        ("Well, uh, I think so.", "Well, I think so."),
        ("If it hurts, um, call me.", "If it hurts, call me."),
        ("No, um, pain is there", "No, pain is there"),
        ("It was twenty, uh, five years ago.", "It was twenty, five years ago."),
        ("Um, so I I think the the cough is, uh, better um.", "So I think the cough is better."),
        ("I, er, think it is, um, uh, fine. Um. Yes. Um.", "I think it is fine. Yes."),
        ("Uh,\nwe can start now.", "We can start now."),
        ("She said, “Um, yes.”", "She said, “Yes.”"),
        ("um hello", "hello"),
        ("UM I THINK UH SO", "I THINK SO"),
        ("it is ve- very sore", "it is very sore"),
        ("I’m, I’m here", "I’m here"),
        ("it it is fine", "it is fine"),
    ],
)
def test_fillers_go_with_their_commas(tidy, heard, meant):
    assert tidy(heard, fillers=True, dictating=True) == meant
    assert tidy(heard, dictating=True) == heard


@pytest.mark.parametrize(
    "text",
    [
        "the tumor is er positive",
        "metoprolol er",
        "she has, uh, er positive disease",
        "she studied at UM and UH",
        "take nifedipine er, then rest",
        "we tested pr, er, and her2",
        "she went to the er last night",
        "cut 5 um sections, or five um thick",
        "she had had 5 mm in the ER, uh-huh, no no",
        "he said uh huh and then uh oh",
        "we met Mr Um there",
        "if you like it, it works",
        "that is what I thought of, of course",
        "she had hepatitis a a year ago",
        "he got an A a week later",
    ],
)
def test_terms_and_answers_stay(tidy, text):
    assert tidy(text, fillers=True, dictating=True) == text


def test_a_doubtful_filler_is_offered(offers):
    assert offers("I er think so", fillers=True) == ["I think so"]


def test_no_line_of_a_subtitle_begins_with_a_space(cli):
    timing = "1\n00:00:01,000 --> 00:00:03,000\n"
    done = cli("clean", "--fillers", stdin=f"{timing}Um,\nlet us begin.\n".encode())
    assert done.out.rstrip() == f"{timing}Let us begin."
