//! How a command ends.

use super::style::Styled;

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
        message: Styled,
    },
    /// Nobody is reading any more, so there is nothing to say.
    ClosedPipe,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(status: Status, message: impl Into<Styled>) -> Failure {
        Failure::Error { status, message: message.into() }
    }

    pub fn input(message: impl Into<Styled>) -> Failure {
        Failure::new(Status::BadInput, message)
    }
}
