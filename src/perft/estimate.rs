//! Estimates perft by sampling, for a depth that is too large to count.
//!
//! One *sample* carries a [population](Population) down to the leaves. Its result is right on
//! average, and is itself a mean over thousands of lines. So the samples are close to a normal
//! distribution, and their spread gives the interval.

use crate::chess::Position;
use crate::chess::population::{Member, Population};
use crate::chess::random::Random;
use crate::count::{Monitor, PerftError, for_each_index, lock};
use std::sync::Mutex;

/// The spread of fewer samples says too little.
const LEAST_SAMPLES: usize = 32;
/// The spread of a sample grows with the depth, so its population does too.
const MEMBERS_FOR_A_PLY: usize = 32;
/// A wider interval has samples behind it whose spread is itself in doubt.
const WIDEST_MARGIN: f64 = 0.1;
/// What is drawn unless a time is given. It is about a second on one core.
const USUAL_POSITIONS: usize = 8_000_000;
/// That is drawn again while the estimate has not settled, up to so many times.
const MAX_ROUNDS: usize = 10;
/// Each ply's weights are divided by this, so that the deepest count still fits in an `f64`.
const SCALE: f64 = 10.0;

/// Draws samples of the sum of perft over some roots.
pub struct Estimator<'a> {
    roots: &'a [Position],
    depth: u32,
    seed: u64,
    /// Each over [`SCALE`] to the power of the depth.
    samples: Vec<f64>,
    /// Whether a population has held the whole tree.
    is_exact: bool,
}

/// A count, and an interval that holds the true one 95 times in 100.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// Over 10 to the power of the depth.
    scaled: f64,
    depth: u32,
    /// How far each end of the interval is from the estimate, as a share of it.
    pub margin: f64,
    /// Whether the interval can be trusted. Far down, a few rare lines outweigh all the others, and
    /// it takes many samples to meet them.
    pub is_settled: bool,
}

impl<'a> Estimator<'a> {
    /// One without samples. A seed always gives the same ones, in the same order.
    pub fn new(roots: &'a [Position], depth: u32, seed: u64) -> Self {
        Estimator { roots, depth, seed, samples: Vec::new(), is_exact: false }
    }

    /// For choices that need only the size of a count. It takes a few milliseconds.
    pub fn rough_nodes(roots: &[Position], depth: u32) -> f64 {
        let (scaled, _) = Estimator::new(roots, depth, 0).sample(0);
        Estimate { scaled, depth, margin: 0.0, is_settled: true }.nodes()
    }

    /// How many it has.
    pub fn samples(&self) -> usize {
        self.samples.len()
    }

    /// Whether the tree was so small that it has been counted.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Draws more samples, of about so many `positions` in all, and gives the estimate so far.
    pub fn draw(
        &mut self,
        positions: usize,
        threads: usize,
        monitor: &Monitor,
    ) -> Result<Estimate, PerftError> {
        let each = self.members() * self.depth.max(1) as usize + self.roots.len();
        let (first, least) = (self.samples.len(), LEAST_SAMPLES.saturating_sub(self.samples.len()));
        let count = (positions / each).max(least).max(1);
        let more = Mutex::new(vec![(0.0, false); count]);
        monitor.begin(count as u64);
        for_each_index(count, threads, |index| {
            monitor.check()?;
            let sample = self.sample(first + index);
            lock(&more)[index] = sample;
            monitor.advance(1);
            Ok(())
        })?;
        self.is_exact = lock(&more)[0].1;
        self.samples.extend(lock(&more).iter().map(|sample| sample.0));
        Ok(self.estimate())
    }

    /// Draws until the estimate has settled, or until that is hopeless.
    pub fn settle(&mut self, threads: usize, monitor: &Monitor) -> Result<Estimate, PerftError> {
        let mut estimate = self.draw(USUAL_POSITIONS, threads, monitor)?;
        for _ in 1..MAX_ROUNDS {
            if estimate.is_settled {
                break;
            }
            estimate = self.draw(USUAL_POSITIONS, threads, monitor)?;
        }
        Ok(estimate)
    }

    fn members(&self) -> usize {
        MEMBERS_FOR_A_PLY * self.depth.max(16) as usize
    }

    /// Its result, and whether no line was left out.
    fn sample(&self, index: usize) -> (f64, bool) {
        let mut random =
            Random::new(Random::new(self.seed).bits() ^ Random::new(index as u64).bits());
        let root =
            |position: &Position| Member { position: position.clone(), weight: 1.0, history: () };
        let (mut members, mut is_exact) = (self.roots.iter().map(root).collect::<Vec<_>>(), true);
        for _ in 1..self.depth {
            let (population, mut next) =
                (Population::new(&members), Vec::with_capacity(self.members()));
            is_exact &= population.moves() <= self.members();
            population.draw(self.members(), &mut random, |parent, mv, weight| {
                next.push(Member {
                    position: parent.position.after(mv),
                    weight: weight / SCALE,
                    history: (),
                });
            });
            members = next;
        }
        match self.depth {
            0 => (members.len() as f64, true),
            _ => (Population::new(&members).lines() / SCALE, is_exact),
        }
    }

    fn estimate(&self) -> Estimate {
        let (count, depth) = (self.samples.len() as f64, self.depth);
        let scaled = self.samples.iter().fold(0.0, |sum, sample| sum + sample) / count;
        if self.is_exact || scaled == 0.0 {
            return Estimate { scaled, depth, margin: 0.0, is_settled: true };
        }
        let moment = |power| {
            self.samples.iter().map(|sample| (sample / scaled - 1.0).powi(power)).sum::<f64>()
                / count
        };
        let (variance, third) = (moment(2), moment(3));
        // Student's t for 95%, to three figures from 30 degrees of freedom on.
        let t = 1.96 + 2.45 / (count - 1.0);
        // Something that no line has met may still happen to three in as many again.
        let unseen = 3.0 / (count * self.members() as f64);
        let margin = (t * (variance / (count - 1.0)).sqrt()).max(unseen);
        // Cochran's rule: a mean is near enough to normal from 25 times the square of the skewness on.
        let is_settled =
            count * variance.powi(3) >= 25.0 * third * third && margin <= WIDEST_MARGIN;
        Estimate { scaled, depth, margin, is_settled }
    }
}

impl Estimate {
    /// The count, or infinity if it is above what an `f64` holds.
    pub fn nodes(self) -> f64 {
        (0..self.depth).fold(self.scaled, |nodes, _| nodes * SCALE)
    }

    /// The low end, the count and the high end, as whole numbers in decimal digits.
    pub fn digits(self) -> [String; 3] {
        let ends = [(1.0 - self.margin).max(0.0), 1.0, 1.0 + self.margin];
        ends.map(|factor| {
            let end = Estimate { scaled: self.scaled * factor, ..self };
            if end.nodes() < 1e9 {
                return format!("{:.0}", end.nodes());
            }
            // Nine figures are more than any sample can vouch for.
            let text = format!("{:.8e}", end.scaled).replace('.', "");
            let (figures, exponent) = text.split_once('e').expect("it was asked for");
            let digits = 1 + exponent.parse::<i32>().expect("a number") + self.depth as i32;
            format!("{figures:0<width$}", width = digits as usize)
        })
    }
}
