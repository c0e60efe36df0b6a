//! What the wrong first moves of a divide have in common.

use super::checked::Checked;
use crate::chess::text::Uci;
use crate::chess::{Move, PieceKind, Position};
use crate::count::PerftError;
use crate::perft::stats::{Column, Stats};
use crate::text::evidence::Truth;
use crate::text::order::Order;

/// The statistics below each first move are counted only in a tree up to this size.
const MAX_NODES: u128 = 4_000_000_000;
/// Below so many wrong moves, nearly anything is shared by chance.
const FEWEST_TO_SHARE: usize = 2;

/// What a column counts.
pub fn kind(column: Column) -> &'static str {
    [
        "moves",
        "captures",
        "captures en passant",
        "castling moves",
        "promotions",
        "checks",
        "discovered checks",
        "double checks",
        "mates",
    ][column as usize]
}

/// The legal first moves of a divide, in the user's order.
pub struct Divided {
    position: Position,
    lines: Vec<Share>,
}

struct Share {
    mv: Move,
    difference: i128,
    /// The statistics of each ply below it.
    plies: Vec<Stats>,
}

impl Divided {
    pub fn new(first: &Checked, truth: &Truth<'_>) -> Result<Divided, PerftError> {
        let (observation, position) = (&first.observation, first.observation.root.position());
        let mut lines = Vec::new();
        let depth = if first.expected <= MAX_NODES && !first.off_moves.is_empty() {
            observation.depth
        } else {
            0
        };
        for mv in position
            .legal_moves()
            .into_iter()
            .filter(|&mv| observation.place_of(mv.into()) != usize::MAX)
        {
            let off = first.off_moves.iter().find(|it| it.mv == Uci::from(mv));
            let difference =
                off.and_then(|it| Some(it.yours?.saturating_sub(it.theirs?))).unwrap_or(0);
            let plies = (1..depth).map(|ply| truth.statistics(&position.after(mv), ply));
            lines.push(Share { mv, difference, plies: plies.collect::<Result<_, _>>()? });
        }
        lines.order_by_key(|it| observation.place_of(it.mv.into()));
        Ok(Divided { position, lines })
    }

    fn wrong(&self) -> impl Iterator<Item = &Share> {
        self.lines.iter().filter(|it| it.difference != 0)
    }

    pub fn shared(&self) -> Vec<String> {
        let (wrong, all) = (self.wrong().count(), self.lines.len());
        let Some(first) = self.wrong().next().filter(|_| wrong >= FEWEST_TO_SHARE) else {
            return self
                .wrong()
                .flat_map(|it| self.traits(it))
                .take(1)
                .map(|it| format!("That move {it}."))
                .collect();
        };
        let side = if first.difference > 0 { "many" } else { "few" };
        let mut sentences = Vec::new();
        if let Some(column) = self.column_of_the_errors() {
            sentences.push(format!(
                "Each is off by just the number of {} at its last ply.",
                kind(column)
            ));
        } else if self.wrong().all(|it| it.difference == first.difference) {
            sentences.push(format!("Each is {} too {side}.", first.difference.unsigned_abs()));
        } else if self.wrong().all(|it| it.difference.signum() == first.difference.signum()) {
            sentences.push(format!("Each has too {side}."));
        }
        // Of what they all have, the best is what the fewest right ones have.
        let mut traits = self.traits(first);
        traits.retain(|it| self.wrong().all(|share| self.traits(share).contains(it)));
        let others = |it: &String| {
            self.lines.iter().filter(|share| self.traits(share).contains(it)).count() - wrong
        };
        if let Some(best) = traits
            .iter()
            .min_by_key(|it| others(it))
            .filter(|it| 3 * others(it) <= all - wrong && wrong < all)
        {
            let others = if others(best) == 0 { ", and no right one does" } else { "" };
            sentences.push(format!("Each {best}{others}."));
        }
        let last_right = self.lines.iter().rposition(|it| it.difference == 0);
        if let Some(at) = last_right.filter(|&at| at + 1 == all - wrong && wrong > 3) {
            sentences.push(format!(
                "They are all those that you list after {}, as if something were left behind by taking a move back.",
                self.lines[at].mv
            ));
        }
        sentences
    }

    fn column_of_the_errors(&self) -> Option<Column> {
        let fits = |column: Column, sign: i128| {
            self.lines.iter().all(|it| {
                it.plies.last().is_some_and(|last| it.difference == sign * last[column] as i128)
            })
        };
        Column::ALL.into_iter().skip(1).find(|&column| fits(column, 1) || fits(column, -1))
    }

    /// What can be said of a first move, the most telling first. Each follows the words "that move".
    fn traits(&self, Share { mv, plies, .. }: &Share) -> Vec<String> {
        let (position, after) = (&self.position, self.position.after(*mv));
        let own = [
            (mv.castling().is_some(), "castles"),
            (mv.is_en_passant(), "takes en passant"),
            (mv.promotion().is_some(), "promotes"),
            (after.is_check(), "gives check"),
            (after.castling_rooks() != position.castling_rooks(), "ends a castling right"),
            (
                mv.piece() == PieceKind::Pawn && after.en_passant().is_some(),
                "pushes a pawn two squares",
            ),
            (position.captured_by(*mv).is_some(), "captures"),
        ];
        let mut traits: Vec<_> =
            own.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
        let rare = [
            Column::EnPassant,
            Column::Promotions,
            Column::Castles,
            Column::Checkmates,
            Column::Checks,
            Column::Captures,
        ];
        let below = rare.into_iter().filter(|&column| plies.iter().any(|ply| ply[column] > 0));
        traits.extend(below.map(|column| format!("has {} in its subtree", kind(column))));
        let before_last = &plies[..plies.len().saturating_sub(1)];
        traits.extend(
            before_last
                .iter()
                .any(|ply| ply[Column::Checks] > 0)
                .then(|| "has a check to answer in its subtree".to_owned()),
        );
        traits.push(format!("moves the {} on {}", mv.piece(), mv.from()));
        traits.push(format!("moves a {}", mv.piece()));
        traits
    }
}
