//! `perftwise train`

use crate::cli::console::Console;
use crate::cli::failure::Result;
use crate::cli::input::{fresh_seed, read_line};
use crate::cli::page::lay_out;
use crate::cli::style::{Style, wrap};
use crate::random::Random;
use crate::train::{Drill, Question, Verdict};
use serde_json::json;

/// Practise the rules, or thinking like a move generator
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  perftwise train\n  perftwise train --programmer\n  perftwise train pins count --rounds 5 --seed 7"
)]
pub struct Options {
    /// The drills to do [default: those for someone new to chess]
    #[arg(value_name = "DRILL")]
    drills: Vec<Drill>,
    /// Do the drills for programmers: pins, count and faulty
    #[arg(long, conflicts_with = "drills")]
    programmer: bool,
    /// How often to go through them [default: 1 for beginners, otherwise 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: Option<u16>,
    /// Picks the questions [default: new ones each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let (drills, rounds) = match &options.drills[..] {
        [] if options.programmer => (&Drill::FOR_PROGRAMMERS[..], 3),
        [] => (&Drill::FOR_BEGINNERS[..], 1),
        chosen => (chosen, 3),
    };
    let seed = options.seed.unwrap_or_else(fresh_seed);
    let mut random = Random::new(seed);
    // The drills that are always the same come up once.
    let order = (0..options.rounds.unwrap_or(rounds)).flat_map(|round| {
        drills
            .iter()
            .filter(move |drill| round == 0 || !matches!(drill, Drill::Setup | Drill::Opening))
    });

    console.converse("Answer on one line. `skip` shows the answer, and `quit` stops.")?;
    if rounds == 1 {
        console
            .converse("`perftwise explain rules` has the rules, and --programmer harder drills.")?;
    }
    let (mut asked, mut right) = (0, 0);
    for question in order.flat_map(|drill| drill.questions(&mut random)) {
        console.converse(format!(
            "\n{}\n\n{}",
            Style::Strong.paint(format!("Question {}", asked + 1)),
            lay_out(&question.prompt)
        ))?;
        let Some(is_right) = ask(&question, console)? else { break };
        asked += 1;
        right += u32::from(is_right);
    }
    console.print(format!(
        "\n{} (--seed {seed} gives the same questions)",
        Style::Strong.paint(format!("Score: {right} of {asked}"))
    ))?;
    console.json(|| json!({ "right": right, "asked": asked, "seed": seed.to_string() }))
}

/// Whether the reply is right, or `None` if the learner stops.
fn ask(question: &Question, console: &Console) -> Result<Option<bool>> {
    let remarks = loop {
        console.prompt("> ");
        match read_line()?.as_deref() {
            None | Some("quit" | "exit") => return Ok(None),
            Some("") => {}
            Some("skip" | "?") => break Vec::new(),
            Some(reply) => match question.answer.judge(reply) {
                Verdict::Right => {
                    return console.converse(Style::Good.paint("Right.")).map(|()| Some(true));
                }
                Verdict::Wrong(remarks) => break [vec![Style::Bad.paint("No.")], remarks].concat(),
                Verdict::Unclear(hint) => {
                    console.converse(wrap(&format!("{hint} Or type `skip` or `quit`."), ""))?
                }
            },
        }
    };
    let said =
        [remarks, vec![format!("The answer: {}", question.answer.solution())]].concat().join(" ");
    console.converse(format!("{}\n\n{}", wrap(&said, ""), lay_out(&question.explanation)))?;
    Ok(Some(false))
}
