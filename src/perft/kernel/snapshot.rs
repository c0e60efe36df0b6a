//! Reads a filled sheet back lane by lane, for `explain lanes`.

use super::Detail;
use super::batch::Batch;
use super::fill::Stretch;
use super::follow_ups::{self, CASTLING, Code, FROM, PAWN, PIECE, Prospects, TO};
use super::lanes::{Isa, Lanes, Scalar, Words};
use super::reply::Reply;
use super::sheet::Sheet;
use crate::chess::castling::Castling;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, PieceKind, Position, Square};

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
    pub is_en_passant: bool,
    /// After the first move and the follow-up.
    pub empty: Bitboard,
    /// The kernel's count in this lane alone, for each of the replies.
    pub last_moves: Vec<u32>,
}

impl Snapshot {
    /// `None` if no line is long enough to need a lane.
    pub fn take(root: &Position, most_replies: usize) -> Option<Snapshot> {
        let mut moves = root.legal_moves();
        moves.retain(|mv| root.after(mv).count_moves() > 0);
        let moves: Vec<Move> =
            moves.iter().copied().step_by(moves.len().div_ceil(FIRST_MOVES).max(1)).collect();
        let positions: Vec<Position> = moves.iter().map(|&mv| root.after(mv)).collect();

        let mut batch = Batch::boxed(Scalar::detect(), root);
        let (mut stretches, mut first_moves, mut len) = (Vec::new(), Vec::new(), 0);
        for (&mv, position) in moves.iter().zip(&positions) {
            if len < Words::COUNT {
                let (start, prospects) = (len, Prospects::new(root));
                let touched = follow_ups::list(
                    batch.sheet.isa,
                    position,
                    &prospects,
                    &mut batch.codes,
                    &mut len,
                );
                stretches.extend((len > start).then_some(Stretch {
                    part: 0,
                    position,
                    start,
                    touched,
                }));
                first_moves.resize(len.min(Words::COUNT), mv);
            }
        }
        if stretches.is_empty() {
            return None;
        }
        batch.count_sheet(&stretches, Words::COUNT);
        let Batch { sheet, replies, codes, .. } = &mut *batch;

        // Replies that unlock some lanes, and leave most others legal, have the most to show.
        replies.retain(|reply| reply.mv.promotion().is_none());
        replies.sort_by_cached_key(|&reply| {
            let unlocked =
                reply.lanes & sheet.follow_ups.awaits_arrival & sheet[reply.mv.target].landing;
            (unlocked.is_empty(), std::cmp::Reverse(last_moves(sheet, reply, reply.lanes)))
        });
        replies.truncate(most_replies);

        let lane = |(number, first_move): (usize, Move)| {
            let mut only = sheet.isa.none();
            *only.word(number / 64) = 1 << (number % 64);
            let has = |lanes: Words| !(only & lanes).is_empty();
            Lane {
                number,
                first_move,
                follow_up: decode(codes[number]),
                awaits_departure: has(sheet.follow_ups.awaits_departure),
                awaits_arrival: has(sheet.follow_ups.awaits_arrival),
                is_en_passant: has(sheet.follow_ups.en_passant),
                empty: Square::ALL.into_iter().filter(|&square| has(sheet[square].empty)).collect(),
                last_moves: replies.iter().map(|&reply| last_moves(sheet, reply, only)).collect(),
            }
        };
        let lanes = first_moves.into_iter().enumerate().map(lane).collect();
        let written = |Reply { mv, .. }: &Reply<_>| {
            mv.castling().map_or(*mv, |castling| Move::castle(castling, root.variant())).into()
        };
        Some(Snapshot { lanes, replies: replies.iter().map(written).collect() })
    }
}

/// The number of last moves after one reply, in some lanes.
fn last_moves(sheet: &mut Sheet<Scalar>, reply: Reply<Words>, lanes: Words) -> u32 {
    let mut totals = [sheet.isa.zero()];
    sheet.count_replies(
        &[Reply { lanes: reply.lanes & lanes, ..reply }],
        Detail::Nodes,
        &mut totals,
    );
    totals[0].iter().sum()
}

fn decode(code: Code) -> Uci {
    let field = |first: usize, values: usize| (usize::from(code) >> first) % values;
    let (from, to) = (Square::ALL[field(FROM, 64)], Square::ALL[field(TO, 64)]);
    if field(PIECE, 8) == CASTLING {
        return Uci { from, to: Castling::new(from, to).king_to, promotion: None };
    }
    let lands = PieceKind::ALL[field(PIECE, 8) - 1];
    let is_promotion = field(PAWN, 2) == 1 && PieceKind::PROMOTIONS.contains(&lands);
    Uci { from, to, promotion: is_promotion.then_some(lands) }
}
