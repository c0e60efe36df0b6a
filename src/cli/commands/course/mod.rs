//! `perftwise course`

mod class;
mod report;
mod text;

use crate::cli::console::Console;
use crate::cli::counting::quick_counter;
use crate::cli::engine::{self, EngineOptions};
use crate::cli::failure::{Failure, Result};
use crate::cli::input::fresh_seed;
use crate::cli::progress::watch;
use crate::cli::style::{Style, wrap};
use crate::count::{Monitor, all_cores, map_on_threads};
use crate::debug::{NoAnswer, Reset};
use crate::engine::shell::command_line;
use crate::engine::{Contact, Learner, Spec};
use crate::teach::course::{Checklist, Course, Lesson};
use report::{Form, Results};

/// Write your own move generator, with a check of each step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise starter python > perft.py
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

/// What became of one generator.
struct Sitting {
    contact: Option<Contact>,
    checklist: Result<Checklist>,
    /// What it said at a part that is not written yet.
    excuse: Option<String>,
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

impl Sitting {
    fn of(spec: Result<Spec>, course: &Course<'_>, jobs: usize) -> Sitting {
        let contact =
            match spec.and_then(|spec| Contact::find(&spec).map_err(|it| Failure::from(&it))) {
                Ok(contact) => contact,
                Err(failure) => {
                    return Sitting { contact: None, checklist: Err(failure), excuse: None };
                }
            };
        let mut learner = Learner::new(&contact, jobs);
        let checklist = course.run(&mut learner).map_err(NoAnswer::into);
        let excuse = learner.excuse.take();
        drop(learner);
        contact.end();
        Sitting { contact: Some(contact), checklist, excuse }
    }

    fn tell_ways(&self, console: &Console) {
        let note =
            |text: String| console.remark(wrap(Style::Accent.paint("note:") + " " + text, ""));
        match &self.contact {
            Some(Contact::Engine(profile)) => engine::tell_profile(profile, console),
            Some(Contact::Lister(lister)) => {
                if lister.program != lister.spec.words {
                    note(format!("running {}", command_line(&lister.program)));
                }
                if !lister.spec.is_template() {
                    note(format!("asking a new process each time, by {}", lister.phrasing));
                }
            }
            None => {}
        }
        if let Some(excuse) = &self.excuse {
            note(format!("it stops at a part that is not written yet: {excuse}"));
        }
        if self.checklist.as_ref().is_ok_and(|it| it.ignores_moves) {
            note("it does not play a move that follows the FEN, so make was checked in its counts. If it should, see that it prints each move just like g1f3".to_owned());
        }
        let restarts =
            matches!(&self.contact, Some(Contact::Engine(it)) if it.reset == Reset::NewProcess);
        if restarts || self.checklist.as_ref().is_ok_and(|it| it.keeps_old_position) {
            let words = "something is left over from one position to the next, so each got a new process. When you read a FEN, clear the board, the rights and the en-passant square first.";
            console.tell(wrap(Style::Caution.paint("warning:") + " " + words, ""));
        }
    }
}
