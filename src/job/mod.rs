//! Deep counts, cut into units that can be run in any order, anywhere, any number of times.
//!
//! The positions of one late ply are [cut](crate::cut) into slices, and a unit counts the lines that
//! pass through its own. So no position of that ply is counted twice.
//!
//! - `task` is what a job counts, and `plan` cuts it into units.
//! - `count` is what a unit adds up, and `estimate` says how long they all take.
//! - `format` is the text of the files, and `frame` puts the checksum on each.
//! - `folder` keeps them on disk.
//! - `run` counts units, and recounts them in another way.
//! - `slurm` writes the scripts for a cluster.

mod count;
mod estimate;
mod folder;
mod format;
mod frame;
mod plan;
mod run;
mod shard;
pub mod slurm;
mod task;

pub use count::Count;
pub use estimate::estimate;
pub use folder::{Folder, State, Survey};
pub use format::{Manifest, Unit, UnitResult, Way};
pub use frame::frame;
pub use plan::{MAX_UNITS, Plan};
pub use run::{Runner, UnitStatus, Work};
pub use shard::Shard;
pub use task::{Gathers, Task};

use crate::count::PerftError;
use std::io;
use std::path::PathBuf;

/// Why work on a job cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum JobError {
    #[error("{0} is not the folder of a job; name the one with job.txt")]
    NoJob(PathBuf),
    #[error("{0} is in the way; a job is never overwritten")]
    Taken(PathBuf),
    #[error("{0} is in a newer format; use a newer perftwise")]
    Newer(PathBuf),
    #[error(
        "{path} {cause}\n  Restore it from a copy. Or plan the same job with the same version of perftwise\n  in another folder, and take it from there."
    )]
    BrokenPlan { path: PathBuf, cause: String },
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error(
        "cannot write {path}: {cause}\nThe earlier units are safe. To keep this one too, save these lines as that file:\n{text}"
    )]
    Unsaved { path: PathBuf, cause: io::Error, text: String },
    #[error(
        "the distinct positions of unit {unit} cannot be counted in {mib} MiB, not even in slices"
    )]
    NoRoom { unit: usize, mib: usize },
    #[error(transparent)]
    Count(#[from] PerftError),
}
