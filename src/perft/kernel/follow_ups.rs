//! Lists the follow-ups of a first move. Each becomes a lane.
//!
//! The reply comes between the two, and is not yet known. So the follow-ups are all those that
//! *some* reply could allow:
//!
//! ```text
//! R . n . N      Rb1, Rxc1   possible as things stand
//!                Rd1         awaits the departure of the knight on c1
//!                Rxe1        awaits that, and the arrival of a piece that captures on e1
//! ```

use super::lanes::Isa;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::{Bitboard, Color, Direction, PieceKind, Position, Rank, Square, attacks};

/// A follow-up in 16 bits. 0 is a lane that holds none.
///
/// ```text
/// 15     14 13 12   11 10 9 8 7 6   5 4 3 2 1 0
/// pawn   piece      from            to
/// ```
///
/// The piece is 1 more than the index of the kind that lands. Castling is 7, and goes to the rook.
/// No pawn becomes a king, so that pair stands for en passant.
pub type Code = u16;

pub const TO: usize = 0;
pub const FROM: usize = 6;
pub const PIECE: usize = 12;
pub const PAWN: usize = 15;
pub const CASTLING: usize = 7;

/// Above the widest sheet and the follow-ups of one more first move: 62 pieces with 27 each.
const MAX_CODES: usize = 4096;

/// With room for what [`Isa::list`] scribbles.
pub type Codes = [Code; MAX_CODES + 64];

/// The squares that the follow-ups of one first move touch.
#[derive(Clone, Copy, Default)]
pub struct Touched {
    pub origins: Bitboard,
    /// By the kind that lands.
    pub landings: [Bitboard; 6],
    pub double_pushed: Bitboard,
    /// Where a pawn of the replier would be taken en passant.
    pub en_passant_victims: Bitboard,
    pub castling_rooks: Bitboard,
}

/// What the replies could do, whatever the leader's pieces. Too much here only wastes lanes.
pub struct Prospects {
    color: Color,
    pawns: Bitboard,
    sliders: [Bitboard; 2],
    /// Where a knight or a castling rook could land. Nothing can capture where the king does.
    leaps: Bitboard,
}

impl Prospects {
    #[inline(always)]
    pub fn new(root: &Position) -> Prospects {
        let color = !root.side_to_move();
        let mut leaps = Bitboard::EMPTY;
        for from in root.pieces(color, PieceKind::Knight) {
            leaps |= attacks::knight(from);
        }
        for rook in root.castling_rooks() & root.by_color(color) {
            leaps |= Castling::new(root.king(color), rook).rook_to;
        }
        let sliders = [root.sliders(color, Slider::Bishop), root.sliders(color, Slider::Rook)];
        Prospects { color, pawns: root.pieces(color, PieceKind::Pawn), sliders, leaps }
    }

    /// Where a double push could land.
    #[inline(always)]
    fn double_pushes(&self, color: Color, occupied: Bitboard) -> Bitboard {
        let forward = Direction::forward(color);
        let skipped = (self.pawns.shift(forward) - occupied) & Rank::Third.relative_to(color);
        skipped.shift(forward) - occupied
    }

    /// The squares that a reply could empty, and those that it could land on.
    #[inline(always)]
    fn departures_and_arrivals(&self, color: Color, position: &Position) -> (Bitboard, Bitboard) {
        let (occupied, leader) = (position.occupied(), position.by_color(!color));
        let forward = Direction::forward(color);
        let pushes = self.pawns.shift(forward) - occupied;
        let captures = attacks::pawns(color, self.pawns) & leader;
        let mut arrivals = self.leaps | pushes | self.double_pushes(color, occupied) | captures;
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in self.sliders[slider as usize] {
                arrivals |= attacks::slide(slider, from, occupied);
            }
        });
        let stuck = self.pawns - (pushes | captures.beside()).shift(forward.opposite());
        (position.by_color(color) - stuck, arrivals)
    }
}

/// Appends the follow-ups of the position after a first move to the `len` codes so far.
#[inline(always)]
pub fn list(
    isa: impl Isa,
    position: &Position,
    prospects: &Prospects,
    codes: &mut Codes,
    len: &mut usize,
) -> Touched {
    let mut lister = Lister { isa, codes, len: *len, touched: Touched::default() };
    // Each arm becomes its own copy, with the pawns' direction a constant.
    match prospects.color {
        Color::Black => lister.list(Color::White, position, prospects),
        Color::White => lister.list(Color::Black, position, prospects),
    }
    *len = lister.len;
    lister.touched
}

/// Writes codes, and notes what they touch.
struct Lister<'a, I> {
    isa: I,
    codes: &'a mut Codes,
    len: usize,
    touched: Touched,
}

impl<I: Isa> Lister<'_, I> {
    #[inline(always)]
    fn list(&mut self, us: Color, position: &Position, prospects: &Prospects) {
        let (departures, arrivals) = prospects.departures_and_arrivals(!us, position);
        let (ours, occupied) = (position.by_color(us), position.occupied());
        self.pawn_moves(us, position, departures, arrivals);
        self.en_passant(us, position, prospects.double_pushes(!us, occupied));

        // Our own piece is a target if a reply may capture it: the follow-up then recaptures.
        let targets = !ours | (arrivals - position.by_kind(PieceKind::King));
        use PieceKind::*;
        unrolled!(for kind in [Knight, Bishop, Rook, Queen, King] {
            for from in position.pieces(us, kind) {
                // One reply opens a ray by one piece at most.
                let direct = attacks::of(kind.of(us), from, occupied);
                let reach = attacks::of(kind.of(us), from, occupied - (direct & departures));
                self.push(kind.index() + 1, from, reach & targets);
                self.touched.landings[kind.index()] |= reach & targets;
                self.touched.origins |=
                    Bitboard::from_bits(u64::from(reach.intersects(targets)) << from.index());
            }
        });
        for rook in position.castling_rooks() & ours {
            let castling = Castling::new(position.king(us), rook);
            let blockers = castling.must_be_empty() & occupied;
            if !blockers.has_several() && (blockers - departures).is_empty() {
                self.push(CASTLING, castling.king, rook.into());
                self.touched.castling_rooks |= rook;
            }
        }
    }

    #[inline(always)]
    fn pawn_moves(
        &mut self,
        us: Color,
        position: &Position,
        departures: Bitboard,
        arrivals: Bitboard,
    ) {
        let (pawns, theirs) = (position.pieces(us, PieceKind::Pawn), position.by_color(!us));
        let (passable, forward) = (!position.occupied() | departures, Direction::forward(us));
        let pushes = pawns.shift(forward) & passable;
        self.pawn_steps(forward.step(), pushes);

        let skipped = pushes & Rank::Third.relative_to(us);
        let blocked_twice = (skipped & theirs).shift(forward) & theirs;
        self.touched.double_pushed = (skipped.shift(forward) & passable) - blocked_twice;
        self.pawn_steps(2 * forward.step(), self.touched.double_pushed);
        for direction in Direction::pawn_captures(us) {
            self.pawn_steps(direction.step(), pawns.shift(direction) & (theirs | arrivals));
        }
    }

    #[inline(always)]
    fn en_passant(&mut self, us: Color, position: &Position, double_pushes: Bitboard) {
        let pawns = position.pieces(us, PieceKind::Pawn);
        let victims = double_pushes & pawns.beside();
        if victims.is_empty() {
            return;
        }
        let skipped = victims.shift(Direction::forward(us));
        for direction in Direction::pawn_captures(us) {
            self.push_pawns(PieceKind::King, direction.step(), pawns.shift(direction) & skipped);
        }
        self.touched.en_passant_victims = victims;
        self.touched.landings[PieceKind::Pawn.index()] |= skipped;
        self.touched.origins |= pawns & victims.beside();
    }

    #[inline(always)]
    fn pawn_steps(&mut self, step: i8, targets: Bitboard) {
        let promotions = targets & (Bitboard::from(Rank::First) | Rank::Eighth);
        self.push_pawns(PieceKind::Pawn, step, targets - promotions);
        if !promotions.is_empty() {
            for kind in PieceKind::PROMOTIONS {
                self.push_pawns(kind, step, promotions);
                self.touched.landings[kind.index()] |= promotions;
            }
        }
        self.touched.landings[PieceKind::Pawn.index()] |= targets - promotions;
        self.touched.origins |=
            Bitboard::from_bits(targets.bits().rotate_right(step.rem_euclid(64) as u32));
    }

    /// The moves of one piece.
    #[inline(always)]
    fn push(&mut self, piece: usize, from: Square, targets: Bitboard) {
        self.append(targets, (piece << PIECE | from.index() << FROM) as Code, 1 << TO);
    }

    /// Each pawn comes from `to - step`, so the code grows with `to` in both of its fields.
    #[inline(always)]
    fn push_pawns(&mut self, lands: PieceKind, step: i8, targets: Bitboard) {
        let piece = (1 << PAWN | (lands.index() + 1) << PIECE) as Code;
        let first = piece.wrapping_add_signed(-i16::from(step) << FROM);
        self.append(targets, first, 1 << FROM | 1 << TO);
    }

    #[inline(always)]
    fn append(&mut self, targets: Bitboard, first: Code, step: Code) {
        let room = self.codes[self.len % MAX_CODES..].first_chunk_mut().expect("there is room");
        self.isa.list(targets, first, step, room);
        self.len += targets.len();
    }
}
