"""The real downloaded models, for the tests that need them."""

import os

import pytest

from oracle_desktop.neural.installer import install


def home_with(model, folder):
    """Install `model` in the home `folder`, or skip. The hub's cache keeps it between runs."""
    from httpx2 import HTTPError
    from huggingface_hub import hf_hub_download

    source = model.source
    try:
        for file in source.files:
            hf_hub_download(source.repository, file.name, revision=source.revision)
    except (OSError, HTTPError) as error:
        pytest.skip(f"The model hub cannot be reached: {error}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORACLE_DESKTOP_HOME", str(folder))
        install(model)
    return folder


def link_model(model, source_home, home):
    """Give a test's own home the model, without copying it."""
    (home / model.name).mkdir(parents=True)
    for path in (source_home / model.name).iterdir():
        os.link(path, home / model.name / path.name)
