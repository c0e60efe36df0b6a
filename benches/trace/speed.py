#!/usr/bin/env python3
"""Times `perftwise trace` on logs of ten million lines, against the engine in C that prints them.

The two run in alternation, each alone. It needs gcc, a release build and 1 GB in the temporary folder.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
START = ["5", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]
KIWIPETE = ["4", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"]
POSITION_3 = ["5", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"]
LOGS = {
    "moves and undos": ["u", *START],
    "moves and undos, with keys": ["uk", *START],
    "moves": ["-", *START, *KIWIPETE, *POSITION_3],
    "moves, with keys": ["k", *START, *KIWIPETE, *POSITION_3],
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mib: float


def measure(command: list[str], output: Path) -> Cost:
    with output.open("wb") as file:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=file).pid, 0)
    assert status == 0, command
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    parser.add_argument("--binary", type=Path, default=HERE.parents[1] / "target/release/perftwise")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        engine, log, verdict = (Path(folder, name) for name in ("engine", "log", "verdict"))
        subprocess.run(["gcc", "-O2", "-o", engine, HERE / "engine.c"], check=True)
        print(f"{'log':28}{'lines':>12}{'printed':>9}{'checked':>9}{'ratio':>7}{'by CPU':>8}{'MiB':>6}")
        for name, words in LOGS.items():
            printing, checking = [str(engine), *words], [str(args.binary), "trace", str(log), "--json"]
            measure(printing, log)
            # The engine is timed without the cost of a pipe or a file, and the check with that of reading one.
            pairs = [(measure(printing, Path(os.devnull)), measure(checking, verdict)) for _ in range(args.rounds)]
            assert json.loads(verdict.read_text())["verdict"] == "agrees"
            with log.open("rb") as file:
                lines = sum(1 for _ in file)
            printed, checked = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
            ratio = statistics.median(theirs.seconds / ours.seconds for theirs, ours in pairs)
            by_cpu = statistics.median(theirs.cpu_seconds / ours.cpu_seconds for theirs, ours in pairs)
            mib = max(ours.mib for _, ours in pairs)
            print(f"{name:28}{lines:12,}{printed:8.2f}s{checked:8.2f}s{ratio:7.2f}{by_cpu:8.2f}{mib:6.0f}", flush=True)


if __name__ == "__main__":
    main()
