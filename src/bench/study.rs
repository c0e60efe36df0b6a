//! How an engine counts, told from its timings, and what it takes to time it cold.

use super::leaves::counts_in_bulk;
use super::record::{MAX_CORES_OF_ONE_THREAD, Technique};
use super::reference::Reference;
use super::statistics::{decide, median};
use super::timer::{BenchError, Timer, net};
use crate::chess::Position;
use crate::chess::random::Random;
use crate::debug::position;
use crate::perft::perft;

/// It has every kind of move, so that a warm-up runs all of an engine's code.
const LIVELY: &str = "r3k2r/1P2qp1p/2n1b1p1/4P3/1bp2B2/2N2N2/PP1Q1PpP/R3K2R w KQkq - 0 1";
/// Only the kings can move, so nearly every position is a transposition (Lasker and Reichhelm, 1901).
const LOCKED: &str = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1";
/// It fits a signed counter of 32 bits.
const MAX_NODES: u128 = 2_000_000_000;

/// A new process first counts other positions for this long. The longer time is for an engine that
/// needs it, as one does that is compiled while it runs.
const WARM_UP_SECONDS: f64 = 0.03;
const LONG_WARM_UP_SECONDS: f64 = 1.0;
const TRIALS: usize = 5;

/// An engine that has been studied.
pub struct Subject<'a> {
    pub(super) timer: Box<dyn Timer + 'a>,
    pub(super) technique: Technique,
    /// Unless it is shown to keep nothing, each count gets a new process.
    pub(super) may_remember: bool,
    pub(super) warm_up_seconds: f64,
    /// Its first fault on a position of ours. It may still count those of the benchmark rightly.
    pub trouble: Option<BenchError>,
    random: Random,
}

impl<'a> Subject<'a> {
    /// The `seed` must be new, or an engine that keeps its counts in a file may know the positions.
    pub fn new(timer: impl Timer + 'a, seed: u64) -> Subject<'a> {
        Subject {
            timer: Box::new(timer),
            technique: Technique::default(),
            may_remember: true,
            warm_up_seconds: 0.0,
            trouble: None,
            random: Random::new(seed),
        }
    }

    pub(super) fn study(&mut self, reference: &mut Reference) -> Result<(), BenchError> {
        let mut study = || {
            if self.timer.takes_fen() {
                self.warm_up(LONG_WARM_UP_SECONDS / 2.0)?;
                self.technique.hashed = self.merges_transpositions(reference)?;
                self.repeat_counts()?;
                let timer = &mut *self.timer;
                self.technique.bulk = counts_in_bulk(timer, self.may_remember, &mut self.random)?;
            }
            Ok(())
        };
        match study() {
            Err(error @ (BenchError::WrongCount { .. } | BenchError::Engine(_))) => {
                (self.trouble, self.may_remember, self.warm_up_seconds) = (Some(error), true, 0.0);
                Ok(())
            }
            other => other,
        }
    }

    /// A new process, which is up to speed and knows nothing of what it will be asked.
    pub(super) fn renew(&mut self) -> Result<(), BenchError> {
        self.timer.restart();
        match self.warm_up(self.warm_up_seconds) {
            Err(error @ BenchError::WrongCount { .. }) => {
                self.trouble.get_or_insert(error);
                Ok(())
            }
            other => other,
        }
    }

    fn warm_up(&mut self, mut seconds: f64) -> Result<(), BenchError> {
        let mut depth = self.timer.least_depth();
        while seconds > 0.0 && self.timer.is_resident() {
            let position = self.unseen();
            let taken = self.time(&position, depth)?;
            seconds -= taken;
            depth += u32::from(taken < 0.001 && depth < 5);
        }
        Ok(())
    }

    fn unseen(&mut self) -> Position {
        let mut position = position(LIVELY);
        for _ in 0..4 {
            let mut children = position.children();
            children.retain(|it| !it.is_check() && it.count_moves() > 20);
            position = self.random.pick(&children).unwrap_or(&position).clone();
        }
        position
    }

    fn time(&mut self, position: &Position, depth: u32) -> Result<f64, BenchError> {
        self.timer.time(position, depth, perft(position, depth))
    }

    /// Without a table, the time grows with the tree. With one, it hardly grows in [`LOCKED`].
    fn merges_transpositions(
        &mut self,
        reference: &mut Reference,
    ) -> Result<Option<bool>, BenchError> {
        let position = &position(LOCKED);
        let overhead = self.timer.overhead(position)?;
        let (mut enough, mut first_rate, mut rate) = (overhead.max(0.002), None, 0.0);
        let mut above = f64::MAX;
        for depth in 2.. {
            let nodes = reference.nodes(position, depth)?;
            if nodes > MAX_NODES {
                break;
            }
            // A long time may be a hiccup of the machine, but not three in a row.
            let mut seconds = f64::MAX;
            for turn in 0..3 {
                if turn == 0 || (enough..enough + 0.1).contains(&seconds) {
                    seconds = seconds.min(net(self.timer.time(position, depth, nodes)?, overhead));
                }
            }
            rate = nodes as f64 / seconds;
            // A table saves little before depth 7. A very slow engine is spared that one.
            let is_deep = depth >= if seconds > 0.5 { 6 } else { 7 };
            match first_rate {
                _ if seconds < enough => {}
                None => (first_rate, enough) = (Some(rate), 4.0 * seconds),
                Some(first) if is_deep => {
                    // A fixed cost, such as starting threads, also makes the rate grow. But then the
                    // last ply, which has five or six times the nodes, takes several times as long.
                    let (gain, growth) = (rate / first, seconds / above);
                    return Ok(decide(gain < 2.0 || growth > 4.0, gain > 8.0 && growth < 2.2));
                }
                Some(_) => {}
            }
            above = seconds;
        }
        // With six moves in a position, no processor visits ten billion nodes a second.
        Ok(decide(false, rate > first_rate.map_or(1e10, |first| 8.0 * first)))
    }

    /// Counts positions that it has never seen, then again, and then in a new process.
    fn repeat_counts(&mut self) -> Result<(), BenchError> {
        let position = self.unseen();
        let (overhead, mut depth) = (self.timer.overhead(&position)?, 2);
        while depth < 5 && self.time(&position, depth)? < overhead + overhead.max(0.002) {
            depth += 1;
        }
        let positions: Vec<_> = (0..TRIALS).map(|_| self.unseen()).collect();
        let nodes: Vec<_> = positions.iter().map(|it| perft(it, depth)).collect();
        let round = |timer: &mut dyn Timer| -> Result<Vec<f64>, BenchError> {
            let time = |(it, &nodes)| Ok(net(timer.time(it, depth, nodes)?, overhead));
            positions.iter().zip(&nodes).map(time).collect()
        };
        let first = round(&mut *self.timer)?;
        let shares = |later: Vec<f64>| -> Vec<f64> {
            later.iter().zip(&first).map(|(later, first)| later / first).collect()
        };
        let is_clear = median(&first) > overhead / 2.0;
        let is_known = |shares: &[f64]| is_clear && shares.iter().all(|&share| share < 0.4);

        let again = shares(round(&mut *self.timer)?);
        self.timer.restart();
        let anew = shares(round(&mut *self.timer)?);
        if is_known(&again) && is_known(&anew) {
            return Err(BenchError::NeverCold(self.timer.name().to_owned()));
        }
        if is_known(&again) {
            self.technique.hashed = Some(true);
        }
        self.may_remember = self.technique.hashed != Some(false) || median(&again) < 0.8;
        let starts_slowly = self.timer.is_resident() && anew[0] > 1.3;
        self.warm_up_seconds = if starts_slowly { LONG_WARM_UP_SECONDS } else { WARM_UP_SECONDS };
        self.warm_up(self.warm_up_seconds)?;
        // The other threads of a new process may only compile it.
        self.technique.threaded = self.timer.is_resident() && self.uses_threads(depth + 1)?;
        Ok(())
    }

    /// Whether its process takes more processor time than passes on the clock.
    fn uses_threads(&mut self, deepest: u32) -> Result<bool, BenchError> {
        let Some(before) = self.timer.cpu_seconds() else { return Ok(false) };
        let (mut seconds, mut depth) = (0.0, deepest - 1);
        while seconds < 0.2 {
            let position = self.unseen();
            let taken = self.time(&position, depth)?;
            seconds += taken;
            depth = deepest.min(depth + u32::from(taken < 0.002));
        }
        let most = before + MAX_CORES_OF_ONE_THREAD * seconds;
        Ok(self.timer.cpu_seconds().is_some_and(|after| after > most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::simulated::{Memory, Simulated, studied};

    #[test]
    fn the_method_is_told_or_left_open() {
        for (leaf, bulk) in [(0.01, Some(true)), (0.067, None), (0.5, Some(false))] {
            for memory in [Memory::None, Memory::Count, Memory::Process] {
                let subject = studied(Simulated { leaf, memory, ..Simulated::default() }).unwrap();
                let hashed = Some(memory != Memory::None);
                assert_eq!(
                    subject.technique,
                    Technique { bulk, hashed, threaded: false },
                    "{leaf} {memory:?}"
                );
                assert_eq!(subject.may_remember, memory != Memory::None);
                assert_eq!(subject.warm_up_seconds, WARM_UP_SECONDS);
            }
        }
    }

    #[test]
    fn an_engine_that_remembers_in_a_new_process_is_refused() {
        let refusal = studied(Simulated { memory: Memory::Disk, ..Simulated::default() }).err();
        assert!(matches!(refusal, Some(BenchError::NeverCold(_))));
    }

    #[test]
    fn a_fixed_cost_below_the_root_is_no_table() {
        for fixed_seconds in [0.003, 0.01, 0.03, 0.1] {
            let subject = studied(Simulated { fixed_seconds, ..Simulated::default() }).unwrap();
            assert_ne!(subject.technique.hashed, Some(true), "{fixed_seconds}");
        }
    }

    #[test]
    fn a_slow_start_is_no_table_and_gets_a_long_warm_up() {
        let subject =
            studied(Simulated { compiles_for: 0.3, cores: 2.0, ..Simulated::default() }).unwrap();
        assert_eq!((subject.technique.hashed, subject.technique.threaded), (Some(false), true));
        assert_eq!(subject.warm_up_seconds, LONG_WARM_UP_SECONDS);
    }
}
