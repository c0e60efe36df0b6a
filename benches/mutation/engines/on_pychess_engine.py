"""A UCI engine around the copy of pychess-engine on the PYTHONPATH.

The library's own divide prints a board and a timing, so this one takes the same steps and calls its perft.
"""

import uci
from pychess_engine import board, init, perft, pvtable  # type: ignore[import-not-found]
from pychess_engine.move import MOVE, MOVELIST  # type: ignore[import-not-found]

# Each new board fills a large table that only the search reads.
pvtable.MAXPVENTRIES = 0


class Board:
    def __init__(self, fen: str) -> None:
        self.board = board.Board()
        self.board.parse_fen(fen)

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

    def divide(self, depth: int) -> None:
        total = 0
        for move in self.pseudo_legal_moves():
            if self.board.make_move(move):
                perft.leafNodes = 0
                perft.Perft(depth - 1, self.board)
                self.unmake()
                print(f"{self.name(move)}: {perft.leafNodes}")
                total += perft.leafNodes
        print(f"\nNodes searched: {total}")


if __name__ == "__main__":
    init.initialize()
    uci.serve(Board, Board.divide)
