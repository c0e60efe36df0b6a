//! The link to another engine. Perft is no part of UCI, so each engine has its own way.
//!
//! - `shell` splits a command, `program` finds what to run, and `process` runs it. `reaper` sees
//!   that it ends, and `usage` tells its processor time.
//! - `handshake` finds its protocol and its `manner`, and `probe` the command template of `dialect`
//!   that makes it count. `list_probe` does that for a generator which may only list its moves.
//! - `guess` tries one template, `transcript` listens to the reply, and `help` suggests more.
//! - `quirks` finds what else it can and cannot do. The result is a `profile`.
//! - `link` asks it questions by that profile, and `reply` reads each answer. `unfinished` tells a
//!   part that is not written from a crash.

mod dialect;
mod error;
mod guess;
mod handshake;
mod help;
mod link;
mod list_probe;
mod log;
mod manner;
mod probe;
mod process;
mod profile;
mod program;
mod quirks;
pub mod reaper;
mod reply;
pub mod shell;
mod transcript;
mod unfinished;
mod usage;

pub use dialect::{Dialect, Greeting};
pub use error::{Cause, EngineError};
pub use link::Engine;
pub use log::Log;
pub use profile::{Maturity, Profile, Spec};
pub use program::words_of;
pub use usage::{engines_cpu_seconds, own_cpu_seconds};
