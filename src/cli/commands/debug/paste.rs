//! The dialogue of `debug --paste` on standard input.

use crate::cli::console::Console;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::pastes;
use crate::cli::style::{Styled, wrap};
use crate::debug::{Dialogue, Question, Refusal, Step, Survey, Turn, ends_with_empty_lines};
use crate::text::evidence::Truth;
use crate::text::number::ranges;
use crate::text::output::MAX_LINES;

/// The lines of standard input that no answer has used yet.
struct Input<I> {
    pastes: I,
    pending: Vec<String>,
    is_closed: bool,
    /// Whether the last text that it held was not understood.
    is_unclear: bool,
}

/// Asks until the dialogue or the input ends.
pub fn lead(dialogue: &Dialogue<'_>, truth: &Truth<'_>, console: &Console) -> Result<Survey> {
    let mut input =
        Input { pastes: pastes(), pending: Vec::new(), is_closed: false, is_unclear: false };
    let mut turns = Vec::new();
    loop {
        // The empty lines that ended the last answer do not end this one.
        input.pending.drain(..input.pending.iter().take_while(|it| it.trim().is_empty()).count());
        let is_over = input.is_closed && input.pending.is_empty();
        let (question, reason) = match dialogue.next(&turns, false)? {
            Step::Ask(question, reason) => (*question, reason),
            Step::Done(mut survey) => {
                let last = turns.last().and_then(|it: &Turn| it.question.as_ref());
                if last.is_some_and(|it| it.may_hold_count(&input.pending, truth)) {
                    console.tell("The input goes on with counts that answer no question.");
                    survey.unclear += 1;
                }
                return Ok(*survey);
            }
        };
        if is_over {
            // Of what the last paste has led to, only a doubt about it is still worth saying.
            let Step::Done(mut survey) = dialogue.next(&turns, true)? else {
                unreachable!("it is over")
            };
            reason
                .into_iter()
                .filter(|_| survey.unclear > 0)
                .for_each(|it| console.tell(wrap(it, "")));
            survey.unclear += usize::from(input.is_unclear);
            return Ok(*survey);
        }
        request(&question, reason, console);
        turns
            .extend(input.answer(question, truth, console)?.inspect(|it| acknowledge(it, console)));
    }
}

fn request(Question { root, depth }: &Question, reason: Option<String>, console: &Console) {
    let mut lines: Vec<Styled> = vec![Styled::default()];
    lines.extend(reason.map(|it| wrap(it, "")));
    lines.push(format!("Run your divide to depth {depth} on this position:\n  position fen {root}\n  go perft {depth}").into());
    lines.push("Paste the output. If nothing happens, add two empty lines.".into());
    lines.extend(
        (!root.moves.is_empty()).then(|| "Type `skip` if it cannot play moves first.".into()),
    );
    console.tell(Styled::join(lines, "\n"));
}

fn acknowledge(turn: &Turn, console: &Console) {
    let Some(paste) = turn.paste() else { return };
    let (seen, ours) = (&paste.observation, paste.expected);
    let yours = seen.nodes().map_or("not known".to_owned(), |it| it.to_string());
    let unused = match &ranges(&turn.left_out.iter().map(|it| it + 1).collect::<Vec<_>>())[..] {
        [] => String::new(),
        lines => format!(" Not used: a number on line {} of the paste.", lines.join(", ")),
    };
    console.tell(wrap(
        format!("Read as {}. Yours is {yours}, and ours is {ours}.{unused}", seen.contents()),
        "",
    ));
}

impl<I: Iterator<Item = Result<Vec<String>>>> Input<I> {
    /// Reads until the lines hold an answer. The end of the input is none.
    fn answer(
        &mut self,
        question: Question,
        truth: &Truth<'_>,
        console: &Console,
    ) -> Result<Option<Turn>> {
        loop {
            let word = self.pending.iter().position(|line| matches!(line.trim(), "skip" | "quit"));
            let lines = &self.pending[..word.unwrap_or(self.pending.len())];
            let has_ended = self.is_closed || word.is_some() || ends_with_empty_lines(lines);
            let has_text = lines.iter().any(|it| !it.trim().is_empty());
            if let Some(length) =
                question.answer_length(lines, has_ended, truth).filter(|_| has_text)
            {
                let lines: Vec<_> = self.pending.drain(..length).collect();
                let turn = Turn::answer(question.clone(), &lines, truth);
                self.is_unclear = turn.is_err();
                match turn {
                    Ok(turn) => return Ok(Some(turn)),
                    Err(refusal) => console.tell(wrap(
                        format!(
                            "That was not understood: {refusal}. Paste it again, or type `skip`."
                        ),
                        "",
                    )),
                }
            } else if let Some(at) = word {
                if self.pending.drain(..=at).next_back().is_some_and(|it| it.trim() == "quit") {
                    (self.is_closed, self.pending) = (true, Vec::new());
                    return Ok(None);
                }
                return Ok(Some(Turn::skipping(question)));
            } else if self.is_closed {
                self.pending.clear();
                return Ok(None);
            } else {
                match self.pastes.next() {
                    Some(lines) => self.pending.extend(lines?),
                    None => self.is_closed = true,
                }
                if self.pending.len() > MAX_LINES {
                    return Err(Failure::input(Refusal::TooLong));
                }
            }
        }
    }
}
