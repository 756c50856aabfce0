"""The command line's grammar."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from oracle_desktop import __version__
from oracle_desktop.cli import clean, commands, models, transcribe
from oracle_desktop.formats.reading import FORMATS
from oracle_desktop.predict.backoff import KNESER_NEY, METHODS
from oracle_desktop.text.variants import SPELLINGS

_PROGRAM = "oracle-desktop"


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def command_parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        _PROGRAM,
        usage="%(prog)s [FILE ...]\n       %(prog)s COMMAND ...",
        description="A private editor that suggests words and cleans up dictation. "
        "Without a command it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    group = parser.add_subparsers(dest="command", title="commands", metavar="", prog=_PROGRAM)

    def command(name: str, run: Callable[..., int | None], *shared: str) -> Callable[..., object]:
        added = group.add_parser(name, help=run.__doc__, description=run.__doc__)
        added.set_defaults(
            run=run,
            profile=None,
            database=None,
            context_model=False,
            offensive=False,
            spelling=None,
        )
        add = added.add_argument
        add("--json", action="store_true", help="print the result as JSON")
        if "profile" in shared:
            add("--profile", metavar="NAME", help="use this profile")
        if "spelling" in shared:
            add("--spelling", choices=SPELLINGS, help="default: as set in the window, or auto")
        if "context" in shared:
            add(
                "--context-model",
                action=argparse.BooleanOptionalAction,
                default=None,
                help="default: on if installed, and not switched off in the window",
            )
        if "prediction" in shared:
            add("--method", choices=METHODS, default=KNESER_NEY, help="default: %(default)s")
            add("--database", type=Path, metavar="FILE", help="a database made with the builder")
            add("--offensive", action="store_true", help="turn the offensive-word filter off")
        return add

    add = command("suggest", commands.suggest, "profile", "context", "spelling", "prediction")
    add("text", nargs="?", default="-", help="the text before the caret; - is standard input")
    add("-n", "--limit", type=_count, default=5, help="how many words (default: 5)")
    add("--explain", action="store_true", help="show the matched history and each model's share")
    add("--lines", action="store_true", help="answer each line of standard input as it comes")

    add = command("clean", clean.clean, "profile", "context", "spelling")
    add("files", nargs="*", default=["-"], metavar="FILE", help="default: -, standard input")
    add("--format", choices=FORMATS, help="what the input is, if its name and start do not say")
    add("--encoding", metavar="NAME", help="the input's encoding, if that is doubtful")
    add("--plain", action="store_true", help="write plain text, whatever the input is")
    add("--diff", action="store_true", help="show the changes, and the corrections only offered")
    add("-o", "--output", type=Path, metavar="FILE", help="write to this file")
    add("--in-place", action="store_true", help="overwrite each input with its result")
    add("--punctuation", action="store_true", help='turn "comma" and the like into marks')
    add("--capitals", action="store_true", help="begin sentences with a capital")
    add("--fillers", action="store_true", help='remove "um" and stutters')
    add("--sentences", action="store_true", help="restore marks and capitals where there are none")
    add("--numbers", action="store_true", help="write numbers, money, dates and times in digits")

    add = command("check", commands.check)
    add("words", nargs="+", metavar="WORD", help="- is standard input")

    add = command("learn", commands.learn, "profile")
    add("paths", nargs="+", metavar="PATH", help="files and folders; - is standard input")
    add("--encoding", metavar="NAME", help="the files' encoding, if that is doubtful")

    add = command("forget", commands.forget, "profile")
    add("words", nargs="+", metavar="WORD")

    add = command("measure", commands.measure, "profile", "context", "spelling", "prediction")
    add(
        "files", nargs="+", metavar="FILE", help="a blank line ends a document; - is standard input"
    )

    add = command("transcribe", transcribe.transcribe, "profile")
    add("files", nargs="+", type=Path, metavar="FILE", help="wav, mp3, m4a, Opus, Ogg or flac")
    add("--format", choices=transcribe.SUFFIXES, help="default: as --output is named, or text")
    add("-o", "--output", type=Path, metavar="PATH", help="write to this file, or into this folder")

    for model in models.MODELS:
        manage = partial(models.manage, model)
        manage.__doc__ = f"Install, check or remove the {model.title} ({model.download_size})."
        add = command(model.name, manage)
        add("action", choices=("install", "status", "remove"))
        add("folder", nargs="?", type=Path, help="install from this folder, without the network")
    return parser, dict(group.choices)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser, known = command_parsers()
    if argv and (argv[0] in known or argv[0] in ("-h", "--help", "--version")):
        return parser.parse_args(argv)
    editor = argparse.ArgumentParser(_PROGRAM)
    editor.add_argument("files", nargs="*", type=Path, metavar="FILE")
    return editor.parse_args(argv, argparse.Namespace(command=None))
