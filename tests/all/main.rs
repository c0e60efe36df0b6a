//! The tests from outside the crate. They are one program, because each more would be linked anew.

mod docs;
mod layers;
mod library;
mod search;

#[cfg(feature = "internals")]
mod counting;
#[cfg(feature = "internals")]
mod cozy;
#[cfg(feature = "internals")]
mod cut;
#[cfg(feature = "internals")]
mod engine_api;
#[cfg(feature = "internals")]
mod estimate;
#[cfg(feature = "internals")]
mod frontier;
#[cfg(feature = "internals")]
mod generators;
#[cfg(feature = "internals")]
mod samples;
#[cfg(feature = "internals")]
mod statistics;
#[cfg(feature = "internals")]
mod sweep;

#[cfg(feature = "workshop")]
mod dialogue;
#[cfg(feature = "workshop")]
mod mutants;
#[cfg(feature = "workshop")]
mod rules_suite;

#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod common;
#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "cli")]
mod debug;
#[cfg(feature = "cli")]
mod diagnose;
#[cfg(feature = "cli")]
mod engine;
#[cfg(feature = "workshop")]
mod evidence;
#[cfg(feature = "cli")]
mod example_engine;
#[cfg(feature = "cli")]
mod faults;
#[cfg(feature = "cli")]
mod hints;
#[cfg(feature = "cli")]
mod job;
#[cfg(feature = "cli")]
mod learning;
#[cfg(feature = "cli")]
mod outputs;
#[cfg(feature = "cli")]
mod paste;
#[cfg(feature = "cli")]
mod perft;
#[cfg(feature = "cli")]
mod pgn;
#[cfg(feature = "cli")]
mod pictures;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod promises;
#[cfg(feature = "cli")]
mod quirks;
#[cfg(feature = "cli")]
mod suite;
#[cfg(feature = "cli")]
mod suite_forms;
#[cfg(feature = "cli")]
mod suite_source;
#[cfg(feature = "cli")]
mod suite_tables;
#[cfg(feature = "cli")]
mod trace;

#[cfg(feature = "cli")]
mod uci;
#[cfg(feature = "cli")]
mod verdicts;
