//! Reads a filled sheet back lane by lane, for `explain lanes`.

use super::Detail;
use super::batch::Batch;
use super::lanes::{Isa, Lanes, Scalar, Words};
use super::reply_sets::Reply;
use super::sheet::Sheet;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, PieceKind, Position, Rank, Square};

/// So few that they fit on one sheet in any ordinary position.
const FIRST_MOVES: usize = 3;

pub struct Snapshot {
    pub lanes: Vec<Lane>,
    /// The replies that were played.
    pub replies: Vec<Uci>,
}

pub struct Lane {
    pub number: usize,
    pub first_move: Move,
    /// Castling is written with the king's destination.
    pub follow_up: Uci,
    pub awaits_departure: bool,
    pub awaits_arrival: bool,
    /// After the first move and the follow-up.
    pub empty: Bitboard,
    /// The kernel's count in this lane alone, for each of the replies.
    pub last_moves: Vec<u32>,
}

/// The number of last moves after one reply, in some lanes.
fn last_moves(sheet: &mut Sheet<Scalar>, reply: Reply<Words>, lanes: Words) -> u32 {
    let mut totals = [sheet.isa.zero()];
    sheet.count_replies(&[reply], lanes, Detail::Nodes, &mut totals);
    totals[0].iter().sum()
}

impl Snapshot {
    /// `None` if no line is long enough to need a lane.
    pub fn take(root: &Position, most_replies: usize) -> Option<Snapshot> {
        let isa = Scalar::detect();
        let mut moves = root.legal_moves();
        moves.retain(|mv| root.after(mv).count_moves() > 0);
        let moves: Vec<Move> =
            moves.iter().copied().step_by(moves.len().div_ceil(FIRST_MOVES).max(1)).collect();
        let first_moves: Vec<Position> = moves.iter().map(|&mv| root.after(mv)).collect();
        let mut batch = Batch::boxed(isa, root);
        batch.count(root, &[&first_moves], Detail::Nodes);

        // Replies that unlock some lanes, and leave most others legal, have the most to show.
        let mut replies: Vec<Reply<_>> = batch.replies.list().to_vec();
        replies.retain(|reply| {
            reply.mv.piece != PieceKind::Pawn
                || !matches!(reply.mv.target.rank(), Rank::First | Rank::Eighth)
        });
        replies.sort_by_cached_key(|&reply| {
            let sheet = &mut batch.sheet;
            let unlocked =
                reply.lanes & sheet.follow_ups.awaits_arrival & sheet[reply.mv.target].landing;
            let nodes = last_moves(sheet, reply, batch.live);
            (unlocked.is_empty(), std::cmp::Reverse(nodes))
        });
        replies.truncate(most_replies);

        let mut lanes = Vec::new();
        for number in 0..Words::COUNT {
            let mut only = isa.none();
            *only.word(number / 64) = 1 << (number % 64);
            let has = |lanes| !(only & lanes).is_empty();
            let Some(stretch) = batch.stretches.iter().find(|stretch| has(stretch.lanes)) else {
                continue;
            };
            let (sheet, position) = (&batch.sheet, &stretch.position);
            let squares = |plane: &dyn Fn(Square) -> bool| {
                Square::ALL.into_iter().filter(|&square| plane(square)).collect::<Bitboard>()
            };
            let (mut from, mut to) = (
                squares(&|at| has(sheet[at].needed)) & position.by_color(root.side_to_move()),
                squares(&|at| has(sheet[at].landing)),
            );
            if has(sheet.follow_ups.castle) {
                (from, to) = (
                    from & position.by_kind(PieceKind::King),
                    to & squares(&|at| has(sheet[at].kind(PieceKind::King))),
                );
            }
            let (from, to) = from.first().zip(to.first())?;
            let is_promotion = position.kind_at(from) == PieceKind::Pawn;
            let promotion = PieceKind::PROMOTIONS
                .into_iter()
                .find(|&kind| is_promotion && has(sheet[to].kind(kind)));
            lanes.push(Lane {
                number,
                first_move: moves
                    [first_moves.iter().position(|first_move| first_move == position)?],
                follow_up: Uci { from, to, promotion },
                awaits_departure: has(sheet.follow_ups.awaits_departure),
                awaits_arrival: has(sheet.follow_ups.awaits_arrival),
                empty: squares(&|at| has(sheet[at].empty)),
                last_moves: replies
                    .iter()
                    .map(|&reply| last_moves(&mut batch.sheet, reply, only))
                    .collect(),
            });
        }
        let written = |reply: &Reply<_>| {
            reply
                .mv
                .castling()
                .map_or(reply.mv, |castling| Move::castle(castling, root.variant()))
                .into()
        };
        (!lanes.is_empty())
            .then(|| Snapshot { lanes, replies: replies.iter().map(written).collect() })
    }
}
