#!/usr/bin/env python3
"""Measures how often `bench` is right about the two engines of this folder. Let nothing else run.

trials.py plants              whether each slow path comes first, and a sound engine has no finding
trials.py gate [--runs 40]    what the gate says of an unchanged engine, and of one that is 15% slower
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "target/release"
RUST = [str(RELEASE / "examples/timed-engine")]
ENGINES = {
    "rust": RUST,
    "rust-make": [*RUST, "make"],
    "rust-threads": [*RUST, "threads"],
    "python": [sys.executable, str(ROOT / "benches/profile/engine.py")],
}
KINDS = ["sliders", "captures", "checks", "pins", "promotions", "castling", "en-passant"]
PLANTS = [f"generate:{kind}" for kind in KINDS] + ["make:captures", "make:promotions", "make:castling"]
VERDICTS = ["passed", "failed", "in doubt"]  # By exit status.


def bench(engine: list[str], *flags: str) -> tuple[int, Any]:
    command = " ".join(f'"{word}"' for word in engine)
    words = [str(RELEASE / "perftwise"), "bench", "--json", "--quiet", "--engine", command, *flags]
    run = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=False)
    result = json.loads(run.stdout)
    if "error" in result:
        sys.exit(result["error"])
    return run.returncode, result


def plants(engine: list[str]) -> None:
    first = found = 0
    for plant in ["", *PLANTS]:
        start = time.monotonic()
        profile = bench([*engine, plant], "--profile")[1]["profile"]
        findings = [it["kind"] for it in profile if it["beyond_noise"]]
        first += plant.endswith(profile[0]["kind"])
        found += plant.partition(":")[2] in findings
        dearest = ", ".join(f"{it['kind']} {it['excess']:.1f}" for it in profile[:2])
        print(f"{plant or 'none':20} {time.monotonic() - start:3.0f} s  {dearest}; findings: {findings}", flush=True)
    print(f"Of {len(PLANTS)} slow paths, {first} came first, and {found} were findings.")


@contextmanager
def busy_loops(count: int) -> Iterator[None]:
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def gate(engine: list[str], runs: int, loops: int) -> None:
    """Half of the runs are beside the loops, and so are half of the baselines."""
    verdicts: dict[str, Counter[str]] = {"unchanged": Counter(), "slower": Counter()}
    with tempfile.TemporaryDirectory() as folder:
        baselines = [os.path.join(folder, name) for name in ("quiet.json", "busy.json")]
        for is_busy, baseline in enumerate(baselines):
            with busy_loops(loops * is_busy):
                bench(engine, "--save", baseline)
        for run in range(runs):
            for name, counts in verdicts.items():
                with busy_loops(loops * (run % 2)):
                    flags = ["--compare", baselines[run // 2 % 2], "--fail-below", "95"]
                    status, result = bench(engine + [name] * (name == "slower"), *flags)
                counts[VERDICTS[status]] += 1
                row = result["rows"][-1]
                figures = " ".join(f"{key} {row['against_saved'][key]:.3f}" for key in ("ratio", "margin", "machine"))
                print(f"{run:2} {name:9} status {status}, {len(row['samples'])} runs, {figures}", flush=True)
    for name, counts in verdicts.items():
        print(f"{name}: " + ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trial", choices=["plants", "gate"])
    parser.add_argument("--engine", choices=ENGINES, default="rust")
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--loops", type=int, default=1, help="how many busy loops run in half of the runs")
    options = parser.parse_args()
    build = ["cargo", "build", "--quiet", "--locked", "--release", "--bin", "perftwise", "--example", "timed-engine"]
    subprocess.run(build, cwd=ROOT, check=True)
    if options.trial == "plants":
        plants(ENGINES[options.engine])
    else:
        gate(ENGINES[options.engine], options.runs, options.loops)


if __name__ == "__main__":
    main()
