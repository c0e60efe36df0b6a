//! The position that an engine says it has. It need not be a valid one.

use crate::chess::{Bitboard, Color, File, Piece, PieceKind, Position, Rank, Square, Variant};
use crate::mailbox::{self, Board};
use std::fmt;

/// The first field of a FEN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    white: Bitboard,
    by_kind: [Bitboard; 6],
}

impl Placement {
    #[inline(always)]
    pub fn of(position: &Position) -> Placement {
        let mut placement =
            Placement { white: position.by_color(Color::White), ..Placement::default() };
        for kind in PieceKind::ALL {
            placement.by_kind[kind.index()] = position.by_kind(kind);
        }
        placement
    }

    /// From the ranks 8 to 1, with a byte for each square. Bits 0 to 5 are the kinds of piece, and
    /// bit 6 is set for White. One multiplication gathers a bit from each byte of a rank:
    ///
    /// ```text
    /// .......h .......g .......f .......e .......d .......c .......b .......a
    /// hgfedcba ........ ........ ........ ........ ........ ........ ........    times GATHER
    /// ```
    #[inline(always)]
    pub(super) fn of_cells(ranks: [u64; 8]) -> Placement {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut placement = Placement::default();
        for bit in 0..7 {
            let mut set = 0;
            for rank in &ranks {
                set = set << 8 | (rank >> bit & LOW_BITS).wrapping_mul(GATHER) >> 56;
            }
            *placement.by_kind.get_mut(bit).unwrap_or(&mut placement.white) =
                Bitboard::from_bits(set);
        }
        placement
    }

    /// A hash of it and of one more number. The high bits are the best mixed.
    #[inline(always)]
    pub(super) fn digest(&self, salt: u64) -> u64 {
        let mix = |hash: u64, bits: u64| {
            (hash.rotate_left(29) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut hash = mix(mix(0, salt), self.white.bits());
        for kind in 0..6 {
            hash = mix(hash, self.by_kind[kind].bits());
        }
        hash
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
    #[inline(always)]
    pub fn changed_squares(&self, other: &Placement) -> Bitboard {
        let mut changed = self.white ^ other.white;
        for kind in 0..6 {
            changed |= self.by_kind[kind] ^ other.by_kind[kind];
        }
        changed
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
