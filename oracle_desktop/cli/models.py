"""The command that each downloaded model has: install, status and remove."""

from argparse import Namespace

from oracle_desktop.cli.console import print_json, progress_bar
from oracle_desktop.neural import installer
from oracle_desktop.neural.language.description import CONTEXT_MODEL
from oracle_desktop.neural.models import Model, Status
from oracle_desktop.neural.speech.description import SPEECH_MODEL
from oracle_desktop.storage.settings import save_settings

MODELS = (CONTEXT_MODEL, SPEECH_MODEL)


def manage(model: Model, arguments: Namespace) -> None:
    if arguments.action == "install":
        size = "" if arguments.folder else f" ({model.download_size})"
        with progress_bar(f"Installing the {model.title}{size}") as progress:
            if installer.install(model, arguments.folder, progress) and model is CONTEXT_MODEL:
                save_settings(context_model=True)
    elif arguments.action == "remove":
        installer.remove(model)
    status = model.status()
    if arguments.json:
        installed = status is Status.INSTALLED
        print_json({"installed": installed, "status": status, "folder": str(model.folder)})
    else:
        where = "" if status is Status.MISSING else f" Its folder is {model.folder}"
        print(f"The {model.title} is {status}.{where}")
