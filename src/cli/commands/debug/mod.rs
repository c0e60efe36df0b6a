//! `perftwise debug`

mod paste;
mod picture;
mod report;

use crate::cli::advice;
use crate::cli::console::Console;
use crate::cli::counting::{parse_seconds, quick_counter};
use crate::cli::engine::{self, EngineOptions, EngineUsed};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::position::PositionOptions;
use crate::cli::progress::watch;
use crate::cli::style::wrap;
use crate::count::{MAX_DEPTH, Monitor};
use crate::debug::{Debugger, Dialogue, Hunt, Query, Survey};
use crate::engine::Engine;
use crate::suite::Skip;
use crate::text::evidence::{Root, Truth};
use crate::text::number::plural;
use report::Verdict;
use std::time::{Duration, Instant};

/// Find the bug in your move generator, and name the broken rule
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true), after_help = "Examples:
  perftwise debug --engine ./my-engine
  perftwise debug kiwipete --engine \"perft.py {depth} {fen}\"
  perftwise debug --engine gen.py --all
  perftwise debug --paste

Without a position, it looks through the bundled suites for one that fails.")]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
    /// Your engine's command; {fen}, {depth} and {moves} make it a template
    #[arg(long, value_name = "CMD", group = "source")]
    engine: Option<String>,
    /// Run your engine yourself, and paste its output
    #[arg(long, group = "source")]
    paste: bool,
    /// Go on past a fault, and report each distinct one
    #[arg(long, conflicts_with = "paste")]
    all: bool,
    /// The command that makes your engine print its FEN and its hash key; "" for none
    #[arg(long, value_name = "LINE", default_value = "d", value_parser = parse_line)]
    show: String,
    /// Compare at this depth [default: deepen until the counts differ]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// Look for about this long at most [default: 25]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with = "paste")]
    time: Option<Duration>,
    /// If nothing else fails, go on to this many random positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    random: usize,
    /// Picks the random positions
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    link: EngineOptions,
}

fn parse_line(text: &str) -> std::result::Result<String, &'static str> {
    if text.contains(char::is_control) { Err("write it on one line") } else { Ok(text.to_owned()) }
}

pub fn run(options: &Options, console: &Console) -> Result {
    let began = Instant::now();
    let resolve = || match options.paste {
        true => options.position.resolve_root(&[], console),
        false => options
            .position
            .resolve_game(console)
            .map(|it| Root::of(&it.positions()[0], it.moves())),
    };
    let root = options.position.is_given().then(resolve).transpose()?;
    if let Some(stale) = root.as_ref().and_then(|it| it.stale.as_ref()) {
        let or_else =
            if stale.chess960.is_some() { " If you mean Chess960, add --chess960." } else { "" };
        console.tell(wrap(format!("{}{or_else}", stale.objection()), ""));
    }
    let counter = quick_counter()?;
    let Some(command) = &options.engine else {
        let truth = Truth::new(&counter);
        let mut dialogue = Dialogue::new(&truth);
        (dialogue.start, dialogue.depth) = (root, options.depth);
        (dialogue.random, dialogue.seed) = (options.random, options.seed);
        dialogue.variant = options.position.variant.forced();
        return conclude(paste::lead(&dialogue, &truth, console)?, None, options, console);
    };
    options.link.protect_files([command], console);
    let log = options.link.open_log(console)?;
    let show = Some(options.show.as_str()).filter(|line| !line.is_empty());
    let profile = options.link.connect(command, show, &log, console)?;
    if !profile.shows_board && show.is_some_and(|line| line != "d") {
        console.warn("the engine printed no FEN and no hash key after the command of --show");
    }
    let (mut engine, monitor) = (Engine::new(&profile), Monitor::default());
    let mut debugger = Debugger::new(&mut engine, &counter);

    // Finding the dialect counts towards the time, up to what an ordinary engine needs for it.
    let spent = began.elapsed().as_secs_f64();
    let hunt = Hunt {
        start: root.map(|root| Query::new(&root.start, &root.moves, 1)),
        depth: options.depth,
        variant: options.position.variant.forced(),
        random: options.random,
        seed: options.seed,
        allow_unreachable: options.link.unreachable,
        finds_all: options.all,
        budget: options.time.map(|time| time.as_secs_f64()),
        clock: &|| began.elapsed().as_secs_f64() - (spent - 3.0).max(0.0),
        monitor: &monitor,
    };
    let mut survey = watch(console, "comparing", &monitor, || hunt.run(&mut debugger))?;
    survey.crash = survey.crash.or(debugger.failure.take());
    tell_quirks(&debugger, console);
    if survey.unclear > 0 {
        let answers = plural(survey.unclear, "answer");
        console.warn(format!("{answers} could not be read in full; a total after each would help"));
    }
    engine::check_log(&log, console);
    conclude(survey, Some(EngineUsed::of(&profile)), options, console)
}

fn conclude(
    mut survey: Survey,
    engine: Option<EngineUsed<'_>>,
    options: &Options,
    console: &Console,
) -> Result {
    advice::on_skipped(survey.skipped.iter().map(|it| Skip::Objection(it.objection)), console);
    let has_finding = !survey.faults.all.is_empty();
    let tell_answers = || {
        let answers = plural(survey.queries, "answer");
        console.note(format!("no count was wrong in the {answers} that it gave"));
    };
    match survey.crash.take() {
        Some(crash) if !has_finding => {
            tell_answers();
            let moves = survey.fatal.iter().map(|it| it.count_moves()).max().unwrap_or(0);
            if moves > 128 {
                console.note(format!("it fails where there are {moves} legal moves, so its move list may be too short"));
            }
            return Err(crash.into());
        }
        Some(crash) => console.warn(format!("on the way, {}", advice::on_no_answer(&crash))),
        None if options.paste && survey.unclear > 0 && !has_finding => {
            return Err(Failure::input(
                "a paste is still in doubt, which is neither a pass nor a fault",
            ));
        }
        None if survey.lacked_fen && !has_finding => {
            if survey.queries > 0 {
                tell_answers();
            }
            return Err(Failure::new(Status::EngineFailed, advice::NO_FEN));
        }
        None if survey.queries == 0 && !has_finding => {
            return Err(Failure::input("nothing was compared, which is not a pass"));
        }
        None => {}
    }
    console.report(&Verdict::new(&survey, options, engine))
}

/// Those that showed only during the run.
fn tell_quirks(debugger: &Debugger<'_>, console: &Console) {
    let quirks = [
        (
            debugger.respells_castling,
            "the engine writes castling as e1h1, not e1g1; that is not a wrong move",
        ),
        (
            debugger.omits_promotion_letters,
            "the engine prints promotions without their letters; that is not a wrong move",
        ),
        (debugger.needs_new_game, engine::NEEDS_NEW_GAME),
    ];
    quirks.into_iter().filter(|quirk| quirk.0).for_each(|(_, words)| console.note(words));
}
