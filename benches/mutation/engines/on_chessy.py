"""A UCI engine around the copy of chessy on the PYTHONPATH."""

from typing import Any

import tracing
import uci
from chessy.core import Color, Move, Square, board, movegen  # type: ignore[import-not-found]

# The library keeps moves in sets. What a faulty unmake does depends on their order, so every process needs the same.
Square.__hash__ = lambda square: square._value_
Move.__hash__ = lambda move: hash((move.source, move.target, move.promotion.value if move.promotion else 0))


class Trial:
    """Stands in for the board in the library's test for legality, and prints a line for each make and unmake."""

    def __init__(self, owner: "Board") -> None:
        self.owner = owner

    def __getattr__(self, name: str) -> Any:
        return getattr(self.owner.board, name)

    def make_move(self, move: Move, *, bypass_validation: bool) -> None:
        self.owner.make(move)
        tracing.tried(self.owner, self.owner.ply, self.owner.name(move))

    def unmake_move(self) -> None:
        self.owner.unmake()
        tracing.undone(self.owner, self.owner.ply)


class Board:
    def __init__(self, fen: str) -> None:
        self.board = board.Board.from_fen(fen)
        self.ply = 0

    def moves(self) -> list[Move]:
        return list(movegen.generate_all_legal_moves(Trial(self) if tracing.ENABLED else self.board))

    def name(self, move: Move) -> str:
        return str(move.to_long_algebraic_notation())

    def make(self, move: Move) -> None:
        self.board.make_move(move, bypass_validation=True)
        self.ply += 1

    def unmake(self) -> None:
        self.board.unmake_move()
        self.ply -= 1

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
