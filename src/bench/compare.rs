//! Each row of a benchmark against its baselines, and the gate that a regression fails.

use super::advice::{Match, NextStep};
use super::record::{BULK, BULK_ON_THREADS, DISTINCT, MAILBOX, MAKE, Record, Row, STATISTICS};
use super::statistics::{Change, geometric_mean, margin, quotients, spread};
use serde::Serialize;

/// A row, and what it is compared with.
#[derive(Serialize)]
pub struct Compared<'a> {
    #[serde(flatten)]
    pub row: &'a Row,
    pub spread: f64,
    /// Over the rung before it.
    pub gain: Option<f64>,
    pub against_saved: Option<Since>,
    pub against_first_engine: Option<Change>,
    pub against_rung: Option<Match<'a>>,
    pub next: Option<NextStep>,
}

pub fn compare<'a>(record: &'a Record, saved: Option<&Record>) -> Vec<Compared<'a>> {
    let first_engine = record.rows.iter().find(|row| row.is_engine());
    let compared = |(index, row): (usize, &'a Row)| {
        let adds_a_technique = !row.is_engine() && ![STATISTICS, DISTINCT].contains(&&*row.id);
        let below = record.rows[..index].last().filter(|_| adds_a_technique);
        let first = first_engine.filter(|first| row.is_engine() && first.id != row.id);
        Compared {
            row,
            spread: spread(&row.samples),
            gain: below.map(|below| row.nodes_per_second / below.nodes_per_second),
            against_saved: saved.and_then(|saved| Since::of(row, record, saved)),
            against_first_engine: first.map(|first| Change::paired(&first.samples, &row.samples)),
            against_rung: Match::of(row, record).filter(|_| row.is_engine()),
            next: NextStep::of(row, record).filter(|_| row.is_engine()),
        }
    };
    record.rows.iter().enumerate().map(compared).collect()
}

/// How a row has changed since an earlier benchmark, apart from what the machine did.
#[derive(Clone, Copy, Serialize)]
pub struct Since {
    #[serde(flatten)]
    pub change: Change,
    /// The machine's speed now, over its speed then, if some rungs show it. The ratio is divided by it.
    pub machine: Option<f64>,
    pub caveat: Option<Caveat>,
}

/// Why two rates may not be of the same work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Caveat {
    /// The first releases timed an engine again on a table that it had filled.
    WarmTable,
    OtherDepths,
}

impl Since {
    pub fn of(row: &Row, record: &Record, saved: &Record) -> Option<Since> {
        let old = saved.counterpart(&row.id, row.command.as_deref())?;
        let in_both = |id: &&str| {
            saved.row(id).zip(record.row(id)).filter(|(old, new)| old.depths == new.depths)
        };
        let rungs: Option<Vec<_>> = yardsticks(row, record).iter().map(in_both).collect();
        let rungs = rungs.unwrap_or_default();
        let (then, now): (Vec<_>, Vec<_>) = rungs.iter().copied().unzip();

        // No two programs feel a busy machine alike, and our rungs may have changed with the
        // release. So the truth may lie as far from the correction as any rung does.
        let drift = |(old, new): &Pair<'_>| Change::unpaired(&old.samples, &new.samples).ratio;
        let drifts: Vec<_> = rungs.iter().map(drift).collect();
        let one_core = (!drifts.is_empty()).then(|| geometric_mean(&drifts));
        let doubt = drifts.iter().filter_map(|it| Some(apart(it / one_core?))).fold(1.0, f64::max);
        let every_core = saved.row(BULK_ON_THREADS).zip(record.row(BULK_ON_THREADS));
        let (cores, more_doubt) =
            cores_left((old, row), rungs.first().copied(), every_core).unwrap_or((1.0, 1.0));
        let Change { ratio, margin, .. } = Change::unpaired(&over(old, &then), &over(row, &now));
        let change = Change::new(ratio / cores, margin * doubt * more_doubt);
        let machine = one_core.map(|it| it * cores);

        let was_warm =
            old.rates.is_empty() && row.is_engine() && row.technique.hashed == Some(true);
        let caveat = (was_warm && old.command == row.command).then_some(Caveat::WarmTable);
        let caveat = caveat.or((old.depths != row.depths).then_some(Caveat::OtherDepths));
        Some(Since { change, machine, caveat })
    }
}

/// A row as it was saved, and as it is now.
type Pair<'a> = (&'a Row, &'a Row);

/// The rungs that show how fast one core was for a row.
fn yardsticks(row: &Row, record: &Record) -> &'static [&'static str] {
    if record.subjects().all(|it| it.id != row.id) {
        &[]
    } else if row.is_engine() || row.id == MAILBOX {
        &[MAKE, BULK]
    } else {
        // Among our own rungs, the 0x88 board is the one that shares no code with the others.
        &[MAILBOX]
    }
}

/// Another program that takes a core slows threads, and not one thread. This is the factor by which
/// that has changed the cores of a row with threads, and the doubt about it.
fn cores_left(
    row: Pair<'_>,
    one_core: Option<Pair<'_>>,
    every_core: Option<Pair<'_>>,
) -> Option<(f64, f64)> {
    let (then, now) =
        one_core.filter(|_| row.0.uses_several_cores() || row.1.uses_several_cores())?;
    // What even one thread has lost is corrected already. A small loss may be the system's rounding.
    let share = |rung: &Row| rung.cores_used.filter(|&it| it < 0.9).unwrap_or(1.0);
    let change = |(old, new): Pair<'_>| {
        Some((new.cores_used? / share(now)) / (old.cores_used? / share(then)))
    };
    let (seen, most) = (change(row)?, change(every_core?)?);
    // What goes beyond our own threads' loss is the row's own doing, unless it feels a crowd more.
    let explained = seen.clamp(most.min(1.0), most.max(1.0));
    Some((explained, apart(seen / explained).min(apart(most))))
}

/// How far a ratio is from 1, as a factor of at least 1.
fn apart(ratio: f64) -> f64 {
    ratio.max(ratio.recip())
}

/// Each run's rate, over the geometric mean of some rungs in the same run.
fn over(row: &Row, rungs: &[&Row]) -> Vec<f64> {
    rungs.iter().fold(row.samples.clone(), |samples, rung| {
        let root = |rate: &f64| rate.powf(1.0 / rungs.len() as f64);
        quotients(&samples, &rung.samples.iter().map(root).collect::<Vec<_>>())
    })
}

/// Whether a record is steady enough to be a baseline. Its noise stays in every later comparison.
pub fn is_steady(record: &Record) -> bool {
    const MAX_MARGIN: f64 = 1.02;
    record.subjects().all(|row| {
        let ids = yardsticks(row, record);
        let rungs: Vec<_> = ids.iter().filter_map(|id| record.row(id)).collect();
        margin(&over(row, &rungs)) <= MAX_MARGIN
    })
}

#[derive(Clone, Copy)]
pub enum Baseline {
    Saved,
    FirstEngine,
}

/// The least share of its baseline's rate that a row must reach.
#[derive(Clone, Copy)]
pub struct Gate {
    pub percent: f64,
    pub baseline: Baseline,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    /// The limit lies within the noise, but the rate reaches it, and the noise can hide little.
    BarelyPassed,
    /// The noise may hide a real loss. It neither passes nor fails.
    InDoubt,
    Failed,
    /// It is below a saved rate that is too high, which says nothing.
    FalseBaseline,
}

impl Gate {
    /// No number of runs tells a rate from one that is nearly the same. So, as in an SPRT, there are
    /// two bounds. To fail, a rate must be surely below the limit. To pass, it must be surely above
    /// this share of the limit.
    const FLOOR: f64 = 0.95;

    /// Judges the engines if there are any, and else our rungs. If none has a baseline, the list is
    /// empty, which is not a pass.
    pub fn judge<'a>(self, rows: &[Compared<'a>]) -> Vec<(&'a Row, Change, Verdict)> {
        let has_engines = rows.iter().any(|it| it.row.is_engine());
        let judge = |it: &Compared<'a>| {
            let (change, caveat) = match self.baseline {
                Baseline::Saved => it.against_saved.map(|it| (it.change, it.caveat))?,
                Baseline::FirstEngine => (it.against_first_engine?, None),
            };
            let (limit, [low, high]) = (self.percent / 100.0, change.interval());
            let verdict = match caveat {
                _ if low >= limit => Verdict::Passed,
                _ if low >= Gate::FLOOR * limit && change.ratio >= limit => Verdict::BarelyPassed,
                _ if high >= limit => Verdict::InDoubt,
                Some(Caveat::WarmTable) => Verdict::FalseBaseline,
                _ => Verdict::Failed,
            };
            Some((it.row, change, verdict))
        };
        rows.iter().filter(|it| it.row.is_engine() == has_engines).filter_map(judge).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;
    use crate::bench::simulated::record;
    use crate::chess::random::Random;

    fn verdicts(now: &Record, saved: &Record) -> Vec<Verdict> {
        let gate = Gate { percent: 95.0, baseline: Baseline::Saved };
        gate.judge(&compare(now, Some(saved))).iter().map(|it| it.2).collect()
    }

    /// With two saved runs, Student's t is 12.7, so the margin is `noise` to that power.
    #[test]
    fn noise_is_no_pass() {
        for (rate, noise, expected) in [
            (100.0, 1.003, Passed),       // 96 to 104
            (100.0, 1.007, BarelyPassed), // 92 to 109
            (100.0, 1.010, InDoubt),      // 88 to 113
            (94.0, 1.002, InDoubt),       // 92 to 96
            (55.0, 1.100, InDoubt),       // 16 to 185
            (90.0, 1.003, Failed),        // 87 to 93
        ] {
            let mut saved = record(&[("engine-1", 100.0)]);
            saved.rows[0].samples = vec![100.0 / noise, 100.0 * noise];
            let found = verdicts(&record(&[("engine-1", rate)]), &saved);
            assert_eq!(found, [expected], "{rate} {noise}");
        }
    }

    #[test]
    fn the_gate_judges_engines_before_rungs_and_takes_the_machine_out() {
        let saved = record(&[("make", 100.0), ("bulk", 400.0), ("engine-1", 8.0)]);
        for (make, bulk, engine, expected) in [
            (100.0, 400.0, 8.0, Passed),
            (50.0, 200.0, 4.0, Passed),
            (50.0, 200.0, 3.4, Failed),
            (150.0, 600.0, 10.2, Failed),
            // One rung has gained a fifth, so the machine may or may not have.
            (100.0, 480.0, 8.0, InDoubt),
            (100.0, 480.0, 6.8, Failed),
        ] {
            let now = record(&[("make", make), ("bulk", bulk), ("engine-1", engine)]);
            assert_eq!(verdicts(&now, &saved), [expected], "{make} {bulk} {engine}");
        }
        assert_eq!(verdicts(&record(&[("bulk", 100.0)]), &saved), [Failed]);
        assert_eq!(verdicts(&record(&[("bulk", 400.0), ("engine-2", 8.0)]), &saved), []);
    }

    #[test]
    fn the_ladder_is_held_against_the_0x88_board() {
        let ladder = |[x88, make, bulk]: [f64; 3]| {
            record(&[("mailbox", x88), ("make", make), ("bulk", bulk)])
        };
        let saved = ladder([1.0, 8.0, 32.0]);
        assert_eq!(verdicts(&ladder([0.9, 7.2, 28.8]), &saved), [Passed; 3]);
        assert_eq!(verdicts(&ladder([1.0, 6.0, 24.0]), &saved), [Passed, Failed, Failed]);
    }

    /// On two cores, which the system shares out evenly among all threads and busy loops.
    #[test]
    fn threads_are_judged_by_the_cores_that_they_get() {
        let measured = |loops: f64, threads: f64, pace: f64| {
            let cores = |threads: f64| threads * (2.0 / (threads + loops)).min(1.0);
            let rows = [("make", 1.0), ("bulk", 1.0), ("engine-1", threads), ("bulk-threads", 2.0)];
            let mut record = record(&rows.map(|(id, threads)| (id, cores(threads))));
            for row in record.rows.iter_mut().chain(&mut record.other_rungs) {
                row.cores_used = Some(row.nodes_per_second);
            }
            record.rows[2].samples.iter_mut().for_each(|rate| *rate *= pace);
            record
        };
        for (then, now) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0), (0.0, 2.0), (2.0, 1.0)]
        {
            for threads in [1.0, 2.0] {
                let saved = measured(then, threads, 1.0);
                for (pace, expected) in [(1.0, Passed), (0.85, Failed)] {
                    let found = verdicts(&measured(now, threads, pace), &saved);
                    assert_eq!(found, [expected], "{then} {now} {threads}");
                }
            }
        }
        let has_lost_a_thread =
            |loops| verdicts(&measured(loops, 1.0, 1.0), &measured(0.0, 2.0, 1.0));
        assert_eq!([0.0, 1.0].map(has_lost_a_thread), [[Failed], [InDoubt]]);
    }

    #[test]
    fn a_rate_from_a_warm_table_fails_nobody() {
        let [mut saved, mut now] = [8000.0, 8.0].map(|rate| record(&[("engine-1", rate)]));
        now.rows[0].technique.hashed = Some(true);
        assert_eq!(verdicts(&now, &saved), [Failed]);
        saved.rows[0].rates.clear();
        assert_eq!(verdicts(&now, &saved), [FalseBaseline]);
    }

    /// The machine swings by half from run to run, and each row has noise of its own.
    #[test]
    fn noise_fails_no_unchanged_engine_and_hides_no_slow_one() {
        let random = &mut Random::new(7);
        let mut measured = |engine: f64| {
            let mut record = record(&[("make", 100.0), ("bulk", 400.0), ("engine-1", engine)]);
            let level = 0.5 + random.fraction();
            let machine: Vec<_> = (0..10).map(|_| level * (0.5 + random.fraction())).collect();
            for row in &mut record.rows {
                let sample = |it| it * row.nodes_per_second * (0.95 + 0.1 * random.fraction());
                row.samples = machine.iter().map(sample).collect();
            }
            record
        };
        for _ in 0..200 {
            let saved = measured(8.0);
            assert!(matches!(verdicts(&measured(8.0), &saved)[..], [Passed | BarelyPassed]));
            assert_eq!(verdicts(&measured(6.8), &saved), [Failed]);
        }
    }
}
