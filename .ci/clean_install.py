#!/usr/bin/env python3
"""Installs the wheel in a folder into a new environment, with no Rust on the PATH, and runs the suites.

usage: clean_install.py FOLDER
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path


def main(folder: Path) -> None:
    [wheel] = folder.glob("perftwise-*.whl")
    if not any(name.endswith("/THIRD-PARTY-NOTICES") for name in zipfile.ZipFile(wheel).namelist()):
        sys.exit("FAILED: the wheel lacks the notices of the crates that it links")
    with tempfile.TemporaryDirectory() as home:
        venv.create(home, with_pip=True)
        programs = str(Path(home, "Scripts" if os.name == "nt" else "bin"))

        def run(program: str, *arguments: str) -> str:
            command = [shutil.which(program, path=programs) or sys.exit(f"FAILED: no {program}"), *arguments]
            environment = {**os.environ, "PATH": programs}
            return subprocess.check_output(command, cwd=home, env=environment, text=True)

        run("python", "-m", "pip", "install", "--no-index", "--disable-pip-version-check", str(wheel.resolve()))
        passed = json.loads(run("perftwise", "suite", "--json"))["passed"]
        kernel = json.loads(run("perftwise", "perft", "7", "--json", "--expect", "3195901860"))["kernel"]
        print(f"{wheel.name}: {passed} positions passed, on the {kernel} kernel")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
