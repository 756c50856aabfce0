"""Shows that the microphone is on, and how loud the sound is."""

import math

from PySide6.QtCore import QRectF, Qt, Slot
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from oracle_desktop.ui.common import theme
from oracle_desktop.ui.voice.dictation import Dictation

_BARS, _BAR_WIDTH, _GAP = 7, 3, 2
_HEIGHT, _LOWEST_BAR = 18, 5
_QUIETEST = -55.0
"""Decibels below full scale at which no bar is lit."""
_FALL = 0.06
"""The share of the scale by which the level may fall at each block, so that it does not flicker."""
_CLIPPING = 0.98


class LevelMeter(QWidget):
    def __init__(self, dictation: Dictation) -> None:
        super().__init__()
        self.setAccessibleName("Microphone level")
        self.setToolTip("Microphone level")
        self.setFixedSize(_BARS * (_BAR_WIDTH + _GAP), _HEIGHT)
        self.hide()
        self._level = 0.0
        self._clipped = False
        self.lit = 0
        dictation.level.connect(self._show_peak)
        dictation.switched.connect(lambda: self.setVisible(dictation.is_on()))

    @Slot(float)
    def _show_peak(self, peak: float) -> None:
        level = 1 - 20 * math.log10(max(peak, 1e-9)) / _QUIETEST
        self._level = min(max(level, self._level - _FALL, 0), 1)
        state = round(self._level * _BARS), peak >= _CLIPPING
        if state != (self.lit, self._clipped):
            self.lit, self._clipped = state
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        lit = colours.error if self._clipped else colours.accent
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(_BARS):
                height = _LOWEST_BAR + (_HEIGHT - _LOWEST_BAR) * bar / (_BARS - 1)
                box = QRectF(bar * (_BAR_WIDTH + _GAP), _HEIGHT - height, _BAR_WIDTH, height)
                painter.setBrush(QColor(lit if bar < self.lit else colours.line))
                painter.drawRoundedRect(box, _BAR_WIDTH / 2, _BAR_WIDTH / 2)
