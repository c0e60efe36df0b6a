//! `perftwise debug`

mod report;

use crate::check::debug::{Comparison, Debugger, Paste, hunt};
use crate::check::engine::{Engine, Fault, Oracle, Profile, Query};
use crate::chess::Position;
use crate::cli::console::Console;
use crate::cli::counting::quick_counter;
use crate::cli::engine::{self, EngineOptions};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::position::PositionOptions;
use crate::cli::progress::with_progress_if;
use crate::cli::style::Style;
use crate::count::{MAX_DEPTH, Monitor};
use crate::number::plural;
use serde_json::json;
use std::collections::BTreeMap;
use std::time::Instant;

/// Without `--depth`, deepening stops before a count that would take longer than this.
const DEEPENING_SECONDS: f64 = 20.0;
/// And at this depth, which only forced lines and the barest endgames reach in that time.
const DEEPEST: u32 = 32;
/// A fault in make may need two moves to show.
const RANDOM_DEPTH: u32 = 3;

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

/// What has been found right so far.
#[derive(Default)]
struct Agreement {
    queries: usize,
    nodes: u128,
    /// How deep the user's own position was compared.
    depth: Option<u32>,
    skips: BTreeMap<&'static str, usize>,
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
    let mut oracle: Box<dyn Oracle> = match &profile {
        Some(profile) => Box::new(Engine::new(profile)),
        None => Box::new(Paste::new(std::io::stdin().lock(), |request| console.tell(request))),
    };
    let (counter, narrate) = (quick_counter()?, |step: &Comparison| {
        console.remark(Style::Faint.paint(report::step(step)))
    });
    let mut debugger = Debugger::new(&mut *oracle, &counter, &narrate);

    let mut hunt = Hunt {
        options,
        profile: profile.as_ref(),
        debugger: &mut debugger,
        agreement: Agreement::default(),
    };
    let found = hunt.run(position.as_ref(), console);
    let agreement = hunt.agreement;
    for (reason, &count) in &agreement.skips {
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
    if let Some(trouble) = &debugger.trouble {
        console.warn(format!("the search for the cause met trouble: {trouble}"));
    }
    engine::check_log(&log, console);
    let extra = profile.as_ref().map_or(json!({}), engine::fields);
    match finding {
        Some(finding) => {
            console.set_status(Status::CheckFailed);
            report::differs(&finding, &counter, extra, console)
        }
        None if agreement.queries == 0 => {
            Err(Failure::input("nothing was compared, which is not a pass"))
        }
        None => report::agrees(&agreement, extra, console),
    }
}

/// The search for a first wrong count.
struct Hunt<'a, 'b> {
    options: &'a Options,
    profile: Option<&'a Profile>,
    debugger: &'a mut Debugger<'b>,
    agreement: Agreement,
}

impl Hunt<'_, '_> {
    fn run(
        &mut self,
        position: Option<&Position>,
        console: &Console,
    ) -> Result<Option<Comparison>> {
        let &Options { depth, random, seed, paste, .. } = self.options;
        let (variant, unreachable) =
            (self.options.position.variant.forced(), self.options.link.unreachable);
        let queries = match (position, depth) {
            (Some(position), Some(depth)) => vec![Query::by_fen(position, depth)],
            (Some(_), None) => Vec::new(),
            (None, _) if paste => hunt::few(depth),
            (None, _) => hunt::bundled(variant, depth),
        };
        if let Some(found) = position
            .filter(|_| depth.is_none())
            .map(|position| self.deepen(position))
            .transpose()?
            .flatten()
        {
            return Ok(Some(found));
        }
        let chess960 = self.profile.is_some_and(|profile| profile.plays_chess960)
            && variant != Some(crate::Variant::Standard);
        let randoms = hunt::random(seed, chess960, unreachable).take(random);
        let monitor = Monitor::default();
        monitor.begin(queries.len().saturating_add(random) as u64);
        let search = || -> Result<_> {
            for query in queries
                .into_iter()
                .chain(randoms.map(|position| Query::by_fen(&position, RANDOM_DEPTH)))
            {
                match self.ask(&query)? {
                    Some(comparison) if comparison.differs() => return Ok(Some(comparison)),
                    _ => monitor.advance(1),
                }
            }
            Ok(None)
        };
        // A bar would get in the way of a person who is pasting.
        let found = with_progress_if(!paste, console, "comparing", || monitor.fraction(), search);
        self.agreement.depth = self.agreement.depth.or(position.and(depth));
        found
    }

    fn deepen(&mut self, position: &Position) -> Result<Option<Comparison>> {
        let (mut previous_nodes, mut overhead) = (1.0, f64::MAX);
        for depth in 1..=DEEPEST {
            let start = Instant::now();
            let Some(comparison) = self.ask(&Query::by_fen(position, depth))? else { break };
            if comparison.differs() {
                return Ok(Some(comparison));
            }
            self.agreement.depth = Some(depth);
            // Starting a process takes the same time at any depth.
            let (nodes, seconds) = (comparison.expected as f64, start.elapsed().as_secs_f64());
            overhead = overhead.min(seconds);
            let is_long = if self.options.paste {
                nodes > 1e8
            } else {
                depth > 2 && (seconds - overhead) * nodes / previous_nodes > DEEPENING_SECONDS
            };
            if nodes == 0.0 || is_long {
                break;
            }
            previous_nodes = nodes;
        }
        Ok(None)
    }

    /// `None` if the position was skipped, by us or by the person.
    fn ask(&mut self, query: &Query) -> Result<Option<Comparison>> {
        // The user's own position gets the benefit of the doubt, unless its fault is plain to see.
        let is_allowed = self.options.link.unreachable
            || (self.options.position.is_given() && query.position.is_plausible());
        if let Some(reason) =
            self.profile.and_then(|profile| profile.objection(&query.position, is_allowed))
        {
            *self.agreement.skips.entry(reason).or_default() += 1;
            return Ok(None);
        }
        let comparison = match self.debugger.compare(query) {
            Err(trouble) if matches!(trouble.fault, Fault::NoInput) => return Ok(None),
            outcome => outcome?,
        };
        self.agreement.queries += 1;
        self.agreement.nodes = self.agreement.nodes.saturating_add(comparison.expected);
        Ok(Some(comparison))
    }
}
