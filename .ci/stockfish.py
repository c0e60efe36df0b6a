#!/usr/bin/env python3
"""Checks that `perft --divide` prints the lines that Stockfish prints."""

import re
import subprocess

from tool import perftwise

for position, depth in [("startpos", 5), ("kiwipete", 4), ("position4", 4), ("position5", 4), ("960:31,700", 5)]:
    facts = perftwise("fen", position)
    commands = f"setoption name UCI_Chess960 value {str(facts['chess960']).lower()}\nposition fen {facts['fen']}\ngo perft {depth}\n"
    theirs = subprocess.run(["stockfish"], input=commands, capture_output=True, text=True, check=True).stdout
    ours = subprocess.run(["perftwise", "perft", str(depth), position, "--divide"], capture_output=True, text=True, check=True).stdout
    *moves, total = re.findall(r".+: \d+", theirs)
    assert ours.splitlines() == [*sorted(moves), "", total], (ours, theirs)
    print(f"{position}: {len(moves)} lines match")
