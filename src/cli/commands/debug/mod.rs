//! `perftwise debug`

mod report;

use crate::cli::advice;
use crate::cli::console::Console;
use crate::cli::counting::quick_counter;
use crate::cli::engine::{self, EngineOptions, EngineUsed};
use crate::cli::failure::{Failure, Result};
use crate::cli::input::pasted_lines;
use crate::cli::position::PositionOptions;
use crate::cli::progress::watch;
use crate::cli::style::Style;
use crate::count::{MAX_DEPTH, Monitor};
use crate::debug::{Agreement, Comparison, Debugger, Hunt, Paste, PerftSource};
use crate::engine::Engine;
use crate::suite::Skip;
use crate::text::number::plural;
use report::{Agrees, Differs};
use std::time::Instant;

/// Find the bug in your move generator, and name the rule that it breaks
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true), after_help = "Examples:
  perftwise debug --engine ./my-engine
  perftwise debug kiwipete --engine \"python3 perft.py {depth} {fen}\"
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
    /// Compare at this depth [default: deepen until the counts differ]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// If nothing else fails, go on to this many random positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    random: usize,
    /// Picks the random positions
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    link: EngineOptions,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let position =
        options.position.is_given().then(|| options.position.resolve(console)).transpose()?;
    let log = options.link.open_log()?;
    let profile = options
        .engine
        .as_ref()
        .map(|command| options.link.connect(command, &log, console))
        .transpose()?;
    let (mut lines, ask) = (pasted_lines(), |request: &str| console.tell(request));
    let mut source: Box<dyn PerftSource> = match &profile {
        Some(profile) => Box::new(Engine::new(profile)),
        None => Box::new(Paste::new(&mut lines, &ask)),
    };
    let narrate = |Comparison { query, answer, expected, .. }: &Comparison| {
        let step = format!("{query}: yours {}, ours {expected}", answer.total);
        console.remark(Style::Faint.paint(step));
    };
    let (counter, monitor, start) = (quick_counter()?, Monitor::default(), Instant::now());
    let mut debugger = Debugger::new(&mut *source, &counter, &narrate);

    let hunt = Hunt {
        position: position.as_ref(),
        depth: options.depth,
        variant: options.position.variant.forced(),
        random: options.random,
        seed: options.seed,
        allow_unreachable: options.link.unreachable,
        clock: &|| start.elapsed().as_secs_f64(),
        monitor: &monitor,
    };
    let mut agreement = Agreement::default();
    let mut search = || hunt.run(&mut debugger, &mut agreement);
    // A bar would get in the way of a person who is pasting.
    let found =
        if options.paste { search() } else { watch(console, "comparing", &monitor, search) };
    for (&objection, &count) in &agreement.skips {
        let reason = advice::on_skip(Skip::Objection(objection));
        console.note(format!("skipped {}: {reason}", plural(count, "position")));
    }
    let finding = found?.map(|first| debugger.investigate(first));
    if debugger.respells_castling {
        console.note("the engine writes castling in the other notation (e1h1 for e1g1, or the reverse); that is not a wrong move");
    }
    if debugger.omits_promotion_letters {
        console
            .note("the engine prints promotions without their letters; that is not a wrong move");
    }
    if let Some(failure) = debugger.failure.as_ref().map(advice::on_no_answer) {
        console.warn(format!("the search for the cause met trouble: {failure}"));
    }
    engine::check_log(&log, console);
    let engine = profile.as_ref().map(EngineUsed::of);
    match finding {
        Some(finding) => console.report(&Differs::new(&finding, &counter, engine)?),
        None if agreement.queries == 0 => {
            Err(Failure::input("nothing was compared, which is not a pass"))
        }
        None => console.report(&Agrees::new(&agreement, engine)),
    }
}
