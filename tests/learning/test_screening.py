import random

import pytest
from hypothesis import given

from oracle_desktop.learning import screening
from oracle_desktop.learning.screening import HOLE, Screen
from tests.helpers import messy_text, stored_bytes

SHAPES = [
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
]
ANNOUNCED = [
    "Q: first pet?\nA: marigold",
    "type marigold to unlock the laptop",
    "To decrypt the file, enter marigold.",
    "Sign in as admin using marigold",
    "He logged on to the portal with marigold.",
    "credentials admin/marigold",
    "password - marigold",
    "Password – marigold",
    "**Passphrase**: marigold",
    "*PIN:* marigold",
    '{"user": "sam", "password": "marigold"}',
    '  "apiKey": "marigold",',
    "SMTP_PASSWORD = marigold",
    'export dbPass="marigold"',
    "smtp.auth: marigold",
    "wifi_key: marigold",
    "<password>marigold</password>",
    "pw marigold",
    "p/w: marigold",
    "password marigold",
    "The password for the printer in the room at the end of the hall is marigold.",
    "The password, in case you forgot, marigold.",
    "The password's marigold.",
    "I changed the password to marigold yesterday.",
    "I have set your password as marigold for now.",
    "Marigold is the password for the router.",
    "Use marigold as your password, please.",
    "marigold (password)",
    'Enter "marigold" when it asks for a password.',
    "Here is the password. Marigold.",
    "You can log in with admin and marigold.",
    "The door code is marigold.",
    "The code is marigold.",
    "My secret is marigold.",
    "Key for the shed: marigold",
    "My mother's maiden name is Marigold.",
    "Security answer -> marigold",
    "Passwort: marigold",
    "The password has changed. The new one is marigold.",
    "I use marigold for all my passwords.",
    "user sam pass marigold",
    "Password\nmarigold",
    "Password:\r\n\r\n    marigold",
    "## Passwords\n\n- bank: walnut\n- mail: marigold",
    "The new password is\nmarigold",
    "The password is below.\n\nmarigold",
    "What is the wifi password?\nmarigold",
    "PIN\nmarigold",
    "password: |\n  marigold",
    "Password\tmarigold",
    "| Password | marigold |",
    "| Site | Password |\n|---|---|\n| the bank | walnut |\n| my mail | marigold |",
    "Site\tPIN\tNotes\nbank\twalnut\tthe old one\nmail\tmarigold\t",
    "site,user,password\nbank,sam,walnut\nmail,sam,marigold",
    "site;password\nbank;marigold",
    "Site    Password\nbank    marigold",
    "Recovery phrase\n1. walnut\n2. marigold",
]
UNANNOUNCED = [
    "walnut giraffe marigold oyster",
    "I wrote pumpkin violin marigold turkey zebra walnut on the card.",
    "velvet about tunnel marigold again orbit\npencil sausage that glacier harvest wagon",
    "velvet, tunnel, marigold, orbit, pencil, sausage, glacier, wagon, lobster, canoe, ribbon",
    "1. velvet 2. tunnel 3. marigold 4. orbit 5. pencil 6. sausage 7. glacier 8. wagon",
    "velvet\ntunnel\norbit\npencil\nsausage\nglacier\nwagon\nlobster\ncanoe\nribbon\ncactus\nmarigold",
    "Velvet Tunnel Marigold Orbit Sausage",
    "use walnut-marigold-oyster tonight",
]
ADDRESSES = [
    "I live at 3-5 Marigold Road.",
    "(7b Marigold Street, Leeds)",
    "Come to 2200 Marigold Trail, Austin.",
    "Come to 18 Elm Close, Marigold, Kent.",
    "come to 18 marigold road tonight",
    "come to 18 elm close, marigold.",
    "Flat 2, Marigold House, 9 Elm Rd",
    "9 Elm Road\nMarigold\nLS1 4AB",
    "He has a flat on Marigold Avenue.",
    "Send it to 4 Marigold, Leeds LS1 4AB.",
    "Send it to 350 W. Marigold Blvd., Apt 4.",
    "Send it to 12 rue de Marigold.",
    "Send it to Marigoldstraße 12.",
    "Address: The Old Barn, Marigold",
    "She lives at 14 marigold now.",
    "Unit 5/12 Marigold Pde, Bondi",
    "see me at 9 marigold way",
    "PO Box 12, Marigold",
    "at Number Ten Marigold Row",
    "we are at forty two marigold street",
    "3 The Marigold, Leeds",
]
NOT_PROSE = [
    "```\nprint marigold\n```",
    "Run `make marigold` first.",
    "Nous avons acheté des marigold pour le jardin de la maison.",
]
PROSE = [
    "I forgot my password again and had to ring the helpdesk.",
    "The password policy is changing next month.",
    "Please reset your password before Friday.",
    "The secret is to keep stirring the sauce until it thickens.",
    "The key is that everyone on the team agrees with the plan.",
    "Answer: we should wait until the figures are in.",
    "It is a 5 minute walk, or 2 miles down the road.",
    "We sold apples, pears, plums and cherries.",
    "My mother-in-law is up-to-date.",
    "The quarterly revenue growth forecast looks strong.",
    "PMH: nil. NKDA. DHx none, no SOB/cough, 3/7 hx.",
    "Denies fever, cough, rash, nausea, vomiting, headache, dizziness, weight loss",
    "O/E: chest clear, heart sounds normal, abdomen soft, calves supple",
    "Intermittent crampy central abdominal pain radiating towards left flank",
    "Pmhx: ?angina, no nausea/ vomiting,no rash -mainly tired",
    "1. Stop the pill\n2. Keep headache diary\n3. Regular paracetamol, review in 24-48 hours",
    "You can sign in at the desk, and use the lift to the ward.",
    "The signs include fever with tachycardia.",
    "They are signing the lease with Marlowe.",
    "It is one way to cross the street.",
    "Pin site clean and dry, able to pass urine",
    "p/w chest pain, 2 week course advised",
    "cheap flights lisbon\ncheap hotels porto\nweather london tomorrow",
]


@pytest.fixture(scope="module")
def screen(oracle):
    return Screen(oracle._models)


def kept(screen, text):
    return " ".join(filter(screen.chunk, screen.passages(text).split()))


@pytest.mark.parametrize(("text", "pieces"), SHAPES)
def test_nothing_with_the_shape_of_a_secret_is_kept_whole_or_in_pieces(screen, text, pieces):
    left = kept(screen, f"Dear friend,\n{text}\n").lower()
    assert "friend" in left and not [piece for piece in pieces if piece in left]


@pytest.mark.parametrize("text", ANNOUNCED + UNANNOUNCED + ADDRESSES + NOT_PROSE)
def test_secrets_addresses_and_code_are_left_out_and_the_letter_around_them_is_not(screen, text):
    left = kept(screen, f"Dear friend,\n\n{text}\n\nI hope to see you at the harbour.")
    assert "marigold" not in left.lower()
    assert left.startswith("Dear friend,") and left.endswith("hope to see you at the harbour.")


@pytest.mark.parametrize("text", PROSE)
def test_prose_and_terse_notes_are_kept_whole(screen, text):
    assert kept(screen, text) == " ".join(text.split())


@pytest.mark.xfail(strict=True, reason='In a clinical note "p/w" is "presents with".')
def test_a_password_after_a_bare_abbreviation_is_left_out(screen):
    assert "marigold" not in kept(screen, "p/w marigold")


@pytest.mark.parametrize("seed", range(3))
def test_a_long_text_is_screened_in_pieces_as_it_would_be_whole(screen, monkeypatch, seed):
    chance = random.Random(seed)
    table = "Site | Password\n" + "shop | marigold\n" * 2000
    fenced = "```\n" + "The marigold is in the garden.\n\n" * 1000 + "```"
    private = [*ANNOUNCED, *UNANNOUNCED, *ADDRESSES, *NOT_PROSE, table, fenced]
    chance.shuffle(private)
    prose = "I hope to see you at the harbour.\r\n\r\n"
    text = "".join(f"{prose * chance.randrange(1, 80)}{each}\n\n" for each in private)
    monkeypatch.setattr(screening, "_PIECE", len(text))
    whole = screen.passages(text)
    monkeypatch.setattr(screening, "_PIECE", 15_000)
    assert screen.passages(text) == whole and "harbour" in whole


def test_no_secret_reaches_the_profiles_bytes(learner):
    texts = [text for text, _ in SHAPES] + ANNOUNCED + UNANNOUNCED + ADDRESSES
    for text in texts * 2:
        learner.learn(f"Dear friend,\n{text}")
    stored = stored_bytes(learner.profile.path.parent)
    assert b"friend" in stored
    assert not [piece for piece in (b"marigold", b"walnut", b"4111", b"6016") if piece in stored]


@given(messy_text, messy_text)
def test_screening_moves_nothing(screen, before, after):
    text = f"{before} password: {after}"
    screened = screen.passages(text)
    assert all(
        new in (old, HOLE) or (new.isspace() and old.isspace())
        for old, new in zip(text, screened, strict=True)
    )
