from builder.cleanup.augmentation import homophones
from builder.cleanup.dictation import Pair
from builder.cleanup.examples import examples, seems_right, stacked
from builder.lexicon import lexicon_arrays
from oracle_desktop.cleanup.ranking.features import Features
from oracle_desktop.predict.spelling.lexicon import ABSENT, NAME, ZIPF_STEPS


def test_only_the_reading_that_mends_a_row_is_marked(oracle):
    rows = [
        Pair("we sent the leter today", "We sent the letter today.", 0),
        Pair("we sent the letter today", "We sent the letter today.", 0),
        Pair("nothing here lines up", "We sent the letter today.", 0),
    ]
    garbled, right = examples(rows, oracle._models)
    assert garbled.place[garbled.right].tolist() == [3] and not right.right.any()
    chosen = Features(*garbled.features[garbled.right][0])
    assert (chosen.non_word, chosen.letter_edits, chosen.letters_added) == (1, 1, 1)
    *_, groups = stacked([garbled, right])
    assert groups[-1] + 1 == len(set(garbled.place)) + len(set(right.place))


def test_prose_with_a_typo_is_not_taken_for_right(oracle):
    assert not seems_right("The goverment said so.", oracle._models)
    assert seems_right("We took a lyft home.", oracle._models)


def test_a_word_keeps_the_homophones_of_all_its_groups():
    assert set(homophones()["our"]) == {"are", "hour"}


def test_the_lexicon_counts_words_in_use_without_calling_them_valid():
    arrays = lexicon_arrays({"ann": 50}, {"ann": NAME}, {"ann": 4.5, "vlog": 2.75, "zzxq": 1.0})
    assert arrays["lexicon.words"].tolist() == [b"ann", b"vlog"]
    assert arrays["lexicon.rarity"].tolist() == [50, ABSENT]
    assert (arrays["lexicon.zipf"] / ZIPF_STEPS).tolist() == [4.5, 2.75]
