"""The beginner's generator of the course as an engine to try `bench` on: `engine.py WORD...`.

It takes `slower`, `generate:KIND` and `make:KIND`, as `engine.rs` does. It tests each move by making it.
"""

import sys
import time
from pathlib import Path

WORDS = sys.argv[1:]
sys.argv[1:] = ["all", "none"]
sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests/course"))

import generator  # noqa: E402
from generator import Move, Position  # noqa: E402

PLANTS = dict(word.split(":") for word in WORDS if ":" in word)
plain_moves, plain_make, plain_divide = generator.legal_moves, generator.make, generator.divide


def is_check(position: Position) -> bool:
    king = next(square for square, piece in position.board.items() if piece == "Kk"[not position.white])
    return generator.attacked(position, king, not position.white)


def is_of_kind(position: Position, move: Move, kind: str) -> bool:
    start, to, letter = move
    piece = position.board[start].lower()
    return {
        "sliders": piece in "brq",
        "captures": to in position.board,
        "promotions": bool(letter),
        "castling": piece == "k" and abs(to[0] - start[0]) == 2,
        "en-passant": piece == "p" and to == position.en_passant,
    }[kind]


def waste(position: Position, moves: int) -> None:
    """Takes about as long as this many moves."""
    for _ in range(moves):
        is_check(position)


def legal_moves(position: Position) -> list[Move]:
    moves, kind = plain_moves(position), PLANTS["generate"]
    if kind == "checks":
        waste(position, 80 * is_check(position))
    elif kind == "pins":
        lost = [move for move in generator.pseudo_legal_moves(position) if move not in moves]
        pinned = {move[0] for move in lost if position.board[move[0]].lower() != "k"}
        waste(position, 0 if is_check(position) else 50 * len(pinned))
    else:
        each = {"sliders": 3, "captures": 8, "promotions": 8}.get(kind, 50)
        waste(position, each * sum(is_of_kind(position, move, kind) for move in moves))
    return moves


def make(position: Position, move: Move) -> Position:
    kind = PLANTS["make"]
    waste(position, is_of_kind(position, move, kind) * (8 if kind in ("captures", "promotions") else 50))
    return plain_make(position, move)


def divide(position: Position, depth: int, with_lines: bool = True) -> None:
    start = time.perf_counter()
    total = sum(generator.share(position, move, depth) for move in generator.legal_moves(position))
    end = start + (time.perf_counter() - start) / 0.85
    while time.perf_counter() < end:
        pass
    print(f"Nodes searched: {total}", flush=True)


generator.legal_moves = legal_moves if "generate" in PLANTS else plain_moves
generator.make = make if "make" in PLANTS else plain_make
generator.divide = divide if "slower" in WORDS else plain_divide
generator.main("go-perft")
