#!/usr/bin/env python3
"""Checks our counts against the public files in $PERFTWISE_DATA. --full makes the long checks."""

import csv
import os
import sys
from pathlib import Path

from tool import kernels, perftwise

DATA = Path(os.environ.get("PERFTWISE_DATA", "../shared"))
FULL = "--full" in sys.argv

# Our name for each column of the statistics table, and the table's.
COLUMNS = {
    "captures": "captures",
    "en_passant": "ep",
    "castles": "castles",
    "promotions": "promotions",
    "checks": "checks",
    "discovered_checks": "discovery_checks",
    "double_checks": "double_checks",
    "checkmates": "checkmates",
}
DISTINCT = {  # OEIS A083276, and The Grand Chess Tree
    "startpos": [20, 400, 5362, 72078, 822518, 9417681, 96400068, 988187354],
    "kiwipete": [48, 2038, 57548, 1374152, 27404650],
}


# The positions in each file, and its form.
SUITES = {
    "suites/perftsuite.epd": (126, "epd"),
    "suites/ethereal-fischer.epd": (960, "epd"),
    "suites/terje-frc-perftsuite.epd": (1000, "epd"),
    "suites/sedlak-tricky.epd": (32, "epd"),
    "suites/whittington-perft.epd": (174, "epd"),
    "suites/shakmaty-tricky.perft": (26, "blocks"),
    "suites/vajolet-perft.txt": (6838, "counts"),
    "suites/pinkus-perftsuite.epd": (126, "counts"),
    "suites/frankwalter-perftsuite.epd": (126, "epd"),
    "suites/byak-perft.epd": (9, "pair"),
    "suites/jones-test_positions.json": (23, "json"),
    "cases/edge.epd": (15, "epd"),
    "cases/repairable.epd": (4, "epd"),
}


def check_suite(name: str, kernel: str, *limit) -> None:
    result = perftwise("suite", DATA / name, "--kernel", kernel, "--hash", 0, *limit)
    assert (result["passed"], result["suites"][0]["form"]) == SUITES[name], result
    print(f"{name}, {kernel}: {result['passed']} positions, {result['nodes']} nodes, {result['seconds']:.1f} s", flush=True)


def suites() -> None:
    usable = kernels()
    large = [name for name, (positions, _) in SUITES.items() if positions > 500]
    for kernel in usable:
        for name in SUITES:
            check_suite(name, kernel, *(["--max-depth", 5 if FULL else 4] if name in large else []))
    for name in large:
        check_suite(name, usable[-1], "--max-depth", 6 if FULL else 5)


def statistics() -> None:
    cells = 0
    for row in csv.DictReader((DATA / "cases/statistics.csv").read_text().splitlines()):
        if int(row["nodes"]) <= (1e13 if FULL else 4e9):
            result = perftwise("perft", row["depth"], row["fen"], "--stats", "--expect", row["nodes"])
            for ours, theirs in COLUMNS.items():
                assert row[theirs] in ("", result["stats"][ours]), (row, ours, result["stats"][ours])
                cells += row[theirs] != ""
    assert cells > 0, "no published cell was compared"
    print(f"statistics: {cells} cells")


def distinct() -> None:
    for position, counts in DISTINCT.items():
        counts = counts if FULL else counts[:-1]
        levels = perftwise("perft", len(counts), position, "--unique", "--each-depth")["depths"]
        assert [int(level["unique"]) for level in levels] == counts, levels
        print(f"distinct positions of {position}: to ply {len(counts)}")


if __name__ == "__main__":
    distinct()
    if (DATA / "suites").is_dir():
        statistics()
        suites()
    else:
        print(f"SKIPPED: the public suites and statistics, because {DATA} does not hold them")
