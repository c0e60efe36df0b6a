//! Fits a depth to each contender, warms it up, and times them all in turn.

use super::Contender;
use super::record::{Record, Row};
use super::reference::Reference;
use super::statistics::{geometric_mean, median};
use crate::chess::Position;
use crate::count::{Monitor, PerftError};
use crate::engine::EngineError;
use crate::perft::Settings;
use crate::suite::Counted;

/// A count is deep enough once it takes this long. It takes longer to hide a pipe or the start of
/// threads, and a table pays only in a large tree.
const ENOUGH_SECONDS: f64 = 0.005;
const ENOUGH_SECONDS_SHARED: f64 = 0.03;
const ENOUGH_SECONDS_HASHED: f64 = 0.3;
/// A depth is not tried if it looks like taking longer than this, or than the next if asked for.
const MAX_SECONDS: f64 = 2.5;
const MAX_SECONDS_IF_ASKED: f64 = 10.0;
/// A quicker count is repeated, so that each sample lasts this long.
const SAMPLE_SECONDS: f64 = 0.07;
const DEEPEST: u32 = 30;
/// Confirming distinct positions is slow, so a depth that looks like having more is not tried.
const MAX_DISTINCT: f64 = 1e7;

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error(
        "{name} counts {actual} at depth {depth} of {fen}, not {expected}; a wrong count has no speed"
    )]
    WrongCount { name: String, fen: String, depth: u32, expected: u128, actual: Counted },
    #[error("{0}")]
    Engine(EngineError),
    #[error(transparent)]
    Count(#[from] PerftError),
}

/// How one contender counts one position.
#[derive(Clone, Copy)]
struct Fit {
    depth: u32,
    /// The time that any query costs, whatever its depth.
    overhead: f64,
    /// Nodes a second, roughly.
    rate: f64,
}

/// One benchmark.
pub struct Session<'a> {
    pub positions: &'a [Position],
    pub depth: Option<u32>,
    pub runs: usize,
    /// Its depths are used again, so that both benchmarks time the same work.
    pub earlier: Option<&'a Record>,
    /// For the counts that confirm the timed ones.
    pub settings: Settings,
    pub monitor: &'a Monitor,
}

impl Session<'_> {
    pub fn run(&self, contenders: &mut [Contender<'_>]) -> Result<Vec<Row>, BenchError> {
        let mut reference = Reference::new(self.settings)?;
        self.monitor.begin((contenders.len() * (self.runs + 1)) as u64);
        let mut fits = Vec::new();
        for contender in contenders.iter_mut() {
            let fit = |index| self.fit(contender, index, &mut reference);
            fits.push((0..self.positions.len()).map(fit).collect::<Result<Vec<_>, _>>()?);
            self.monitor.advance(1);
        }
        level_engines(contenders, &mut fits);

        let mut samples = vec![Vec::new(); contenders.len()];
        for run in 0..self.runs {
            for turn in 0..contenders.len() {
                // Forwards, then backwards, so that a drift in the machine favours nobody.
                let index = if run % 2 == 0 { turn } else { contenders.len() - 1 - turn };
                let rate = |(position, &fit)| {
                    sample(&mut contenders[index], position, fit, &mut reference)
                };
                let rates = self
                    .positions
                    .iter()
                    .zip(&fits[index])
                    .map(rate)
                    .collect::<Result<Vec<_>, _>>()?;
                samples[index].push(geometric_mean(&rates));
                self.monitor.advance(1);
            }
        }
        let row = |((contender, fits), samples): ((&Contender<'_>, Vec<Fit>), Vec<f64>)| Row {
            id: contender.id.clone(),
            name: contender.name.clone(),
            work: contender.work.clone(),
            command: contender.command(),
            depths: fits.iter().map(|fit| fit.depth).collect(),
            nodes_per_second: median(&samples),
            samples,
        };
        Ok(contenders.iter().zip(fits).zip(samples).map(row).collect())
    }

    /// Deepens until a count is long enough to time. That is the warm-up too.
    fn fit(
        &self,
        contender: &mut Contender<'_>,
        index: usize,
        reference: &mut Reference,
    ) -> Result<Fit, BenchError> {
        let position = &self.positions[index];
        let trivial = (0..5)
            .map(|_| contender.time(position, 1, reference))
            .collect::<Result<Vec<_>, _>>()?;
        let overhead = if contender.command().is_some() { median(&trivial) } else { 0.0 };
        let earlier = self
            .earlier
            .and_then(|record| record.counterpart(&contender.id, contender.command().as_deref()));
        let asked = self.depth.or(earlier.map(|row| row.depths[index]));
        let enough = match contender.command() {
            Some(_) => ENOUGH_SECONDS_SHARED.max(2.0 * overhead),
            None if contender.is_hashed() => ENOUGH_SECONDS_HASHED,
            None if contender.is_threaded() => ENOUGH_SECONDS_SHARED,
            None => ENOUGH_SECONDS,
        };
        // Confirming a count that is deeper than the published ones would take longer than timing it.
        let deepest = asked.or(reference.published_depth(position)).unwrap_or(DEEPEST);
        let most = if asked.is_some() { MAX_SECONDS_IF_ASKED } else { MAX_SECONDS };

        let (mut fit, mut above) = (Fit { depth: 1, overhead, rate: 0.0 }, 1);
        loop {
            let nodes = contender.expected(position, fit.depth, reference)?;
            let seconds = net(contender.time(position, fit.depth, reference)?, overhead);
            fit.rate = nodes as f64 / seconds;
            // A table saves more with each ply, so the time grows more slowly than the tree.
            let growth =
                (nodes as f64 / above as f64).powf(if contender.is_hashed() { 0.75 } else { 1.0 });
            let is_reached = asked.map_or(seconds >= enough, |asked| fit.depth >= asked);
            let is_last = fit.depth >= deepest
                || (seconds >= ENOUGH_SECONDS_SHARED && seconds * growth > most)
                || (contender.counts_distinct() && nodes as f64 * growth > MAX_DISTINCT);
            if is_reached || is_last || reference.nodes(position, fit.depth + 1)? == 0 {
                return Ok(fit);
            }
            (fit.depth, above) = (fit.depth + 1, nodes);
        }
    }
}

/// The time without the overhead. A count that is lost in the overhead's noise keeps a tenth, so
/// that its rate is too low and not absurdly high.
fn net(seconds: f64, overhead: f64) -> f64 {
    (seconds - overhead).max(seconds / 10.0).max(1e-9)
}

/// Engines of like speed, such as two builds of one, get the same depths.
fn level_engines(contenders: &[Contender<'_>], fits: &mut [Vec<Fit>]) {
    let engines: Vec<usize> =
        (0..contenders.len()).filter(|&index| contenders[index].command().is_some()).collect();
    let fitted = fits.to_vec();
    for &engine in &engines {
        for (position, fit) in fits[engine].iter_mut().enumerate() {
            let peers = engines
                .iter()
                .map(|&other| fitted[other][position])
                .filter(|other| 3.0 * other.rate > fit.rate && 3.0 * fit.rate > other.rate);
            fit.depth = peers.map(|other| other.depth).max().unwrap_or(fit.depth);
        }
    }
}

/// Nodes a second, over as many counts as make a sample.
fn sample(
    contender: &mut Contender<'_>,
    position: &Position,
    fit: Fit,
    reference: &mut Reference,
) -> Result<f64, BenchError> {
    let nodes = contender.expected(position, fit.depth, reference)?;
    let (mut counts, mut seconds, start) = (0.0, 0.0, std::time::Instant::now());
    while counts == 0.0 || start.elapsed().as_secs_f64() < SAMPLE_SECONDS {
        seconds += contender.time(position, fit.depth, reference)?;
        counts += 1.0;
    }
    Ok(nodes as f64 / net(seconds / counts, fit.overhead))
}
