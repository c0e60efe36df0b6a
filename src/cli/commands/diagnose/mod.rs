//! `perftwise diagnose`

mod report;
mod text;
mod understood;

use crate::cli::console::Console;
use crate::cli::counting::{parse_depth, quick_counter};
use crate::cli::failure::{Failure, Result};
use crate::cli::input::paste_to_end;
use crate::cli::position::PositionOptions;
use crate::cli::progress::watch;
use crate::cli::style::{Styled, wrap};
use crate::count::Monitor;
use crate::mistakes::clues::Clues;
use crate::mistakes::diagnose::MAX_NODES;
use crate::mistakes::{Checked, Evidence};
use crate::text::evidence::{Context, Doubt, Observation, Reading, Truth};
use crate::text::number::{parse_limit, parse_signed, plural, rounded};
use report::Diagnosed;
use std::fmt::Display;

/// Find the classic mistakes that give exactly your wrong counts
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    override_usage = "perftwise diagnose [OPTIONS] <DEPTH> <COUNT> [POSITION]...
       perftwise diagnose [OPTIONS] --paste [POSITION]...",
    after_help = "Examples:
  perftwise diagnose 5 4,865,351
  perftwise diagnose 2 2044 kiwipete
  perftwise diagnose --paste kiwipete
  ./my-perft 5 | perftwise diagnose --paste"
)]
pub struct Options {
    /// The depth that you counted to
    #[arg(required_unless_present = "paste")]
    depth: Option<String>,
    /// The count that your engine gave
    #[arg(required_unless_present = "paste", allow_hyphen_values = true)]
    count: Option<String>,
    #[command(flatten)]
    position: PositionOptions,
    /// Read your totals, tables, statistics or divides from standard input
    #[arg(long)]
    paste: bool,
    /// The largest tree on which mistakes are played out [default: 2e8]
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    max_nodes: Option<u128>,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let (counter, monitor) = (quick_counter()?, Monitor::default());
    let (truth, max_nodes) = (Truth::new(&counter), options.max_nodes.unwrap_or(MAX_NODES));
    let reading = match options.numbers().map_err(Failure::input)? {
        None => read_paste(options, &truth, console)?,
        Some((depth, count)) => {
            let blank = Observation::at(options.position.resolve_root(&[], console)?, depth);
            Reading {
                observations: vec![Observation { total: Some(count), ..blank }],
                ..Reading::default()
            }
        }
    };
    warn_of_limits(&reading.observations, max_nodes, &truth, console)?;
    let failure = reading.untold_failure();
    let evidence = Evidence::check(reading.observations, max_nodes, &truth)?;
    if let Some(doubt) = failure.filter(|_| !evidence.checked.iter().any(Checked::is_wrong)) {
        return Err(refusal(&doubt));
    }
    if options.paste {
        console.print(understood::table(&evidence, &reading.unused))?;
    }
    let inquiry = evidence.inquiry(max_nodes, &truth, &monitor);
    let (diagnosis, witness) = watch(console, "diagnose", &monitor, || inquiry.examine())?;
    let clues = Clues::of(&evidence.checked, &truth)?;
    let diagnosed = Diagnosed::new(&inquiry, &diagnosis, witness, clues, options.paste);
    console.report(&diagnosed.with_left_out(&reading.left_out, &evidence.too_large))
}

impl Options {
    /// The depth and the count. With `--paste` there are none, and the position takes their places.
    pub fn numbers(&self) -> std::result::Result<Option<(u32, i128)>, String> {
        let (Some(depth), Some(count), false) = (&self.depth, &self.count, self.paste) else {
            return Ok(None);
        };
        let invalid = |name, text, error: &dyn Display| {
            format!("invalid value '{text}' for '<{name}>': {error}")
        };
        let depth = parse_depth(depth).map_err(|error| invalid("DEPTH", depth, &error))?;
        Ok(Some((depth, parse_signed(count).map_err(|error| invalid("COUNT", count, &error))?)))
    }
}

/// What is read only in part is refused, since a diagnosis of the rest could be false.
fn read_paste(options: &Options, truth: &Truth<'_>, console: &Console) -> Result<Reading> {
    let first: Vec<_> = [&options.depth, &options.count].into_iter().flatten().cloned().collect();
    let root = &options.position.resolve_root(&first, console)?;
    console.prompt("Paste your counts, and then add two empty lines.\n");
    let is_root_given = !first.is_empty() || options.position.is_given();
    let context =
        Context { root, is_root_given, variant: options.position.variant.forced(), truth };
    let reading = Reading::of(&paste_to_end()?, &context).merged(truth);
    if let Some(doubt) = reading.doubts.iter().min_by_key(|doubt| doubt.line) {
        return Err(refusal(doubt));
    } else if reading.observations.is_empty() {
        let nothing =
            || Failure::input(format!("found no count in the text;\n  {}", Reading::FORMS));
        return Err(reading.unread().map_or_else(nothing, |doubt| refusal(&doubt)));
    }
    Ok(reading)
}

fn refusal(doubt: &Doubt) -> Failure {
    Failure::input(
        Styled::from("the text was understood only in part:\n") + wrap(doubt.to_string(), "  "),
    )
}

/// This comes before any long count.
fn warn_of_limits(
    observations: &[Observation],
    max_nodes: u128,
    truth: &Truth<'_>,
    console: &Console,
) -> Result {
    let size = |it: &Observation| truth.size(&it.root.position(), it.depth);
    let [small, large] = Evidence::sort(observations.to_vec(), max_nodes, truth);
    let past = small.iter().filter(|it| size(it) > max_nodes as f64).chain(&large);
    let Some(first) = past.clone().min_by(|a, b| size(a).total_cmp(&size(b))) else {
        return Ok(());
    };
    let position = first.root.position();
    let within =
        (1..first.depth).take_while(|&it| truth.size(&position, it) <= max_nodes as f64).last();
    let advice = match within {
        Some(depth) => {
            format!("give a shallower count, of depth {depth} or less, or raise --max-nodes")
        }
        None => "give a shallower count, or raise --max-nodes".to_owned(),
    };
    let what = format!(
        "depth {} has about {} nodes, past the limit of {}",
        first.depth,
        rounded(size(first)),
        rounded(max_nodes as f64)
    );
    if small.is_empty() {
        return Err(Failure::input(format!("{what};\n  {advice}")));
    }
    let which =
        if observations.len() == 1 { "it".to_owned() } else { plural(past.count(), "count") };
    console.warn(format!("{what},\n  so no mistake in the rules is tried on {which};\n  {advice}"));
    Ok(())
}
