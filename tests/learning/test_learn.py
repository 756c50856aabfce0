from oracle_desktop import Correction, Oracle
from tests.helpers import stored_bytes, words


def accept(oracle, heard, meant):
    return oracle.remember(Correction(0, len(heard), heard, [meant], 0.5, False), meant)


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


def test_taking_a_correction_back_restores_the_one_before(learner):
    first, second = accept(learner, "frobbish", "Frobisher"), accept(learner, "frobbish", "rubbish")
    second()
    assert learner.profile.corrections() == {"frobbish": "Frobisher"}
    first()
    assert learner.profile.corrections() == {}
    assert b"frobbish" not in stored_bytes(learner.profile.path.parent)


def test_a_correction_is_remembered_only_if_its_words_may_be_stored(learner):
    learner.forget("Zolbrexa")
    learner.profile.add_word("COVID-19")
    accept(learner, "zolbrecks", "Zolbrexa")
    accept(learner, "troubadour", "Tr0ub4dor&3")
    accept(learner, "covert nineteen", "COVID-19")
    assert learner.profile.corrections() == {"covert nineteen": "COVID-19"}


def test_the_users_terms_are_what_was_added_put_in_snippets_or_learned_as_names(learner):
    learner.profile.add_words(["AT&T", "much"])
    learner.profile.set_snippet("sig", "Kind regards, Northwind Support")
    learner.learn("I met Varnek and Dickon in London. We like Varnek, Dickon and London.")
    assert set(learner.terms()) == {"AT&T", "much", "Northwind", "Varnek", "Dickon"}


def test_the_headings_of_a_form_are_offered_in_their_order(learner):
    for _ in range(3):
        learner.learn("History: none\nAllergies: none\nImpression: none\nPlan: none")
    assert words(learner, "History: none\n")[0] == "Allergies"
    assert words(learner, "History: well\nImpression: a cold\n")[0] == "Plan"


def test_a_word_raises_those_that_came_soon_after_it(learner):
    learner.learn("The regatta was at the harbour.\nThe concert was at the hall.\n" * 5)

    def chance(text):
        return {one.text: one.probability for one in learner.suggest(text, 20)}["harbour"]

    assert chance("Our regatta is near a ha") > 1.03 * chance("Our concert is near a ha")
