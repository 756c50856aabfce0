from itertools import pairwise

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from oracle_desktop.ui.editor.marks import Kind

PROSE = "A line that is long enough to be wrapped more than once. " * 5
LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def caret_at(editor, position):
    return editor.cursorRect(editor.cursor_over(position, position))


def line_tops(editor):
    return sorted({caret_at(editor, place).top() for place in range(len(editor.mirror))})


@pytest.mark.parametrize("percent", [100, 150, 250])
def test_lines_are_evenly_spaced_within_and_between_paragraphs(typist, percent):
    editor = typist.editor
    typist.load(f"{PROSE}\n\nshort")
    editor.set_lines(percent, 80)
    tops, pitch = line_tops(editor), editor.fontMetrics().lineSpacing() * percent / 100
    assert len(tops) > 4
    assert all(abs(b - a - pitch) <= 1.5 for a, b in pairwise(tops))
    assert not (editor.document().isModified() or editor.document().isUndoAvailable())


def test_the_last_line_can_be_scrolled_to(typist):
    typist.editor.set_lines(250, 80)
    typist.load(f"{PROSE}\n" * 30 + "end")
    typist.press("Ctrl+End")
    typist.type(PROSE)
    assert typist.editor.viewport().rect().contains(typist.editor.cursorRect())


def test_line_width_is_in_letters_and_the_page_is_centred(typist):
    editor = typist.editor
    editor.set_lines(100, 30)
    QApplication.processEvents()
    letter, page = editor.fontMetrics().horizontalAdvance("n"), editor.viewport().geometry()
    assert abs(page.width() - 30 * letter) <= letter
    assert abs(page.center().x() - editor.rect().center().x()) <= letter


def test_a_click_or_a_drop_between_lines_lands_on_the_nearer(typist):
    editor = typist.editor
    editor.set_lines(250, 80)
    typist.load(PROSE)
    for position, by in ((10, 4), (100, -4)):
        caret = caret_at(editor, position)
        point = QPoint(caret.left(), (caret.bottom() if by > 0 else caret.top()) + by)
        QTest.mouseClick(editor.viewport(), LEFT, pos=point)
        assert editor.selection() == (position, position)
        assert editor.cursorForPosition(point).position() == position
    data = QMimeData()
    data.setText("HERE")
    editor.move_to(0)
    editor.dropEvent(QDropEvent(QPointF(point), Qt.DropAction.CopyAction, data, LEFT, NO_KEY))
    assert editor.text().index("HERE") == 100


@pytest.mark.parametrize(
    ("turns", "steps"), [([120], 1), ([-240], -2), ([8] * 31, 2), ([100, -60, -60], -1)]
)
def test_small_touchpad_steps_add_up_to_a_zoom(typist, turns, steps):
    zooms, control = [], Qt.KeyboardModifier.ControlModifier
    typist.editor.zoomed.connect(zooms.append)
    for turn in turns:
        place = QPointF(), QPointF(), QPoint(), QPoint(0, turn), Qt.MouseButton.NoButton
        event = QWheelEvent(*place, control, Qt.ScrollPhase.ScrollUpdate, False)
        QApplication.sendEvent(typist.editor.viewport(), event)
    assert sum(zooms) == steps


def test_marks_follow_the_text_and_hide_while_their_word_is_changed(typist):
    marks = typist.editor.marks
    typist.load("one two three")
    [two, three] = marks.set(Kind.DOUBTFUL, [(4, 7), (8, 13)])
    typist.editor.replace([(0, 3, "first"), (13, 13, "s")])
    assert [mark.text for mark in marks[Kind.DOUBTFUL]] == ["two", "three"]
    assert marks.at(Kind.DOUBTFUL, 7) is two and marks.at(Kind.GARBLED, 7) is None
    typist.editor.replace([(6, 9, "too")])
    assert marks[Kind.DOUBTFUL] == [three]
    typist.press("Ctrl+Z")
    assert marks[Kind.DOUBTFUL] == [two, three]
    marks.remove(Kind.DOUBTFUL, two)
    assert marks.within(Kind.DOUBTFUL, 0, 20) == [three]


@pytest.mark.parametrize("kind", Kind)
def test_a_mark_is_painted_on_each_of_its_lines_and_nowhere_else(typist, kind):
    editor = typist.editor
    typist.load(f"{PROSE}\nshort\nlast")
    plain, end = typist.picture(), len(PROSE) + 3
    editor.marks.set(kind, [(100, end)])
    marked, tops = typist.picture(), line_tops(editor)
    strips = [(0, top, plain.width(), editor.cursorRect().height()) for top in tops]
    changed = [marked.copy(*strip) != plain.copy(*strip) for strip in strips]
    assert changed == [caret_at(editor, 100).top() <= top < tops[-1] for top in tops]
    editor.marks.set(kind)
    assert typist.picture() == plain


def test_the_spoken_word_shows_inside_a_selection(typist):
    typist.load("one two three")
    typist.editor.selectAll()
    plain = typist.picture()
    typist.editor.marks.set(Kind.SPOKEN, [(4, 7)])
    inside = caret_at(typist.editor, 5).adjusted(0, 1, 4, -1)
    assert typist.picture().copy(inside) != plain.copy(inside)


def test_a_selection_has_no_gaps_between_its_lines(typist):
    editor = typist.editor
    typist.load(f"{PROSE}\n{PROSE}")
    editor.selectAll()
    picture, column = typist.picture(), caret_at(editor, 1).left()
    colours = {picture.pixelColor(column, top - 2).name() for top in line_tops(editor)[1:]}
    assert colours == {editor.palette().highlight().color().name()}


@pytest.mark.parametrize(
    ("place", "moves", "after"),
    [
        (0, True, "«two »one three"),
        (13, True, "one three«two »"),
        (4, True, "one «two »three"),
        (8, True, "one «two »three"),
        (6, True, "one «two »three"),
        (13, False, "one two three«two »"),
    ],
)
def test_dragged_text_is_moved_or_copied_in_one_undo_step(typist, place, moves, after):
    typist.load("one two three")
    typist.editor.select(4, 8)
    typist.editor.drop("two ", place, moves=moves)
    assert typist.marked == after
    typist.press("Ctrl+Z")
    assert typist.editor.text() == "one two three"
