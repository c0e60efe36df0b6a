# perft.py: lets perftwise talk to your move generator. Complete the five FILL INs.
#
# Build: nothing to do.
# Check: perftwise debug --engine perft.py
#
# If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
# for the next step: perftwise course --engine perft.py
#
# With OPTIONAL 6 filled in, this checks the position after every move:
# perftwise trace --engine perft.py

from __future__ import annotations

import os
import sys

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


# FILL IN 1: your types. If you have them already, import them under these names.
class Position:
    """The pieces, the side to move, the castling rights and the en-passant square."""


class Move:
    """The two squares, and the piece that a pawn promotes to."""


# FILL IN 2: the position that a FEN describes. START shows the six fields.
def read_fen(fen: str) -> Position:
    raise NotImplementedError("fill in read_fen")


# FILL IN 3: every legal move. Leave out those that leave the mover's king in check.
def legal_moves(position: Position) -> list[Move]:
    raise NotImplementedError("fill in legal_moves")


# FILL IN 4: the move as UCI text: e2e4, e1g1 for castling, e7e8q for a promotion.
def move_text(move: Move) -> str:
    raise NotImplementedError("fill in move_text")


# FILL IN 5: the position after the move. Change a copy (copy.deepcopy makes one),
# because the other moves still need the original.
def make_move(position: Position, move: Move) -> Position:
    raise NotImplementedError("fill in make_move")


# OPTIONAL 6: the position as a FEN, for `perftwise trace`. The two counters may be
# left out. You may append fields, such as " key=HEX" for your hash key or " check=1".
def write_fen(position: Position) -> str:
    raise NotImplementedError("fill in write_fen")


# OPTIONAL 7: make and unmake. As they stand, these two work on copies.
# If your engine changes one position in place, delete make_move and write:
#   in do_move:    your_make(position, move), then return position
#   in undo_move:  your_unmake(position, move)
# If your make returns something that your unmake needs, keep it on a stack.
def do_move(position: Position, move: Move) -> Position:
    return make_move(position, move)


def undo_move(position: Position, move: Move) -> None:
    pass  # The original was never changed.


# The rest is complete.

TRACING = bool(os.environ.get("PERFTWISE_TRACE"))  # `perftwise trace` sets it.


def perft(position: Position, depth: int, ply: int) -> int:
    if depth == 0:
        return 1
    moves = legal_moves(position)
    if depth == 1 and not TRACING:
        return len(moves)  # Each counts 1, so none need be made.
    return sum(descend(position, move, depth, ply) for move in moves)


def descend(position: Position, move: Move, depth: int, ply: int) -> int:
    """Makes the move, counts the nodes below it, and takes it back."""
    after = do_move(position, move)
    if TRACING:
        print(f"trace {ply + 1} {move_text(move)} {write_fen(after)}")
    nodes = perft(after, depth - 1, ply + 1)
    undo_move(position, move)
    if TRACING:
        print(f"trace {ply} undo {write_fen(position)}")
    return nodes


def divide(position: Position, depth: int) -> None:
    """Prints each move's count, so that perftwise can follow the wrong one."""
    if TRACING:
        print(f"trace 0 root {write_fen(position)} depth={depth}")
    total = 1 if depth == 0 else 0
    if depth > 0:
        for move in legal_moves(position):
            bulk = depth == 1 and not TRACING
            nodes = 1 if bulk else descend(position, move, depth, 0)
            print(f"{move_text(move)}: {nodes}")
            total += nodes
    print(f"\nNodes searched: {total}")


def set_up(words: list[str]) -> Position:
    """Reads `position startpos` or `position fen FEN`, and any `moves` after it."""
    end = words.index("moves") if "moves" in words else len(words)
    position = read_fen(" ".join(words[2:end]) if words[1] == "fen" else START)
    for text in words[end + 1 :]:
        found = [move for move in legal_moves(position) if move_text(move) == text]
        if not found:
            print(f"info string {text} is not among the legal moves")
            break
        position = do_move(position, found[0])
    return position


def main() -> None:
    position = read_fen(START)
    for line in sys.stdin:
        words = line.split()
        if words == ["uci"]:
            print("id name My Python generator\nuciok")
        elif words == ["isready"]:
            print("readyok")
        elif words == ["ucinewgame"]:
            position = read_fen(START)
        elif words[:2] in (["position", "startpos"], ["position", "fen"]):
            position = set_up(words)
        elif len(words) == 3 and words[:2] == ["go", "perft"] and words[2].isdecimal():
            divide(position, int(words[2]))
        elif words == ["quit"]:
            break
        sys.stdout.flush()  # Or the answer waits in a buffer, and perftwise with it.


if __name__ == "__main__":
    main()
