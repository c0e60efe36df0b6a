#!/usr/bin/env python3
"""Runs `suite` and `debug` on Debian's chess programs."""

import os
import tempfile
import time

from tool import perftwise

ENGINES = {
    "stockfish": "go-perft",
    "fairy-stockfish": "go-perft",
    "ethereal-chess": "perft",
    "sjeng": "xboard",
    "polyglot perft -fen {fen} -max-depth {depth}": "template",
}

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)  # sjeng leaves files where it runs.
    for command, dialect in ENGINES.items():
        result = perftwise("suite", "--engine", command)
        assert result["engine"]["dialect"] == dialect and result["passed"] > 500, result
        verdict = perftwise("debug", "--engine", command, "--random", 100)
        print(f"{command}: {result['passed']} passed, {result['skipped']} skipped; debug {verdict['verdict']}", flush=True)

    # sjeng draws its board after each command that it refuses. However late that comes, it is no count.
    late = perftwise("suite", "standard", "--engine", """sh -c 'sleep 1.2; exec sjeng "$@"' sjeng""")
    assert late["engine"]["dialect"] == "xboard", late
    refusal = perftwise("suite", "--engine", "sjeng", "--dialect", "go-perft", status=3)
    assert "does not know this command" in refusal["error"], refusal

    # Stockfish confirms the bundled counts, as deep as is quick.
    result = perftwise("suite", "--engine", "stockfish", "--max-nodes", "1e7", "--unreachable")
    assert result["skipped"] == 0, result
    print(f"stockfish confirms {result['nodes']} nodes of the bundled suites")

    start = time.monotonic()
    assert "started a search" in perftwise("suite", "--engine", "toga2", status=3)["error"]
    print(f"toga2: refused after {time.monotonic() - start:.1f} s")
