//! `perftwise diagnose`

use crate::check::catalogue::{Mistake, Mistakes};
use crate::check::diagnose::{Diagnosis, Inquiry};
use crate::check::witness::{Witness, witnesses};
use crate::cli::console::Console;
use crate::cli::counting::{parse_depth, quick_counter};
use crate::cli::failure::{Result, Status};
use crate::cli::position::PositionOptions;
use crate::cli::progress::with_progress;
use crate::cli::style::{Style, wrap};
use crate::count::{Monitor, all_cores};
use crate::number::{parse_count, parse_limit, plural};
use serde_json::json;

/// More than this many fits say little, and are only listed in JSON.
const MOST_SHOWN: usize = 8;

/// Find the classic mistakes that give exactly your wrong count
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:\n  perftwise diagnose 5 4,865,351\n  perftwise diagnose 2 2044 kiwipete"
)]
pub struct Options {
    /// The depth that you counted to
    #[arg(value_parser = parse_depth)]
    depth: u32,
    /// The count that your engine gave
    #[arg(value_parser = parse_signed, allow_hyphen_values = true)]
    count: i128,
    #[command(flatten)]
    position: PositionOptions,
    /// Most nodes to play out, over all the mistakes tried
    #[arg(long, value_name = "N", default_value = "5e9", value_parser = parse_limit)]
    max_nodes: u128,
}

fn parse_signed(text: &str) -> std::result::Result<i128, String> {
    let digits = text.strip_prefix(['-', '\u{2212}']);
    let size = i128::try_from(parse_count(digits.unwrap_or(text))?)
        .map_err(|_| "the count is too large")?;
    Ok(if digits.is_some() { -size } else { size })
}

pub fn run(options: &Options, console: &Console) -> Result {
    let &Options { depth, count, max_nodes, .. } = options;
    let (position, monitor) = (options.position.resolve(console)?, Monitor::default());
    let counter = quick_counter()?;
    let inquiry = Inquiry {
        position: &position,
        depth,
        printed: count,
        max_nodes,
        threads: all_cores(),
        counter: &counter,
        monitor: &monitor,
    };
    let Diagnosis { expected, candidates, untried } =
        with_progress(console, "diagnose", || monitor.fraction(), || inquiry.run())?;

    let surplus = count.saturating_sub_unsigned(expected);
    if surplus != 0 && candidates.is_empty() {
        console.set_status(Status::CheckFailed);
    }
    let shown = &candidates[..candidates.len().min(MOST_SHOWN)];
    let witness = best_witness(shown);
    if surplus == 0 {
        console.print(format!("{count} is the right count for depth {depth}."))?;
    } else {
        let side = if surplus > 0 { "many" } else { "few" };
        console.print(format!(
            "The right count is {expected}. Yours is {} too {side}.\n",
            surplus.unsigned_abs()
        ))?;
        print_candidates(shown, candidates.len(), witness.as_ref(), console)?;
    }
    if untried > 0 {
        console.warn(format!(
            "the limit of {max_nodes} nodes left {untried} mistakes or pairs untried; \
             use the lowest depth at which your count is wrong, or raise --max-nodes"
        ));
    }
    console.json(|| {
        let candidate = |mistakes: &Mistakes| json!({ "mistakes": ids(*mistakes), "explanation": explanation(*mistakes) });
        let test = witness.as_ref().map(|Witness { position, depth, expected, counts }| {
            let counts: Vec<_> = counts[..shown.len()].iter().map(i128::to_string).collect();
            json!({ "fen": position.to_string(), "depth": depth, "expected": expected.to_string(), "counts": counts })
        });
        json!({
            "fen": position.to_string(),
            "depth": depth,
            "count": count.to_string(),
            "expected": expected.to_string(),
            "candidates": candidates.iter().map(candidate).collect::<Vec<_>>(),
            "test": test,
            "untried": untried,
        })
    })
}

/// The small position that best tells the candidates from each other and from a right engine.
fn best_witness(candidates: &[Mistakes]) -> Option<Witness> {
    let suspects = [candidates, &[Mistakes::default()]].concat();
    let mut best: Option<Witness> = None;
    for witness in witnesses(&suspects).take_while(|_| !candidates.is_empty()) {
        if best.as_ref().is_none_or(|best| witness.groups() > best.groups()) {
            let is_perfect = witness.groups() == suspects.len();
            best = Some(witness);
            if is_perfect {
                break;
            }
        }
    }
    best
}

fn ids(mistakes: Mistakes) -> Vec<&'static str> {
    mistakes.iter().map(Mistake::id).collect()
}

fn explanation(mistakes: Mistakes) -> String {
    mistakes
        .iter()
        .map(|mistake| format!("{} {}", mistake.description(), mistake.fix()))
        .collect::<Vec<_>>()
        .join(" ")
}

fn print_candidates(
    shown: &[Mistakes],
    all: usize,
    witness: Option<&Witness>,
    console: &Console,
) -> Result {
    if shown.is_empty() {
        return console.print(wrap(
            "No mistake or pair of mistakes that was tried gives this count. \
             `perftwise debug --engine CMD` or `perftwise debug --paste` will find the fault.",
            "",
        ));
    }
    console.print(if all == 1 {
        "This gives exactly your count:"
    } else {
        "Each of these gives exactly your count:"
    })?;
    for &mistakes in shown {
        console.print(format!(
            "  {}\n{}",
            Style::Strong.paint(ids(mistakes).join(" + ")),
            wrap(&explanation(mistakes), "    ")
        ))?;
    }
    if all > shown.len() {
        console.print(format!("  and {}", plural(all - shown.len(), "other")))?;
    }
    let Some(witness) = witness else { return Ok(()) };
    let purpose = if all == 1 { "confirm it" } else { "tell them apart" };
    console.print(format!(
        "\nTo {purpose}, count to depth {} from {}",
        witness.depth,
        Style::Accent.paint(witness.position)
    ))?;
    console.print(format!("  {:>6}  is right", witness.expected))?;
    let line = |(&mistakes, count): (&Mistakes, &i128)| {
        console.print(format!("  {count:>6}  {}", ids(mistakes).join(" + ")))
    };
    shown.iter().zip(&witness.counts).try_for_each(line)
}
