# perft.py: lets perftwise talk to your move generator. Complete the five FILL INs.
#
# Build: nothing to do.
# Check: perftwise debug --engine perft.py
#
# If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
# for the next step: perftwise course --engine perft.py

from __future__ import annotations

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


# The rest is complete.


def perft(position: Position, depth: int) -> int:
    if depth == 0:
        return 1
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)  # Each counts 1, so none need be made.
    return sum(perft(make_move(position, move), depth - 1) for move in moves)


def divide(position: Position, depth: int) -> None:
    """Prints each move's count, so that perftwise can follow the wrong one."""
    total = 1 if depth == 0 else 0
    if depth > 0:
        for move in legal_moves(position):
            nodes = 1 if depth == 1 else perft(make_move(position, move), depth - 1)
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
        position = make_move(position, found[0])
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
