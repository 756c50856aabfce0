"""Floors on quality, so that a bad rebuild or blend fails. The text is model-written."""

from oracle_desktop.measure import documents_in, type_documents
from tests.helpers import words

TEXT = """
Dear Maria,
Thank you for your message of last Tuesday. I am sorry that it has taken me so long to reply. We
have looked at the figures again, and we think that the project can still be finished by the end of
the year. Could you let me know whether your team is free for a short meeting next week?

The patient came in with a cough and a mild fever, which began three days ago. She has no chest
pain and is not short of breath. I advised rest and plenty of fluids, and asked her to come back if
the symptoms get worse.

We stayed at this hotel for two nights and had a wonderful time. The room was small but very clean,
and the staff were friendly and helpful. It is only a few minutes from the station. I would
definitely recommend it to anyone who is visiting the city.

The council has agreed to spend more money on public transport. Most people who live outside the
town still drive to work, because the buses are slow and do not run in the evening. A new service
will start in the spring, and the number of passengers will be reported every month.
"""


def test_keystroke_savings_and_next_words(oracle):
    documents = [" ".join(document.split()) for document in documents_in(TEXT)]
    report = type_documents(documents, lambda text: words(oracle, text)).report()
    assert report["savings"] > 0.6
    assert report["top_1"] > 0.27 and report["top_3"] > 0.43
    assert report["right_case"] > 0.98
