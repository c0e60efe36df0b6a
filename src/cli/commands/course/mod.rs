//! `perftwise course`

mod class;
mod report;
mod sitting;
mod text;

use crate::cli::console::{Console, Report};
use crate::cli::counting::quick_counter;
use crate::cli::engine::{self, EngineOptions};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::input::fresh_seed;
use crate::cli::progress::watch;
use crate::count::{Monitor, all_cores, map_on_threads};
use crate::teach::course::{Course, Lesson};
use report::{Form, Results};
use sitting::Sitting;

/// Write your own move generator, with a check of each step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise starter python --output perft.py
  perftwise course --engine perft.py
  perftwise course --engine \"./moves {fen}\" --lesson pawns
  perftwise course --engine ann.py --engine ./ben --csv

To begin with, a program that is given a FEN and prints its moves is enough.
Exit status: 1 if a lesson failed, and 0 if the rest are only not started.")]
pub struct Options {
    /// Your generator's command. Repeat it for a table of several
    #[arg(long, value_name = "CMD", required = true)]
    engine: Vec<String>,
    /// Report only this lesson
    #[arg(long, value_name = "ID")]
    lesson: Option<Lesson>,
    /// Picks the random positions [default: new ones each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    link: EngineOptions,
}

pub fn run(options: &Options, console: &Console) -> Result {
    if options.link.unreachable {
        return Err(Failure::input("the course has no positions for --unreachable to add"));
    }
    options.link.protect_files(&options.engine, console);
    let log = options.link.open_log(console)?;
    let (counter, monitor) = (quick_counter()?, Monitor::default());
    let course = Course {
        seed: options.seed.unwrap_or_else(fresh_seed),
        last: options.lesson.unwrap_or(Lesson::Perft),
        counter: &counter,
        monitor: &monitor,
    };
    monitor.begin((options.engine.len() * Lesson::ALL.len()) as u64);
    let jobs = options.link.jobs.unwrap_or_else(all_cores);
    let sit = |command: &String| {
        Sitting::of(options.link.spec(command, None, &log), &course, jobs / options.engine.len())
    };
    let mut sittings =
        watch(console, "course", &monitor, || map_on_threads(&options.engine, jobs, sit));
    engine::check_log(&log, console);

    let form = match &mut sittings[..] {
        _ if options.csv => Form::Csv,
        [Sitting { checklist: Err(failure), .. }] => {
            return Err(std::mem::replace(failure, Failure::ClosedPipe));
        }
        [only] => {
            only.tell_ways(console);
            Form::Checklist
        }
        _ => Form::Table,
    };
    console.report(&Results::new(&options.engine, &sittings, options.lesson, course.seed, form))
}

impl Report for Results<'_> {
    fn status(&self) -> Status {
        self.engines.iter().map(|row| row.status).max().unwrap_or(Status::Success)
    }

    fn print(&self, console: &Console) -> Result {
        match self.form {
            Form::Checklist => console.print(text::checklist(&self.engines[0], self.seed.0)),
            Form::Table => console.print(class::table(self)),
            Form::Csv => console.print_bytes(&class::csv(self)),
        }
    }
}
