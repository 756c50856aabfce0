"""Right text stays as it is."""

import pytest

from oracle_desktop import Correction, Oracle

SOUND = [
    *("another vlog", "sua sponte", "are estopped", "dal with roti", "chem and neuro"),
    *("preponed", "thrifting", "non-gaap", "a lyft"),
    "I posted another vlog today, and then we went thrifting.",
    "The court raised the point sua sponte, so they are estopped from denying it.",
    "the court raised the point sua sponte and the meeting was preponed",
    "We had dal with roti, then paneer and some chaat.",
    "The linter flags each stale mutex in the monorepo.",
    "Ugh, that was sooo cringe, we were just chillin thru the nite.",
    "Set the entrypoint first, which takes a loooot of time.",
    "Ten sailors rescued off Indonesian coast",
    "rescued off Indonesian coast",
    "Pinch off flower heads.",
    "I cannot urge you too strongly",
    "Skim off fat before serving.",
    "Plane lost off Norway, says minister",
    "She filed a motion in limine, and res judicata applies.",
    "Pour the dashi over the soba, and add some mirin.",
    "The array was memoized.",
    "we had dosa and idli with sambar for lunch",
    "The court reviewed the matter de novo and ruled per curiam.",
    "the court reviewed the matter de novo and ruled per curiam",
    "My nan made bara brith and cawl for tea.",
    "We sent the bloods and the trops were flat.",
    "If you had told us, we'd've been able to do something.",
    "The museum is on carrer Morey. Cross over carrer Unió. The carrer Major leads west.",
    "he cooked aloo gobi and chana with ghee",
    *(
        pytest.param(text, marks=pytest.mark.xfail(strict=True))
        for text in (
            "Its being there is odd.",
            "the array was memoized",
            "we upsert the rows and then unpivot the table",
        )
    ),
]


@pytest.mark.parametrize("text", SOUND)
def test_jargon_and_unusual_phrases_stay(oracle, text):
    assert oracle.clean(text).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Nous avons pris le train pour la montagne, puis nous avons dormi dans un chalet.",
        "Gestern haben wir den ganzen Tag im Garten gearbeitet.",
        "El paquete llegó ayer por la tarde, pero nadie estaba en casa.",
        "Run this:\n\n```sh\nprintf helo\numount teh disk\n```\n",
        "```\n" + "echo line\n" * 1500 + "recieve teh goverment\n```",
        "Like so:\n\n    recieve(teh, leter)\n",
    ],
    ids=lambda text: text[:20],
)
def test_code_and_other_languages_are_neither_changed_nor_underlined(oracle, text):
    changes = oracle.clean(text, capitals=True).corrections
    assert (changes, oracle.garbled(text)) == ([], [])


def test_english_beside_another_language_is_still_cleaned(oracle):
    text = "Merci pour votre lettre, nous sommes ravis. I did not recieve the parcel."
    assert oracle.clean(text).text == text.replace("recieve", "receive")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("He has pain in his lift leg.", "left"),
        ("There is swelling of the write knee.", "right"),
        ("We will dicrease the dose.", "decrease"),
    ],
)
def test_a_side_or_direction_is_offered_with_its_reason(oracle, text, meant):
    [found] = oracle.clean(text).corrections
    assert (found.alternatives[0], found.applied) == (meant, False)
    assert "side" in found.reason


def test_a_remembered_number_is_offered_first(learner):
    learner.remember(Correction(0, 6, "fiften", ["fifteen"], 0.5, False), "fifteen")
    [found] = learner.clean("Take fiften milligrams.").corrections
    assert (found.alternatives[0], found.applied) == ("fifteen", False)
    assert "before" in found.reason


def test_a_remembered_phrase_may_be_long(learner):
    learner.profile.set_correction("see plus plus", "C++")
    [found] = learner.clean("We write see plus plus here.").corrections
    assert (found.original, found.alternatives[0]) == ("see plus plus", "C++")


def test_an_offer_survives_a_capital(oracle):
    [found] = oracle.clean("metformen was started", capitals=True).corrections
    assert (found.alternatives[0], found.applied) == ("Metformin", False)


@pytest.mark.parametrize(
    ("own", "text"),
    [
        ("Varnek", "Varnek's report is late."),
        ("watter", "the watter’s edge and two watters"),
        ("teh tarik", "We drank teh tarik there."),
        ("Wåtter", "take it with watter"),
    ],
)
def test_own_words_are_left_alone(learner, own, text):
    assert learner.garbled(text)
    learner.profile.add_word(own)
    assert learner.garbled(text) == []
    found = learner.clean(text).corrections
    assert all(fix.alternatives[0].lower() == own.lower() for fix in found)


@pytest.mark.parametrize(
    ("before", "meant"),
    [("I apologise for the colour.", "neighbour"), ("I apologize for the color.", "neighbor")],
)
def test_a_correction_follows_the_documents_spelling(oracle, before, meant):
    [found] = oracle.clean(f"{before} My next door nieghbor agrees.").corrections
    assert found.alternatives[0] == meant
    assert not {"neighbor", "neighbour"} <= set(found.alternatives)


def test_both_spellings_are_right_unless_one_is_chosen(oracle, tmp_path):
    text = "The colour of the center of Pearl Harbor."
    assert (oracle.clean(text).corrections, oracle.garbled(text)) == ([], [])
    for spelling, wrong, meant in (
        ("british", "center", "centre"),
        ("american", "colour", "color"),
    ):
        with Oracle(tmp_path, spelling=spelling) as fixed:
            [found] = fixed.clean(text).corrections
            assert (found.original, found.alternatives[0], found.applied) == (wrong, meant, False)
            assert fixed.garbled(text) == [(found.start, found.end)]
