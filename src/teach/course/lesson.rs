//! The lessons, and which of them a move belongs to.

use crate::chess::text::Uci;
use crate::chess::{File, PieceKind, Position, Rank, Square};
use crate::debug::looks_like_castling;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lesson {
    Knight,
    King,
    Sliders,
    Pawns,
    Legality,
    Castling,
    EnPassant,
    Promotion,
    Make,
    Perft,
}

use Lesson::*;

impl Lesson {
    /// In the order of the guide.
    pub const ALL: [Lesson; 10] =
        [Knight, King, Sliders, Pawns, Legality, Castling, EnPassant, Promotion, Make, Perft];

    /// Its name in JSON, which never changes, and what it is about.
    pub fn title(self) -> (&'static str, &'static str) {
        match self {
            Knight => ("knight", "eight jumps, none of them off the board"),
            King => ("king", "one step in each direction"),
            Sliders => ("sliders", "rook, bishop and queen, along their rays"),
            Pawns => ("pawns", "pushes, double pushes and captures"),
            Legality => ("legality", "no move leaves its own king attacked"),
            Castling => ("castling", "the king's move of two squares"),
            EnPassant => ("en-passant", "taking a pawn that has just double-pushed"),
            Promotion => ("promotion", "four moves for a pawn's last step"),
            Make => ("make", "the position after a move"),
            Perft => ("perft", "counting the tree of moves"),
        }
    }

    pub fn id(self) -> &'static str {
        self.title().0
    }

    /// What to write for it.
    pub fn task(self) -> &'static str {
        match self {
            Knight => {
                "For each knight of the side to move, try its eight jumps. Keep those that stay on the board and land on none of its own side's pieces."
            }
            King => {
                "Try the king's eight steps. Keep those that stay on the board and land on none of its own side's pieces. Checks can wait."
            }
            Sliders => {
                "From each rook, bishop and queen, step along each of its directions until the edge or a piece. An enemy piece can be captured, and then the ray ends."
            }
            Pawns => {
                "A pawn steps forward onto an empty square, or twice from its starting rank, and captures one square diagonally forward. White goes up the ranks and Black down."
            }
            Legality => {
                "Write a test for whether a square is attacked. Then try each move on a copy of the board, and leave it out if the mover's king is attacked there."
            }
            Castling => {
                "Read the castling rights from the FEN's third field. List e1g1, e1c1, e8g8 or e8c8 if the right is there, the squares between king and rook are empty, and the king touches no attacked square."
            }
            EnPassant => {
                "Read the en-passant square from the FEN's fourth field. A pawn that attacks that square may move to it, and captures the pawn that has just passed it."
            }
            Promotion => {
                "A pawn that reaches the last rank has four moves for each way there, with a letter for its new piece: e7e8q, e7e8r, e7e8b and e7e8n."
            }
            Make => {
                "Write the function that gives the position after a move, and let your program take moves after the FEN. It moves the piece, updates the rights and the en-passant square, and passes the turn."
            }
            Perft => {
                "Let your program take a depth. For each move, make it and count the positions one ply less deep. Print each move with its count, and then the total."
            }
        }
    }

    /// The number of its chapter of the guide, and that chapter's file.
    pub fn chapter(self) -> (u8, &'static str) {
        match self {
            Knight | King | Sliders | Pawns => (2, "docs/guide/02-pieces.md"),
            Legality => (3, "docs/guide/03-legality.md"),
            Castling | EnPassant | Promotion => (4, "docs/guide/04-special-moves.md"),
            Make | Perft => (5, "docs/guide/05-make-and-perft.md"),
        }
    }

    /// Whether it is about the plain moves of some kind of piece.
    pub(super) fn is_about_pieces(self) -> bool {
        self <= Pawns
    }

    pub(super) fn of_kind(kind: PieceKind) -> Lesson {
        match kind {
            PieceKind::Pawn => Pawns,
            PieceKind::Knight => Knight,
            PieceKind::Bishop | PieceKind::Rook | PieceKind::Queen => Sliders,
            PieceKind::King => King,
        }
    }

    /// The lesson whose code would list this move, legal or not. A move that starts on none of the
    /// mover's pieces has none.
    pub(super) fn of_move(position: &Position, mv: Uci) -> Option<Lesson> {
        let (Uci { from, to, .. }, us) = (mv, position.side_to_move());
        if looks_like_castling(position, mv) {
            return Some(Castling);
        }
        let kind = position.piece_at(from).filter(|piece| piece.color == us)?.kind;
        let rank = |square: Square| square.rank().relative_to(us);
        let takes_own_corner = from.file() == File::E
            && [rank(from), rank(to)] == [Rank::First; 2]
            && matches!(to.file(), File::A | File::H)
            && position.pieces(us, PieceKind::Rook).contains(to);
        let beside = Square::new(to.file(), Rank::Fifth.relative_to(us));
        let passes_a_pawn = from.file() != to.file()
            && rank(to) == Rank::Sixth
            && !position.occupied().contains(to)
            && position.pieces(!us, PieceKind::Pawn).contains(beside);
        Some(match kind {
            PieceKind::King if takes_own_corner => Castling,
            PieceKind::Pawn if rank(from) == Rank::Seventh => Promotion,
            PieceKind::Pawn if passes_a_pawn => EnPassant,
            _ => Lesson::of_kind(kind),
        })
    }
}
