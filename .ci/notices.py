#!/usr/bin/env python3
"""Prints the notices of the crates that the binaries and the page link.

usage: notices.py > THIRD-PARTY-NOTICES
"""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
HEAD = """\
The binaries of perftwise and its web page contain the Rust standard library and some of the crates below.
The standard library is copyright The Rust Project Contributors, and is used under the Apache License 2.0.
So is each crate that offers that licence. Its text is in LICENSE-APACHE.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--quiet"], cwd=ROOT, encoding="utf-8")


def linked() -> set[tuple[str, str]]:
    """The name and the version of each. The page links some of the same ones."""
    flags = ["--package=perftwise", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}"]
    tree = cargo("tree", *flags, *(f"--target={target}" for target in TARGETS))
    lines = [line.split() for line in tree.splitlines() if line]
    return {(words[0], words[1].removeprefix("v")) for words in lines if words[0] != "perftwise"}


def notices(folder: Path, licence: str, authors: list[str]) -> list[str]:
    """The texts that must go with a copy, besides that of the Apache License."""
    is_apache = "Apache-2.0" in licence and " AND " not in licence
    starts = ("NOTICE",) if is_apache else ("NOTICE", "LICENSE", "LICENCE", "COPYING", "COPYRIGHT")
    files = [file for file in sorted(folder.iterdir()) if file.name.upper().startswith(starts)]
    texts = [file.read_text(encoding="utf-8").strip() for file in files if "APACHE" not in file.name.upper()]
    # The Boost licence asks for no notice with a binary.
    if texts or is_apache or licence == "BSL-1.0":
        return texts
    if licence != "MIT" or not authors:
        raise SystemExit(f"FAILED: {folder.name} is under {licence}, and has no file with that text")
    return [f"Copyright {', '.join(authors)}. The terms are those of LICENSE-MIT."]


def main() -> None:
    wanted = linked()
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    rows: set[str] = set()
    crates_by_text: dict[str, set[str]] = {}
    for package in sorted(packages, key=lambda package: package["name"]):
        if (package["name"], package["version"]) in wanted:
            rows.add(f"{package['name']:28}{package['license']}")
            for text in notices(Path(package["manifest_path"]).parent, package["license"], package["authors"]):
                crates_by_text.setdefault(text, set()).add(package["name"])
    print(HEAD, *sorted(rows), sep="\n")
    for text, crates in crates_by_text.items():
        print(f"\n{'=' * 80}\n{', '.join(sorted(crates))}\n\n{text}")


if __name__ == "__main__":
    main()
