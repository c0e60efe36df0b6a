//! The link to another engine. Perft is no part of UCI, so each engine has its own way.
//!
//! - `shell` splits a command, `program` finds what to run, and `process` runs it. `reaper` sees
//!   that it ends.
//! - `handshake` finds which protocol it speaks, and `probe` which words of `dialect` make it count.
//! - `guess` tries one set of words, `transcript` listens to the reply, and `help` suggests more.
//! - `quirks` finds what else it can and cannot do. The result is a `profile`.
//! - `link` asks it questions by that profile, once `greet` has said the first words.
//! - `learner` is a generator that is not finished, and `lister` asks one that cannot count yet, in
//!   the words that `lister_probe` finds.

mod dialect;
mod error;
mod greet;
mod guess;
mod handshake;
mod help;
mod learner;
mod link;
mod lister;
mod lister_probe;
mod log;
mod probe;
mod process;
mod profile;
mod program;
mod quirks;
pub mod reaper;
pub mod shell;
mod transcript;

pub use dialect::{Dialect, Greeting};
pub use error::{Cause, EngineError};
pub use learner::{Contact, Learner};
pub use link::Engine;
pub use log::Log;
pub use profile::{Profile, Spec};
pub use program::words_of;
pub use quirks::Probes;
