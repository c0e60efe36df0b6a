"""A UCI engine around the copy of chessy on the PYTHONPATH."""

import tracing
import uci
from chessy.core import Color, Move, Square, board, movegen  # type: ignore[import-not-found]

# The library keeps moves in sets. What a faulty unmake does depends on their order, so every process needs the same.
Square.__hash__ = lambda square: square._value_
Move.__hash__ = lambda move: hash((move.source, move.target, move.promotion.value if move.promotion else 0))


class Board:
    def __init__(self, fen: str) -> None:
        self.board = board.Board.from_fen(fen)

    def moves(self) -> list[Move]:
        return list(movegen.generate_all_legal_moves(self.board))

    def name(self, move: Move) -> str:
        return str(move.to_long_algebraic_notation())

    def make(self, move: Move) -> None:
        self.board.make_move(move, bypass_validation=True)

    def unmake(self) -> None:
        self.board.unmake_move()

    def fen(self) -> str:
        state, rights, passant = self.board, self.board.castling_availability, self.board.en_passant_target
        return tracing.fen(
            [piece.to_letter() if piece else "1" for piece in state._state],
            state.active_color == Color.WHITE,
            [rights.white_kingside, rights.white_queenside, rights.black_kingside, rights.black_queenside],
            None if passant is None else passant.value,
            state.halfmove_clock,
            state.fullmove_number,
        )

    def fields(self) -> tracing.Fields:
        return {}


if __name__ == "__main__":
    uci.serve(Board)
