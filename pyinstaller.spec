"""Builds the one-folder app: `pyinstaller pyinstaller.spec`."""

import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH)
NAME = "oracle-desktop"
ICON = str(ROOT / "resources" / "icon.png")
# The editor is plain widgets. The compose and ibus plugins stay: dead keys and IMEs need them.
# So do Qt6Quick, Qt6Qml and Qt6Network, against which Qt's audio and speech plugins are linked.
UNUSED = (
    *("Qt6Pdf", "Qt6VirtualKeyboard", "qtvirtualkeyboard", "Qt6EglF", "MultimediaWidgets"),
    *("/translations/", "/egldeviceintegrations/", "/generic/", "/tls/"),
    *("qgtk3", "qvnc", "qeglfs", "qlinuxfb", "qminimal", "qvkkhr", "opengl32sw"),
    *("libgtk-3", "libgdk", "libcairo", "libpango", "libatk", "libatspi", "libepoxy", "libpixman"),
    *("/networkinformation/", "texttospeech_mock"),
    *("qgif", "qicns", "qico.", "qjpeg", "qpdf", "qtga", "qtiff", "qwbmp", "qwebp"),  # Icons are SVG.
    "libonnxruntime.so",  # The C API. Python's module holds a copy of its own.
)
MAC_DOCUMENT_TYPES = {
    "Editor": ["public.text", "org.openxmlformats.wordprocessingml.document"],
    "Viewer": ["public.audio"],
}

analysis = Analysis(
    [str(ROOT / "oracle_desktop" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "oracle_desktop/resources"), *collect_data_files("anyascii")],
    hiddenimports=["anyascii._data"],
    excludes=[
        *("builder", "duckdb", "scipy", "matplotlib", "PIL", "pandas", "tkinter", "hf_xet"),
        *("pytest", "hypothesis", "mypy", "pip", "setuptools", "psutil", "IPython", "rich"),
        *("torch", "sklearn", "symspellpy"),
    ],
)


def used(entries):
    return [e for e in entries if not any(part in e[0].replace("\\", "/") for part in UNUSED)]


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


modules = PYZ(analysis.pure)
programs = [program(NAME, console=True)]
if sys.platform != "linux":  # There, a program with a console cannot be a quiet window as well.
    programs.append(program("Oracle Desktop", console=False))
folder = COLLECT(*programs, used(analysis.binaries), used(analysis.datas), name=NAME)

if sys.platform == "linux":
    shutil.copy(ROOT / "scripts" / "install-launcher", folder.name)
    # Some Pythons carry their debug symbols. Stripping everything would break NumPy's libraries.
    inside = Path(folder.name, "_internal")
    python = [*inside.glob("libpython*"), *inside.glob("python3*/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-debug", *python], check=True)
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Oracle Desktop.app",
        icon=ICON,
        info_plist={
            "CFBundleExecutable": "Oracle Desktop",
            "LSBackgroundOnly": False,
            "NSMicrophoneUsageDescription": "Dictation is turned into text on this computer.",
            "CFBundleDocumentTypes": [
                {"CFBundleTypeRole": role, "LSHandlerRank": "Alternate", "LSItemContentTypes": types}
                for role, types in MAC_DOCUMENT_TYPES.items()
            ],
        },
    )
