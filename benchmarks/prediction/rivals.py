"""Presage and Onboard, from their Debian packages, behind the interface that `measure` takes."""

import ctypes
import importlib
import os
import re
import sys
import tempfile
from pathlib import Path
from unittest import mock

from oracle_desktop.text.tokens import typed_word

_CONTEXT = 400  # Characters handed to Onboard. It looks no further, and more only slows it.
_SENTENCE_END = re.compile(r"[.?!]\s$|\n$")


class Presage:
    """The C API with Debian's settings, learning as it goes in a folder under `home`."""

    _Stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)

    def __init__(self, home: Path) -> None:
        self._home = home
        self._library = ctypes.CDLL("libpresage.so.1")
        self._text = ""
        self._past, future = ctypes.create_string_buffer(b""), ctypes.create_string_buffer(b"")
        self._streams = (
            self._Stream(lambda _: ctypes.addressof(self._past)),
            self._Stream(lambda _: ctypes.addressof(future)),
        )
        self._handle = ctypes.c_void_p()

    def _begin(self) -> None:
        """Start a document with an empty profile. Carrying one over trips an assertion in it."""
        if self._handle:
            self._library.presage_free(self._handle)
        with mock.patch.dict(os.environ, HOME=tempfile.mkdtemp(dir=self._home)):
            past, coming = self._streams
            self._library.presage_new(past, None, coming, None, ctypes.byref(self._handle))
            for name, value in (("SUGGESTIONS", "5"), ("REPEAT_SUGGESTIONS", "yes")):
                setting = f"Presage.Selector.{name}".encode()
                self._library.presage_config_set(self._handle, setting, value.encode())

    def __call__(self, text: str) -> list[str]:
        if not (self._handle and text.startswith(self._text)):
            self._begin()
        self._text, self._past = text, ctypes.create_string_buffer(text.encode())
        answer = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._handle, ctypes.byref(answer)):
            return []
        words: list[str] = []
        while word := answer[len(words)]:
            words.append(word.decode(errors="replace"))
        self._library.presage_free_string_array(answer)
        return words


class Onboard:
    """pypredict with its English model, and a user model that learns each finished sentence."""

    def __init__(self) -> None:
        sys.path.append("/usr/lib/python3/dist-packages/Onboard")
        self._api = api = importlib.import_module("pypredict")
        system, self._user = api.DynamicModel(), api.CachedDynamicModel()
        system.load("/usr/share/onboard/models/en_US.lm")
        self._model = api.overlay([system, self._user])
        self._options = api.LanguageModel.CASE_INSENSITIVE_SMART
        self._sentence = ""

    def __call__(self, text: str) -> list[str]:
        if not typed_word(text) and (not text or _SENTENCE_END.search(text[-2:])):
            self._user.learn_tokens(self._api.tokenize_text(self._sentence)[0])
        self._sentence = re.split(r"[.?!]\s|\n", text[-_CONTEXT:])[-1]
        context = self._api.tokenize_context(text[-_CONTEXT:])[0]
        return list(self._model.predict(context, 5, options=self._options))
