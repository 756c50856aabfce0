import pytest
from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.editor.markdown import Style, styles


def styled(line, style):
    return [line[start:end] for start, end, found in styles(line) if found is style]


@pytest.mark.parametrize(
    ("line", "style", "words"),
    [
        ("## A heading", Style.STRONG, ["A heading"]),
        ("#hashtag", Style.STRONG, []),
        ("**one** and __two__, ***three***", Style.STRONG, ["one", "two", "*three*"]),
        ("*one* and _two_, **not**, ***three***", Style.EMPHASIS, ["one", "two", "three"]),
        (r"2 * 3 * 4, snake_case_name, \*kept\*", Style.EMPHASIS, []),
        ("`a *b* c` and *d*", Style.EMPHASIS, ["d"]),
        ("`a *b* c`", Style.CODE, ["`a *b* c`"]),
        ("See [this](http://x.org).", Style.LINK, ["this"]),
        ("> ~~old~~", Style.MARK, [">", "~~", "~~"]),
        ("  - [ ] task", Style.BULLET, ["- [ ] "]),
        ("* * *", Style.MARK, ["* * *"]),
    ],
)
def test_styles(line, style, words):
    assert styled(line, style) == words


def formats(editor, number):
    QApplication.processEvents()
    return editor.document().findBlockByNumber(number).layout().formats()


def bold(editor, number):
    return [
        (each.start, each.length) for each in formats(editor, number) if each.format.font().bold()
    ]


def test_only_markdown_is_highlighted_and_the_document_is_untouched(typist):
    editor = typist.editor
    typist.load("😀 **bold**")
    revision = editor.revision
    assert bold(editor, 0) == []
    editor.set_suffix(".MD")
    assert bold(editor, 0) == [(5, 4)]
    assert editor.revision == revision
    assert not (editor.document().isModified() or editor.document().isUndoAvailable())
    editor.set_suffix(".txt")
    assert formats(editor, 0) == []


def test_highlighting_follows_typing_fences_and_undo(typist):
    editor = typist.editor
    editor.set_suffix(".md")
    typist.load("‸\n# Title\n```\n# Comment")
    assert bold(editor, 1) and not bold(editor, 3)
    typist.type("```")
    assert not bold(editor, 1) and bold(editor, 3)
    typist.press("Ctrl+Z")
    assert typist.marked.startswith("‸\n") and bold(editor, 1)


def test_paragraphs_are_styled_only_as_they_come_near_the_screen(typist):
    typist.editor.set_suffix(".md")
    typist.load("# Title\n" * 2000)
    assert bold(typist.editor, 0) and not bold(typist.editor, 1000)
    typist.editor.verticalScrollBar().setValue(1000)
    assert bold(typist.editor, 1000)
