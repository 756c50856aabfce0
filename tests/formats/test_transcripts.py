import json
import random
import re

import pytest

from oracle_desktop import Cleanup, Correction, OracleError
from oracle_desktop.formats.cues import Cue, write_srt, write_vtt
from oracle_desktop.formats.reading import read_content
from oracle_desktop.text.corrections import apply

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


def read(source, name="piped"):
    return read_content(source.encode("utf-8", "surrogateescape"), name)


def changes(text, *pairs):
    """Return a cleanup that changes, in order, the first of each pair into the second."""
    found, cursor = [], 0
    for old, new in pairs:
        start = text.index(old, cursor)
        cursor = start + len(old)
        found.append(Correction(start, cursor, old, [new], 1.0, True))
    return Cleanup(apply(text, found), found)


def rewritten(source, *pairs):
    content = read(source)
    return content.rewrite(changes(content.text, *pairs))


def plain(source, *pairs):
    content = read(source)
    return content.plain(changes(content.text, *pairs))


def srt(*texts):
    return write_srt(Cue(place, place + 1, text) for place, text in enumerate(texts))


def vtt(*texts):
    return "WEBVTT\n" + "".join(f"\n00:01.000 --> 00:02.000\n{text}\n" for text in texts)


def timed(key, sure, text=HEARD, gap=""):
    return [{key: gap + word, "start": n, sure: 0.6} for n, word in enumerate(text.split())]


def shapes(text):
    """The same words as each recogniser writes them."""
    first, _, rest = text.partition(" ")
    parts = [first, rest]
    tokens = [{"text": piece, "p": 0.6} for piece in re.findall(r" ?\S{1,3}", f" {text}")]
    return {
        "whisper": {
            "text": f" {text}",
            "segments": [
                {
                    "text": f" {part}",
                    "tokens": [1],
                    "words": timed("word", "probability", part, " "),
                }
                for part in parts
            ],
        },
        "timestamped": {
            "text": text,
            "segments": [{"text": text, "words": timed("text", "confidence", text)}],
        },
        "whisperx": {
            "segments": [{"text": part, "words": timed("word", "score", part)} for part in parts],
            "word_segments": timed("word", "score", text),
        },
        "api": {"text": text, "words": timed("word", "conf", text), "segments": [{"text": text}]},
        "chunks": {"text": f" {text}", "chunks": [{"text": f" {part}"} for part in parts]},
        "cpp": {"transcription": [{"text": f" {text}", "tokens": [{"text": "[_BEG_]"}, *tokens]}]},
        "cpp-pieces": {"transcription": [{"text": ""}, *tokens]},
        "vosk": {"result": timed("word", "conf", text), "text": text},
        "vosk-alternatives": {
            "alternatives": [{"result": timed("word", "conf", text), "text": text}]
        },
        "vosk-transcriber": {
            "monologues": [{"terms": timed("text", "confidence", text)}],
            "text": parts,
        },
    }


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("source", [SRT, VTT], ids=["srt", "vtt"])
def test_subtitles_change_only_in_their_words(oracle, source, newline):
    content = read(source := source.replace("\n", newline))
    assert content.text == HEARD
    expected = source.replace("watter", "water").replace("NOTE water", "NOTE watter")
    assert content.rewrite(oracle.clean(content.text)) == expected


@pytest.mark.parametrize("shape", shapes(HEARD))
def test_json_changes_in_every_copy_of_a_word_and_nowhere_else(shape):
    source = json.dumps(shapes(HEARD)[shape], indent=3).replace("0.6", "6.00e-1")
    assert read(source).text == HEARD
    expected = source.replace("watter", "water").replace('wat"', 'water"').replace('"ter"', '""')
    assert rewritten(source, ("watter", "water")) == expected


@pytest.mark.parametrize("shape", ["whisper", "timestamped", "whisperx", "api", "cpp", "vosk"])
def test_each_word_has_one_confidence(shape):
    confidences = read(json.dumps(shapes(HEARD)[shape])).confidences
    assert confidences == [(start, 0.6) for start in (0, 5, 8, 13, 20)]


def test_vosk_results_in_a_list_or_one_after_another():
    vosk = shapes(HEARD)["vosk"]
    results = [{"partial": "take"}, vosk, {"text": ""}, vosk]
    for source in (json.dumps(results), "\n".join(map(json.dumps, results))):
        assert rewritten(source, *[("watter", "water")] * 2) == source.replace("watter", "water")


def test_a_list_of_words_without_marks_still_follows():
    data = {
        "text": "Well, the leter. A leter!",
        "words": timed("word", "p", "Well the leter A leter"),
    }
    source = json.dumps(data)
    assert rewritten(source, *[("leter", "letter")] * 2) == source.replace("leter", "letter")


@pytest.mark.parametrize(
    ("heard", "change", "words"),
    [
        (
            "a very impor tant day",
            ("impor tant", "important"),
            ["a", "very", "important", "", "day"],
        ),
        ("um we left", ("um we", "We"), ["", "We", "left"]),
        ("yes comma we did", (" comma", ","), ["yes,", "", "we", "did"]),
        ("say open quote hi", ("open quote ", "“"), ["say", "", "", "“hi"]),
        ("to Al no to Bo", ("to Al no to Bo", "to Bo"), ["to", "", "", "", "Bo"]),
        ("we left andthen ate", ("andthen", "and then"), ["we", "left", "and then", "ate"]),
    ],
)
def test_each_word_keeps_its_time(heard, change, words):
    result = json.loads(rewritten(json.dumps(shapes(heard)["vosk"]), change))["result"]
    assert [(word["start"], word["word"]) for word in result] == list(enumerate(words))


def random_cleanup(text, chance):
    """Removals, changes of several words, inserted marks and new lines, anywhere."""
    words, found, index = list(re.finditer(r"\S+", text)), [], 0
    while (index := index + chance.randint(0, 2)) < len(words):
        last = min(index + chance.randint(0, 2), len(words) - 1)
        start, end = words[index].start(), words[last].end()
        start, end, new = chance.choice(
            [
                (start, end, chance.choice(["One", "two words", "R&D <3", "é"])),
                (start, min(end + 1, len(text)), ""),
                (max(start - 1, 0), end, chance.choice(["", ",", ".\n\nNew"])),
                (start, start, "“"),
                (end, end, "?"),
            ]
        )
        if not found or found[-1].end <= start:
            found.append(Correction(start, end, text[start:end], [new], 1.0, True))
        index = last + 1
    return Cleanup(apply(text, found), found)


def all_copies(data):
    """Return the text as each key of the file has it, with the spaces taken out."""
    copies = {}

    def visit(value, path):
        if isinstance(value, str) and value != "[_BEG_]":
            copies[path] = copies.get(path, "") + "".join(value.split())
        for key, inner in value.items() if isinstance(value, dict) else ():
            visit(inner, (*path, key))
        for inner in value if isinstance(value, list) else ():
            visit(inner, path)

    visit(data, ())
    return set(copies.values())


@pytest.mark.parametrize("seed", [*range(60), 95, 157, 182])
def test_any_corrections_are_written_soundly_into_any_format(seed):
    text = "we met there then left early and never came back"
    cleanup = random_cleanup(text, random.Random(seed))
    lines = "we met\n<i>there</i> then", "left", "ear<b>ly and</b>\nnever came back"
    for source in (srt(*lines), vtt(*lines)):
        result = read(source).rewrite(cleanup)
        assert read(result).text.split() == cleanup.text.split()
        assert re.findall("-->|</?[ib]>", result) == re.findall("-->|</?[ib]>", source)
        assert not re.search("^ | $", result, re.MULTILINE)
    for data in shapes(text).values():
        result = read(json.dumps(data)).rewrite(cleanup)
        assert read(result).text.split() == cleanup.text.split()
        assert all_copies(json.loads(result)) == {"".join(cleanup.text.split())}


@pytest.mark.parametrize("seed", range(60))
def test_an_editor_that_shows_the_whole_file_gets_corrections_that_keep_it_sound(seed):
    source = vtt("we met\n<i>there</i> then", "left", "R&amp;D ear<b>ly</b>\nnever came back")
    content = read(source)
    for found in random_cleanup(content.text, random.Random(seed)).corrections:
        [moved] = content.in_source([found])
        assert moved.original and source[moved.start : moved.end] == moved.original
        assert apply(source, [moved]) == content.rewrite(
            Cleanup(apply(content.text, [found]), [found])
        )


def test_a_line_that_loses_its_words_goes_and_its_cue_stays(oracle):
    content = read(srt("Uh,\nwe can start now.", "Um.", "Good."))
    result = content.rewrite(oracle.clean(content.text, fillers=True))
    assert ":01,000\nWe can start now.\n\n2\n" in result and ":02,000\n\n3\n" in result


def test_whisper_cpp_may_part_a_character_between_tokens_or_segments():
    pieces = [{"text": piece} for piece in (" the", " caf\udcc3", "\udca9", " leter")]
    tokens = {"transcription": [{"text": " the café leter", "tokens": pieces}]}
    for data in (tokens, {"transcription": pieces}):
        content = read(source := json.dumps(data, ensure_ascii=False))
        assert content.text == "the café leter"
        saved = content.corrected(changes(content.text, ("leter", "letter"))).data
        assert saved == source.replace("leter", "letter").encode("utf-8", "surrogateescape")


@pytest.mark.parametrize(
    "source",
    ['{"transcription": []}', '{"segments": [], "word_segments": []}', '{"text": []}', "WEBVTT\n"],
)
def test_silence_is_an_empty_text(source):
    assert read(source).text == "" and rewritten(source) == source


def test_character_references_are_read_and_kept():
    source = vtt("Tom &amp; Al&nbsp;don&#39;t wory &lt;3")
    assert read(source).text == "Tom & Al\xa0don't wory <3"
    assert rewritten(source, ("wory", "R&D")) == source.replace("wory", "R&amp;D")


def test_short_times_and_cues_of_no_length_are_read():
    assert read("WEBVTT\n\n0:0:0.0 --> 0:0:2.50\na\n\n00:03.000 --> 00:03.000\nb").text == "a b"


def test_plain_text_has_a_turn_a_line():
    turns = [("Ann Lee", "Did you"), ("Ann Lee", "call?"), ("Tom", "Um."), ("Jo", "No, Ann.")]
    for source in (
        vtt(*(f"<v {name}>{words}</v>" for name, words in turns)),
        vtt(*(f"{name}: {words}" for name, words in turns)),
        json.dumps({"segments": [{"speaker": name, "text": words} for name, words in turns]}),
    ):
        assert "Lee" not in read(source).text
        assert plain(source, ("Um.", "")) == "Ann Lee: Did you call?\nJo: No, Ann."


def test_rolling_captions_give_each_line_once_and_are_corrected_in_each_place():
    source = srt("the leter", "the leter\ncame late", "came late\ncame late", "came late\nagain")
    assert read(source).text == "the leter came late came late again"
    assert rewritten(source, ("leter", "letter")) == source.replace("leter", "letter")
    moved = read(source).in_source(changes("the leter", ("leter", "letter")).corrections)
    assert [(found.original, found.alternatives) for found in moved] == [("leter", ["letter"])] * 2
    assert read(srt("No.", "No.", "No.")).text == "No. No. No."


def test_cues_are_written_in_both_formats():
    cues = [Cue(0, 1.5, "R&D\n\n<ok>"), Cue(2, 3, " "), Cue(3661.0004, 3661, "end")]
    assert write_srt(cues) == (
        "1\n00:00:00,000 --> 00:00:01,500\nR&D\n<ok>\n\n2\n01:01:01,000 --> 01:01:01,001\nend\n\n"
    )
    assert write_vtt(cues) == (
        "WEBVTT\n\n00:00:00.000 --> 00:00:01.500\nR&amp;D\n&lt;ok&gt;\n\n"
        "01:01:01.000 --> 01:01:01.001\nend\n"
    )


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.json", '{"text": "cut', "not valid JSON.*line 1"),
        ("a.json", '{"name": 1}', "no 'text'"),
        ("a.json", '{"segments": [{"text": 4}]}', "should be a string"),
        ("a.json", '{"text": null, "segments": [{"text": "a"}]}', "should be a string"),
        ("a.json", '{"segments": [null]}', "no 'text'"),
        ("a.json", "[1, 2]", "should hold objects"),
        ("a.json", '{"text": "caf\udce9"}', "not valid UTF-8"),
        pytest.param("a.json", '{"text": ' + "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("a.srt", "1" * 100_000, "over 100 digits", id="digits"),
        ("a.srt", "Just some words\n", "not valid SRT: line 1"),
        ("a.srt", SRT.replace("00:00:04,000", "4"), "line 5"),
        ("a.vtt", "00:01.000 --> 00:02.000\nhi", "does not begin with WEBVTT"),
        ("a.vtt", "WEBVTT\n\n00:01 --> 00:02.000\nhi", "not valid WebVTT: line 3"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(name, source, cause):
    with pytest.raises(OracleError, match=f"{name}.*{cause}"):
        read(source, name)
