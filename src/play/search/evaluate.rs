//! What a position is worth: material, and where the pieces stand.

use perftwise::{Color, PieceKind, Position, Square};
use std::ops::Neg;

/// Hundredths of a pawn, for the side to move. The values near the ends stand for mates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    pub const DRAW: Score = Score(0);
    pub const INFINITE: Score = Score(Score::MATE + 1);
    const MATE: i32 = 1_000_000;
    /// Beyond this, a score is a mate.
    const MATE_BOUND: i32 = Score::MATE - 1000;

    /// Being mated so many plies from the root. Later is better, so the winner takes the short way.
    pub fn mated(ply: usize) -> Score {
        Score(ply as i32 - Score::MATE)
    }

    pub fn without_moves(position: &Position, ply: usize) -> Score {
        if position.is_check() { Score::mated(ply) } else { Score::DRAW }
    }

    /// In moves. It is negative if the side to move is the one to be mated.
    pub fn mate_in(self) -> Option<i32> {
        (self.0.abs() > Score::MATE_BOUND)
            .then(|| self.0.signum() * ((Score::MATE - self.0.abs() + 1) / 2))
    }

    /// The same score with any mate so many plies nearer.
    pub fn nearer(self, plies: i32) -> Score {
        if self.mate_in().is_some() { Score(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

pub fn value(kind: PieceKind) -> i32 {
    [100, 320, 330, 500, 950, 0][kind.index()]
}

/// How much each kind counts towards a full board, which has [`FULL_PHASE`].
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: i32 = 24;

pub fn evaluate(position: &Position) -> Score {
    let weight = |kind: PieceKind| PHASE[kind.index()] * position.by_kind(kind).len() as i32;
    let phase = PieceKind::ALL.into_iter().map(weight).sum::<i32>().min(FULL_PHASE);
    let worth = |color: Color| {
        let mut sum = 0;
        for kind in PieceKind::ALL {
            for square in position.pieces(color, kind) {
                let (middlegame, endgame) = piece_square(kind, square, color);
                sum += value(kind)
                    + (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE;
            }
        }
        sum
    };
    let us = position.side_to_move();
    let lead = worth(us) - worth(!us);
    // To mate a bare king, the other king has to come and help.
    let (ours, theirs) = (position.king(us), position.king(!us));
    let distance = (ours.file().index().abs_diff(theirs.file().index())
        + ours.rank().index().abs_diff(theirs.rank().index())) as i32;
    let has_bare_king = Color::ALL.into_iter().any(|color| position.by_color(color).len() == 1);
    Score(
        lead + if has_bare_king && lead.abs() > 300 {
            lead.signum() * 6 * (14 - distance)
        } else {
            0
        },
    )
}

/// The piece-square terms, on a full board and on an empty one.
fn piece_square(kind: PieceKind, square: Square, color: Color) -> (i32, i32) {
    let (file, rank) =
        (square.file().index() as i32, square.rank().relative_to(color).index() as i32);
    let inland = |line: i32| line.min(7 - line); // 0 on the edge, 3 in the middle
    let centre = inland(file) + inland(rank);
    match kind {
        PieceKind::Pawn => {
            (3 * inland(file) * (rank - 1).min(2) + rank * rank - 5, 3 * rank * rank - 10)
        }
        PieceKind::Knight => (9 * centre - 30, 7 * centre - 25),
        PieceKind::Bishop => (4 * centre - if rank == 0 { 20 } else { 8 }, 4 * centre - 12),
        PieceKind::Rook => {
            (3 * inland(file) + if rank == 6 { 20 } else { 0 }, if rank == 6 { 10 } else { 0 })
        }
        PieceKind::Queen => (centre - 3, 4 * centre - 12),
        // The king hides while there are pieces to fear, and then comes out.
        PieceKind::King => {
            ([20, 30, 15, -5][inland(file) as usize] - 25 * rank.min(4), 12 * centre - 36)
        }
    }
}
