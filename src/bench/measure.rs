//! One benchmark: who takes part, and the runs in which they are timed in turn.

use super::contender::Contender;
use super::depths;
use super::profile::{Costs, profile};
use super::record::{BULK, MAKE, Record, Row};
use super::reference::Reference;
use super::statistics::{geometric_mean, median};
use super::study::Subject;
use super::timer::{BenchError, Timer, net};
use crate::chess::Position;
use crate::count::Monitor;
use crate::perft::Settings;
use std::time::{Duration, Instant};

/// A quicker count is repeated, so that each sample lasts this long.
const SAMPLE_SECONDS: f64 = 0.04;
/// With more positions than this, each gets less time, down to a tenth.
const FEW_POSITIONS: f64 = 6.0;
/// Runs are added while the result is in doubt, up to this many in all, and for this long.
const MAX_RUNS: usize = 60;
const MAX_ADDED_TIME: Duration = Duration::from_secs(60);

pub struct Session<'a> {
    pub positions: &'a [Position],
    pub depth: Option<u32>,
    pub runs: usize,
    /// Whether the runs so far are enough.
    pub is_settled: &'a dyn Fn(&Record) -> bool,
    /// Its depths are used again, so that both benchmarks time the same work.
    pub earlier: Option<&'a Record>,
    /// Whether to find where the last engine's time goes.
    pub profiles: bool,
    /// For the ladder, and for the counts that confirm the timed ones.
    pub settings: Settings,
    pub seed: u64,
    pub monitor: &'a Monitor,
}

pub struct Measured {
    pub record: Record,
    pub costs: Option<Costs>,
    /// What went wrong on other positions than those of the benchmark.
    pub troubles: Vec<BenchError>,
    /// The engines for which a count took little longer than any query does.
    pub too_short: Vec<String>,
}

impl Session<'_> {
    /// Adds the rows to an empty record. Each engine comes with its command.
    pub fn run<'a>(
        &self,
        mut record: Record,
        engines: Vec<(impl Timer + 'a, &[String])>,
    ) -> Result<Measured, BenchError> {
        let reference = &mut Reference::new(self.settings)?;
        self.monitor.begin((self.positions.len() * (self.runs + 2)) as u64);
        let mut contenders = Contender::ladder(self.settings);
        // Beside engines, only the rungs that are a fair match: one thread, and no table.
        let kernel = self.settings.kernel.name().to_string();
        contenders.retain(|it| engines.is_empty() || [MAKE, BULK, &kernel].contains(&&*it.row.id));
        for (number, (timer, command)) in (1..).zip(engines) {
            let mut subject = Subject::new(timer, self.seed + number as u64);
            subject.study(reference)?;
            contenders.push(Contender::engine(number, command, subject));
        }
        self.level_warm_ups(&mut contenders);
        self.monitor.advance(self.positions.len() as u64);
        self.fit(&mut contenders, reference)?;
        let mut others = self.other_rungs(&contenders, reference)?;

        let (shown, mut added_since) = (contenders.len(), None);
        contenders.append(&mut others);
        let mut runs: Vec<Vec<Vec<f64>>> = vec![Vec::new(); contenders.len()];
        for run in 1.. {
            self.time_all(&mut contenders, run, &mut runs, reference)?;
            record.rows = contenders.iter().zip(&runs).map(|(it, runs)| filled(it, runs)).collect();
            record.other_rungs = record.rows.split_off(shown);
            if run >= self.runs {
                let is_late =
                    added_since.get_or_insert_with(Instant::now).elapsed() > MAX_ADDED_TIME;
                if run >= MAX_RUNS || is_late || (self.is_settled)(&record) {
                    break;
                } else if run == self.runs {
                    self.monitor.begin((self.positions.len() * (MAX_RUNS - run)) as u64);
                }
            }
        }

        let row = &record.rows[shown - 1];
        let subject = contenders[shown - 1].subject().filter(|_| self.profiles);
        let costs = subject.map(|it| profile(it, row, self.positions, self.monitor)).transpose()?;
        let troubles =
            contenders.iter_mut().filter_map(|it| it.subject()?.trouble.take()).collect();
        let is_short = |it: &&Contender<'_>| 2 * it.short_samples > runs[0].len();
        let too_short = contenders.iter().filter(is_short).map(|it| it.row.name.clone()).collect();
        Ok(Measured { record, costs, troubles, too_short })
    }

    fn earlier_row(&self, row: &Row) -> Option<&Row> {
        self.earlier?.counterpart(&row.id, row.command.as_deref())
    }

    /// Another warm-up would give another rate, so those that are compared get the same.
    fn level_warm_ups(&self, contenders: &mut [Contender<'_>]) {
        let longest = contenders.iter().filter_map(|it| it.row.warm_up_seconds).fold(0.0, f64::max);
        for contender in contenders {
            let saved = self.earlier_row(&contender.row).and_then(|it| it.warm_up_seconds);
            // It has none if it cannot count other positions.
            if let Some(subject) = contender.subject().filter(|it| it.warm_up_seconds > 0.0) {
                subject.warm_up_seconds = saved.unwrap_or(longest);
                contender.row.warm_up_seconds = Some(subject.warm_up_seconds);
            }
        }
    }

    fn haste(&self) -> f64 {
        (self.positions.len() as f64 / FEW_POSITIONS).clamp(1.0, 10.0)
    }

    fn fit(&self, all: &mut [Contender<'_>], reference: &mut Reference) -> Result<(), BenchError> {
        let mut fits = vec![Vec::new(); all.len()];
        for (index, position) in self.positions.iter().enumerate() {
            for (contender, fits) in all.iter_mut().zip(&mut fits) {
                let saved = self.earlier_row(&contender.row).map(|row| row.depths[index]);
                let wish = (self.depth.or(saved), self.haste());
                fits.push(depths::fit(contender, position, wish, reference)?);
            }
            self.monitor.advance(1);
        }
        let rungs = all.iter().filter(|it| !it.row.is_engine()).count();
        if all.iter().any(|it| self.earlier_row(&it.row).is_none()) {
            depths::level(&mut fits[rungs..]);
        }
        for (contender, fits) in all.iter_mut().zip(fits) {
            contender.row.depths = fits.iter().map(|fit| fit.depth).collect();
        }
        Ok(())
    }

    /// Those that are timed only to compare a row with.
    fn other_rungs<'a>(
        &self,
        contenders: &[Contender<'_>],
        reference: &mut Reference,
    ) -> Result<Vec<Contender<'a>>, BenchError> {
        let (rows, cores) = (|| contenders.iter().map(|it| &it.row), self.settings.threads);
        let mut rungs = Vec::new();
        for engine in rows().filter(|row| row.is_engine()) {
            let Some(mut rung) = Contender::matching(engine, cores) else { continue };
            let is_hashed = rung.row.technique.hashed == Some(true);
            for (position, &depth) in self.positions.iter().zip(&engine.depths) {
                let wish = (is_hashed.then_some(depth), self.haste());
                let fit = depths::fit(&mut rung, position, wish, reference)?;
                rung.row.depths.push(fit.depth);
            }
            rungs.push(rung);
        }
        // Even beside an engine that shows no threads, since a busy machine can hide them.
        if rows().any(|row| row.is_engine() || row.technique.threaded) {
            let mut rung = [Contender::on_every_core(cores)];
            self.fit(&mut rung, reference)?;
            rungs.extend(rung);
        }
        Ok(rungs)
    }

    /// One run. It adds each contender's rate for each position to its `runs`.
    fn time_all(
        &self,
        contenders: &mut [Contender<'_>],
        run: usize,
        runs: &mut [Vec<Vec<f64>>],
        reference: &mut Reference,
    ) -> Result<(), BenchError> {
        runs.iter_mut().for_each(|runs| runs.push(Vec::new()));
        for index in 0..self.positions.len() {
            for turn in 0..contenders.len() {
                // Forwards, then backwards, so that a drift in the machine favours nobody.
                let at = if run % 2 == 1 { turn } else { contenders.len() - 1 - turn };
                runs[at][run - 1].push(self.sample(&mut contenders[at], index, reference)?);
            }
            self.monitor.advance(1);
        }
        Ok(())
    }

    /// Nodes a second on one position.
    fn sample(
        &self,
        contender: &mut Contender<'_>,
        index: usize,
        reference: &mut Reference,
    ) -> Result<f64, BenchError> {
        let (position, depth) = (&self.positions[index], contender.row.depths[index]);
        let (mut overhead, mut enough) = (0.0, SAMPLE_SECONDS / self.haste());
        if let Some(subject) = contender.subject() {
            // Two processes of one program may differ by several percent, and the noise must show it.
            if index == 0 || subject.may_remember {
                subject.renew()?;
            }
            overhead = subject.timer.overhead(position)?;
            enough = if subject.may_remember { 0.0 } else { enough };
        }
        let nodes = contender.expected(position, depth, reference)?;
        let cpu_before = contender.cpu_seconds();
        let (mut counts, mut seconds, start) = (0.0, 0.0_f64, Instant::now());
        while counts == 0.0 || seconds.max(start.elapsed().as_secs_f64()) < enough {
            seconds += contender.time(position, depth, reference)?;
            counts += 1.0;
        }
        contender.clock_time += start.elapsed().as_secs_f64();
        contender.cpu_time += contender.cpu_seconds().zip(cpu_before).map_or(0.0, |it| it.0 - it.1);
        contender.short_samples += usize::from(seconds / counts < 1.5 * overhead);
        Ok(nodes as f64 / net(seconds / counts, overhead))
    }
}

/// `runs` has each position's rate for each run.
fn filled(Contender { row, cpu_time, clock_time, .. }: &Contender<'_>, runs: &[Vec<f64>]) -> Row {
    let samples: Vec<_> = runs.iter().map(|rates| geometric_mean(rates)).collect();
    let rate = |index: usize| median(&runs.iter().map(|rates| rates[index]).collect::<Vec<_>>());
    let rates = (0..row.depths.len()).map(rate).collect();
    let cores_used = Some(cpu_time / clock_time).filter(|&cores| cores > 0.0);
    Row { nodes_per_second: median(&samples), samples, rates, cores_used, ..row.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::simulated::{CALL_SECONDS, Memory, Simulated, settings};

    fn measured(memory: Memory, is_settled: &dyn Fn(&Record) -> bool) -> Row {
        let (positions, monitor) = (&[Position::start(), Position::start()], &Monitor::default());
        let (depth, earlier, profiles, settings) = (Some(3), None, false, settings());
        let session = Session {
            positions,
            depth,
            runs: 3,
            is_settled,
            earlier,
            profiles,
            settings,
            seed: 1,
            monitor,
        };
        let engine = Simulated { memory, leaf: 0.0, compiles_for: 0.3, ..Simulated::default() };
        let record = Record::new(String::new(), 1, positions);
        session.run(record, vec![(engine, &[])]).unwrap().record.rows.pop().unwrap()
    }

    /// Depth 3 has 8,902 nodes, and takes 20 + 400 calls more than depth 1.
    #[test]
    fn every_sample_is_cold_and_up_to_speed() {
        for memory in [Memory::None, Memory::Process] {
            let Row { samples, rates, .. } = measured(memory, &|_| true);
            assert_eq!((samples.len(), rates.len()), (3, 2));
            for rate in samples.iter().chain(&rates) {
                assert!(
                    (rate * 420.0 * CALL_SECONDS / 8902.0 - 1.0).abs() < 0.03,
                    "{memory:?} {rate}"
                );
            }
        }
    }

    #[test]
    fn runs_are_added_while_the_result_is_in_doubt() {
        assert_eq!(
            measured(Memory::None, &|record| record.rows[0].samples.len() > 4).samples.len(),
            5
        );
    }
}
