#!/usr/bin/env python3
"""Measures the playing layer of target/release/perftwise. Let nothing else run meanwhile.

usage: benches/playing.py tactics FILE.epd   best moves found at one second each, on one thread
       benches/playing.py levels             a match between each level and the next
       benches/playing.py pgn FILE.pgn       `pgn positions` against pgn-extract
"""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

OURS = Path(__file__).resolve().parent.parent / "target/release/perftwise"


def perftwise(*arguments) -> dict:
    return json.loads(subprocess.run([OURS, *arguments, "--json"], stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout)


def tactics(path: str) -> None:
    lines = [line for line in Path(path).read_text().splitlines() if line.strip()]
    solved = 0
    for line in lines:
        fen = " ".join(line.split()[:4])
        reached = lambda move: perftwise("fen", fen, "--moves", move)["fen"]
        best = perftwise("search", fen, "--time", "1", "--threads", "1")["bestmove"]
        solved += reached(best) in map(reached, re.search(r"bm ([^;]+)", line)[1].split())
    print(f"{solved} of {len(lines)} solved")


def levels() -> None:
    for weaker, stronger, games in [("easy", "medium", 20), ("medium", "hard", 10)]:
        points = 0.0
        for seed in range(games):
            white, black = (stronger, weaker) if seed % 2 else (weaker, stronger)
            result = perftwise("play", "--white", white, "--black", black, "--seed", str(seed), "--time", "0.05")["result"]
            points += 0.5 if result == "1/2-1/2" else (result == "1-0") == (white == stronger)
        print(f"{stronger} scores {points} of {games} against {weaker}")


def pgn(path: str) -> None:
    def seconds(*command) -> float:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True, env={"PATH": os.defpath + ":/usr/games"})
        return time.perf_counter() - start

    rounds = [(seconds(OURS, "pgn", "positions", path), seconds("pgn-extract", "-s", "-Wepd", path)) for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*rounds))
    print(f"{ours:.2f} s against {theirs:.2f} s for pgn-extract: {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    measure = {"tactics": tactics, "levels": levels, "pgn": pgn}.get("".join(sys.argv[1:2]))
    measure(*sys.argv[2:]) if measure else sys.exit(__doc__)
