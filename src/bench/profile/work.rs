//! All the work that a tree holds, counted exactly.

use crate::chess::{Bitboard, Direction, File, PieceKind, Position, Rank, Square, attacks};
use std::ops::RangeInclusive;

/// A kind of position that an engine may be slow in.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Sliders,
    Captures,
    Checks,
    Pins,
    Promotions,
    Castling,
    EnPassant,
}

/// Something that may take time. A *call* is a position whose moves are generated. The items of
/// one kind stand together.
#[derive(Clone, Copy)]
pub enum Item {
    Queries,
    /// Each is a line of the answer.
    FirstMoves,
    /// Positions that a table answers, in place of a call.
    Transpositions,
    Calls,
    /// Pseudo-legal ones, here and below. An engine that never generates an illegal move shows that
    /// by a negative cost for the three items that count those.
    Moves,
    Pieces,
    Pawns,
    PawnMoves,
    KingMoves,
    IllegalKingMoves,
    /// Moves times pieces: a copy of the board may grow with its pieces.
    CopiedPieces,
    /// Moves times the squares that the king sees: a test for check may walk them.
    WalkedSquares,
    /// With or without the right to castle, so that the right alone shows what castling costs.
    RooksAtHome,

    Bishops,
    Rooks,
    Queens,
    SliderMoves,
    Captures,
    /// Above the last ply, where even bulk counting makes its moves.
    CapturesMade,
    CallsInCheck,
    IllegalInCheck,
    ChecksGiven,
    CallsWithPin,
    PinnedPieces,
    IllegalByPin,
    Promotions,
    PromotionsMade,
    CastlingRights,
    /// Rights with nothing between the king and the rook.
    CastlingPaths,
    Castlings,
    CastlingsMade,
    EnPassantSquares,
    EnPassants,
    EnPassantsMade,
}

use Item::*;

pub const ITEMS: usize = EnPassantsMade as usize + 1;

/// What any position costs, of whatever kind.
pub const QUIET: RangeInclusive<Item> = Calls..=RooksAtHome;

impl Kind {
    pub const ALL: [Kind; 7] = [
        Kind::Sliders,
        Kind::Captures,
        Kind::Checks,
        Kind::Pins,
        Kind::Promotions,
        Kind::Castling,
        Kind::EnPassant,
    ];

    /// The work that it adds to that of a quiet position.
    pub fn items(self) -> RangeInclusive<Item> {
        match self {
            Kind::Sliders => Bishops..=SliderMoves,
            Kind::Captures => Captures..=CapturesMade,
            Kind::Checks => CallsInCheck..=ChecksGiven,
            Kind::Pins => CallsWithPin..=IllegalByPin,
            Kind::Promotions => Promotions..=PromotionsMade,
            Kind::Castling => CastlingRights..=CastlingsMade,
            Kind::EnPassant => EnPassantSquares..=EnPassantsMade,
        }
    }
}

pub struct Work {
    pub amounts: [f64; ITEMS],
    /// For each kind, the calls that are of it.
    calls: [f64; Kind::ALL.len()],
}

/// The positions and depths that an engine has stored, if it has a table.
pub type Table = Option<foldhash::HashSet<(u64, u32)>>;

impl std::ops::Index<Item> for Work {
    type Output = f64;

    fn index(&self, item: Item) -> &f64 {
        &self.amounts[item as usize]
    }
}

impl Work {
    const NONE: Work = Work { amounts: [0.0; ITEMS], calls: [0.0; Kind::ALL.len()] };

    /// `depth` is at least 1.
    pub fn of_tree(root: &Position, depth: u32) -> Work {
        Work::with_table(root, depth, None)
    }

    pub fn with_table(root: &Position, depth: u32, mut table: Table) -> Work {
        let mut work = Work::NONE;
        work.add(Queries, 1);
        work.add(FirstMoves, root.count_moves());
        work.visit(root, depth, &mut table);
        work
    }

    /// The mean of some trees, for one call of each.
    pub fn for_each_call<'a>(trees: impl Iterator<Item = &'a Work>) -> Work {
        let mut mean = Work::NONE;
        let trees: Vec<_> = trees.collect();
        for tree in &trees {
            let sums = mean.amounts.iter_mut().chain(&mut mean.calls);
            for (sum, amount) in sums.zip(tree.amounts.iter().chain(&tree.calls)) {
                *sum += amount / tree[Calls] / trees.len() as f64;
            }
        }
        mean
    }

    pub fn calls_of(&self, kind: Kind) -> f64 {
        self.calls[kind as usize]
    }

    /// The amounts of these items, and none of the others.
    pub fn only(&self, items: RangeInclusive<Item>) -> [f64; ITEMS] {
        let wanted = *items.start() as usize..=*items.end() as usize;
        std::array::from_fn(|item| if wanted.contains(&item) { self.amounts[item] } else { 0.0 })
    }

    fn add(&mut self, item: Item, amount: usize) {
        self.amounts[item as usize] += amount as f64;
    }

    fn visit(&mut self, position: &Position, depth: u32, table: &mut Table) {
        if table.as_mut().is_some_and(|table| !table.insert((position.key(), depth))) {
            return self.add(Transpositions, 1);
        }
        let (us, legal) = (position.side_to_move(), position.legal_moves());
        let (ours, king) = (position.by_color(us), position.king(us));
        let (pawns, pinned) = (position.pieces(us, PieceKind::Pawn), position.pinned(us));
        let sliders = ours - pawns - position.by_kind(PieceKind::Knight) - Bitboard::from(king);

        let [mut captures, mut promotions, mut castlings, mut en_passants] = [0; 4];
        let mut legal_king_moves = 0;
        for &mv in &legal {
            let is_castling = mv.castling().is_some();
            captures += usize::from(!is_castling && position.occupied().contains(mv.to()));
            promotions += usize::from(mv.promotion().is_some());
            castlings += usize::from(is_castling);
            en_passants += usize::from(mv.is_en_passant());
            legal_king_moves += usize::from(mv.from() == king && !is_castling);
            self.add(ChecksGiven, position.gives_check(mv).into());
            if depth > 1 {
                self.visit(&position.after(mv), depth - 1, table);
            }
        }
        let [pawn_moves, king_moves, slider_moves, knight_moves] =
            [pawns, king.into(), sliders, position.pieces(us, PieceKind::Knight)]
                .map(|pieces| pseudo_legal_moves(position, pieces));
        let moves = pawn_moves + king_moves + slider_moves + knight_moves + castlings + en_passants;
        let (illegal, unsafe_steps) = (moves - legal.len(), king_moves - legal_king_moves);
        let (is_check, is_made) = (position.is_check(), usize::from(depth > 1));
        let home = Rank::First.relative_to(us);
        let corners = Bitboard::from(Square::new(File::A, home)) | Square::new(File::H, home);
        let rights = position.castling_rooks() & ours;
        let is_clear =
            |&rook: &Square| !attacks::between(king, rook).intersects(position.occupied());
        let in_check = usize::from(is_check);
        for (item, amount) in [
            (Calls, 1),
            (Moves, moves),
            (Pieces, ours.len()),
            (Pawns, pawns.len()),
            (PawnMoves, pawn_moves),
            (KingMoves, king_moves),
            (IllegalKingMoves, unsafe_steps),
            (CopiedPieces, moves * position.occupied().len()),
            (WalkedSquares, moves * attacks::queen(king, position.occupied()).len()),
            (RooksAtHome, (position.pieces(us, PieceKind::Rook) & corners).len()),
            (Bishops, position.pieces(us, PieceKind::Bishop).len()),
            (Rooks, position.pieces(us, PieceKind::Rook).len()),
            (Queens, position.pieces(us, PieceKind::Queen).len()),
            (SliderMoves, slider_moves),
            (Captures, captures),
            (CapturesMade, is_made * captures),
            (CallsInCheck, in_check),
            (if is_check { IllegalInCheck } else { IllegalByPin }, illegal - unsafe_steps),
            (CallsWithPin, pinned.len().min(1)),
            (PinnedPieces, pinned.len()),
            (Promotions, promotions),
            (PromotionsMade, is_made * promotions),
            (CastlingRights, rights.len()),
            (CastlingPaths, rights.into_iter().filter(is_clear).count()),
            (Castlings, castlings),
            (CastlingsMade, is_made * castlings),
            (EnPassantSquares, position.en_passant().is_some().into()),
            (EnPassants, en_passants),
            (EnPassantsMade, is_made * en_passants),
        ] {
            self.add(item, amount);
        }
        let by_kind =
            [sliders.len(), captures, in_check, pinned.len(), promotions, castlings, en_passants];
        for (calls, amount) in self.calls.iter_mut().zip(by_kind) {
            *calls += amount.min(1) as f64;
        }
    }
}

/// Those of some pieces of the side to move, without castling and en passant.
fn pseudo_legal_moves(position: &Position, pieces: Bitboard) -> usize {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    let moves = |from| {
        let piece = position.kind_at(from).of(us);
        let attacked = attacks::of(piece, from, occupied) - position.by_color(us);
        if piece.kind != PieceKind::Pawn {
            return attacked.len();
        }
        let step = |from: Bitboard| from.shift(Direction::forward(us)) - occupied;
        let push = step(from.into());
        let targets = push | step(push & Rank::Third.relative_to(us)) | (attacked & occupied);
        targets.len() + 3 * (targets & Rank::Eighth.relative_to(us)).len()
    };
    pieces.into_iter().map(moves).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;
    use crate::chess::{Variant, sample};
    use crate::mailbox::{Board, Laws};

    /// The sums of the rows of "Perft Results" in the Chess Programming Wiki, for depths 1 to 4.
    #[test]
    fn kiwipete_has_the_published_statistics() {
        let work = Work::of_tree(&Position::named("kiwipete").unwrap(), 4);
        assert_eq!(work[Calls], 1.0 + 48.0 + 2039.0 + 97862.0);
        assert_eq!(work[Captures] + work[EnPassants], 8.0 + 351.0 + 17102.0 + 757_163.0);
        assert_eq!((work[EnPassants], work[EnPassantsMade]), (46.0 + 1929.0, 46.0));
        assert_eq!((work[Castlings], work[CastlingsMade]), (3255.0 + 128_013.0, 3255.0));
        assert_eq!((work[Promotions], work[PromotionsMade]), (15172.0, 0.0));
        assert_eq!((work[ChecksGiven], work[CallsInCheck]), (996.0 + 25523.0, 996.0));
    }

    /// Ply 3 has 5,362 distinct positions (OEIS A083276).
    #[test]
    fn a_table_leaves_one_call_for_each_distinct_position() {
        let work = Work::with_table(&Position::start(), 4, Some(Default::default()));
        assert_eq!((work[Calls], work[Transpositions]), (421.0 + 5362.0, 8902.0 - 5362.0));
    }

    #[test]
    fn the_pseudo_legal_moves_are_those_of_the_0x88_generator() {
        let random = &mut Random::new(3);
        for _ in 0..500 {
            let mut setup = sample::from_play(random, Variant::Standard).to_setup();
            (setup.castling_rooks, setup.en_passant) = (Bitboard::EMPTY, None);
            let position = setup.validate().unwrap();
            let expected = Board::from(&position).pseudo_legal_moves(&Laws).len();
            assert_eq!(Work::of_tree(&position, 1)[Moves], expected as f64, "{position}");
        }
    }
}
