"""The converted graph against a plain NumPy forward pass, on a tiny random model."""

import json

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from oracle_desktop import Oracle, OracleError
from oracle_desktop.neural.installer import install
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.language.layout import WEIGHTS
from oracle_desktop.neural.language.runtime import LanguageModel, Reader
from tests.helpers import words

HIDDEN, INNER, HEADS, SHARED, HEAD, LAYERS, PIECES = 64, 128, 4, 2, 16, 2, 128
THETA, EPSILON = 1000, 1e-5


@pytest.fixture
def tiny(tmp_path):
    random = np.random.default_rng(0)
    shapes = {"embed_tokens": (PIECES, HIDDEN), "norm": (HIDDEN,)}
    for layer in range(LAYERS):
        parts = {
            "input_layernorm": (HIDDEN,),
            "post_attention_layernorm": (HIDDEN,),
            **{f"self_attn.{name}_proj": (HIDDEN, HIDDEN) for name in "qo"},
            **{f"self_attn.{name}_proj": (SHARED * HEAD, HIDDEN) for name in "kv"},
            **{f"mlp.{name}_proj": (INNER, HIDDEN) for name in ("gate", "up")},
            "mlp.down_proj": (HIDDEN, INNER),
        }
        shapes |= {f"layers.{layer}.{name}": shape for name, shape in parts.items()}
    weights = {
        name: random.normal(len(shape) == 1, 0.12, shape).astype(ml_dtypes.bfloat16)
        for name, shape in shapes.items()
    }
    save_file(
        {f"model.{name}.weight": value for name, value in weights.items()},
        tmp_path / "model.safetensors",
    )
    config = {
        "model_type": "llama",
        "tie_word_embeddings": True,
        "hidden_size": HIDDEN,
        "num_attention_heads": HEADS,
        "num_key_value_heads": SHARED,
        "num_hidden_layers": LAYERS,
        "rope_theta": THETA,
        "rms_norm_eps": EPSILON,
        "bos_token_id": 0,
    }
    (tmp_path / "config.json").write_text(json.dumps(config))
    vocabulary = {chr(code): code for code in range(PIECES)}
    model = {"type": "BPE", "vocab": vocabulary, "merges": [], "unk_token": "?"}
    (tmp_path / "tokenizer.json").write_text(
        json.dumps({"version": "1.0", "added_tokens": [], "model": model})
    )
    return {name: value.astype(np.float64) for name, value in weights.items()}


def forward(weights, pieces):
    """Return the log-probabilities of what follows `pieces`."""

    def norm(state, name):
        return state / np.sqrt((state**2).mean(-1, keepdims=True) + EPSILON) * weights[name]

    def rotate(heads):
        angles = np.arange(len(heads))[:, None, None] * THETA ** -(np.arange(0, HEAD, 2) / HEAD)
        a, b = np.split(heads, 2, axis=-1)
        cos, sin = np.cos(angles), np.sin(angles)
        return np.concatenate((a * cos - b * sin, b * cos + a * sin), axis=-1)

    state = weights["embed_tokens"][[0, *pieces]]
    for layer in (f"layers.{number}." for number in range(LAYERS)):
        normed = norm(state, layer + "input_layernorm")
        q, k, v = (
            (normed @ weights[f"{layer}self_attn.{n}_proj"].T).reshape(len(state), -1, HEAD)
            for n in "qkv"
        )
        k, v = (part.repeat(HEADS // SHARED, axis=1) for part in (rotate(k), v))
        scores = np.tril(np.exp(np.einsum("ihd,jhd->hij", rotate(q), k) / HEAD**0.5))
        mixed = np.einsum("hij,jhd->ihd", scores / scores.sum(-1, keepdims=True), v)
        state = state + mixed.reshape(len(state), -1) @ weights[layer + "self_attn.o_proj"].T
        normed = norm(state, layer + "post_attention_layernorm")
        gate, up = (normed @ weights[f"{layer}mlp.{name}_proj"].T for name in ("gate", "up"))
        state = state + (gate / (1 + np.exp(-gate)) * up) @ weights[layer + "mlp.down_proj"].T
    logits = norm(state[-1], "norm") @ weights["embed_tokens"].T
    return logits - np.log(np.exp(logits).sum())


def test_steps_edits_and_trees_match_numpy(tiny, tmp_path):
    install(CONTEXT_MODEL, tmp_path)
    reader = Reader(LanguageModel(CONTEXT_MODEL.folder))
    for pieces in ([], [5, 9, 7], [5, 9, 7, 30], [5, 9, 7, 30], [5, 8], [5, 8, *range(40, 90)]):
        assert reader.next_after_each([pieces])[0] == pytest.approx(forward(tiny, pieces), abs=0.15)
    branches = reader.read_tree([5, 9, 7, 8, 3], [-1, 0, 1, 0, -1], [2, 3, 4])
    for found, pieces in zip(branches, ([5, 9, 7], [5, 8], [3]), strict=True):
        assert found == pytest.approx(forward(tiny, pieces), abs=0.15)


def test_the_commands_install_from_a_folder_and_remove(tiny, tmp_path, cli):
    def status():
        return json.loads(cli("context-model", "status", "--json").out)["status"]

    assert status() == "not installed"
    assert cli("context-model", "install", tmp_path).returncode == 0
    assert cli("context-model", "install", tmp_path / "never read").returncode == 0
    assert status() == "installed" and "context" in cli("suggest", "a ", "--explain").out
    assert "context" not in cli("suggest", "a ", "--explain", "--no-context-model").out
    cli("context-model", "remove")
    assert status() == "not installed"


def test_a_missing_model_is_a_clear_error(tmp_path):
    with pytest.raises(OracleError, match="context-model install"):
        Oracle(tmp_path, context_model=True)


def test_a_damaged_source_installs_nothing(tiny, tmp_path, home):
    source = tmp_path / "model.safetensors"
    source.write_bytes(source.read_bytes()[:5000])
    with pytest.raises(OracleError, match="damaged"):
        install(CONTEXT_MODEL, tmp_path)
    assert not any(path.stat().st_size for path in home.rglob("*") if path.is_file())


def test_a_damaged_install_leaves_the_ngram_working_and_can_be_repaired(tiny, tmp_path):
    install(CONTEXT_MODEL, tmp_path)
    (CONTEXT_MODEL.folder / WEIGHTS).write_bytes(b"oops")
    with Oracle(tmp_path, context_model=True) as oracle:
        assert words(oracle, "Thank ")[0] == "you"
        assert oracle.clean("teh cat").text == "the cat"
        assert "damaged" in oracle.take_notices()[0]
    assert install(CONTEXT_MODEL, tmp_path) and CONTEXT_MODEL.status() == "installed"
