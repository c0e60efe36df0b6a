//! Counts units, and recounts them in another way.

use super::{Count, Folder, JobError, Manifest, State, UnitResult, Way};
use crate::chess::random::Random;
use crate::count::{MIB, Monitor, PerftError};
use crate::perft::kernel::Kernel;
use crate::perft::{Method, Settings};
use crate::text::order::Order;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Instant;

/// What is to be done for one unit.
pub enum Work {
    Finish(usize),
    Verify(Box<UnitResult>),
}

impl Work {
    /// For each of the `chosen` units that is not done. It fails now if no result could be saved.
    pub fn to_finish(folder: &Folder, chosen: Range<usize>) -> Result<Vec<Work>, JobError> {
        let mut left = Vec::new();
        for unit in chosen {
            folder.retire_spare(unit);
            if !matches!(folder.state(unit)?, State::Done(_)) {
                left.push(Work::Finish(unit));
            }
        }
        if !left.is_empty() {
            folder.try_saving()?;
        }
        Ok(left)
    }

    /// For a random `percent` of the `chosen` units that are done, rounded up.
    pub fn to_verify(
        folder: &Folder,
        chosen: Range<usize>,
        percent: f64,
        seed: u64,
    ) -> Result<Vec<Work>, JobError> {
        let mut done: Vec<UnitResult> = Vec::new();
        for unit in chosen {
            if let State::Done(result) = folder.state(unit)? {
                done.push(result);
            }
        }
        let mut random = Random::new(seed);
        done.order_by_key(|_| random.bits());
        done.truncate((done.len() as f64 * percent / 100.0).ceil() as usize);
        done.order_by_key(|result| result.unit);
        Ok(done.into_iter().map(Box::new).map(Work::Verify).collect())
    }

    pub fn unit(&self) -> usize {
        match self {
            Work::Finish(unit) => *unit,
            Work::Verify(result) => result.unit,
        }
    }
}

/// What became of one unit.
pub enum UnitStatus {
    /// It was done before, perhaps by another process.
    AlreadyDone,
    Counted,
    /// A recount gave the same.
    Confirmed,
    /// Two counts differ. The unit is unfinished until a third agrees with one of them.
    Disputed(Box<[(Count, Way); 2]>),
    /// A third count agreed with one of two that differed.
    Settled(Box<(Count, Way)>),
}

/// Works on one unit of a job.
pub struct Runner<'a> {
    pub folder: &'a Folder,
    pub settings: Settings,
    /// The threads of the whole run, which may have several units in hand.
    pub all_threads: usize,
    pub monitor: &'a Monitor,
    /// The most memory that a count has taken.
    pub bytes: usize,
}

impl Runner<'_> {
    pub fn run(&mut self, work: &Work) -> Result<UnitStatus, JobError> {
        match work {
            Work::Finish(unit) => self.finish(*unit),
            Work::Verify(result) => self.verify(UnitResult::clone(result)),
        }
    }

    /// Counts a unit, unless it has a result.
    fn finish(&mut self, unit: usize) -> Result<UnitStatus, JobError> {
        match self.folder.state(unit)? {
            State::Done(_) => return Ok(UnitStatus::AlreadyDone),
            State::Disputed(result) => return self.settle(result),
            State::Foreign(result) => self.folder.set_aside(&result)?,
            State::Missing | State::Damaged => {}
        }
        let result = self.count(unit, self.settings)?;
        // Another process may have finished it meanwhile, which makes a free check.
        match self.folder.state(unit) {
            Ok(State::Done(other)) if other.count != result.count => self.dispute(other, result),
            Ok(State::Done(_)) => Ok(UnitStatus::Counted),
            Ok(State::Disputed(other)) => self.settle(other),
            Err(error @ JobError::Newer(_)) => Err(error),
            // A file that cannot be read just now must not cost the count.
            _ => self.folder.save(&result).map(|()| UnitStatus::Counted),
        }
    }

    /// Counts a finished unit again, with other code and other keys.
    fn verify(&mut self, first: UnitResult) -> Result<UnitStatus, JobError> {
        let second = self.count(first.unit, self.another_way(self.settings, &[&first.way]))?;
        if second.count == first.count {
            Ok(UnitStatus::Confirmed)
        } else {
            self.dispute(first, second)
        }
    }

    fn dispute(&self, mut first: UnitResult, second: UnitResult) -> Result<UnitStatus, JobError> {
        first.dispute = Some((second.count.clone(), second.way.clone()));
        self.folder.save(&first)?;
        Ok(UnitStatus::Disputed(Box::new([(first.count, first.way), (second.count, second.way)])))
    }

    fn settle(&mut self, first: UnitResult) -> Result<UnitStatus, JobError> {
        let (second_count, second_way) = first.dispute.clone().expect("a disputed unit");
        // The kernels are one source, so the judge is no kernel if that can be helped.
        let bulk = Settings { method: Method::Bulk, ..self.settings };
        let third = self.count(first.unit, self.another_way(bulk, &[&first.way, &second_way]))?;
        if [&first.count, &second_count].contains(&&third.count) {
            self.folder
                .save(&third)
                .map(|()| UnitStatus::Settled(Box::new((third.count, third.way))))
        } else {
            self.dispute(first, third)
        }
    }

    /// The `preferred` settings, or if that way has been `used`, the fastest that has not.
    /// A first count merges in frontiers, so this merges in the table.
    fn another_way(&self, preferred: Settings, used: &[&Way]) -> Settings {
        let with = |method, kernel| Settings { method, kernel, ..self.settings };
        let kernels = Kernel::available().map(|kernel| with(Method::Fastest, kernel));
        let methods = [Method::Bulk, Method::Make].map(|method| with(method, Kernel::Scalar));
        let mut ways = [preferred].into_iter().chain(kernels).chain(methods);
        let way = ways.find(|way| !used.contains(&&Way::of(way))).expect("three ways on any CPU");
        Settings { table_only: true, ..way }
    }

    fn count(&mut self, index: usize, wanted: Settings) -> Result<UnitResult, JobError> {
        let (unit, start) = (self.folder.unit(index)?, Instant::now());
        // Each table has keys of its own, so no collision can happen twice.
        let settings = Settings { salt: RandomState::new().hash_one(()), ..wanted };
        let Manifest { task, ply, .. } = &self.folder.manifest;
        let (count, bytes) =
            task.count(&unit, *ply, settings, self.monitor).map_err(|error| match error {
                PerftError::OutOfMemory if task.gathers.unique => {
                    JobError::NoRoom { unit: index, mib: settings.hash_bytes / MIB }
                }
                _ => error.into(),
            })?;
        self.bytes = self.bytes.max(bytes);
        // A unit that had a share of the threads is charged that share of the time.
        let seconds =
            start.elapsed().as_secs_f64() * settings.threads as f64 / self.all_threads as f64;
        Ok(UnitResult::new(
            &self.folder.identity,
            index,
            count,
            &Settings { threads: self.all_threads, ..settings },
            seconds,
        ))
    }
}
