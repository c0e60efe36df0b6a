//! `perftwise train`

use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use crate::cli::input::{fresh_seed, read_line};
use crate::cli::json::AsText;
use crate::cli::page::lay_out;
use crate::cli::pager::pause;
use crate::cli::style::{Style, Styled, wrap};
use crate::teach::train::{Drill, Question, Verdict};
use serde::Serialize;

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
        [] if options.programmer => (Drill::FOR_PROGRAMMERS, 3),
        [] => (Drill::FOR_BEGINNERS, 1),
        chosen => (chosen, 3),
    };
    let seed = options.seed.unwrap_or_else(fresh_seed);
    console.converse("Answer on one line. `skip` shows the answer, and `quit` stops.")?;
    if rounds == 1 {
        console
            .converse("`perftwise explain rules` has the rules, and --programmer harder drills.")?;
    }
    let (mut asked, mut right) = (0, 0);
    for question in Drill::rounds(drills, options.rounds.unwrap_or(rounds), seed) {
        let title = Style::Strong.paint(format!("Question {}", asked + 1));
        console.converse(Styled::from("\n") + title + "\n\n" + lay_out(&question.prompt))?;
        let Some(is_right) = ask(&question, console)? else { break };
        asked += 1;
        right += u32::from(is_right);
        // The next board would push the answer off the screen.
        if !is_right && !pause("-- any key to go on, q to stop --") {
            break;
        }
    }
    console.report(&Score { right, asked, seed: AsText(seed) })
}

#[derive(Serialize)]
struct Score {
    right: u32,
    asked: u32,
    seed: AsText<u64>,
}

impl Report for Score {
    fn print(&self, console: &Console) -> Result {
        let Score { right, asked, seed } = self;
        let score = Style::Strong.paint(format!("Score: {right} of {asked}"));
        console.print(
            Styled::from("\n") + score + format!(" (--seed {seed} gives the same questions)"),
        )
    }
}

/// Whether the reply is right, or `None` if the learner stops.
fn ask(question: &Question, console: &Console) -> Result<Option<bool>> {
    let lead = loop {
        console.prompt("> ");
        match read_line()?.as_deref() {
            None | Some("quit" | "exit") => return Ok(None),
            Some("") => {}
            Some("skip" | "?") => break Styled::default(),
            Some(reply) => match question.answer.judge(reply) {
                Verdict::Right => {
                    return console.converse(Style::Good.paint("Right.")).map(|()| Some(true));
                }
                Verdict::Wrong(remarks) => {
                    break remarks
                        .iter()
                        .fold(Style::Bad.paint("No.") + " ", |lead, it| lead + it + " ");
                }
                Verdict::Unclear(hint) => {
                    console.converse(wrap(format!("{hint} Or type `skip` or `quit`."), ""))?
                }
            },
        }
    };
    // It comes last, since the explanation may be longer than the screen.
    let said = wrap(lead + format!("The answer: {}", question.answer.solution()), "");
    console.converse(Styled::from("\n") + lay_out(&question.explanation) + "\n\n" + said)?;
    Ok(Some(false))
}
