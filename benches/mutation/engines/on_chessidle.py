"""A UCI engine around the copy of chessidle on the PYTHONPATH.

The library's own divide prints a heading and a timing, so this one takes the same steps and calls its perft.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

import uci

# Each position notes its changes for a neural network that only the search reads, and whose weights take 33 MB.
network = sys.modules["chessidle.nnue"] = ModuleType("chessidle.nnue")
vars(network)["Accumulator"] = lambda *_: None

Position = import_module("chessidle.position").Position
perft = import_module("chessidle.move_generation").perft


class Board:
    def __init__(self, fen: str) -> None:
        # The library has no unmake: each move gives a new position.
        self.positions = [Position(fen)]

    def moves(self) -> list[Any]:
        return list(self.positions[-1].legal_moves)

    def name(self, move: Any) -> str:
        return str(move.uci())

    def make(self, move: Any) -> None:
        self.positions.append(self.positions[-1].do(move))

    def unmake(self) -> None:
        self.positions.pop()

    def divide(self, depth: int) -> None:
        total = 0
        for move in self.moves():
            self.make(move)
            nodes = perft(self.positions[-1], depth - 1)
            self.unmake()
            print(f"{self.name(move)}: {nodes}")
            total += nodes
        print(f"\nNodes searched: {total}")


if __name__ == "__main__":
    uci.serve(Board, Board.divide)
