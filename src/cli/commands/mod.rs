//! One file for each command.

mod bench;
mod book;
mod completions;
mod connect4;
mod course;
mod debug;
mod diagnose;
mod explain;
mod fen;
mod job;
mod moves;
mod perft;
mod pgn;
mod play;
mod search;
mod starter;
mod suite;
mod trace;
mod train;
mod uci;

use super::console::Console;
use super::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Perft(perft::Options),
    Suite(suite::Options),
    Debug(debug::Options),
    Trace(trace::Options),
    Diagnose(diagnose::Options),
    Course(course::Options),
    Starter(starter::Options),
    Bench(bench::Options),
    Job(job::Options),
    Moves(moves::Options),
    Fen(fen::Options),
    Explain(explain::Options),
    Train(train::Options),
    Connect4(connect4::Options),
    Search(search::Options),
    Play(play::Options),
    Uci(uci::Options),
    Pgn(pgn::Options),
    Book(book::Options),
    Completions(completions::Options),
}

impl Command {
    /// What clap cannot check, because it depends on another argument.
    pub fn check(&self) -> std::result::Result<(), String> {
        match self {
            Command::Diagnose(options) => options.numbers().map(drop),
            _ => Ok(()),
        }
    }

    pub fn run(&self, console: &Console) -> Result {
        match self {
            Command::Perft(options) => perft::run(options, console),
            Command::Suite(options) => suite::run(options, console),
            Command::Debug(options) => debug::run(options, console),
            Command::Trace(options) => trace::run(options, console),
            Command::Diagnose(options) => diagnose::run(options, console),
            Command::Course(options) => course::run(options, console),
            Command::Starter(options) => starter::run(options, console),
            Command::Uci(options) => uci::run(options, console),
            Command::Bench(options) => bench::run(options, console),
            Command::Job(options) => job::run(options, console),
            Command::Explain(options) => explain::run(options, console),
            Command::Train(options) => train::run(options, console),
            Command::Connect4(options) => connect4::run(options, console),
            Command::Search(options) => search::run(options, console),
            Command::Play(options) => play::run(options, console),
            Command::Pgn(options) => pgn::run(options, console),
            Command::Book(options) => book::run(options, console),
            Command::Moves(options) => moves::run(options, console),
            Command::Fen(options) => fen::run(options, console),
            Command::Completions(options) => completions::run(options, console),
        }
    }
}
