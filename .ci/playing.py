#!/usr/bin/env python3
"""Holds the search, UCI, PGN and books against python-chess, Polyglot, perftree and public files.

--full makes the long checks.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.polyglot
from tool import perftwise

DATA = Path(os.environ.get("PERFTWISE_DATA", "../shared")).resolve()
FULL = "--full" in sys.argv


def clocked_games() -> None:
    games, plies, increment = 50 if FULL else 6, 0, 0.002
    with chess.engine.SimpleEngine.popen_uci(["perftwise"]) as engine:
        engine.configure({"OwnBook": True, "Hash": 4})
        for number in range(games):
            board = chess.Board.from_chess960_pos(number * 37 % 960) if number % 2 else chess.Board()
            clocks = [0.5, 0.5]
            while not board.is_game_over(claim_draw=board.halfmove_clock > 7):
                limit = chess.engine.Limit(black_clock=clocks[0], white_clock=clocks[1], white_inc=increment, black_inc=increment)
                start = time.monotonic()
                move = engine.play(board, limit, game=number).move
                clocks[board.turn] += increment - (time.monotonic() - start)
                assert board.is_legal(move), (board, move)
                # A busy machine can stall any program, so only the long check judges the clock.
                assert clocks[board.turn] > 0 or not FULL, f"lost on time in game {number}"
                board.push(move)
            plies += board.ply()
    print(f"python-chess: {games} games, {plies} plies")


def mates() -> None:
    def check(case: tuple[str, int]) -> None:
        found = perftwise("search", *case[0].split()[:4], "--depth", 2 * case[1] + 2)
        assert 0 < found.get("mate", 0) <= case[1], (case, found)

    cases = [(line, moves) for moves in (2, 3) for line in (DATA / f"epd/mate_in_{moves}.epd").read_text().splitlines() if line.strip()]
    cases = cases[:: 1 if FULL else 15]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(check, cases))
    print(f"mates: {len(cases)} found")


def pgn_positions() -> None:
    for path in sorted((DATA / "pgn").glob("*.pgn")):
        expected, status = [], 0
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            while game := chess.pgn.read_game(file):
                if not all(game.mainline_moves()):  # A null move makes it a bad game for us.
                    status = 2
                    continue
                boards = [game.board(), *(node.board() for node in game.mainline())]
                expected += [board.fen(shredder=board.chess960, en_passant="fen") for board in boards]
        assert perftwise("pgn", "positions", path, status=status)["positions"] == expected, path
        print(f"{path.name}: {len(expected)} positions as python-chess reads them")


def books(folder: str) -> None:
    games, ours, theirs = DATA / "pgn/kasparov-deep-blue-1997.pgn", Path(folder, "ours.bin"), Path(folder, "theirs.bin")
    perftwise("book", "build", games, "--output", ours)
    subprocess.run(["polyglot", "make-book", "-pgn", games, "-bin", theirs, "-min-game", "1", "-max-ply", "30"], check=True, capture_output=True)
    assert sorted(re.findall(b".{16}", ours.read_bytes(), re.S)) == sorted(re.findall(b".{16}", theirs.read_bytes(), re.S))
    lasker = chess.Board()
    lasker.push_san("d4")
    boards = [chess.Board(fen) for fen in perftwise("pgn", "positions", games)["positions"][:32]] + [lasker]
    for path in [ours, theirs, DATA / "polyglot/lasker-trap.bin"]:
        with chess.polyglot.open_reader(path) as reader:
            expected = [sorted((entry.move.uci(), entry.weight) for entry in reader.find_all(board)) for board in boards]
        probed = [perftwise("book", "probe", path, board.fen())["moves"] for board in boards]
        assert any(expected) and [sorted((move["move"], move["weight"]) for move in moves) for moves in probed] == expected, path
    print("books: ours has the entries of Polyglot's, and python-chess reads three books as we do")


def perftree(folder: str) -> None:
    os.symlink(shutil.which("perftwise"), Path(folder, "stockfish"))
    script = Path(folder, "script")
    script.write_text("#!/bin/sh\nperftwise perft $1 \"$2\" --moves \"$3\" --divide --method mailbox -q | sed 's/Nodes searched: //; s/://'\n")
    script.chmod(0o755)
    path = f"{folder}:{os.environ['PATH']}"
    done = subprocess.run(["perftree", script], input="depth 4\nchild e2e4\ndiff\n", env={**os.environ, "PATH": path}, capture_output=True, text=True, check=True)
    assert re.search(r"total\s+13160\s+13160", done.stdout), done
    print("perftree: takes us for Stockfish")


with tempfile.TemporaryDirectory() as scratch:
    clocked_games()
    perftree(scratch)
    if (DATA / "pgn").is_dir():
        pgn_positions()
        books(scratch)
        mates()
    else:
        print(f"SKIPPED: mates, PGN files and books, because {DATA} does not hold them")
