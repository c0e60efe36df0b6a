//! Translation to and from the bitboard types. No rule of chess is in here.

use super::{Board, Castling, Color, Kind, Move, Piece, Special, Square, State};
use crate::chess::{self, Position, Variant, text::Uci};

impl From<chess::Square> for Square {
    fn from(square: chess::Square) -> Square {
        Square::new(square.file() as u8, square.rank() as u8)
    }
}

impl From<Square> for chess::Square {
    fn from(square: Square) -> chess::Square {
        chess::Square::ALL[usize::from(8 * square.rank() + square.file())]
    }
}

impl From<chess::Color> for Color {
    fn from(color: chess::Color) -> Color {
        [Color::White, Color::Black][color.index()]
    }
}

impl From<chess::Piece> for Piece {
    fn from(piece: chess::Piece) -> Piece {
        Piece::new(piece.color.into(), Kind::ALL[piece.kind.index()])
    }
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Board {
        let mut rights = position.castling_rooks().into_iter().map(|rook| {
            let owner = chess::Color::ALL[usize::from(rook.rank() != chess::Rank::First)];
            Castling { king: position.king(owner).into(), rook: rook.into() }
        });
        let state = State {
            turn: position.side_to_move().into(),
            white_king: position.king(chess::Color::White).into(),
            black_king: position.king(chess::Color::Black).into(),
            castling_rights: std::array::from_fn(|_| rights.next()),
            en_passant: position.en_passant().map(Square::from),
        };
        let mut board = Board { cells: [Piece::NONE; 128], state };
        for square in chess::Square::ALL {
            board[square.into()] = position.piece_at(square).map_or(Piece::NONE, Piece::from);
        }
        board
    }
}

impl From<Board> for Position {
    /// # Panics
    /// If the board has not come from a position by legal moves.
    fn from(board: Board) -> Position {
        let mut setup = chess::Setup::default();
        for square in chess::Square::ALL {
            let piece = board[square.into()];
            let color = chess::Color::ALL[usize::from(piece.belongs_to(Color::Black))];
            setup.set(
                square,
                piece.kind().map(|kind| chess::PieceKind::ALL[kind as usize - 1].of(color)),
            );
        }
        let State { turn, castling_rights, en_passant, .. } = board.state;
        setup.side_to_move = chess::Color::ALL[usize::from(turn == Color::Black)];
        setup.castling_rooks =
            castling_rights.iter().flatten().map(|it| chess::Square::from(it.rook)).collect();
        (setup.en_passant, setup.variant) = (en_passant.map(Into::into), Variant::Chess960);
        setup.validate().expect("legal moves keep a position valid")
    }
}

impl Move {
    /// The move in UCI notation.
    pub fn to_uci(self, variant: Variant) -> Uci {
        let (to, promotion) = match self.special {
            Special::Castle(castling) if variant == Variant::Chess960 => (castling.rook, None),
            Special::Promotion(kind) => (self.to, Some(chess::PieceKind::ALL[kind as usize - 1])),
            _ => (self.to, None),
        };
        Uci { from: self.from.into(), to: to.into(), promotion }
    }
}
