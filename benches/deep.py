#!/usr/bin/env python3
"""Times deep counts and jobs, and checks the estimator's intervals.

usage: benches/deep.py [--other PROGRAM] [--rounds N] SECTION...

`--other` is another build of perftwise, which then runs in alternation with this one.
Let nothing else run meanwhile. docs/performance.md and docs/deep-runs.md have the figures.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

OURS = str(Path(__file__).resolve().parent.parent / "target/release/perftwise")
STANDARD_SIX = {"startpos": 7, "kiwipete": 6, "position3": 8, "position4": 6, "position5": 6, "position6": 6}
# From OEIS A048987, for the depths 10 to 15.
START = [
    69352859712417,
    2097651003696806,
    62854969236701747,
    1981066775000396239,
    61885021521585529237,
    2015099950053364471960,
]
OTHER_POSITIONS = {
    "kiwipete": 7,
    "960:0": 9,
    "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9": 8,
    "position3": 11,
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1": 9,
    "4k3/pp3ppp/8/2p5/2P5/8/PP3PPP/4K3 w - - 0 1": 12,
    "3rk3/8/8/8/8/8/8/3QK3 w - - 0 1": 13,
    "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1": 30,
}


def run(program: str, *words: object) -> Any:
    command = [program, *map(str, words), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def medians(rounds: int, works: list[Callable[[], object]]) -> list[float]:
    """Runs them in turn, so that a slow spell hits them all. They must give the same result."""
    runs = [[timed(work) for work in works] for _ in range(rounds)]
    assert len({result for row in runs for _, result in row}) == 1, runs
    return [statistics.median(seconds for seconds, _ in column) for column in zip(*runs, strict=True)]


def show(name: str, seconds: list[float]) -> None:
    others = "".join(f"{it:9.3f} s, {it / seconds[0]:.2f} times as long" for it in seconds[1:])
    print(f"{name[:44]:44}{seconds[0]:9.3f} s{others}", flush=True)


def perft(program: str, *words: object) -> str:
    return str(run(program, "perft", *words)["nodes"])


def go_perft(program: str, depth: int) -> str:
    answer = subprocess.run([program, "uci"], input=f"go perft {depth}\n", check=True, capture_output=True, text=True)
    return answer.stdout.split()[-1]


def job(program: str, *words: object) -> str:
    with tempfile.TemporaryDirectory() as folder:
        run(program, "job", "plan", *words, "--dir", folder)
        run(program, "job", "run", folder)
        return str(run(program, "job", "merge", folder)["nodes"])


def counts(programs: list[str], rounds: int) -> None:
    """The start position on every core, whole process"""
    for words in ["9", "9 --divide", "8 --stats", "10"]:
        show(f"perft {words}", medians(rounds, [partial(perft, it, *words.split()) for it in programs]))
    show("go perft 9", medians(rounds, [partial(go_perft, it, 9) for it in programs]))


def others(programs: list[str], rounds: int) -> None:
    """Other positions on every core, whole process"""
    for flags in [[], ["--divide"]]:
        for position, depth in OTHER_POSITIONS.items():
            works: list[Callable[[], object]] = [partial(perft, it, depth, position, *flags) for it in programs]
            show(" ".join([str(depth), *flags, position]), medians(rounds, works))


def six(programs: list[str], rounds: int) -> None:
    """The standard six on one thread with no merging: the geometric mean of the counts' own times"""
    for flags, less in [([], 0), (["--stats"], 1)]:
        rows = []
        for position, depth in STANDARD_SIX.items():
            words = ["perft", depth - less, position, "--hash", 0, "--threads", 1, *flags]
            runs = [[run(it, *words)["seconds"] for it in programs] for _ in range(5 * rounds)]
            rows.append([statistics.median(column) for column in zip(*runs, strict=True)])
        show(" ".join(["six", *flags]), [statistics.geometric_mean(column) for column in zip(*rows, strict=True)])


def jobs(programs: list[str], rounds: int) -> None:
    """One perft, and then the same count as a job with its plan"""
    for position, depth, units in [("startpos", 10, 100), ("kiwipete", 8, 32)]:
        works: list[Callable[[], object]] = [partial(perft, programs[0], depth, position)]
        works.append(partial(job, programs[0], depth, position, "--units", units))
        show(f"{position} {depth} in {units} units", medians(rounds, works))


def sample_units(programs: list[str], depth: int) -> None:
    for program in programs:
        with tempfile.TemporaryDirectory() as folder:
            planning, _ = timed(partial(run, program, "job", "plan", depth, "--dir", folder))
            units = run(program, "job", "status", folder)["units"]
            chosen = [units * (2 * index + 1) // 40 for index in range(20)]
            seconds = [timed(partial(run, program, "job", "run", folder, "--unit", it))[0] for it in chosen]
        mean = statistics.mean(seconds)
        print(
            f"{program}: planned in {planning:.1f} s; {units} units of {mean:.1f} s,"
            f" {units * mean / 3600:.2f} h in all; the longest took {max(seconds) / mean:.1f} times the mean",
            flush=True,
        )


def depth12(programs: list[str], rounds: int) -> None:
    """A job of depth 12 with its default units, from 20 of them"""
    sample_units(programs, 12)


def depth13(programs: list[str], rounds: int) -> None:
    """The same for depth 13"""
    sample_units(programs, 13)


def coverage(programs: list[str], rounds: int) -> None:
    """How often the interval of --estimate holds the count"""
    cases = [("startpos", depth, nodes) for depth, nodes in enumerate(START, 10)]
    cases += [(it, depth, int(perft(programs[0], depth, it))) for it, depth in OTHER_POSITIONS.items()]
    for position, depth, nodes in cases:
        held, refused, seeds = 0, 0, range(1000 * depth, 1000 * depth + 20 * rounds)
        for seed in seeds:
            try:
                found = run(programs[0], "perft", depth, position, "--estimate", "--time", 0.1, "--seed", seed)
                held += int(found["low"]) <= nodes <= int(found["high"])
            except subprocess.CalledProcessError:
                refused += 1
        print(f"{depth:3} {position[:40]:40} {held} of {len(seeds) - refused}, and {refused} refused", flush=True)


def main() -> None:
    sections = {it.__name__: it for it in [counts, others, six, jobs, depth12, depth13, coverage]}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--other")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("sections", nargs="+", choices=sections, metavar="SECTION", help=", ".join(sections))
    arguments = parser.parse_args()
    for name in arguments.sections:
        print(f"\n{sections[name].__doc__}")
        sections[name]([OURS, arguments.other] if arguments.other else [OURS], arguments.rounds)


if __name__ == "__main__":
    main()
