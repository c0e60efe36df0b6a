//! Finds the words that make an unfinished generator list its moves.

use super::dialect::{CommandTemplate, DIVIDE, GO_PERFT, PERFT, POSITION_FEN, SETBOARD};
use super::greet::is_uciok;
use super::lister::{Lister, Output, divide, excuse, parse};
use super::transcript::GRACE;
use super::{Cause, EngineError, Greeting, Spec, program};
use crate::debug::{Query, position};
use crate::text::output::{Layout, List, Notation};

/// Whichever piece was written first has a move in the first of these. The others are for a
/// generator that fails on some piece.
const SAMPLES: [&str; 4] = [
    "8/1k6/8/8/8/2P1N3/1K1RBQ2/8 w - - 0 1",
    "8/6k1/8/8/8/2K5/8/8 w - - 0 1",
    "8/6k1/8/8/4N3/2K5/8/8 w - - 0 1",
    "8/6k1/8/8/8/2K1P3/8/8 w - - 0 1",
];

/// Those with a depth come first, since a program that has no use for one mostly fails on it.
fn templates() -> [CommandTemplate; 11] {
    let arguments = |words| CommandTemplate::Arguments { words, flag: "" };
    [
        CommandTemplate::commands(Greeting::Uci, POSITION_FEN, GO_PERFT),
        arguments("{depth} {fen} {moves?}"),
        arguments("{depth} {fen} {moves}"),
        arguments("{fen} {depth} {moves?}"),
        arguments("{fen} {moves?}"),
        arguments("{fields}"),
        CommandTemplate::commands(Greeting::None, "{fen}", ""),
        CommandTemplate::commands(Greeting::None, POSITION_FEN, DIVIDE),
        CommandTemplate::commands(Greeting::None, POSITION_FEN, PERFT),
        CommandTemplate::commands(Greeting::Xboard, SETBOARD, DIVIDE),
        CommandTemplate::commands(Greeting::Xboard, SETBOARD, PERFT),
    ]
}

/// What the search for a template came to.
pub enum Search {
    Found(Lister),
    /// Nothing printed a move. If the program was silent too, it may have no moves yet.
    Silent(Lister),
    Failed(EngineError),
}

fn sample(index: usize) -> Query {
    Query::by_fen(&position(SAMPLES[index]), 1)
}

impl Lister {
    /// Tries each usual template, at depth 1.
    pub fn search(spec: &Spec) -> Result<Search, EngineError> {
        let program = program::resolve(&spec.words)?;
        let is_wanted =
            |it: &CommandTemplate| spec.dialect.is_none_or(|wanted| wanted == it.dialect());
        let wanted = match spec.is_template() {
            true => vec![CommandTemplate::USERS_OWN],
            false => templates().into_iter().filter(is_wanted).collect(),
        };
        let (mut tried, mut makeshift) = (Vec::<(Lister, Output)>::new(), None);
        for template in wanted {
            // A program that neither speaks nor ends when its input does will not for other words.
            let is_deaf = tried.first().is_some_and(|it| it.1.as_ref().is_err_and(is_silent_hang));
            if (makeshift.is_some() || is_deaf) && !template.is_one_shot() {
                break;
            }
            let (spec, program, notation) = (spec.clone(), program.clone(), Notation::Squares);
            let mut lister = Lister { spec, program, template, notation, layout: None };
            match lister.guess(&sample(0)) {
                Err(error) if error.cause.is_bad_command() => return Err(error),
                Ok(lines) if lister.learn(&sample(0), &lines) => match lister.ignores_depth(&lines)
                {
                    true => _ = makeshift.get_or_insert(lister),
                    false => return Ok(Search::Found(lister)),
                },
                output => tried.push((lister, output)),
            }
            // With commands and with arguments, and each time for the whole timeout.
            if tried.len() == 2 && tried.iter().all(|it| it.1.as_ref().is_err_and(is_silent_hang)) {
                return Err(tried.pop().and_then(|it| it.1.err()).expect("a hang"));
            }
        }
        Ok(makeshift.map_or_else(|| search_failures(tried), Search::Found))
    }

    /// Whether these lines are a list of moves which follows the position, and can be had again.
    fn learn(&mut self, query: &Query, lines: &[String]) -> bool {
        self.notation = Notation::of(lines, &query.position);
        let (list, parsed) = (self.list(query, lines), parse(query, lines));
        let ones: Vec<_> = list.moves.iter().map(|&mv| (mv, 1)).collect();
        let has_counts = |it: &Layout| it.read(&parsed).is_some_and(|it| it.sum() > Some(0));
        self.layout =
            Layout::learn(&parsed, 1, &ones).filter(|it| self.takes_depth() && has_counts(it));

        let size = |list: &List| list.moves.len() + list.garbled.len();
        let again = |query: &Query| self.guess(query).map(|lines| self.list(query, &lines));
        let kings = Query::by_fen(&position("8/8/5k2/8/8/8/3K4/8 w - - 0 1"), 1);
        !list.is_empty()
            && !is_search(lines)
            && again(query).is_ok_and(|again| size(&again) == size(&list))
            && !again(&kings).is_ok_and(|other| other == list)
    }

    /// Whether it only puts up with the depth as one more argument. `lines` are those of depth 1.
    fn ignores_depth(&self, lines: &[String]) -> bool {
        let is_given = self.template.is_one_shot() && self.takes_depth() && self.layout.is_none();
        is_given && self.guess(&sample(0).at_depth(2)).is_ok_and(|deeper| deeper == lines)
    }

    /// A wrong guess may leave it running, so once it has spoken, a short silence is the end.
    fn guess(&self, query: &Query) -> Output {
        let timeout = self.spec.base_timeout();
        self.run(query, timeout, timeout.min(2 * GRACE))
    }

    /// For a template that failed: whether it works with fewer pieces, or is at least understood.
    fn retry(&mut self, error: &EngineError) -> (bool, bool) {
        let mut is_understood = excuse(error).is_some();
        for query in (1..SAMPLES.len()).map(sample) {
            let Ok(lines) = self.guess(&query) else { break };
            if self.learn(&query, &lines) {
                return (true, true);
            }
            is_understood |= is_blank(&lines);
        }
        (false, is_understood)
    }
}

fn search_failures(mut tried: Vec<(Lister, Output)>) -> Search {
    let mut unfinished = None;
    for (lister, output) in &mut tried {
        let (works, is_understood) = match output {
            // It may know the words, and have no move to count.
            Ok(lines) => (false, has_no_nodes(lines) && speaks_uci(lines)),
            Err(error) if !lister.template.is_one_shot() && is_silent_hang(error) => (false, false),
            Err(error) => lister.retry(error),
        };
        if works {
            return Search::Found(lister.clone());
        } else if is_understood {
            unfinished.get_or_insert(lister.clone());
        }
    }
    // The evidence that is worth showing is that of the template which it most likely expects.
    let unlikeliness = |(lister, output): &(Lister, Output)| {
        let lines = output.as_ref().unwrap_or_else(|error| &error.exchange);
        let has_total = output.as_ref().is_ok_and(|lines| has_no_nodes(lines));
        let is_refused = output.as_ref().is_err_and(is_about_arguments);
        (
            !speaks_uci(lines),
            !has_total,
            is_refused,
            !lister.template.is_one_shot(),
            lister.takes_depth(),
        )
    };
    match (unfinished, tried.into_iter().min_by_key(unlikeliness)) {
        // A depth that is taken for a move can lead to a part that is not written, too.
        (Some(other), Some((lister, Ok(lines))))
            if other.template.is_one_shot() && !lister.takes_depth() && is_blank(&lines) =>
        {
            Search::Found(lister)
        }
        (Some(lister), _) => Search::Found(lister),
        (_, Some((_, Ok(lines)))) if is_search(&lines) => Search::Failed(Cause::Search.into()),
        (_, Some((lister, Ok(lines)))) if is_blank(&lines) => Search::Silent(lister),
        (_, Some((lister, Ok(lines)))) => Search::Failed(EngineError {
            query: Some(format!("{}, for {}", lister.template, SAMPLES[0])),
            exchange: lines.iter().take(8).map(|it| format!("< {it:.200}")).collect(),
            ..Cause::NoMoves.into()
        }),
        (_, Some((_, Err(error)))) => Search::Failed(error),
        (_, None) => Search::Failed(Cause::NoMoves.into()),
    }
}

/// Whether it failed at the very place where it takes its arguments or its input.
fn is_about_arguments(error: &EngineError) -> bool {
    let last = error.stderr[error.stderr.len().saturating_sub(3)..].join(" ").to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| last.contains(word));
    has(&["usage", "eoferror", "invalid literal", "numberformat"])
        || (has(&["argv"]) && has(&["indexerror", "valueerror"]))
}

/// An engine that has no perft takes `go perft` for `go`, and names the moves that it thinks about.
fn is_search(lines: &[String]) -> bool {
    let is_thought = |line: &String| line.starts_with("info") && line.contains(" pv ");
    lines.iter().any(is_thought)
        || (lines.iter().any(|it| it.starts_with("bestmove")) && !has_counts(lines))
}

fn has_counts(lines: &[String]) -> bool {
    divide(&sample(0), lines).is_some_and(|answer| answer.moves.is_some())
}

fn speaks_uci(lines: &[String]) -> bool {
    lines.iter().any(|line| is_uciok(line))
}

/// Whether it says that there are no moves, or says nothing.
fn is_blank(lines: &[String]) -> bool {
    !lines.iter().any(|line| line.contains(char::is_alphanumeric)) || has_no_nodes(lines)
}

fn has_no_nodes(lines: &[String]) -> bool {
    divide(&sample(0), lines).is_some_and(|answer| answer.total == 0)
}

/// Whether it never printed a line, nor ended.
fn is_silent_hang(error: &EngineError) -> bool {
    matches!(error.cause, Cause::Hang(_)) && !error.exchange.iter().any(|it| it.starts_with('<'))
}
