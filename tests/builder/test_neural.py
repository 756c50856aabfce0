import json
import math
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from builder.corpus import WEIGHTS
from builder.neural.export import CONFIG, TENSORS, export
from builder.neural.labels import UNLABELLED, labelled, training_rows
from builder.neural.windows import Windows
from oracle_desktop.errors import OracleError
from oracle_desktop.neural.punctuation import (
    BOUNDARY,
    CAPITAL,
    LOWER,
    MARKS,
    OPENING,
    PUNCTUATION_MODEL,
    TOKENIZER,
    UPPER,
    WINDOW,
    Tagger,
    WordPieces,
)

WIDTH = 64


def test_words_are_labelled_with_their_mark_and_case():
    found = [(word, MARKS[mark], case) for word, mark, case in labelled("Dr. Li, is it 3.5? OK!")]
    assert found == [
        ("dr", "", CAPITAL),
        ("li", ",", CAPITAL),
        ("is", "", LOWER),
        ("it", "", LOWER),
        ("3.5", "?", LOWER),
        ("ok", ".", UPPER),
    ]


def test_only_the_last_piece_of_a_word_in_careful_prose_is_labelled():
    pieces = WordPieces(PUNCTUATION_MODEL.folder)
    rows = training_rows("Take metformin.\nlol no caps here\n", pieces)
    assert rows[:, 0].tolist() == [BOUNDARY, *pieces.of("take"), *pieces.of("metformin"), BOUNDARY]
    assert len(rows) > 4 and [mark for mark in rows[:, 1] if mark != UNLABELLED] == [0, 2]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_windows_are_drawn_from_a_corpus_that_is_large_enough(tmp_path):
    (tmp_path / "mail.txt").write_text("We met on Monday.\n")
    with pytest.raises(OracleError, match="too little"):
        Windows(tmp_path, WEIGHTS, PUNCTUATION_MODEL.folder)
    (tmp_path / "mail.txt").write_text("We met on Monday.\n" * 100)
    drawn = Windows(tmp_path, WEIGHTS, PUNCTUATION_MODEL.folder).draw(3)
    assert drawn.shape == (3, WINDOW, 3) and set(drawn[..., 1].flat) == {UNLABELLED, 0, 2}


def random_bert(random):
    """One layer with one head."""
    shapes = {
        "bert.embeddings.word_embeddings": (30522, WIDTH),
        "bert.embeddings.position_embeddings": (1 + WINDOW, WIDTH),
        "bert.embeddings.token_type_embeddings": (2, WIDTH),
        "bert.embeddings.LayerNorm": (WIDTH,),
        "classifier": (7, WIDTH),
    }
    for part in ("self.query", "self.key", "self.value", "output.dense"):
        shapes[f"bert.encoder.layer.0.attention.{part}"] = WIDTH, WIDTH
    for part in ("intermediate.dense", "output.dense"):
        shapes[f"bert.encoder.layer.0.{part}"] = WIDTH, WIDTH
    for part in ("attention.output", "output"):
        shapes[f"bert.encoder.layer.0.{part}.LayerNorm"] = (WIDTH,)
    tensors = {}
    for name, shape in shapes.items():
        tensors[f"{name}.weight"] = random.normal(len(shape) == 1, 0.15, shape).astype(np.float32)
        tensors[f"{name}.bias"] = random.normal(0, 0.1, shape[0]).astype(np.float32)
    return tensors


def marks_by_numpy(tensors, pieces):
    def linear(state, name):
        return state @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def norm(state, name):
        scaled = (state - state.mean(1, keepdims=True)) / state.std(1, keepdims=True)
        return scaled * tensors[f"{name}.LayerNorm.weight"] + tensors[f"{name}.LayerNorm.bias"]

    def softmax(logits):
        return np.exp(logits) / np.exp(logits).sum(1, keepdims=True)

    word, position, kind = (
        tensors[f"bert.embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    state = norm(word[pieces] + position[: len(pieces)] + kind[0], "bert.embeddings")
    layer = "bert.encoder.layer.0"
    query, key, value = (
        linear(state, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")
    )
    attended = softmax(query @ key.T / WIDTH**0.5) @ value
    mixed = linear(attended, f"{layer}.attention.output.dense")
    state = norm(state + mixed, f"{layer}.attention.output")
    wide = linear(state, f"{layer}.intermediate.dense")
    gelu = wide * (1 + np.vectorize(math.erf)(wide / 2**0.5)) / 2
    state = norm(state + linear(gelu, f"{layer}.output.dense"), f"{layer}.output")
    return softmax(linear(state, "classifier")[:, : len(MARKS)])


def test_an_exported_model_computes_what_bert_does(tmp_path):
    tensors = random_bert(np.random.default_rng(0))
    save_file(tensors, tmp_path / TENSORS)
    config = {"num_hidden_layers": 1, "num_attention_heads": 1, "layer_norm_eps": 1e-12}
    (tmp_path / CONFIG).write_text(json.dumps(config))
    shutil.copy(PUNCTUATION_MODEL.folder / TOKENIZER, tmp_path)
    export(tmp_path, tmp_path / "ready")
    words, cut = "we met on monday".split(), WordPieces(tmp_path).of
    pieces = [OPENING, BOUNDARY, *(cut(word)[0] for word in words), BOUNDARY]
    expected = marks_by_numpy(tensors, pieces)[2:-1]
    assert Tagger(tmp_path / "ready").tag(words).marks == pytest.approx(expected, abs=0.02)
