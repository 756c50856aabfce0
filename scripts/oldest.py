"""Prints pip constraints that hold each dependency at the oldest version allowed."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
for requirement in project["project"]["dependencies"]:
    if ">=" not in requirement:
        sys.exit(f"{requirement} states no minimum version.")
    print(requirement.replace(">=", "=="))
