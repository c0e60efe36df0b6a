//! The position that an engine says it has. It need not be a valid one.

use crate::chess::{Bitboard, Color, File, Piece, PieceKind, Position, Rank, Square, Variant};
use crate::mailbox::{self, Board};
use std::fmt;

/// The first field of a FEN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    white: Bitboard,
    by_kind: [Bitboard; 6],
}

impl Placement {
    #[inline]
    pub fn of(position: &Position) -> Placement {
        let by_kind = PieceKind::ALL.map(|kind| position.by_kind(kind));
        Placement { white: position.by_color(Color::White), by_kind }
    }

    /// From the squares of White's six kinds of piece, and then those of Black's.
    #[inline]
    pub(super) fn of_sets(sets: &[u64]) -> Placement {
        Placement {
            white: Bitboard::from_bits(sets[..6].iter().fold(0, |all, set| all | set)),
            by_kind: std::array::from_fn(|kind| Bitboard::from_bits(sets[kind] | sets[6 + kind])),
        }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let kind = PieceKind::ALL.into_iter().find(|it| self.by_kind[it.index()].contains(square));
        Some(kind?.of(if self.white.contains(square) { Color::White } else { Color::Black }))
    }

    /// The same with this on one square.
    pub(super) fn with(mut self, square: Square, piece: Option<Piece>) -> Placement {
        self.by_kind.iter_mut().chain([&mut self.white]).for_each(|set| *set -= square);
        if let Some(Piece { color, kind }) = piece {
            self.by_kind[kind.index()] |= square;
            self.white |= if color == Color::White { square.into() } else { Bitboard::EMPTY };
        }
        self
    }

    /// The squares on which the two differ.
    #[inline]
    pub fn changed_squares(&self, other: &Placement) -> Bitboard {
        let kinds = self.by_kind.iter().zip(other.by_kind);
        kinds.fold(self.white ^ other.white, |changed, (&ours, theirs)| changed | (ours ^ theirs))
    }
}

/// The castling field of a FEN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    /// A corner for each of `KQkq`.
    pub(super) wings: Bitboard,
    /// A square for each letter that names a file.
    pub(super) rooks: Bitboard,
}

impl Rights {
    /// The rooks that are meant. In Chess960, `K` is whichever rook had that right `earlier`.
    #[inline]
    pub fn rooks_after(self, earlier: &Position) -> Bitboard {
        if earlier.variant() == Variant::Standard {
            return self.wings | self.rooks;
        }
        let rook = |corner: Square| {
            let king = earlier.king(Color::ALL[usize::from(corner.rank() != Rank::First)]);
            let mut rooks = (earlier.castling_rooks() & corner.rank()).into_iter();
            rooks.find(|&it| (it > king) == (corner.file() == File::H)).unwrap_or(corner)
        };
        self.wings.into_iter().map(rook).collect::<Bitboard>() | self.rooks
    }
}

/// A FEN as the engine has printed it, and as it prints again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub placement: Placement,
    pub side_to_move: Color,
    pub rights: Rights,
    pub en_passant: Option<Square>,
    /// A faulty unmake may take the counters below 0.
    pub halfmove_clock: Option<i64>,
    pub fullmove_number: Option<i64>,
}

impl Snapshot {
    /// A board that mistakes have left. It has no counters.
    pub fn of_board(board: &Board, variant: Variant) -> Snapshot {
        let color = |is_black: bool| Color::ALL[usize::from(is_black)];
        let placement = Square::ALL.into_iter().fold(Placement::default(), |placement, square| {
            let piece = board[square.into()];
            let kind = piece.kind().map(|kind| PieceKind::ALL[kind as usize - 1]);
            let owner = color(piece.belongs_to(mailbox::Color::Black));
            kind.map_or(placement, |kind| placement.with(square, Some(kind.of(owner))))
        });
        let rights = board.state.castling_rights.iter().flatten();
        let rooks = rights.map(|it| Square::from(it.rook)).collect();
        Snapshot {
            placement,
            side_to_move: color(board.state.turn == mailbox::Color::Black),
            rights: match variant {
                Variant::Standard => Rights { wings: rooks, ..Rights::default() },
                Variant::Chess960 => Rights { rooks, ..Rights::default() },
            },
            en_passant: board.state.en_passant.map(Square::from),
            halfmove_clock: None,
            fullmove_number: None,
        }
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |&rank: &Rank| {
            let pieces = File::ALL.map(|file| self.placement.piece_at(Square::new(file, rank)));
            let run = |run: &[Option<Piece>]| {
                run[0].map_or(char::from(b'0' + run.len() as u8), Piece::to_char)
            };
            pieces.chunk_by(|a, b| a.is_none() && b.is_none()).map(run).collect()
        };
        let rows: Vec<String> = Rank::ALL.iter().rev().map(row).collect();
        let letter = |rook: Square| {
            let letter = match rook.file() {
                file if self.rights.rooks.contains(rook) => file.to_char(),
                File::H => 'k',
                _ => 'q',
            };
            if rook.rank() == Rank::First { letter.to_ascii_uppercase() } else { letter }
        };
        let rooks = self.rights.wings | self.rights.rooks;
        let by_side = [Rank::First, Rank::Eighth].map(|home| (rooks & home).into_iter().rev());
        let rights: String = by_side.into_iter().flatten().map(letter).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let side = if self.side_to_move == Color::White { 'w' } else { 'b' };
        let skipped = self.en_passant.map_or("-".to_owned(), |it| it.to_string());
        write!(f, "{} {side} {rights} {skipped}", rows.join("/"))?;
        let counters = [self.halfmove_clock, self.fullmove_number];
        counters.into_iter().flatten().try_for_each(|counter| write!(f, " {counter}"))
    }
}
