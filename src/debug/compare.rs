//! One answer of the engine, held against ours.

use super::Query;
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::perft::perft;
use crate::text::evidence::Observation;
use crate::text::order::Order;
use crate::text::output::Answer;
use crate::text::pairing::{Pair, pair};

/// How the engine's list of moves departs from the legal moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Differences {
    pub missing: Vec<Move>,
    pub extra: Vec<Uci>,
    pub duplicated: Vec<Move>,
}

/// How a move is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrong {
    Extra,
    Missing,
    Twice,
}

impl Wrong {
    pub fn title(self) -> &'static str {
        ["extra", "missing", "twice"][self as usize]
    }

    /// What marks the square where such a move ends.
    pub fn sign(self) -> char {
        ['!', '?', '='][self as usize]
    }
}

impl Differences {
    pub fn by_kind(&self) -> [(Wrong, Vec<Uci>); 3] {
        let texts = |moves: &[Move]| moves.iter().map(|&mv| Uci::from(mv)).collect();
        [
            (Wrong::Extra, self.extra.clone()),
            (Wrong::Missing, texts(&self.missing)),
            (Wrong::Twice, texts(&self.duplicated)),
        ]
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// The extra moves first, as they tell the most.
    pub fn each(&self) -> impl Iterator<Item = (Wrong, Uci)> + use<> {
        let kinds = self.by_kind().into_iter();
        kinds.flat_map(|(wrong, moves)| moves.into_iter().map(move |mv| (wrong, mv)))
    }

    pub fn all(&self) -> impl Iterator<Item = Uci> + use<> {
        self.each().map(|it| it.1)
    }

    /// Of these moves, the legal ones are missing and the rest are extra.
    pub fn of(position: &Position, wrong: &[Uci]) -> Differences {
        Differences {
            missing: wrong.iter().filter_map(|text| text.find(position)).collect(),
            extra: wrong.iter().copied().filter(|text| text.find(position).is_none()).collect(),
            duplicated: Vec::new(),
        }
    }

    pub fn filtered(&self, keep: impl Fn((Wrong, Uci)) -> bool) -> Differences {
        let mut kept = self.clone();
        kept.extra.retain(|&mv| keep((Wrong::Extra, mv)));
        kept.missing.retain(|&mv| keep((Wrong::Missing, mv.into())));
        kept.duplicated.retain(|&mv| keep((Wrong::Twice, mv.into())));
        kept
    }

    /// Without those that `other` has too.
    pub fn without(&self, other: &Differences) -> Differences {
        self.filtered(|it| other.each().all(|theirs| theirs != it))
    }
}

/// A legal move under which the engine's count is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongShare {
    pub mv: Move,
    pub expected: u128,
    pub actual: i128,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub query: Query,
    /// The query's position after its moves.
    pub position: Position,
    pub answer: Answer,
    pub expected: u128,
    pub differences: Differences,
    /// The legal moves that it lists, in its order.
    pub listed: Vec<Move>,
    /// In its order too.
    pub wrong_shares: Vec<WrongShare>,
    /// Whether it is wrong in a way that the faults found so far do not account for,
    pub is_open: bool,
    /// and in which moves,
    pub(super) open_moves: Differences,
    /// and below which.
    pub(super) open_shares: Vec<WrongShare>,
    /// Whether it has the right counts, whichever moves it prints them for.
    has_right_counts: bool,
    /// Whether it writes castling in the notation of the other variant.
    pub respells_castling: bool,
    /// Whether it writes a promotion without the letter.
    pub omits_promotion_letters: bool,
}

impl Comparison {
    /// `ours` is the right divide.
    pub fn new(query: &Query, answer: Answer, ours: &[(Uci, u128)]) -> Comparison {
        let (position, expected) = (query.target(), ours.iter().map(|share| share.1).sum());
        let ours: Vec<_> = ours.iter().map(|&(mv, count)| (mv, count as i128)).collect();
        let pairs = answer.moves.as_ref().map_or(Vec::new(), |lines| pair(&position, lines, &ours));
        let legal = position.legal_moves();
        let (mut differences, mut listed, mut wrong_shares) =
            (Differences::default(), Vec::new(), Vec::new());
        for pair in &pairs {
            let exact = legal.iter().copied().find(|&mv| Uci::from(mv) == pair.mv);
            match (exact.or_else(|| pair.mv.find(&position)), pair.yours, pair.theirs) {
                (Some(mv), Some(actual), Some(expected)) => {
                    listed.push(mv);
                    let share = WrongShare { mv, expected: expected as u128, actual };
                    wrong_shares.extend(pair.differs().then_some(share));
                }
                _ if !pair.differs() => {}
                (Some(mv), None, _) => differences.missing.push(mv),
                (Some(mv), ..) => differences.duplicated.push(mv),
                (None, ..) => differences.extra.push(pair.mv),
            }
        }
        differences.extra.order_by_key(Uci::to_string);
        differences.extra.dedup();
        for moves in [&mut differences.missing, &mut differences.duplicated] {
            moves.order_by_key(Move::to_string);
            moves.dedup();
        }
        let counts = |count: fn(&Pair) -> Option<i128>| {
            let mut counts: Vec<_> = pairs.iter().filter_map(count).filter(|&it| it != 0).collect();
            counts.order_by(Ord::cmp);
            counts
        };
        Comparison {
            query: query.clone(),
            is_open: u128::try_from(answer.total) != Ok(expected)
                || pairs.iter().any(Pair::differs),
            open_moves: differences.clone(),
            open_shares: wrong_shares.clone(),
            has_right_counts: counts(|it| it.yours) == counts(|it| it.theirs),
            respells_castling: pairs.iter().any(|it| it.written.to != it.mv.to),
            omits_promotion_letters: pairs.iter().any(|it| it.written.promotion != it.mv.promotion),
            position,
            answer,
            expected,
            differences,
            listed,
            wrong_shares,
        }
    }

    /// Whether anything in the answer is wrong.
    pub fn differs(&self) -> bool {
        self.is_miscounted() || !self.differences.is_empty() || !self.wrong_shares.is_empty()
    }

    /// Whether it is wrong in a way that no misprinted move could explain.
    pub fn is_miscounted(&self) -> bool {
        self.error() != 0 || !self.has_right_counts
    }

    /// By how much the engine's total is too high.
    pub fn error(&self) -> i128 {
        self.answer.total.saturating_sub_unsigned(self.expected)
    }

    /// By how much its count below this move is too high, if it lists the move.
    pub fn error_below(&self, mv: Move) -> Option<i128> {
        let wrong = self.wrong_shares.iter().find(|share| share.mv == mv);
        let error = wrong.map_or(0, |share| share.actual.saturating_sub_unsigned(share.expected));
        self.listed.contains(&mv).then_some(error)
    }

    /// Whether the other answer is wrong in just the same way, as far as both show.
    pub fn is_like(&self, other: &Comparison) -> bool {
        let has_all = || self.wrong_shares.iter().all(|share| other.wrong_shares.contains(share));
        self.answer.total == other.answer.total
            && (self.answer.moves.is_none()
                || other.answer.moves.is_none()
                || (self.differences == other.differences
                    && self.wrong_shares.len() == other.wrong_shares.len()
                    && has_all()))
    }

    /// As evidence for a hypothesis.
    pub fn observation(&self) -> Observation {
        Observation {
            total: Some(self.answer.total),
            moves: self.answer.moves.clone().unwrap_or_default(),
            is_whole: self.answer.moves.is_some(),
            ..Observation::at(self.query.root(), self.query.depth)
        }
    }

    /// What it would list at depth 1, if it lists its moves here.
    pub(super) fn at_depth_one(&self) -> Option<Comparison> {
        self.answer.moves.as_ref()?;
        let mut legal = self.position.legal_moves();
        let ours: Vec<_> = legal.iter().map(|&mv| (mv.into(), 1)).collect();
        legal.retain(|mv| !self.differences.missing.contains(&mv));
        let twice = self.differences.duplicated.iter();
        let texts =
            legal.iter().chain(twice).map(|&mv| mv.into()).chain(self.differences.extra.clone());
        let moves: Vec<_> = texts.map(|text| (text, 1)).collect();
        let answer = Answer { total: moves.len() as i128, moves: Some(moves) };
        Some(Comparison::new(&self.query.at_depth(1), answer, &ours))
    }
}

/// For a query that is too small to need a hash table or threads.
pub fn right_divide(query: &Query) -> Vec<(Uci, u128)> {
    let target = query.target();
    let share = |mv| (Uci::from(mv), perft(&target.after(mv), query.depth - 1));
    target.legal_moves().into_iter().map(share).collect()
}
