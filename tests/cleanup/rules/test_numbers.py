import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


@pytest.fixture
def digits(tidy):
    return lambda text: tidy(text, numbers=True, dictating=True)


def spoken(number, link):
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            tail = (link if rest < 100 else " ") + spoken(rest, link) if rest else ""
            return f"{spoken(count, link)} {name}{tail}"
    if number < 20:
        return SMALL[number]
    return TENS[number // 10 - 2] + (f" {SMALL[number % 10]}" if number % 10 else "")


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("Twenty-five people came", "25 people came"),
        ("a hundred and five pears", "105 pears"),
        ("twelve thousand five hundred votes", "12,500 votes"),
        ("three point one four", "3.14"),
        ("zero point zero five", "0.05"),
        ("one point five million people", "1.5 million people"),
        ("two and a half hours", "2.5 hours"),
        ("a forty-five-year-old man", "a 45-year-old man"),
        ("see page six", "see page 6"),
        ("it is five miles away", "it is 5 miles away"),
        ("twenty five dollars and five cents", "$25.05"),
        ("one thousand two hundred euros", "€1,200"),
        ("two million dollars", "$2 million"),
        ("he lost twenty pounds", "he lost 20 pounds"),
        ("ten pounds and fifty pence", "£10.50"),
        ("up two point five per cent", "up 2.5%"),
        ("between five and ten percent", "between 5 and 10%"),
        ("five to ten dollars", "5 to 10 dollars"),
        ("on March third twenty twenty four", "on March 3rd 2024"),
        ("the twenty first of May nineteen oh five", "the 21st of May 1905"),
        ("in two thousand and five", "in 2005"),
        ("her twenty first birthday", "her 21st birthday"),
        ("at three thirty pm", "at 3:30 pm"),
        ("meet me at nine oh five tomorrow", "meet me at 9:05 tomorrow"),
        ("half past four or five o'clock", "4:30 or 5 o'clock"),
        ("pressure one twenty over eighty", "pressure 120 over 80"),
        ("call five five five oh one three four", "call 5550134"),
    ],
)
def test_numbers_take_digits(tidy, digits, heard, meant):
    assert digits(heard) == meant
    assert tidy(heard, dictating=True) == heard


@pytest.mark.parametrize(
    "text",
    [
        "One of us has two ideas, and no one else has one.",
        "wait a second, this is the first time",
        "you may first want to ask which one am I",
        "thanks a million",
        "a few hundred people and half a million dollars",
        "two to three hundred people",
        "at one point five people left",
        "at this point five people left",
        "the nineteen eighties",
        "twenty five hundredths",
        "one two three four five",
        "it is fifty fifty, twenty four seven",
        "sugar was at one thirty",
        "set the thirty second timer",
        "we saw Twenty One Pilots",
        "thirty one-hour sessions",
        "between one hundred and fifty",
        "one thousand, two hundred",
        "twenty um five people",
        "twenty\nfive people",
        "2 fifty cent coins",
    ],
)
def test_idioms_and_unclear_amounts_stay(digits, text):
    assert digits(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "two fifty milligram tablets",
        "two hundred milligram tablets",
        "take twenty five milligrams",
        "five to ten mg",
        "point five milligrams",
        "start at one fifty milligrams tomorrow",
        "give nineteen twenty unit doses",
    ],
)
def test_a_dose_is_never_altered_unasked(digits, text):
    assert digits(text) == text


@pytest.mark.parametrize(
    ("heard", "readings"),
    [
        ("two fifty milligram tablets", ["two 50 milligram tablets", "250 milligram tablets"]),
        ("two hundred mg tablets", ["200 mg tablets", "two 100 mg tablets"]),
        ("take five to ten milligrams", ["take 5 to 10 milligrams"]),
        ("it was at one thirty", ["it was at 1:30", "it was at 130", "it was at 1.30"]),
    ],
)
def test_each_reading_is_offered(offers, heard, readings):
    assert offers(heard, numbers=True, dictating=True) == readings


@given(st.integers(10, 999_999_999), st.sampled_from([" ", " and "]))
def test_no_value_changes(oracle, number, link):
    written = oracle.clean(f"we saw {spoken(number, link)} birds", numbers=True, dictating=True)
    value, millions = re.fullmatch(r"we saw ([\d,]+)( million)? birds", written.text).groups()
    assert int(value.replace(",", "")) * (10**6 if millions else 1) == number
