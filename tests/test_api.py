"""What holds for the whole of the Python API."""

import subprocess
import sys

import pytest

from oracle_desktop import Oracle, OracleError

CALLS = {
    "suggest": lambda oracle: oracle.suggest("Thank "),
    "explain": lambda oracle: oracle.explain("Thank "),
    "next_in_phrase": lambda oracle: oracle.next_in_phrase("Thank "),
    "clean": lambda oracle: oracle.clean("teh cat"),
    "garbled": lambda oracle: oracle.garbled("teh cat"),
    "wordlikeness": lambda oracle: oracle.wordlikeness("cat"),
    "learn": lambda oracle: oracle.learn("The cat sat."),
    "learn_files": lambda oracle: oracle.learn_files([]),
    "forget": lambda oracle: oracle.forget("cat"),
    "transcribe": lambda oracle: oracle.transcribe([0.0]),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_after_close_says_so(learner, name):
    learner.close()
    with pytest.raises(OracleError, match="closed"):
        CALLS[name](learner)


def test_an_unknown_spelling_is_refused(tmp_path):
    with pytest.raises((OracleError, ValueError), match="british"):
        Oracle(tmp_path, spelling="martian")


@pytest.mark.logs
def test_without_onnx_runtime_all_else_works(with_context_model):
    """The library can fail to load, as it does on Windows without its C++ runtime."""
    program = """
import sys
sys.modules["onnxruntime"] = None
from oracle_desktop import Oracle
with Oracle(context_model=True) as oracle:
    cleanup = oracle.clean("take it with watter", sentences=True)
    print(oracle.suggest("Thank ")[0].text, cleanup.text)
    print(*oracle.take_notices())
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.startswith("you take it with water\n") and "context model" in output
