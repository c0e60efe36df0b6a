//! A job on disk.
//!
//! ```text
//! job.txt          written last, so a folder that has it has a whole plan
//! units/K.txt
//! results/K.txt    appears whole or not at all
//! results/K.spare  stands in for a result that could not be replaced
//! ```
//!
//! Nothing is locked, and only results ever change. So any number of processes may work in one
//! folder, and any of them may die at any moment.

use super::frame::{Checksum, Flaw};
use super::{Count, JobError, Manifest, Plan, Unit, UnitResult};
use crate::count::{PerftError, for_each_index};
use crate::files::atomic;
use crate::files::sharing::patiently;
use crate::text::order::Order;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const MANIFEST: &str = "job.txt";
const UNITS: &str = "units";
const RESULTS: &str = "results";
const FOREIGN: &str = "foreign";
/// Above the largest file that a job can have.
const MAX_BYTES: u64 = 1 << 29;
/// Waiting for the disk takes no core, and it serves many requests in one flush.
const WRITERS: usize = 16;

pub struct Folder {
    pub path: PathBuf,
    pub manifest: Manifest,
    pub identity: Checksum,
}

/// How far one unit is.
#[derive(Debug)]
pub enum State {
    Done(UnitResult),
    Missing,
    Damaged,
    /// The result is sound, but of another job or another unit.
    Foreign(UnitResult),
    /// Two counts differ.
    Disputed(UnitResult),
}

/// The state of all units.
#[derive(Default)]
pub struct Survey {
    pub done: Vec<UnitResult>,
    pub missing: Vec<usize>,
    pub damaged: Vec<usize>,
    pub foreign: Vec<usize>,
    pub disputed: Vec<usize>,
}

impl Survey {
    /// The units that are not done, in order.
    pub fn unfinished(&self) -> Vec<usize> {
        let mut units = [&self.missing[..], &self.damaged, &self.foreign, &self.disputed].concat();
        units.order_by_key(|&unit| unit);
        units
    }

    /// The time that the finished units took.
    pub fn seconds(&self) -> f64 {
        self.done.iter().fold(0.0, |sum, done| sum + done.seconds)
    }

    /// What the others would take at the same pace, once there is a pace.
    pub fn seconds_left(&self) -> Option<f64> {
        let (done, left) = (self.done.len() as f64, self.unfinished().len() as f64);
        (done > 0.0).then(|| self.seconds() / done * left)
    }

    /// The sum of the finished units.
    pub fn total(&self) -> Result<Count, PerftError> {
        Count::sum(self.done.iter().map(|done| &done.count))
    }
}

impl Folder {
    /// Fails if a job, or a part of one, is there already.
    pub fn check_free(path: &Path) -> Result<(), JobError> {
        let mut ours = [MANIFEST, UNITS, RESULTS].into_iter().map(|name| path.join(name));
        match ours.find(|path| path.symlink_metadata().is_ok()) {
            Some(taken) => Err(JobError::Taken(taken)),
            None if path.exists() && !path.is_dir() => Err(JobError::Taken(path.to_owned())),
            None => Ok(()),
        }
    }

    pub fn create(path: &Path, plan: &Plan) -> Result<Folder, JobError> {
        Folder::check_free(path)?;
        let failed = |error| JobError::Write(path.to_owned(), error);
        fs::create_dir_all(path).map_err(failed)?;
        let draft = tempfile::Builder::new().prefix(".draft-").tempdir_in(path).map_err(failed)?;
        let units = write_units(&draft.path().join(UNITS), plan).map_err(failed)?;
        let manifest = Manifest { task: plan.task.clone(), ply: plan.ply, units };
        let framed = manifest.frame();
        atomic::write(&draft.path().join(MANIFEST), framed.text.as_bytes()).map_err(failed)?;

        // A folder that has files cannot be replaced, so of two plans at once only one gets past.
        for name in [UNITS, MANIFEST] {
            atomic::rename(&draft.path().join(name), &path.join(name))
                .map_err(|error| Folder::check_free(path).err().unwrap_or(failed(error)))?;
        }
        fs::create_dir_all(path.join(RESULTS)).map_err(failed)?;
        atomic::sync_folder(path);
        Ok(Folder { path: path.to_owned(), manifest, identity: framed.checksum })
    }

    pub fn open(path: &Path) -> Result<Folder, JobError> {
        let file = path.join(MANIFEST);
        let bytes = read(&file)?.ok_or_else(|| JobError::NoJob(path.to_owned()))?;
        let (manifest, identity) = Manifest::read(&bytes).map_err(|flaw| broken(file, flaw))?;
        Ok(Folder { path: path.to_owned(), manifest, identity })
    }

    pub fn units(&self) -> usize {
        self.manifest.units.len()
    }

    pub fn unit(&self, index: usize) -> Result<Unit, JobError> {
        let path = numbered(&self.path.join(UNITS), index);
        let Some(bytes) = read(&path)? else {
            return Err(JobError::BrokenPlan { path, cause: "is missing".to_owned() });
        };
        match Unit::read(&bytes, &self.manifest.task) {
            Ok((unit, checksum)) if checksum == self.manifest.units[index] => Ok(unit),
            Ok(_) => Err(JobError::BrokenPlan { path, cause: "is not this job's".to_owned() }),
            Err(flaw) => Err(broken(path, flaw)),
        }
    }

    pub fn state(&self, index: usize) -> Result<State, JobError> {
        let path = self.result_path(index);
        Ok(match read(&path)?.map(|bytes| UnitResult::read(&bytes)) {
            None => State::Missing,
            Some(Err(Flaw::Newer)) => return Err(JobError::Newer(path)),
            Some(Err(_)) => State::Damaged,
            Some(Ok(found)) if found.job != self.identity || found.unit != index => {
                State::Foreign(found)
            }
            Some(Ok(found)) if !self.manifest.fits(&found.count) => State::Damaged,
            Some(Ok(found)) if found.dispute.is_some() => State::Disputed(found),
            Some(Ok(found)) => State::Done(found),
        })
    }

    pub fn survey(&self) -> Result<Survey, JobError> {
        let mut survey = Survey::default();
        for index in 0..self.units() {
            match self.state(index)? {
                State::Done(result) => survey.done.push(result),
                State::Missing => survey.missing.push(index),
                State::Damaged => survey.damaged.push(index),
                State::Foreign(_) => survey.foreign.push(index),
                State::Disputed(_) => survey.disputed.push(index),
            }
        }
        Ok(survey)
    }

    /// Fails now if a result could not be saved later.
    pub fn try_saving(&self) -> Result<(), JobError> {
        let results = self.path.join(RESULTS);
        // A copy that was sent to another host may lack the folder.
        let tried =
            fs::create_dir_all(&results).and_then(|()| atomic::try_place(&self.result_path(0)));
        tried.map_err(|error| JobError::Write(results, error))
    }

    /// Windows does not replace a file that another program holds open. The result then goes into
    /// a spare one.
    pub fn save(&self, result: &UnitResult) -> Result<(), JobError> {
        let (path, text) = (self.result_path(result.unit), result.frame().text);
        let spare = self.spare_path(result.unit);
        atomic::write(&path, text.as_bytes())
            .or_else(|cause| atomic::write(&spare, text.as_bytes()).or(Err(cause)))
            .map_err(|cause| JobError::Unsaved { path, cause, text: text.trim_end().to_owned() })
    }

    /// Gives a spare result its usual name, unless that file is still in use.
    pub fn retire_spare(&self, index: usize) {
        let spare = self.spare_path(index);
        if spare.is_file() {
            let _ = fs::rename(&spare, spare.with_extension("txt"));
        }
    }

    /// Keeps a result that is about to be replaced, because its own job may have no other copy.
    pub fn set_aside(&self, foreign: &UnitResult) -> Result<(), JobError> {
        let folder = self.path.join(FOREIGN).join(foreign.job.to_string());
        let text = foreign.frame().text;
        let kept = fs::create_dir_all(&folder)
            .and_then(|()| atomic::write(&numbered(&folder, foreign.unit), text.as_bytes()));
        kept.map_err(|error| JobError::Write(folder, error))
    }

    /// While a unit has a spare file, that one is the newer, so it alone is read and written.
    fn result_path(&self, index: usize) -> PathBuf {
        let spare = self.spare_path(index);
        if spare.is_file() { spare } else { spare.with_extension("txt") }
    }

    fn spare_path(&self, index: usize) -> PathBuf {
        self.path.join(RESULTS).join(format!("{index}.spare"))
    }
}

fn numbered(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index}.txt"))
}

fn write_units(folder: &Path, plan: &Plan) -> io::Result<Vec<Checksum>> {
    fs::create_dir(folder)?;
    let checksums = vec![OnceLock::new(); plan.units.len()];
    for_each_index(plan.units.len(), WRITERS, |index| {
        let framed = Unit::frame(&plan.units[index]);
        let mut file = File::create_new(numbered(folder, index))?;
        file.write_all(framed.text.as_bytes())?;
        checksums[index].get_or_init(|| framed.checksum);
        atomic::sync(&file)
    })?;
    atomic::sync_folder(folder);
    Ok(checksums.into_iter().filter_map(OnceLock::into_inner).collect())
}

/// The bytes, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, JobError> {
    let mut bytes = Vec::new();
    match patiently(|| File::open(path))
        .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
    {
        Ok(_) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(JobError::Read(path.to_owned(), error)),
    }
}

fn broken(path: PathBuf, flaw: Flaw) -> JobError {
    match flaw {
        Flaw::Newer => JobError::Newer(path),
        _ => JobError::BrokenPlan { path, cause: flaw.to_string() },
    }
}
