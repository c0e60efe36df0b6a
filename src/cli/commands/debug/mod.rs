//! `perftwise debug`

mod picture;
mod report;

use crate::cli::advice;
use crate::cli::console::Console;
use crate::cli::counting::{parse_seconds, quick_counter};
use crate::cli::engine::{self, EngineOptions, EngineUsed};
use crate::cli::failure::{Failure, Result};
use crate::cli::input::pastes;
use crate::cli::position::PositionOptions;
use crate::cli::progress::watch;
use crate::cli::style::{Styled, wrap};
use crate::count::{MAX_DEPTH, Monitor};
use crate::debug::{Debugger, Hunt, Paste, PerftSource, Query};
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
    options.link.protect_files(&options.engine, console);
    let log = options.link.open_log(console)?;
    let show = Some(options.show.as_str()).filter(|line| !line.is_empty());
    let connect = |command: &String| options.link.connect(command, show, &log, console);
    let profile = options.engine.as_ref().map(connect).transpose()?;
    if profile.as_ref().is_some_and(|it| !it.shows_board) && show.is_some_and(|line| line != "d") {
        console.warn("the engine printed no FEN and no hash key after the command of --show");
    }
    let (counter, monitor) = (quick_counter()?, Monitor::default());
    let mut lines = pastes().map_while(|it| it.inspect_err(|it| console.complain(it)).ok());
    let (truth, ask) = (Truth::new(&counter), |request: &str| console.tell(wrap_prose(request)));
    let mut source: Box<dyn PerftSource> = match &profile {
        Some(profile) => Box::new(Engine::new(profile)),
        None => Box::new(Paste::new(&mut lines, &ask, &truth, root.clone())),
    };
    let mut debugger = Debugger::new(&mut *source, &counter);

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
    let mut search = || hunt.run(&mut debugger);
    // A bar would get in the way of a person who is pasting.
    let mut outcome =
        if options.paste { search() } else { watch(console, "comparing", &monitor, search) }?;
    tell_quirks(&debugger, console);
    advice::on_skipped(outcome.skipped.iter().map(|it| Skip::Objection(it.objection)), console);
    if outcome.unclear > 0 {
        console.warn(format!(
            "{} could not be read in full; a total after each would help",
            plural(outcome.unclear, "answer")
        ));
    }
    engine::check_log(&log, console);

    let has_finding = !outcome.faults.all.is_empty();
    match outcome.crash.take().or(debugger.failure.take()) {
        Some(crash) if !has_finding => {
            console.note(format!(
                "no count was wrong in the {} that it gave",
                plural(outcome.queries, "answer")
            ));
            let moves = outcome.fatal.iter().map(|it| it.count_moves()).max().unwrap_or(0);
            if moves > 128 {
                console.note(format!("it fails where there are {moves} legal moves, so its move list may be too short"));
            }
            return Err(crash.into());
        }
        Some(crash) => console.warn(format!("on the way, {}", advice::on_no_answer(&crash))),
        None if outcome.queries == 0 && !has_finding => {
            return Err(Failure::input("nothing was compared, which is not a pass"));
        }
        None => {}
    }
    console.report(&Verdict::new(&outcome, options.all, profile.as_ref().map(EngineUsed::of)))
}

/// An indented line is a command, and stays whole.
fn wrap_prose(text: &str) -> Styled {
    let line =
        |it: &str| if it.starts_with(' ') || it.is_empty() { it.into() } else { wrap(it, "") };
    Styled::join(text.split('\n').map(line), "\n")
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
