"""The manual's examples run, and it names every command and option."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from oracle_desktop.cli.arguments import command_parsers

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(language):
    blocks = {
        page.name: re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        for page in PAGES
    }
    return [pytest.param("".join(found), id=name) for name, found in blocks.items() if found]


@pytest.mark.parametrize("examples", pages_with("pycon"))
def test_python_examples(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples, {}, "page", None, None)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted and not result.failed


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("sh"), reason="needs a POSIX shell")
@pytest.mark.parametrize("examples", pages_with("console"))
def test_shell_examples(examples, tmp_path):
    python = shlex.quote(sys.executable)
    for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", examples, re.MULTILINE):
        line = command.replace("python -m", f"{python} -m").replace(
            "oracle-desktop", f"{python} -m oracle_desktop"
        )
        output = subprocess.check_output(line, shell=True, cwd=tmp_path, encoding="utf-8")
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), (
            command + output
        )


def test_every_command_and_option_is_documented():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    for name, parser in command_parsers()[1].items():
        assert f"## {name}\n" in reference
        for option in set(re.findall(r"--[a-z-]+[a-z]", parser.format_usage())) - {"--help"}:
            assert f"`{option}" in reference


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
