import json

import pytest

from oracle_desktop import OracleError
from oracle_desktop.formats.reading import read_content

SRT = (
    "1\n00:00:01,000 --> 00:00:02,500\ntake it with\n\n"
    "2\n00:00:02,500 --> 00:00:04,000\n<i>watter</i> please\n"
)
VTT = (
    "WEBVTT\nKind: captions\n\nNOTE watter\n\nfirst\n00:01.000 --> 00:02.000 align:start\n \n"
    "take it<00:01.500><c> with</c><00:01.700><c> watter</c>\n\n"
    "00:02.000 --> 00:03.000\ntake it with watter\nplease\n"
)
HEARD = "take it with watter please"


def read_transcript(source, name):
    return read_content(source.encode(), name)


def cleaned(oracle, source, name="piped", **options):
    transcript = read_transcript(source, name)
    return transcript.rewrite(
        oracle.clean(transcript.text, confidences=transcript.confidences, **options)
    )


def timed(key, sure, text=HEARD, gap=""):
    return [
        {key: gap + word, "start": n, "end": n + 1, sure: 0.6}
        for n, word in enumerate(text.split())
    ]


WHISPER = {
    "text": f" {HEARD}",
    "segments": [
        {
            "start": 0,
            "end": 5.25,
            "text": f" {HEARD}",
            "words": timed("word", "probability", gap=" "),
        }
    ],
}
TIMESTAMPED = {
    "text": f" {HEARD}",
    "segments": [{"text": f" {HEARD}", "words": timed("text", "confidence")}],
}
VOSK = {"result": timed("word", "conf"), "text": HEARD}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("source", [SRT, VTT])
def test_subtitles_change_only_in_their_words(oracle, source, newline):
    source = source.replace("\n", newline)
    assert read_transcript(source, "piped").text == HEARD
    assert cleaned(oracle, source) == source.replace("watter", "water").replace(
        "NOTE water", "NOTE watter"
    )


@pytest.mark.parametrize("data", [WHISPER, TIMESTAMPED, VOSK, [VOSK, VOSK]])
def test_json_changes_only_in_its_words(oracle, data):
    source = json.dumps(data, indent=2) + "\n"
    assert read_transcript(source, "a.json").confidences[1] == (5, 0.6)
    assert cleaned(oracle, source) == source.replace("watter", "water")


def test_vosk_results_one_after_another(oracle):
    source = "".join(
        json.dumps(part) + "\n" for part in ({"partial": "take"}, VOSK, {"text": ""}, VOSK)
    )
    assert cleaned(oracle, source) == source.replace("watter", "water")


def test_a_joined_word_keeps_every_timing(oracle):
    text = "a very impor tant meeting"
    result = json.loads(
        cleaned(oracle, json.dumps({"result": timed("word", "conf", text), "text": text}))
    )
    assert [word["word"] for word in result["result"]] == ["a", "very", "important", "", "meeting"]
    assert [word["start"] for word in result["result"]] == [0, 1, 2, 3, 4]


def test_no_option_can_break_a_cue(oracle):
    source = SRT.replace("take it with", "um\nyes new paragraph take it with")
    result = cleaned(oracle, source, fillers=True, punctuation=True)
    assert (
        result.count("\n\n") == 1
        and "yes take it with water" in read_transcript(result, "a.srt").text
    )


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.json", '{"text": "cut', "not valid JSON.*line 1"),
        ("a.json", '{"name": 1}', "no 'text'"),
        ("a.json", '{"segments": [{"text": 4}]}', "should be a string"),
        ("a.json", "[1, 2]", "should hold objects"),
        ("a.srt", "Just some words\n", "not valid SRT: line 1"),
        ("a.srt", SRT.replace("00:00:04,000", "4"), "line 5"),
        ("a.vtt", "00:01.000 --> 00:02.000\nhi", "does not begin with WEBVTT"),
        ("a.vtt", "WEBVTT\n\n00:01 --> 00:02.000\nhi", "not valid WebVTT"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(name, source, cause):
    with pytest.raises(OracleError, match=f"{name}.*{cause}"):
        read_transcript(source, name)
