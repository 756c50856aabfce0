import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop.text.editing.automatic import Aid, type_out
from tests.helpers import messy_text


def typed(keys, aids=tuple(Aid), text=""):
    return type_out(keys, aids, text)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("hello. how are you? fine! good", "Hello. How are you? Fine! Good"),
        ("yes,it is.so far;so good", "Yes, it is. So far; so good"),
        ("really?yes!note:this", "Really? Yes! Note: this"),
        ("dear ann,\nthanks", "Dear ann,\nThanks"),
        ("so i said i'm late, and i’ll go", "So I said I'm late, and I’ll go"),
        ("so did i. then i, too", "So did I. Then I, too"),
        ("so did i.then we left", "So did I. Then we left"),
        ('"stop." she did', '"Stop." She did'),
        ("(see below).then go", "(See below). Then go"),
        ("on may 5,we left in 1999.it rained", "On may 5, we left in 1999. It rained"),
        ("élan. über", "Élan. Über"),
        ("Hello. this is it", "Hello. This is it"),
        ("Hello.how are you", "Hello. How are you"),
        ('it is dead. "so,go"', 'It is dead. "So, go"'),
        ("ask dr.smith", "Ask dr. smith"),
        ("bring fruit,e.g. apples;i.e. food", "Bring fruit, e.g. apples; i.e. food"),
    ],
)
def test_the_keys_are_added(keys, text):
    assert typed(keys) == text


NOT_PROSE = """example.org www.mysite.it https://a.org/x?id=3,y mailto:ann@x.org ann.lee@work.co.uk
    notes.txt report.final.docx main.c README.md photo.JPG ~/my.notes ../up C:\\Users\\me.old 3.5
    1,000.25 12:30 v2.0 i.e. e.g. a.m. U.S. Ph.D. os.path.join my_var f(x,y) std::vector ASP.NET
    .profile --help #tag @ann x=a,b iPhone eBay pH b12 5mg `code`""".split()


@pytest.mark.parametrize("run", NOT_PROSE)
@pytest.mark.parametrize("before", ["", "See ", "see "])
def test_addresses_numbers_and_code_come_out_as_typed(before, run):
    assert typed(f"{before}{run} ") == f"{before.capitalize()}{run} "


@pytest.mark.parametrize(
    "text",
    [
        "Thank you.",
        "Dear Ann,\n\nThanks, as ever. See example.org, or mail ann@example.org. Bye!",
        "Bring fruit, e.g. apples, incl. pears, i.e. anything, etc. at 5 p.m. on the day.",
        '"Why?" she asked. Well... nobody knew (really!) what to say.',
        "Open report.final and call self.value now",
        "The list, as sent, is red,green and it is at site.ninja or amazon.in today.",
        "Point (i) and part ii-i use the index i here.",
        "It is hot. It is dry. We need:\nmilk",
    ],
)
def test_someone_who_types_their_own_gets_exactly_that(text):
    assert typed(text) == text


def test_the_aids_stand_back_from_a_habit_and_return_when_it_ends():
    assert typed("It is hot. The temp. rose ") == "It is hot. The temp. rose "
    assert typed("One, two,three four,five ") == "One, two,three four, five "


@pytest.mark.parametrize(
    ("off", "text"),
    [
        (Aid.CAPITAL, "so, I go. now"),
        (Aid.PRONOUN, "So, i go. Now"),
        (Aid.SPACE, "So,I go. Now"),
    ],
)
def test_each_has_its_switch(off, text):
    assert typed("so,i go. now", set(Aid) - {off}) == text


def test_what_was_there_before_is_never_changed():
    assert typed("ld,so", text="hello,wor") == "hello,world, so"


@given(messy_text, st.sets(st.sampled_from(Aid)))
def test_only_spaces_and_capitals_are_ever_added(keys, aids):
    text = typed(keys, aids)
    assert text.replace(" ", "").upper() == keys.replace(" ", "").upper()
    assert aids or text == keys
