//! Something that can be timed: a rung of our ladder, or an engine.

use super::record::{BULK, BULK_ON_THREADS, DISTINCT, MAILBOX, MAKE, Row, STATISTICS, Technique};
use super::reference::Reference;
use super::study::Subject;
use super::timer::BenchError;
use crate::chess::Position;
use crate::count::{MIB, Monitor, PerftError};
use crate::cut::Slice;
use crate::engine::own_cpu_seconds;
use crate::frontier::{Distinct, Store, Workers};
use crate::perft::kernel::Kernel;
use crate::perft::stats::{Column, Stats};
use crate::perft::{Counter, Method, Settings};
use crate::suite::Counted;
use crate::text::number::plural;
use std::time::Instant;

/// The table of a rung that matches an engine's. An engine's own is seldom larger by default.
const MATCHING_HASH_BYTES: usize = 64 * MIB;

pub struct Contender<'a> {
    /// Its names and its technique. The figures are filled in as it is timed.
    pub row: Row,
    runner: Runner<'a>,
    /// How many were lost in the overhead of a query.
    pub short_samples: usize,
    /// The seconds of all its samples, on the processor and on the clock.
    pub cpu_time: f64,
    pub clock_time: f64,
}

enum Runner<'a> {
    Own(Settings),
    Statistics,
    Distinct,
    Engine(Box<Subject<'a>>),
}

impl<'a> Contender<'a> {
    fn new(row: Row, runner: Runner<'a>) -> Contender<'a> {
        Contender { row, runner, short_samples: 0, cpu_time: 0.0, clock_time: 0.0 }
    }

    fn own(id: &str, name: &str, work: &str, settings: Settings) -> Contender<'a> {
        let technique = Technique {
            bulk: Some(![Method::Mailbox, Method::Make].contains(&settings.method)),
            hashed: Some(settings.hash_bytes > 0),
            threaded: settings.threads > 1,
        };
        let (id, name, work) = (id.to_owned(), name.to_owned(), work.to_owned());
        let row = Row { id, name, work, technique, ..Row::default() };
        Contender::new(row, Runner::Own(settings))
    }

    /// Each rung adds one technique to the one before. The last two count other things.
    pub fn ladder(Settings { threads, hash_bytes, .. }: Settings) -> Vec<Contender<'a>> {
        let (own, plain) = (Contender::own, Settings::default());
        let by = |method| Settings { method, ..plain };
        let mut rungs = vec![
            own(
                MAILBOX,
                "0x88 board",
                "method mailbox: every leaf is made, tested for check and unmade",
                by(Method::Mailbox),
            ),
            own(
                MAKE,
                "make/unmake",
                "method make: every leaf is made and unmade, with its key",
                by(Method::Make),
            ),
            own(
                BULK,
                "bulk counting",
                "method bulk: the last ply is counted, not made",
                by(Method::Bulk),
            ),
        ];
        for kernel in Kernel::available().collect::<Vec<_>>().into_iter().rev() {
            let id = kernel.name().to_string();
            let work = "method fastest: four plies at a time, many positions side by side";
            rungs.push(own(&id, &format!("{id} kernel"), work, Settings { kernel, ..plain }));
        }
        let all = Settings { threads, ..plain };
        if threads > 1 {
            let name = plural(threads, "thread");
            rungs.push(own("threads", &name, "the best kernel, on every core", all));
        }
        let work = "effective rate: each transposition is counted once";
        rungs.push(own("hash", "hash table", work, Settings { hash_bytes, ..all }));
        let work = "nodes sorted by kind, on the best kernel and one thread";
        let statistics = own(STATISTICS, "statistics", work, plain);
        rungs.push(Contender { runner: Runner::Statistics, ..statistics });
        let work = "distinct positions, not nodes, on one thread";
        let mut distinct = own(DISTINCT, "distinct", work, plain);
        (distinct.runner, distinct.row.technique) = (Runner::Distinct, Technique::default());
        rungs.push(distinct);
        rungs
    }

    /// The rung with the table and the threads of an engine, if it has either. Our table needs bulk
    /// counting.
    pub fn matching(engine: &Row, cores: usize) -> Option<Contender<'a>> {
        let Technique { bulk, hashed, threaded } = engine.technique;
        let is_hashed = hashed == Some(true);
        let (method, name) = match (bulk.unwrap_or(true), is_hashed) {
            (_, true) => (Method::Bulk, "bulk counting with a hash table"),
            (true, _) => (Method::Bulk, "bulk counting"),
            (false, _) => (Method::Make, "make/unmake"),
        };
        let threads = if threaded { cores } else { 1 };
        let hash_bytes = if is_hashed { MATCHING_HASH_BYTES } else { 0 };
        let name = if threaded { format!("{name} on {threads} threads") } else { name.to_owned() };
        let settings = Settings { method, threads, hash_bytes, ..Settings::default() };
        let (id, work) = (Row::id_of_match(&engine.id), format!("that of {}", engine.name));
        (is_hashed || threaded).then(|| Contender::own(&id, &name, &work, settings))
    }

    /// It shows how much of all the cores the machine has to spare.
    pub fn on_every_core(threads: usize) -> Contender<'a> {
        let settings = Settings { method: Method::Bulk, threads, ..Settings::default() };
        let name = format!("bulk counting on {}", plural(threads, "thread"));
        Contender::own(BULK_ON_THREADS, &name, "method bulk, on every core", settings)
    }

    /// `number` counts from 1.
    pub fn engine(number: usize, command: &[String], subject: Subject<'a>) -> Contender<'a> {
        let row = Row {
            id: format!("engine-{number}"),
            name: subject.timer.name().to_owned(),
            work: format!("its own perft, without start-up: {}", command.join(" ")),
            command: Some(command.to_vec()),
            technique: subject.technique,
            warm_up_seconds: Some(subject.warm_up_seconds),
            ..Row::default()
        };
        Contender::new(row, Runner::Engine(Box::new(subject)))
    }

    pub fn subject(&mut self) -> Option<&mut Subject<'a>> {
        if let Runner::Engine(subject) = &mut self.runner { Some(subject) } else { None }
    }

    /// Its processor time so far, on all threads.
    pub fn cpu_seconds(&self) -> Option<f64> {
        match &self.runner {
            Runner::Engine(subject) => subject.timer.cpu_seconds(),
            _ => own_cpu_seconds(),
        }
    }

    /// The number that its rate counts.
    pub fn expected(
        &self,
        position: &Position,
        depth: u32,
        reference: &mut Reference,
    ) -> Result<u128, PerftError> {
        match self.runner {
            Runner::Distinct => Ok(reference.distinct(position, depth)),
            _ => reference.nodes(position, depth),
        }
    }

    /// The seconds that one count takes. It must agree with the reference.
    pub fn time(
        &mut self,
        position: &Position,
        depth: u32,
        reference: &mut Reference,
    ) -> Result<f64, BenchError> {
        let (mut expected, monitor) =
            (self.expected(position, depth, reference)?, &Monitor::default());
        let (actual, seconds) = match &mut self.runner {
            Runner::Engine(subject) => return subject.timer.time(position, depth, expected),
            Runner::Own(settings) => {
                // A new table each time, or the second run would only look up the first.
                let (counter, start) = (Counter::new(*settings)?, Instant::now());
                (counter.count(position, depth, monitor)?, start.elapsed())
            }
            Runner::Statistics => {
                let (counter, start) =
                    (Counter::<Stats>::new(Settings::default())?, Instant::now());
                let (stats, seconds) = (counter.count(position, depth, monitor)?, start.elapsed());
                let other = reference.stats(position, depth)?;
                let differs = Column::ALL[1..].iter().find(|&&it| stats[it] != other[it]);
                expected = differs.map_or(expected, |&column| other[column]);
                (stats[*differs.unwrap_or(&Column::Nodes)], seconds)
            }
            Runner::Distinct => {
                let (store, start) = (&Store::new(usize::MAX), Instant::now());
                let workers = Workers { threads: 1, monitor };
                let distinct = Distinct { root: position, ply: depth, store, workers };
                (distinct.count(&Slice::default(), &mut |_| ())?, start.elapsed())
            }
        };
        let count = (&*self.row.name, position, depth);
        BenchError::unless_equal(count, expected, Counted::Nodes(actual))?;
        Ok(seconds.as_secs_f64())
    }
}
