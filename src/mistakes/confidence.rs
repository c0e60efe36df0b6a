//! How likely an explanation is before the evidence, and how easily it could fit by chance.

use super::bug::{Bug, Mistakes, Openings};
use super::catalogue::Mistake;
use super::reach::Limit;
use crate::text::order::Order;

/// How much less likely each limit makes a bug, and how much a second bug makes the first.
const PER_LIMIT: f64 = 6.0;
const PER_BUG: f64 = 100.0;
/// The wrong counts of one engine go together, so each but the most telling is worth this at most.
const PER_FURTHER_COUNT: f64 = 20.0;

/// What it is worth to be wrong on just the same first moves.
const PER_DIVIDE: f64 = 10.0;

/// The least chance of an explanation that has been put together to fit.
const TAILORED: f64 = 0.05;

impl Bug {
    fn weight(self) -> f64 {
        match self.mistake {
            // It is only tried for a FEN that is known to have such rights.
            Mistake::ImpossibleRights => PER_BUG,
            // Nobody forgets the queen.
            _ if self.reach.limits().any(|it| it == Limit::ToQueen) => 1.0,
            mistake => f64::from(mistake.frequency() as u8),
        }
    }
}

impl Mistakes {
    /// A promotion that is listed in place of another is one slip of the hand, though two bugs.
    fn causes(&self) -> impl Iterator<Item = Bug> {
        let is_swap = self.has(Mistake::MissingPromotion) && self.has(Mistake::PromotionTwice);
        self.iter().filter(move |bug| {
            !is_swap || bug.mistake != Mistake::PromotionTwice || bug.limits() == 0
        })
    }

    /// A weight to rank explanations by.
    pub(super) fn likelihood(&self) -> f64 {
        self.causes()
            .map(|bug| bug.weight() / PER_LIMIT.powi(bug.limits() as i32) / PER_BUG)
            .product()
    }
}

/// One wrong number.
#[derive(Clone, Copy)]
pub struct Miss {
    pub error: u128,
    pub expected: u128,
}

/// Estimates how often a bug that is not in the catalogue would happen to fit.
pub struct Chance {
    /// That one given bug has just these errors.
    of_one: f64,
    /// How many different errors there are.
    errors: usize,
    /// The bugs that have an opening.
    rivals: Vec<Bug>,
}

impl Chance {
    /// So many `divides` have right lines beside their wrong ones.
    pub fn new(mut misses: Vec<Miss>, divides: usize, openings: Openings) -> Chance {
        misses.order_by_key(|miss| std::cmp::Reverse(miss.error));
        misses.dedup_by_key(|miss| miss.error);
        // Errors are about as often near 10 as near 10,000, up to the size of the tree, and have
        // either sign. So the chance of one value falls with its size.
        let odds = |miss: &Miss| 2.0 * miss.error.max(1) as f64 * (miss.expected as f64 + 3.0).ln();
        let further = misses.iter().skip(1).map(|it| odds(it).min(PER_FURTHER_COUNT));
        let of_one = 1.0
            / (misses.first().map_or(1.0, odds)
                * further.product::<f64>()
                * PER_DIVIDE.powi(divides.min(9) as i32));
        let is_rival =
            |bug: &Bug| !bug.mistake.breaks_rules() || Mistakes::from(*bug).may_take(&openings);
        Chance { of_one, errors: misses.len(), rivals: Bug::all().filter(is_rival).collect() }
    }

    /// That something at least as likely as these mistakes fits. They would have fitted so many
    /// `values` of the count.
    pub fn of(&self, mistakes: &Mistakes, values: f64) -> f64 {
        let rivals = |bug: Bug| {
            let is_rival = |it: &&Bug| {
                it.mistake.is_in_statistics() == bug.mistake.is_in_statistics()
                    && it.limits() <= bug.limits()
                    && (bug.mistake != Mistake::ImpossibleRights || it.mistake == bug.mistake)
            };
            self.rivals.iter().filter(is_rival).count().max(1) as f64
        };
        let choices = (1..)
            .zip(mistakes.causes())
            .map(|(order, bug)| (rivals(bug) / f64::from(order)).max(1.0));
        let chance = 1.0 - (-self.of_one * values * choices.product::<f64>()).exp();
        // Each further bug was chosen to fit a further number, so it takes numbers to spare to trust them.
        let bugs = mistakes.causes().filter(|bug| !bug.mistake.is_in_statistics()).count();
        if bugs > 1 && self.errors <= bugs + 1 { chance.max(TAILORED) } else { chance }
    }
}

/// How far a fit can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// The chance of a coincidence is above 1 in 10.
    Weak,
    Fair,
    /// It is at most 1 in 100.
    Strong,
}

impl Confidence {
    pub fn of(chance: f64) -> Confidence {
        match chance {
            ..=0.01 => Confidence::Strong,
            ..=0.1 => Confidence::Fair,
            _ => Confidence::Weak,
        }
    }

    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        ["weak", "fair", "strong"][self as usize]
    }
}
