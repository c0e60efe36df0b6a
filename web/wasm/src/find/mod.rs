//! Find my bug. Each request brings the pastes that it is about, so a worker can be stopped and
//! replaced at any time. `comparison` and `verdict` are the replies to counts, and `trace` the one to
//! a trace. Either may end in a `finding`.

mod comparison;
mod finding;
mod trace;
mod verdict;

use crate::game::PositionText;
use crate::refusal::Result;
use comparison::Compared;
use perftwise::Position;
use perftwise::internals::{Counter, Settings};
use perftwise::workshop::debug::{Dialogue, Question, Turn};
use perftwise::workshop::text::clean;
use perftwise::workshop::text::evidence::{Context, Root, Truth};
use perftwise::workshop::text::number::grouped;
use serde::Deserialize;
use std::sync::LazyLock;
pub use trace::trace;
use verdict::Next;

/// Fifty to a line, on as many lines as the command line takes.
const MAX_CHARACTERS: usize = 1_000_000;

static COUNTER: LazyLock<Counter> = LazyLock::new(|| {
    let settings = Settings { hash_bytes: 128 << 20, ..Settings::default() };
    Counter::new(settings).expect("a table starts empty")
});
static TRUTH: LazyLock<Truth<'static>> = LazyLock::new(|| Truth::new(&COUNTER));
thread_local! {
    static DIALOGUE: Dialogue<'static> = Dialogue::new(&TRUTH);
}

#[derive(Deserialize)]
pub struct Paste {
    /// That of the question, or else the one on the board.
    position: PositionText,
    /// That of the question, if it answers one.
    depth: Option<u32>,
    /// Nothing, if the question is passed over.
    text: Option<String>,
}

impl Paste {
    fn turn(&self) -> Result<Turn> {
        let text = self.text.as_deref().unwrap_or_default();
        if text.chars().count() > MAX_CHARACTERS {
            let most = grouped(MAX_CHARACTERS as u128);
            return Err(format!("the text is longer than the limit of {most} characters").into());
        }
        let lines: Vec<_> = clean(text).lines().map(str::to_owned).collect();
        let (root, _) = Root::read(self.position.text()?, None)?;
        let Some(depth) = self.depth else {
            // The board always shows something, so the start position is no choice of the reader's.
            let is_root_given = root != Root::of(&Position::start(), &[]);
            let context = Context { root: &root, is_root_given, variant: None, truth: &TRUTH };
            return Ok(Turn::opening(&lines, &context)?);
        };
        Ok(match self.text {
            Some(_) => Turn::answer(Question { root, depth }, &lines, &TRUTH)?,
            None => Turn::skipping(Question { root, depth }),
        })
    }

    pub fn compare(&self) -> Result<Compared> {
        Compared::new(&self.turn()?, &TRUTH)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pastes {
    pastes: Vec<Paste>,
    /// Whether the reader wants the verdict now.
    is_over: bool,
}

impl Pastes {
    pub fn next(&self) -> Result<Next> {
        let turns: Vec<_> = self.pastes.iter().map(Paste::turn).collect::<Result<_>>()?;
        DIALOGUE.with(|it| Next::new(it, &turns, self.is_over))
    }
}
