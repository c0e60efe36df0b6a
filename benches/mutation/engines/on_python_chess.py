"""A UCI engine around the copy of python-chess on the PYTHONPATH."""

from collections.abc import Iterator

import chess.polyglot
import tracing
import uci

import chess

# The library also takes these for castling, which would then be accepted under two names.
KING_TAKES_ROOK = {(chess.E1, chess.A1), (chess.E1, chess.H1), (chess.E8, chess.A8), (chess.E8, chess.H8)}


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

    def fen(self) -> str:
        board = self.board
        letters = ["1"] * 64
        for square in chess.scan_forward(board.occupied & chess.BB_ALL):
            letter = chess.piece_symbol(board.piece_type_at(square) or chess.KING)
            letters[square] = letter.upper() if board.occupied_co[chess.WHITE] >> square & 1 else letter
        rights = [board.castling_rights >> rook & 1 for rook in (chess.H1, chess.A1, chess.H8, chess.A8)]
        return tracing.fen(letters, board.turn, rights, board.ep_square, board.halfmove_clock, board.fullmove_number)

    def fields(self) -> tracing.Fields:
        return {
            "key": lambda: chess.polyglot.zobrist_hash(self.board),
            "check": self.board.is_check,
            "captures": lambda: map(self.name, self.board.generate_legal_captures()),
            "accepted": lambda: map(self.name, filter(self.board.is_legal, self.candidates())),
        }

    def candidates(self) -> Iterator[chess.Move]:
        for source in chess.SQUARES:
            piece = self.board.piece_type_at(source)
            promotions = [chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT] if piece == chess.PAWN else [chess.QUEEN]
            for target in chess.SQUARES:
                if target != source and not (piece == chess.KING and (source, target) in KING_TAKES_ROOK):
                    yield chess.Move(source, target)
                    if piece:
                        yield from (chess.Move(source, target, promotion) for promotion in promotions)


if __name__ == "__main__":
    uci.serve(Board)
