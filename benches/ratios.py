#!/usr/bin/env python3
"""Times a plain release build against cozy-chess, in alternation, and prints the ratios.

usage: benches/ratios.py [--rounds N] [kernels] [make] [threads] [hash] [others]

With no section named, it runs them all. Let nothing else run meanwhile.
docs/performance.md defines the measure.
"""

import argparse
import json
import os
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OURS = ROOT / "target/release/perftwise"
BASELINE = ROOT / "target/baseline/lto/baseline"

STANDARD_SIX = [("startpos", 7), ("kiwipete", 6), ("position3", 8), ("position4", 6), ("position5", 6), ("position6", 6)]
# Kinds of position that the six leave out.
OTHERS = {
    "960:0": ("960:0", 7),
    "960 middle": ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 7),
    "rooks": ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", 7),
    "queens": ("6k1/5ppp/8/3q4/8/2Q5/5PPP/6K1 w - - 0 1", 7),
    "promotions": ("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", 7),
    "pawns": ("4k3/pp3ppp/8/2p5/2P5/8/PP3PPP/4K3 w - - 0 1", 8),
    "KPK": ("8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", 10),
}


def output(*command) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def build() -> None:
    plain = {name: value for name, value in os.environ.items() if name != "RUSTFLAGS"}
    cargo = ["cargo", "build", "--quiet", "--target-dir"]
    subprocess.run([*cargo, ROOT / "target", "--release"], cwd=ROOT, env=plain, check=True)
    # Without this flag cozy-chess loses POPCNT, and a ratio to that would flatter us.
    native = {**plain, "RUSTFLAGS": "-C target-cpu=native"}
    subprocess.run([*cargo, ROOT / "target/baseline", "--profile", "lto"], cwd=ROOT / "benches/baseline", env=native, check=True)


def perft(position: str, depth: int, *flags: str) -> dict:
    return json.loads(output(OURS, "perft", depth, position, "--json", *flags))


def our_rate(position: str, depth: int, *flags: str, threads: int = 1) -> float:
    result = perft(position, depth, "--hash", "0", "--threads", str(threads), *flags)
    return int(result["nodes"]) / result["seconds"]


def cozy_rate(position: str, depth: int, method: str = "bulk") -> float:
    nodes, seconds = output(BASELINE, method, depth, output(OURS, "fen", position).strip()).split()
    assert nodes == perft(position, depth)["nodes"], f"the counts differ for {position}"
    return int(nodes) / float(seconds)


def samples(rounds: int, *timers) -> list[tuple[float, ...]]:
    """Calls the timers in turn, round after round, so that a slow spell hits them all."""
    return list(zip(*([timer() for timer in timers] for _ in range(rounds))))


def medians(rounds: int, *timers) -> list[float]:
    return [statistics.median(rates) for rates in samples(rounds, *timers)]


def compare(rounds: int, cases: dict, contenders: dict, baseline) -> None:
    def timers(case):
        return [lambda: baseline(*case)] + [lambda flags=flags: our_rate(*case, *flags) for flags in contenders.values()]

    rows = list(zip(*(medians(rounds, *timers(case)) for case in cases.values())))
    print(f"{'million nodes/s':16}" + "".join(f"{name:>11}" for name in [*cases, "mean", "x cozy"]))
    for name, rates in zip(["cozy-chess", *contenders], rows):
        mean = statistics.geometric_mean(rates)
        cells = "".join(f"{rate / 1e6:11,.0f}" for rate in [*rates, mean])
        print(f"{name:16}{cells}{mean / statistics.geometric_mean(rows[0]):11.1f}")


def compare_kernels(rounds: int, cases: dict) -> None:
    usable = {}
    for kernel in ["scalar", "neon", "avx2", "avx512"]:
        try:
            perft("startpos", 1, "--kernel", kernel)
            usable[kernel] = ["--kernel", kernel]
        except subprocess.CalledProcessError:
            print(f"This CPU cannot run the {kernel} kernel, so it is not measured.")
    compare(rounds, cases, usable, lambda position, depth: cozy_rate(position, depth - 1))


def kernels(rounds: int) -> None:
    """The standard six: one thread, no hash table"""
    compare_kernels(rounds, {case[0]: case for case in STANDARD_SIX})


def others(rounds: int) -> None:
    """Chess960 and endgames: one thread, no hash table"""
    compare_kernels(rounds, OTHERS)


def make(rounds: int) -> None:
    """Every leaf made"""
    cases = {"startpos": ("startpos", 6), "kiwipete": ("kiwipete", 5)}
    compare(rounds, cases, {"make": ["--method", "make"]}, lambda *case: cozy_rate(*case, "make"))


def threads(rounds: int) -> None:
    """Two threads against one: Kiwipete, depth 6, no hash table"""
    # Two separate programs share nothing, so they show what the machine allows.
    def side_by_side() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(lambda _: our_rate("kiwipete", 6), range(2)))

    rates = samples(7 * rounds, lambda: our_rate("kiwipete", 6), lambda: our_rate("kiwipete", 6, threads=2), side_by_side)
    # The medians are the measure. The fastest runs are those that other tenants disturbed least.
    for name, pick in [("medians", statistics.median), ("fastest", max)]:
        one, two, apart = map(pick, rates)
        print(f"{name}: {one / 1e6:,.0f} and {two / 1e6:,.0f} million nodes/s: {two / one:.2f} times; two processes: {apart / one:.2f} times")


def hashed(rounds: int) -> None:
    """Start position, depth 9, two threads, --hash 2048, whole process"""
    nodes = 2_439_530_234_167

    def seconds() -> float:
        start = time.perf_counter()
        perft("startpos", 9, "--threads", "2", "--hash", "2048", "--expect", str(nodes))
        return time.perf_counter() - start

    cozy, taken = medians(rounds, lambda: cozy_rate("startpos", 6), seconds)
    print(f"{taken:.1f} s: {nodes / taken / cozy:,.0f} times cozy-chess's {cozy / 1e6:,.0f} million nodes/s")


def main() -> None:
    sections = {"kernels": kernels, "make": make, "threads": threads, "hash": hashed, "others": others}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    build()
    for name in arguments.sections or sections:
        print(f"\n{sections[name].__doc__}")
        sections[name](arguments.rounds)


if __name__ == "__main__":
    main()
