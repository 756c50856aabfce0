import pytest

from oracle_desktop import Correction, Oracle
from tests.helpers import stored_bytes, words


def accept(oracle, heard, meant):
    oracle.remember(Correction(0, len(heard), heard, [meant], 0.5, False), meant)


def test_a_new_word_is_suggested_after_repeated_use(learner):
    learner.learn("We prescribed Zolbrexa today.")
    assert "Zolbrexa" not in words(learner, "She takes zolb")
    learner.learn("She stopped Zolbrexa.")
    assert words(learner, "She takes zolb")[0] == "Zolbrexa"


def test_phrases_are_learned_and_the_recent_count_for_more(learner):
    learner.learn("See you at the harbour.\n" * 3)
    assert words(learner, "See you at the ")[0] == "harbour"
    learner.learn("Filler words go here again and again.\n" * 3000)
    learner.learn("See you at the lighthouse.\n" * 3)
    assert words(learner, "See you at the ")[:2] == ["lighthouse", "harbour"]


def test_suggesting_learns_nothing(learner):
    learner.suggest("Zolbrexa and Zolbrexa and ")
    assert not learner.profile.path.exists()


def test_sentence_starts_do_not_teach_capitals(learner):
    learner.learn('The cat sat. The dog ran.\nThe end came. "The bird flew."\n' * 50)
    assert "the" in words(learner, "I went to th") and "the" in words(learner, "I went to ")


def test_queries_complete(learner):
    learner.learn("cheap flights to lisbon\ncheap flights to lisbon\ncheap hotels in porto\n")
    assert words(learner, "cheap ")[0] == "flights"
    assert words(learner, "cheap flights to ")[0].lower() == "lisbon"


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("use Tr0ub4dor&3 tonight", ["dor", "tr0"]),
        ("use Marigold2024! tonight", ["marigold", "2024"]),
        ("my password is marigold sunshine", ["marigold", "sunshine"]),
        ("the password for the wifi is marigold", ["marigold"]),
        ("Password:\nmarigold", ["marigold"]),
        ("use correct-horse-battery-staple tonight", ["horse", "staple"]),
        ("use sk_live_abcdefGHIJKL tonight", ["live", "abcdef"]),
        ("use xKfjPqLmaZ tonight", ["xkfj"]),
        ("card 4111 1111 1111 1111 tonight", ["4111"]),
        ("pay GB29 NWBK 6016 1331 9268 19 tonight", ["nwbk", "6016"]),
        ("mail marigold.okafor@clinicmail.org tonight", ["marigold", "okafor", "clinicmail"]),
        ("open https://intranet.example/marigold tonight", ["intranet", "marigold"]),
        ("come to 42 Marigold Lane, Ambridge SW1A 2AA tonight", ["marigold", "ambridge", "sw1a"]),
        ("-----BEGIN KEY-----\nmarigold\n-----END KEY-----\nhello", ["marigold"]),
        ("well asdkjhasd then", ["asdkjh"]),
    ],
)
def test_secrets_are_never_stored_whole_or_in_pieces(learner, text, pieces):
    assert learner.learn(f"Dear friend,\n{text}\n" * 3) >= 6
    stored = stored_bytes(learner.profile.path.parent)
    assert b"friend" in stored and not [piece for piece in pieces if piece.encode() in stored]


def test_clinical_shorthand_is_not_a_secret(learner):
    learner.learn("PMH: nil. NKDA. DHx none, no SOB/cough, 3/7 hx.\n" * 2)
    assert {"NKDA", "DHx", "hx", "SOB"} <= {word for word, _ in learner.profile.words()}


def test_only_whole_words_of_the_spans_are_learned(learner):
    text = "pasted words then typed words here, password: marigold"
    learner.learn(text, [(3, 12), (18, 27), (46, 54)])
    assert {word for word, _ in learner.profile.words()} == {"words", "typed"}


def test_a_forgotten_word_stays_forgotten_and_leaves_no_bytes(tmp_path):
    with Oracle(tmp_path) as first, Oracle(tmp_path) as second:
        first.learn("Ask Zolbrexa about Zolbrexa's dose. " * 5)
        accept(first, "zolbrecks", "Zolbrexa")
        assert "Zolbrexa" in words(second, "Ask Zolb")
        first.forget("zolbrexa")
        assert b"zolbrexa" not in stored_bytes(tmp_path)
        assert "Zolbrexa" not in words(second, "Zolbrexa said so. Ask Zolb")
        first.learn("Ask Zolbrexa again. " * 5)
    with Oracle(tmp_path) as later:
        assert "Zolbrexa" not in words(later, "Ask Zolb") and b"zolbrexa" not in stored_bytes(
            tmp_path
        )
        later.profile.add_word("Zolbrexa")
        assert words(later, "Ask Zolb")[0] == "Zolbrexa"


def test_a_bundled_word_can_be_banned_and_a_wipe_undoes_everything(learner):
    learner.learn("Marigold visited Marigold.")
    learner.profile.set_snippet("sig", "Kind regards, Marigold")
    learner.forget("much")
    assert "much" not in words(learner, "Thank you very mu")
    learner.profile.wipe()
    assert words(learner, "Thank you very mu")[0] == "much"
    assert b"marigold" not in stored_bytes(learner.profile.path.parent)


def test_a_snippet_comes_first(learner):
    learner.profile.set_snippet("sig", "Kind regards,\n'; DROP TABLE words")
    first, *others = learner.suggest("Thanks.\nSig")
    assert (first.text, first.snippet, len(others)) == (
        "Kind regards,\n'; DROP TABLE words",
        True,
        4,
    )


def test_the_words_of_a_snippet_are_the_users_own(learner):
    assert learner.garbled("Northwind Support")
    learner.profile.set_snippet("sig", "Sam\nNorthwind Support")
    assert learner.garbled("Northwind Support") == []
    learner.forget("Northwind")
    assert learner.garbled("Northwind Support")


def test_cleanup_spares_the_users_words_and_offers_them(learner):
    learner.profile.add_word("watter")
    learner.profile.add_word("Dioralytex")
    assert learner.clean("take it with watter").corrections == [] == learner.garbled("watter")
    assert learner.clean("drink some dioralytix").corrections[0].alternatives[0] == "Dioralytex"


def test_one_accepted_correction_is_remembered(learner):
    accept(learner, "met foreman", "metformin")
    accept(learner, "frobbish", "Frobisher")
    cleanup = learner.clean("Start met foreman, said frobbish.")
    assert cleanup.text == "Start met foreman, said Frobisher."
    assert cleanup.corrections[0].alternatives[0] == "metformin"  # A drug is only ever offered.


def test_a_remembered_everyday_word_is_not_changed_everywhere(learner):
    accept(learner, "there", "their")
    accept(learner, "fifteen", "fifty")
    text = "I went there and there is a dose of fifteen."
    assert learner.clean(text).text == text
