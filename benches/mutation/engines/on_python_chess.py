"""A UCI engine around the copy of python-chess on the PYTHONPATH."""

import uci

import chess


class Board:
    def __init__(self, fen: str) -> None:
        self.board = chess.Board(None)
        self.board.set_fen(fen)

    def moves(self) -> list[chess.Move]:
        return list(self.board.generate_legal_moves())

    def name(self, move: chess.Move) -> str:
        return move.uci()

    def make(self, move: chess.Move) -> None:
        self.board.push(move)

    def unmake(self) -> None:
        self.board.pop()


if __name__ == "__main__":
    uci.serve(Board)
