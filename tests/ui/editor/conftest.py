import pytest

from tests.ui.editor.typist import Typist


@pytest.fixture
def typist(qtbot):
    """A real editor by itself, which is far quicker to make than a window."""
    made = Typist()
    qtbot.addWidget(made.editor)
    qtbot.waitExposed(made.editor)
    return made
