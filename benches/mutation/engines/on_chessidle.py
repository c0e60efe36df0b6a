"""A UCI engine around the copy of chessidle on the PYTHONPATH.

The library's own divide prints a heading and a timing, so this one takes the same steps and calls its perft.
"""

import sys
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

import tracing
import uci

# Each position notes its changes for a neural network that only the search reads, and whose weights take 33 MB.
network = sys.modules["chessidle.nnue"] = ModuleType("chessidle.nnue")
vars(network)["Accumulator"] = lambda *_: None

Move = import_module("chessidle.move").Move
Position = import_module("chessidle.position").Position
perft = import_module("chessidle.move_generation").perft

NO_SQUARE = import_module("chessidle.square").NO_SQUARE
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)


class Node:
    """Stands in for a position in the library's perft, and prints a line for each move that it makes."""

    def __init__(self, position: Any, ply: int, check: bool) -> None:
        self.position, self.ply, self.check = position, ply, check

    def __getattr__(self, name: str) -> Any:
        return getattr(self.position, name)

    @property
    def legal_moves(self) -> "Moves":
        return Moves(self)

    def do(self, move: Any, find_checkers: bool = True) -> "Node":
        # The flag is the one that the search goes by, which is worked out before the move.
        check = bool(self.position.gives_check(move))
        child = Node(self.position.do(move, find_checkers), self.ply + 1, check)
        tracing.made(child, child.ply, move.uci())
        return child

    def fen(self) -> str:
        position = self.position
        white, black = position.castle_rooks
        return tracing.fen(
            [str(piece) if piece else "1" for piece in position.board],
            not position.turn,
            [7 in white, 0 in white, 63 in black, 56 in black],
            None if position.en_passant == NO_SQUARE else position.en_passant,
            position.half_move,
            position.full_move,
        )

    def fields(self) -> tracing.Fields:
        position = self.position
        return {
            "key": lambda: position.key,
            "check": lambda: self.check,
            "tactical": lambda: self.legal(position.captures_promotions),
            "quiets": lambda: self.legal(position.non_captures_promotions),
            "accepted": lambda: self.legal([move for move in self.candidates() if position.is_pseudolegal(move)]),
        }

    def legal(self, moves: list[Any]) -> list[str]:
        return [move.uci() for move in moves if self.position.is_legal(move)]

    def candidates(self) -> Iterator[Any]:
        yield from (Move.castle(king, rook) for king, rook in ((4, 0), (4, 7), (60, 56), (60, 63)))
        for source, piece in enumerate(self.position.board):
            for target in range(64):
                if piece and target != source:
                    yield Move.normal(source, target)
                if piece.type_ == PAWN and abs(target - source) in (7, 8, 9):
                    yield Move.en_passant(source, target)
                    yield from (Move.promotion(source, target, kind) for kind in (KNIGHT, BISHOP, ROOK, QUEEN))


class Moves:
    """The legal moves of a node. The library counts the last ply by their number, and a trace needs them made."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.moves: list[Any] = node.position.legal_moves

    def __iter__(self) -> Iterator[Any]:
        return iter(self.moves)

    def __len__(self) -> int:
        for move in self.moves:
            self.node.do(move)
        return len(self.moves)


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

    def root(self) -> Node:
        return Node(self.positions[-1], 0, bool(self.positions[-1].checkers))

    def fen(self) -> str:
        return self.root().fen()

    def fields(self) -> tracing.Fields:
        return self.root().fields()

    def divide(self, depth: int) -> Iterator[uci.Count]:
        root = self.root() if tracing.ENABLED else self.positions[-1]
        for move in self.moves():
            nodes = perft(root.do(move), depth - 1)
            yield self.name(move), nodes


if __name__ == "__main__":
    uci.serve(Board, Board.divide)
