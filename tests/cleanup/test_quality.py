"""A floor on cleanup's quality, so that a bad rebuild fails. The text is model-written."""

import re

import pytest

MARKED = """\
Thank you for your {mesage|message} about the {meating|meeting} on Thursday.
I am {affraid|afraid} that I {cant|can't} come until the afternoon.
We have {allready|already} sent the {docments|documents} to the bank.
Please let me know if {your|you're} going to be late.
The new system is much better {then|than} the old one.
It took us a long time to {recieve|receive} an {anwser|answer} from them.
She said that {its|it's} too early to tell.
They have put {there|their} house on the market.
I {beleive|believe} that the {libary|library} closes at noon.
The children were {realy|really} tired after the {jorney|journey}.
He {didnt|didn't} notice that the door was open.
We will discuss it {atthe|at the} next meeting.
This is a very {diffi cult|difficult} question for all of us.
The {resturant|restaurant} was busy and the {servise|service} was slow.
the old man walked {slowley|slowly} down the hill {towerd|toward} the {vilage|village}
she opened the {windo|window} and looked out {acros|across} the {gardin|garden}
there was a {strainge|strange} {silense|silence} in the room when he had {finnished|finished}
they {carryed|carried} the {hevy|heavy} boxes up the {stares|stairs} and into the {kichen|kitchen}
the {goverment|government} has {anounced|announced} a plan to build more {hospitels|hospitals}
i have had a bad {hedache|headache} since {yesterdy|yesterday} and i feel {exausted|exhausted}
the {captin|captain} gave {ordars|orders} that the ship should leave the {harber|harbor} at dawn
it was the most {beutiful|beautiful} thing that she had ever seen in her life
""".splitlines()
SOUND = """\
The committee met on Tuesday to review the budget. Its chair, Ms Adeyemi, asked whether the figures
were final, and the treasurer said that they were not. Two of the grants run out in March, so there
is less to spend than we had hoped. Nobody wants to cut the youth programme.

Seen today with a dry cough for ten days. No fever, no haemoptysis. Chest clear, sats normal.
Uses salbutamol prn and a clenil inhaler. Advised fluids, rest and simple linctus. Review if worse.

omg that gig was sooo good, we got the last tube home and i was knackered lol. gonna sleep til noon

The cron job retries on a timeout, then pages whoever is oncall. We should dedupe the webhooks and
backfill the missing rows before we deprecate the old endpoint.

Toast the cumin, add the passata and a spoon of gochujang, and simmer until it has thickened.
Trim off the stalks, then serve with orzo or a warm flatbread.

Storm knocks out power to thousands. Ferry adrift off Cornwall after engine fire.
"""
_ERROR = re.compile(r"\{(.*?)\|(.*?)\}")


def test_most_plain_errors_are_mended_and_nearly_all_are_found(oracle):
    errors = mended = found = stray = 0
    for line in MARKED:
        meant = dict(_ERROR.findall(line))
        errors += len(meant)
        for fix in oracle.clean(_ERROR.sub(r"\1", line)).corrections:
            right = meant.get(fix.original)
            mended += fix.applied and fix.alternatives[0] == right
            found += right in fix.alternatives[:3]
            stray += fix.applied and fix.alternatives[0] != right
    assert mended >= 0.75 * errors and found >= 0.9 * errors and stray <= 1


@pytest.mark.parametrize("text", [SOUND, *SOUND.split("\n\n")], ids=lambda text: text[:20])
def test_sound_text_is_unchanged(oracle, text):
    assert oracle.clean(text).text == text


def weak(*example):
    return pytest.param(*example, marks=pytest.mark.xfail(strict=True))


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("We got the leter", "We got the letter"),
        ("Please send the adress.", "Please send the address."),
        weak("I think their is a problem.", "I think there is a problem."),
        ("with watter", "with water"),
        weak("he has a soar throte", "he has a sore throat"),
    ],
)
def test_hard_corrections(oracle, heard, meant):
    assert oracle.clean(heard).text == meant


def test_hypertention_is_only_offered(oracle):
    text = "She takes hydroxazine and metformen for hypertention."
    assert oracle.clean(text).text == text


def test_okonkwo_is_a_plausible_word(oracle):
    assert oracle.wordlikeness("Okonkwo") > 0.5 > oracle.wordlikeness("asdf")


@pytest.mark.xfail(strict=True, reason="A capital at a sentence's start does not show a name.")
def test_okonkwo_is_not_underlined_at_the_start_of_a_sentence(oracle):
    assert oracle.garbled("Okonkwo called.") == []
