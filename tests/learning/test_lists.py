import pytest

from oracle_desktop import OracleError
from oracle_desktop.learning.lists import LONGEST_LIST, read_pairs, read_words


@pytest.mark.parametrize(
    "text",
    [
        "NovaCart\nC++\nSt John's Wort",
        "\ufeffNovaCart \r\n\r\n C++\r\nSt\xa0John’s Wort\r\n",
        "NovaCart, C++,\nSt John's Wort",
        "```\nWord,Note\nNovaCart,a\tshop\nC++,\nSt John's Wort,\n```",
        "NovaCart; C++; St John's Wort",
        "# products\n- NovaCart\n2. C++\n• St John's Wort",
        '"NovaCart",,\n"C++",,\n"St John\'s Wort",,\n,,',
        "Our terms\n\nNote\tTerm\nshop, online\tNovaCart\n\tC++\nherb\tSt John's Wort",
    ],
)
def test_a_list_of_words_reads_the_same_however_it_is_laid_out(text):
    assert read_words(text) == ["NovaCart", "C++", "St John's Wort"]


@pytest.mark.parametrize(
    "text",
    [
        ";sig2\tRegards, Sam\nb 12\tB12",
        ";sig2 -> Regards, Sam\nb 12 = B12",
        ";sig2,Regards, Sam\nb 12,B12",
        'sep=;\n";sig2";Regards, Sam;\nb 12;B12;',
        'Snippets\nPhrase,Abbreviation,Note\n"Regards, Sam",;sig2,mine\nB12,b 12',
    ],
)
def test_a_list_of_pairs_reads_the_same_however_it_is_laid_out(text):
    assert read_pairs(text) == {";sig2": "Regards, Sam", "b 12": "B12"}


def test_a_quoted_phrase_may_have_several_lines():
    assert read_pairs('sig,"Regards,\nSam"') == {"sig": "Regards,\nSam"}


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_words, "fine\n\n+++", "Line 3"),
        (read_words, "fine\n" + "long " * 40, "Line 2"),
        (read_words, '"open\nNovaCart\nC++', "quotation mark"),
        (read_pairs, "sig,Regards\nlonely", "Line 2"),
        (read_pairs, "a" * (LONGEST_LIST + 1), "in parts"),
    ],
    ids=range(5),
)
def test_a_fault_in_a_list_is_named(read, text, cause):
    with pytest.raises(OracleError, match=cause):
        read(text)
