//! Which wrong board an engine has in mind: one on which its answers would be right.
//!
//! Such a board may break any rule, so it is played out on the 0x88 generator, which checks none.

use super::Comparison;
use crate::chess::text::Uci;
use crate::chess::{Position, Variant};
use crate::mailbox::{Board, Kind, Laws, Move, Piece, Square};

/// A way to get a FEN wrong as a whole.
#[derive(Clone, Copy)]
pub enum Misreading {
    UpsideDown,
    TurnedRound,
    ColoursSwapped,
    AlwaysWhite,
    AlwaysBlack,
    OtherSide,
}

impl Misreading {
    pub const ALL: [Misreading; 6] = {
        use Misreading::*;
        [UpsideDown, TurnedRound, ColoursSwapped, AlwaysWhite, AlwaysBlack, OtherSide]
    };

    /// What follows "Your engine".
    pub fn words(self) -> &'static str {
        match self {
            Misreading::UpsideDown => {
                "reads a FEN upside down. Its first row is rank 8, not rank 1"
            }
            Misreading::TurnedRound => {
                "reads a FEN upside down and backwards. It starts at a8, not at h1"
            }
            Misreading::ColoursSwapped => {
                "reads a FEN with the colours swapped. Capital letters are White's"
            }
            Misreading::AlwaysWhite => {
                "ignores the side to move in a FEN, and always lets White move"
            }
            Misreading::AlwaysBlack => {
                "ignores the side to move in a FEN, and always lets Black move"
            }
            Misreading::OtherSide => "reads the side to move in a FEN the wrong way round",
        }
    }

    /// For a position with no rights.
    fn board(self, position: &Position) -> Board {
        use crate::mailbox::Color::{Black, White};
        let mut board = Board::from(position);
        board.cells = [Piece::NONE; 128];
        for square in position.occupied() {
            let (on, mut piece) =
                (Square::from(square), position.piece_at(square).expect("it is occupied"));
            let on = match self {
                Misreading::UpsideDown => Square::new(on.file(), 7 - on.rank()),
                Misreading::TurnedRound => Square::new(7 - on.file(), 7 - on.rank()),
                _ => on,
            };
            if matches!(self, Misreading::ColoursSwapped) {
                piece.color = !piece.color;
            }
            put(&mut board, on, piece.into());
        }
        board.state.turn = match self {
            Misreading::AlwaysWhite => White,
            Misreading::AlwaysBlack => Black,
            Misreading::OtherSide => board.state.turn.other(),
            _ => board.state.turn,
        };
        board
    }

    pub fn fits(self, heard: &Comparison) -> bool {
        fits(&self.board(&heard.position), &rightly, heard)
    }
}

fn put(board: &mut Board, on: Square, piece: Piece) {
    use crate::mailbox::Color::White;
    board[on] = piece;
    if piece.kind() == Some(Kind::King) {
        *(if piece.belongs_to(White) {
            &mut board.state.white_king
        } else {
            &mut board.state.black_king
        }) = on;
    }
}

/// How a move is made.
type Make<'a> = &'a dyn Fn(&Board, Move) -> Board;

pub fn rightly(board: &Board, mv: Move) -> Board {
    board.after(mv, &Laws)
}

/// Whether the engine's answer is right for this board, if the moves below it are made so.
pub fn fits(board: &Board, make: Make<'_>, heard: &Comparison) -> bool {
    let shares = divide(board, make, heard.query.depth, heard.position.variant());
    let is_listed = |&(text, count): &(Uci, i128)| {
        let lines = heard.answer.moves.as_ref().filter(|_| count > 0 && !heard.respells_castling);
        lines.is_none_or(|lines| {
            lines.iter().any(|line| (line.0.from, line.0.to, line.1) == (text.from, text.to, count))
        })
    };
    shares.iter().map(|share| share.1).sum::<i128>() == heard.answer.total
        && shares.iter().all(is_listed)
}

fn divide(board: &Board, make: Make<'_>, depth: u32, variant: Variant) -> Vec<(Uci, i128)> {
    let share = |mv: Move| {
        let below =
            || divide(&make(board, mv), make, depth - 1, variant).iter().map(|share| share.1).sum();
        (mv.to_uci(variant), if depth == 1 { 1 } else { below() })
    };
    board.clone().legal_moves(&Laws).into_iter().map(share).collect()
}
