//! Something that can be timed: a rung of our ladder, or an engine.

use super::BenchError;
use super::record::{DISTINCT, STATISTICS};
use super::reference::Reference;
use crate::chess::Position;
use crate::count::{Monitor, PerftError};
use crate::cut::Slice;
use crate::debug::Query;
use crate::engine::{Engine, Profile};
use crate::frontier::{Distinct, Store, Workers};
use crate::perft::kernel::Kernel;
use crate::perft::stats::{Column, Stats};
use crate::perft::{Counter, Method, Settings};
use crate::suite::Counted;
use crate::text::number::plural;
use std::time::Instant;

pub struct Contender<'a> {
    /// Names it in saved files.
    pub id: String,
    pub name: String,
    /// What its rate counts.
    pub work: String,
    runner: Runner<'a>,
}

enum Runner<'a> {
    Own(Settings),
    Statistics,
    Distinct,
    Engine(Box<Engine<'a>>, &'a Profile),
}

impl<'a> Contender<'a> {
    /// Our whole ladder. Or, beside engines, only the rungs that are a fair match: one thread, and
    /// no table.
    pub fn all(settings: &Settings, engines: &'a [Profile]) -> Vec<Contender<'a>> {
        let mut all = Contender::ladder(settings.threads, settings.hash_bytes);
        let best_kernel = settings.kernel.name().to_string();
        all.retain(|rung| {
            engines.is_empty() || ["make", "bulk", &best_kernel].contains(&&*rung.id)
        });
        all.extend((1..).zip(engines).map(|(number, profile)| Contender::engine(number, profile)));
        all
    }

    /// Each rung adds one technique to the one before. The last two count other things.
    fn ladder(threads: usize, hash_bytes: usize) -> Vec<Contender<'a>> {
        let own = |id: &str, name: &str, work: &str, settings| Contender {
            id: id.to_owned(),
            name: name.to_owned(),
            work: work.to_owned(),
            runner: Runner::Own(settings),
        };
        let by = |method| Settings { method, ..Settings::default() };
        let mut rungs = vec![
            own(
                "mailbox",
                "0x88 board",
                "method mailbox: every leaf is made, tested for check and unmade",
                by(Method::Mailbox),
            ),
            own(
                "make",
                "make/unmake",
                "method make: every leaf is made and unmade, with its key",
                by(Method::Make),
            ),
            own(
                "bulk",
                "bulk counting",
                "method bulk: the last ply is counted, not made",
                by(Method::Bulk),
            ),
        ];
        for kernel in Kernel::available().collect::<Vec<_>>().into_iter().rev() {
            let (id, work) = (
                kernel.name().to_string(),
                "method fastest: four plies at a time, many positions side by side",
            );
            rungs.push(own(
                &id,
                &format!("{id} kernel"),
                work,
                Settings { kernel, ..Settings::default() },
            ));
        }
        let all = Settings { threads, ..Settings::default() };
        if threads > 1 {
            rungs.push(own(
                "threads",
                &plural(threads, "thread"),
                "the best kernel, on every core",
                all,
            ));
        }
        let work = "effective rate: each transposition is counted once";
        rungs.push(own("hash", "hash table", work, Settings { hash_bytes, ..all }));
        let work = "nodes sorted by kind, on the best kernel and one thread";
        let statistics = own(STATISTICS, "statistics", work, all);
        rungs.push(Contender { runner: Runner::Statistics, ..statistics });
        let work = "distinct positions, not nodes, on one thread";
        rungs.push(Contender { runner: Runner::Distinct, ..own(DISTINCT, "distinct", work, all) });
        rungs
    }

    /// `number` counts from 1.
    fn engine(number: usize, profile: &'a Profile) -> Contender<'a> {
        Contender {
            id: format!("engine-{number}"),
            name: format!("{number}: {}", profile.name_or_program()),
            work: format!("its own perft, without start-up: {}", profile.spec.words.join(" ")),
            runner: Runner::Engine(Box::new(Engine::new(profile)), profile),
        }
    }

    /// The command, if it is an engine.
    pub fn command(&self) -> Option<Vec<String>> {
        match self.runner {
            Runner::Engine(_, profile) => Some(profile.spec.words.clone()),
            _ => None,
        }
    }

    pub(super) fn is_hashed(&self) -> bool {
        matches!(self.runner, Runner::Own(Settings { hash_bytes: 1.., .. }))
    }

    pub(super) fn is_threaded(&self) -> bool {
        matches!(self.runner, Runner::Own(Settings { threads: 2.., .. }))
    }

    pub(super) fn counts_distinct(&self) -> bool {
        matches!(self.runner, Runner::Distinct)
    }

    /// The number that its rate counts.
    pub(super) fn expected(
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
    pub(super) fn time(
        &mut self,
        position: &Position,
        depth: u32,
        reference: &mut Reference,
    ) -> Result<f64, BenchError> {
        let (mut expected, monitor) =
            (self.expected(position, depth, reference)?, &Monitor::default());
        let (actual, seconds) = match &mut self.runner {
            Runner::Own(settings) => {
                // A new table each time, or the second run would only look up the first.
                let (counter, start) = (Counter::new(*settings)?, Instant::now());
                (
                    Counted::Nodes(counter.count(position, depth, monitor)?),
                    start.elapsed().as_secs_f64(),
                )
            }
            Runner::Statistics => {
                let (counter, start) =
                    (Counter::<Stats>::new(Settings::default())?, Instant::now());
                let stats = counter.count(position, depth, monitor)?;
                let seconds = start.elapsed().as_secs_f64();
                let other = reference.stats(position, depth)?;
                let differs = Column::ALL[1..].iter().find(|&&it| stats[it] != other[it]);
                expected = differs.map_or(expected, |&column| other[column]);
                (Counted::Nodes(stats[*differs.unwrap_or(&Column::Nodes)]), seconds)
            }
            Runner::Distinct => {
                let (store, start) = (&Store::new(usize::MAX), Instant::now());
                let distinct = Distinct {
                    root: position,
                    ply: depth,
                    store,
                    workers: Workers { threads: 1, monitor },
                };
                (
                    Counted::Nodes(distinct.count(&Slice::default(), &mut |_| ())?),
                    start.elapsed().as_secs_f64(),
                )
            }
            Runner::Engine(engine, _) => {
                let reply = engine
                    .count(&Query::by_fen(position, depth), expected)
                    .map_err(BenchError::Engine)?;
                (reply.answer.total.into(), reply.seconds)
            }
        };
        if actual != Counted::Nodes(expected) {
            let (name, fen) = (self.name.clone(), position.to_string());
            return Err(BenchError::WrongCount { name, fen, depth, expected, actual });
        }
        Ok(seconds)
    }
}
