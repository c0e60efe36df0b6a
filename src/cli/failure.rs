//! How a command ends.

use crate::count::PerftError;
use std::fmt::Display;

/// The exit statuses. If several apply, the one listed last wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    BadInput,
    EngineFailed,
    CheckFailed,
    Interrupted,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Status::Success => 0,
            Status::CheckFailed => 1,
            Status::BadInput => 2,
            Status::EngineFailed => 3,
            Status::Interrupted => 130,
        }
    }
}

/// Why a command stopped before its end.
#[derive(Debug)]
pub enum Failure {
    Error {
        status: Status,
        message: String,
    },
    /// Nobody is reading any more, so there is nothing to say.
    ClosedPipe,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Failure {
        Failure::Error { status, message: message.to_string() }
    }

    pub fn input(message: impl Display) -> Failure {
        Failure::new(Status::BadInput, message)
    }
}

impl From<PerftError> for Failure {
    fn from(error: PerftError) -> Failure {
        match error {
            PerftError::OutOfMemory => {
                Failure::input("the system refused the memory; use a smaller --hash")
            }
            _ => Failure::input(error),
        }
    }
}
