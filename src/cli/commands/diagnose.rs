//! `perftwise diagnose`

use crate::cli::console::{Console, Report};
use crate::cli::counting::{parse_depth, quick_counter};
use crate::cli::failure::{Result, Status};
use crate::cli::json::AsText;
use crate::cli::position::PositionOptions;
use crate::cli::progress::watch;
use crate::cli::style::{Style, Styled, wrap};
use crate::count::{Monitor, all_cores};
use crate::mistakes::diagnose::{Diagnosis, Inquiry};
use crate::mistakes::witness::{Witness, best_witness};
use crate::mistakes::{Mistake, Mistakes};
use crate::text::number::{parse_limit, parse_signed, plural};
use serde::Serialize;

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
        watch(console, "diagnose", &monitor, || inquiry.run())?;

    let shown = &candidates[..candidates.len().min(MOST_SHOWN)];
    let test = best_witness(shown).map(|Witness { position, depth, expected, counts }| Test {
        fen: position.to_string(),
        depth,
        expected: AsText(expected),
        counts: counts.into_iter().take(shown.len()).map(AsText).collect(),
    });
    console.report(&Diagnosed {
        fen: position.to_string(),
        depth,
        count: AsText(count),
        expected: AsText(expected),
        candidates: candidates.into_iter().map(Candidate::new).collect(),
        test,
        untried,
        max_nodes,
    })
}

#[derive(Serialize)]
struct Diagnosed {
    fen: String,
    depth: u32,
    count: AsText<i128>,
    expected: AsText<u128>,
    candidates: Vec<Candidate>,
    test: Option<Test>,
    untried: usize,
    #[serde(skip)]
    max_nodes: u128,
}

#[derive(Serialize)]
struct Candidate {
    mistakes: Vec<&'static str>,
    explanation: String,
}

impl Candidate {
    fn new(mistakes: Mistakes) -> Candidate {
        let explain = |mistake: Mistake| format!("{} {}", mistake.description(), mistake.fix());
        Candidate {
            mistakes: mistakes.iter().map(Mistake::id).collect(),
            explanation: mistakes.iter().map(explain).collect::<Vec<_>>().join(" "),
        }
    }
}

/// A count that tells the candidates apart.
#[derive(Serialize)]
struct Test {
    fen: String,
    depth: u32,
    expected: AsText<u128>,
    /// One for each candidate that is shown.
    counts: Vec<AsText<i128>>,
}

impl Report for Diagnosed {
    fn status(&self) -> Status {
        let is_unexplained = self.surplus() != 0 && self.candidates.is_empty();
        if is_unexplained { Status::CheckFailed } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        let Diagnosed { depth, count, expected, untried, max_nodes, .. } = self;
        if self.surplus() == 0 {
            console.print(format!("{count} is the right count for depth {depth}."))?;
        } else {
            let side = if self.surplus() > 0 { "many" } else { "few" };
            let by = self.surplus().unsigned_abs();
            console.print(format!("The right count is {expected}. Yours is {by} too {side}.\n"))?;
            self.print_candidates(console)?;
        }
        if *untried > 0 {
            console.warn(format!(
                "the limit of {max_nodes} nodes left {untried} mistakes or pairs untried; \
                 use the lowest depth at which your count is wrong, or raise --max-nodes"
            ));
        }
        Ok(())
    }
}

impl Diagnosed {
    fn surplus(&self) -> i128 {
        self.count.0.saturating_sub_unsigned(self.expected.0)
    }

    fn print_candidates(&self, console: &Console) -> Result {
        let (lead, purpose) = match self.candidates.len() {
            0 => {
                let advice = "No mistake or pair of mistakes that was tried gives this count. \
                    `perftwise debug --engine CMD` or `perftwise debug --paste` will find the fault.";
                return console.print(wrap(advice, ""));
            }
            1 => ("This gives", "confirm it"),
            _ => ("Each of these gives", "tell them apart"),
        };
        console.print(format!("{lead} exactly your count:"))?;
        for Candidate { mistakes, explanation } in self.candidates.iter().take(MOST_SHOWN) {
            console.print(Styled::from("  ") + Style::Strong.paint(mistakes.join(" + ")))?;
            console.print(wrap(explanation, "    "))?;
        }
        if let Some(others @ 1..) = self.candidates.len().checked_sub(MOST_SHOWN) {
            console.print(format!("  and {}", plural(others, "other")))?;
        }
        let Some(Test { fen, depth, expected, counts }) = &self.test else { return Ok(()) };
        let request = format!("\nTo {purpose}, count to depth {depth} from ");
        console.print(Styled::from(request) + Style::Accent.paint(fen))?;
        console.print(format!("  {expected:>6}  is right"))?;
        for (Candidate { mistakes, .. }, count) in self.candidates.iter().zip(counts) {
            console.print(format!("  {count:>6}  {}", mistakes.join(" + ")))?;
        }
        Ok(())
    }
}
