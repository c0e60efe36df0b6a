"""A UCI engine around the copy of pychess-engine on the PYTHONPATH.

The library's own divide prints a board and a timing, so this one takes the same steps and calls its perft.
"""

import random
from collections.abc import Iterator
from copy import copy
from typing import Any

import tracing
import uci
from pychess_engine import board, hashkeys, init, perft, pvtable  # type: ignore[import-not-found]
from pychess_engine.move import MOVE, MOVELIST  # type: ignore[import-not-found]

# Each new board fills a large table that only the search reads.
pvtable.MAXPVENTRIES = 0

# From a1 to h8, on a board of 10x12.
SQUARES = [21 + 10 * rank + file for rank in range(8) for file in range(8)]
NO_SQUARE = 99
LETTERS = dict(enumerate("PNBRQKpnbrqk", 1))
# The lists that make changes, apart from the piece lists and the record for unmake.
LISTS = ("pieces", "pawns", "king_square", "pceNum", "bigPce", "majPce", "minPce", "material")


class Node:
    """Stands in for the board in the library's perft, and prints a line for each make and unmake."""

    def __init__(self, owner: "Board", level: int) -> None:
        self.owner, self.level = owner, level

    def __getattr__(self, name: str) -> Any:
        return getattr(self.owner.board, name)

    def make_move(self, move: MOVE) -> bool:
        if legal := bool(self.owner.board.make_move(move)):
            tracing.made(self.owner, self.level + 1, self.owner.name(move))
        return legal

    def take_move(self) -> None:
        self.owner.board.take_move()
        tracing.undone(self.owner, self.level)


class Board:
    def __init__(self, fen: str) -> None:
        self.board = board.Board()
        self.board.parse_fen(fen)
        if tracing.ENABLED:
            # The library keeps this counter, but its reader stops before it.
            self.board.fiftyMove = int((fen.split()[4:] or ["0"])[0])

    def pseudo_legal_moves(self) -> list[MOVE]:
        found = MOVELIST()
        found.generate_all_moves(self.board)
        return list(found.moves[: found.count])

    def moves(self) -> list[MOVE]:
        legal = []
        for move in self.pseudo_legal_moves():
            if self.board.make_move(move):
                self.unmake()
                legal.append(move)
        return legal

    def name(self, move: MOVE) -> str:
        return str(move.alpha_move())

    def make(self, move: MOVE) -> None:
        self.board.make_move(move)
        # The move is not part of a search, whose tables end at 64 plies.
        self.board.ply = 0

    def unmake(self) -> None:
        self.board.take_move()

    def divide(self, depth: int) -> Iterator[uci.Count]:
        root = Node(self, 0) if tracing.ENABLED else self.board
        for move in self.pseudo_legal_moves():
            if root.make_move(move):
                perft.leafNodes = 0
                perft.Perft(depth - 1, root)
                root.take_move()
                yield self.name(move), perft.leafNodes

    def fen(self) -> str:
        state = self.board
        return tracing.fen(
            [LETTERS.get(state.pieces[square], "1") for square in SQUARES],
            state.side == 0,
            [state.castlePerm & right for right in (1, 2, 4, 8)],
            SQUARES.index(state.enPas) if state.enPas in SQUARES else None,
            state.fiftyMove,
        )

    def fields(self) -> tracing.Fields:
        return {"key": lambda: self.board.posKey.key, "captures": self.captures, "accepted": self.accepted}

    def captures(self) -> list[str]:
        found = MOVELIST()
        found._generate_capture_moves(self.board)
        return self.legal(found.moves[: found.count])

    def accepted(self) -> list[str]:
        """The test generates and makes moves for each candidate, so only a few of the other side's are added."""
        other, found = self.scratch(), MOVELIST()
        other.side, other.enPas = other.side ^ 1, NO_SQUARE
        found.generate_all_moves(other)
        candidates = self.pseudo_legal_moves() + found.moves[: min(found.count, 4)]
        return self.legal([move for move in candidates if move.move_exists(self.scratch())])

    def legal(self, moves: list[MOVE]) -> list[str]:
        return [self.name(move) for move in moves if self.scratch().make_move(move)]

    def scratch(self) -> Any:
        """A copy to try moves on, so that a faulty unmake cannot spoil the board that is counted."""
        state = copy(self.board)
        for name in LISTS:
            setattr(state, name, list(getattr(state, name)))
        state.pList = [list(squares) for squares in state.pList]
        state.posKey = state.posKey.copy()
        return state


def prepare_to_trace() -> None:
    # The library draws new keys in each process.
    keys, rng = hashkeys.PositionKey, random.Random(1)
    keys.SideKey = rng.getrandbits(64)
    for table in (*keys.PieceKeys, keys.CastleKeys):
        table[:] = [rng.getrandbits(64) for _ in table]
    # Its perft calls itself by this name, so each call is handed a node one ply deeper.
    count = perft.Perft
    perft.Perft = lambda depth, node: count(depth, Node(node.owner, node.level + 1))


if __name__ == "__main__":
    init.initialize()
    if tracing.ENABLED:
        prepare_to_trace()
    uci.serve(Board, Board.divide)
