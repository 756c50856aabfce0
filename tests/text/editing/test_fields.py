import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle_desktop.text.editing.fields import expand, field_names


def test_the_date_is_filled_in_and_fields_are_found_after_it():
    text, fields = expand("{Date}: Dear {Name}, order {order no 2} is ready, {name}.", "1 May 2030")
    assert text == "1 May 2030: Dear {Name}, order {order no 2} is ready, {name}."
    assert [(text[start:end], name) for start, end, name in fields] == [
        ("{Name}", "name"),
        ("{order no 2}", "order no 2"),
        ("{name}", "name"),
    ]


@pytest.mark.parametrize(
    ("phrase", "names"),
    [
        ("Take {dose}{unit} at {time}, from {date}", ["dose", "unit", "time"]),
        ("BP {systolic}/{diastolic} (left arm), weight = {kg}", ["systolic", "diastolic", "kg"]),
        ('He wrote "{title}" for {Zoë’s friend}', ["title", "zoë’s friend"]),
        ("{name} <ann@example.org>, {name}", ["name"]),
        ("Hi {name},\nrun `ls {folder}`", ["name"]),
        ("That comes to ${amount}, {name}.", ["amount", "name"]),
    ],
)
def test_fields_in_prose(phrase, names):
    assert field_names(phrase) == names


@pytest.mark.parametrize(
    "code",
    [
        '{"when": "{date}", "n": 1}',
        "function f() {\n  return {date}\n}",
        "Hello {{date}} and {{ name }}",
        "echo ${date} ${HOME}",
        r"\date{date} \begin{document}",
        'print(f"Today is {date}")',
        'text = f"on {date}"',
        'log.info("sent on {date}", date)',
        "<p>{date}</p>",
        "import {date} from 'fns'",
        "https://example.org/days/{date}",
        "url: '{date}?x={date}'",
        "```\n{date}\n```",
        "a{2,3} {0} {} { date }",
        "p {color: red}",
    ],
)
def test_code_comes_out_as_it_was_stored(code):
    assert expand(code, "today") == (code, [])


@given(st.text('{}ab $\n"', max_size=30))
def test_a_snippet_with_no_date_is_never_changed(phrase):
    text, fields = expand(phrase, "today")
    assert text == phrase
    assert all(text[start:end] == f"{{{name}}}" for start, end, name in fields)
