//! The squares that each piece attacks, and the lines between squares.
//!
//! Every function is a look-up in a table that is built at compile time. An attack set includes
//! the first piece in the way, of either colour.
//!
//! ```
//! use perftwise::{Bitboard, Square, attacks};
//!
//! let blocker = Bitboard::from(Square::A3);
//! let reached = attacks::rook(Square::A1, blocker);
//! assert!(reached.contains(Square::A3) && !reached.contains(Square::A4));
//! ```

use super::magic::{Magic, Slider, TABLE_LEN, walk_ray};
use super::{Bitboard, Color, Direction, Piece, PieceKind, Square};

/// The two squares that a pawn of this colour attacks, or one on an edge file.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

/// The squares that a king attacks.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

/// The squares that a bishop attacks among the `occupied` ones.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    slide(Slider::Bishop, from, occupied)
}

/// The squares that a rook attacks among the `occupied` ones.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    slide(Slider::Rook, from, occupied)
}

/// The squares that a queen attacks among the `occupied` ones.
#[inline(always)]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

/// The squares that any piece attacks among the `occupied` ones.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind {
        PieceKind::Pawn => pawn(piece.color, from),
        PieceKind::Knight => knight(from),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Queen => queen(from, occupied),
        PieceKind::King => king(from),
    }
}

/// The squares strictly between two squares of one rank, file or diagonal. Otherwise none.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    LINES.between[a.index()][b.index()]
}

/// The whole rank, file or diagonal through two different squares. Otherwise none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    LINES.whole[a.index()][b.index()]
}

/// The squares from `from`, which is left out, to the edge.
#[inline(always)]
pub(crate) fn ray(from: Square, direction: Direction) -> Bitboard {
    LINES.rays[from.index()][direction as usize]
}

/// The squares that each kind of piece attacks on an empty board.
#[inline(always)]
pub(crate) fn unblocked(color: Color, from: Square) -> &'static [Bitboard; 6] {
    &UNBLOCKED[from.index()][color.index()]
}

/// The squares that a whole set of pawns attacks.
#[inline(always)]
pub(crate) fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.shift(Direction::forward(color)).beside()
}

#[cfg_attr(not(all(target_family = "wasm", feature = "workshop")), inline(always))]
pub(crate) fn slide(slider: Slider, from: Square, occupied: Bitboard) -> Bitboard {
    let magic = magic(slider, from);
    Bitboard::from_bits(SLIDES[(magic.offset as usize + magic.index(occupied)) % TABLE_LEN])
}

#[inline(always)]
pub(crate) fn magic(slider: Slider, from: Square) -> &'static Magic {
    &MAGICS[slider as usize][from.index()]
}

#[cfg(not(all(target_family = "wasm", feature = "workshop")))]
static SLIDES: [u64; TABLE_LEN] =
    bytemuck::must_cast(*include_bytes!(concat!(env!("OUT_DIR"), "/attacks.bin")));

/// The page fills the table sooner than it could download it.
#[cfg(all(target_family = "wasm", feature = "workshop"))]
static SLIDES: std::sync::LazyLock<Vec<u64>> = std::sync::LazyLock::new(|| {
    let mut table = vec![0; TABLE_LEN];
    for (slider, from) in Slider::ALL.into_iter().flat_map(|it| Square::ALL.map(|on| (it, on))) {
        let magic = magic(slider, from);
        for set in super::magic_search::subsets(magic.mask) {
            table[magic.offset as usize + magic.index(set)] = slider.walk(from, set).bits();
        }
    }
    table
});

// The smaller tables are constants, because inlined code reaches a static through one more load.
const MAGICS: &[[Magic; 64]; 2] = &include!(concat!(env!("OUT_DIR"), "/magics.rs"));
const PAWN: &[[Bitboard; 64]; 2] = &[leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
const KNIGHT: &[Bitboard; 64] =
    &leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
const KING: &[Bitboard; 64] =
    &leaps(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);

/// For each square, where these (files, ranks) offsets land.
const fn leaps(offsets: &[(i8, i8)]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut case = 0;
    while case < 64 * offsets.len() {
        let (from, (files, ranks)) = (case % 64, offsets[case / 64]);
        if let Some(to) = Square::ALL[from].offset(files, ranks) {
            table[from] = Bitboard::from_bits(table[from].bits() | 1 << to.index());
        }
        case += 1;
    }
    table
}

struct Lines {
    rays: [[Bitboard; 8]; 64],
    between: [[Bitboard; 64]; 64],
    whole: [[Bitboard; 64]; 64],
}

const LINES: &Lines = &{
    const NONE: Bitboard = Bitboard::EMPTY;
    let mut lines =
        Lines { rays: [[NONE; 8]; 64], between: [[NONE; 64]; 64], whole: [[NONE; 64]; 64] };
    let mut case = 0;
    while case < 64 * 8 {
        let (from, direction) = (Square::ALL[case / 8], Direction::ALL[case % 8]);
        let ray = walk_ray(from, direction, NONE);
        let back = walk_ray(from, direction.opposite(), NONE);
        lines.rays[from.index()][direction as usize] = ray;
        let (files, ranks) = direction.offset();
        let (mut square, mut passed) = (from, 0);
        while let Some(to) = square.offset(files, ranks) {
            lines.between[from.index()][to.index()] = Bitboard::from_bits(passed);
            lines.whole[from.index()][to.index()] =
                Bitboard::from_bits(ray.bits() | back.bits() | 1 << from.index());
            passed |= 1 << to.index();
            square = to;
        }
        case += 1;
    }
    lines
};

const UNBLOCKED: &[[[Bitboard; 6]; 2]; 64] = &{
    let mut table = [[[Bitboard::EMPTY; 6]; 2]; 64];
    let mut case = 0;
    while case < 64 * 2 {
        let (from, color) = (case / 2, case % 2);
        let (mut bishop, mut rook, mut ray) = (0, 0, 0);
        while ray < 8 {
            let (files, ranks) = Direction::ALL[ray].offset();
            let slider = if files != 0 && ranks != 0 { &mut bishop } else { &mut rook };
            *slider |= LINES.rays[from][Direction::ALL[ray] as usize].bits();
            ray += 1;
        }
        table[from][color] = [
            PAWN[color][from],
            KNIGHT[from],
            Bitboard::from_bits(bishop),
            Bitboard::from_bits(rook),
            Bitboard::from_bits(bishop | rook),
            KING[from],
        ];
        case += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::magic_search::subsets;

    fn theirs(square: Square) -> cozy_chess::Square {
        cozy_chess::Square::index(square.index())
    }

    #[test]
    fn every_set_of_blockers_gives_the_attacks_of_cozy_chess() {
        for from in Square::ALL {
            for slider in Slider::ALL {
                let mask = slider.mask(from);
                for occupied in subsets(mask).flat_map(|set| [set, set | !mask]) {
                    let blockers = cozy_chess::BitBoard(occupied.bits());
                    let expected = match slider {
                        Slider::Bishop => cozy_chess::get_bishop_moves(theirs(from), blockers),
                        Slider::Rook => cozy_chess::get_rook_moves(theirs(from), blockers),
                    };
                    assert_eq!(slide(slider, from, occupied).bits(), expected.0);
                }
            }
        }
    }

    #[test]
    fn leaps_and_lines_match_cozy_chess() {
        for a in Square::ALL {
            assert_eq!(knight(a).bits(), cozy_chess::get_knight_moves(theirs(a)).0);
            assert_eq!(king(a).bits(), cozy_chess::get_king_moves(theirs(a)).0);
            for (ours, color) in Color::ALL.into_iter().zip(cozy_chess::Color::ALL) {
                assert_eq!(pawn(ours, a).bits(), cozy_chess::get_pawn_attacks(theirs(a), color).0);
            }
            for b in Square::ALL {
                let (x, y) = (theirs(a), theirs(b));
                assert_eq!(between(a, b).bits(), cozy_chess::get_between_rays(x, y).0);
                assert_eq!(line(a, b).bits(), cozy_chess::get_line_rays(x, y).0);
            }
        }
    }
}
