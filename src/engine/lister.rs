//! Asks a generator that may do no more than print the moves of a FEN. It is started anew for each
//! query, and its answer is all that it prints until it ends.

use super::dialect::{DIVIDE, GO_PERFT, PERFT, POSITION_FEN, Phrasing, SETBOARD};
use super::greet::{is_uciok, send_options};
use super::process::{Process, Received};
use super::profile::Manner;
use super::transcript::{GRACE, is_complaint};
use super::{Cause, Dialect, EngineError, Greeting, Spec, program};
use crate::debug::{Query, position};
use crate::text::output::{Answer, Layout, Line, List, Notation};
use std::time::{Duration, Instant};

/// Whichever piece was written first has a move in the first of these. The others are for a
/// generator that fails on some piece.
const SAMPLES: [&str; 4] = [
    "8/1k6/8/8/8/2P1N3/1K1RBQ2/8 w - - 0 1",
    "8/6k1/8/8/8/2K5/8/8 w - - 0 1",
    "8/6k1/8/8/4N3/2K5/8/8 w - - 0 1",
    "8/6k1/8/8/8/2K1P3/8/8 w - - 0 1",
];

/// Those with a depth come first, since a program that has no use for one mostly fails on it.
fn phrasings() -> [Phrasing; 11] {
    let arguments = |words| Phrasing::Arguments { words, flag: "" };
    [
        Phrasing::commands(Greeting::Uci, POSITION_FEN, GO_PERFT),
        arguments("{depth} {fen} {moves?}"),
        arguments("{depth} {fen} {moves}"),
        arguments("{fen} {depth} {moves?}"),
        arguments("{fen} {moves?}"),
        arguments("{fields}"),
        Phrasing::commands(Greeting::None, "{fen}", ""),
        Phrasing::commands(Greeting::None, POSITION_FEN, DIVIDE),
        Phrasing::commands(Greeting::None, POSITION_FEN, PERFT),
        Phrasing::commands(Greeting::Xboard, SETBOARD, DIVIDE),
        Phrasing::commands(Greeting::Xboard, SETBOARD, PERFT),
    ]
}

#[derive(Clone)]
pub struct Lister {
    pub spec: Spec,
    /// The words that are run, with any interpreter.
    pub program: Vec<String>,
    pub phrasing: Phrasing,
    notation: Notation,
    /// Whether each move has a count at depth 1, so that a count of 0 means an illegal move.
    counts_each_move: bool,
}

/// What the search for a phrasing came to.
pub enum Search {
    Found(Lister),
    /// Nothing printed a move. If the program was silent too, it may have no moves yet.
    Silent(Lister),
    Failed(EngineError),
}

type Output = Result<Vec<String>, EngineError>;

fn sample(index: usize) -> Query {
    Query::by_fen(&position(SAMPLES[index]), 1)
}

impl Lister {
    /// Tries each usual phrasing, at depth 1.
    pub fn search(spec: &Spec) -> Result<Search, EngineError> {
        let program = program::resolve(&spec.words)?;
        let is_wanted = |it: &Phrasing| spec.dialect.is_none_or(|wanted| wanted == it.dialect());
        let wanted = match spec.is_template() {
            true => vec![Phrasing::TEMPLATE],
            false => phrasings().into_iter().filter(is_wanted).collect(),
        };
        let mut tried: Vec<(Lister, Output)> = Vec::new();
        for phrasing in wanted {
            let (spec, program) = (spec.clone(), program.clone());
            let mut lister = Lister {
                spec,
                program,
                phrasing,
                notation: Notation::Squares,
                counts_each_move: false,
            };
            let output = match lister.guess(&sample(0)) {
                Err(error) if error.cause.is_bad_command() => return Err(error),
                Ok(lines) if lister.learn(&sample(0), &lines) => return Ok(Search::Found(lister)),
                output => output,
            };
            tried.push((lister, output));
            // With commands and with arguments, and each time for the whole timeout.
            if tried.len() == 2 && tried.iter().all(|it| is_hang(&it.1)) {
                return Err(tried.pop().and_then(|it| it.1.err()).expect("a hang"));
            }
        }
        Ok(Lister::search_failures(tried))
    }

    /// Looks again at the phrasings that failed, with fewer pieces.
    fn search_failures(mut tried: Vec<(Lister, Output)>) -> Search {
        let mut unfinished = None;
        for (lister, output) in &mut tried {
            match output {
                // It knows the words, and has no move to count.
                Ok(lines) if has_no_nodes(lines) && speaks_uci(lines) => {
                    unfinished.get_or_insert(lister.clone());
                }
                Ok(_) => {}
                Err(error) => {
                    let mut is_understood = is_unwritten(error);
                    for query in (1..SAMPLES.len()).map(sample) {
                        match lister.guess(&query) {
                            Ok(lines) if lister.learn(&query, &lines) => {
                                return Search::Found(lister.clone());
                            }
                            Ok(lines) => is_understood |= is_blank(&lines),
                            Err(_) => break,
                        }
                    }
                    if is_understood {
                        unfinished.get_or_insert(lister.clone());
                    }
                }
            }
        }
        // The evidence that is worth showing is that of the phrasing which it most likely expects.
        let likeliness = |(lister, output): &(Lister, Output)| {
            let lines = output.as_ref().unwrap_or_else(|error| &error.exchange);
            let has_total = output.as_ref().is_ok_and(|lines| has_no_nodes(lines));
            (!speaks_uci(lines), !has_total, !lister.phrasing.is_one_shot(), lister.takes_depth())
        };
        match (unfinished, tried.into_iter().min_by_key(likeliness)) {
            (Some(lister), _) => Search::Found(lister),
            (_, Some((lister, Ok(lines)))) if is_blank(&lines) => Search::Silent(lister),
            (_, Some((lister, Ok(lines)))) => Search::Failed(EngineError {
                query: Some(format!("{}, for {}", lister.phrasing, SAMPLES[0])),
                exchange: lines.iter().take(8).map(|it| format!("< {it:.200}")).collect(),
                ..Cause::NoMoves.into()
            }),
            (_, Some((_, Err(error)))) => Search::Failed(error),
            (_, None) => Search::Failed(Cause::NoMoves.into()),
        }
    }

    /// Whether these lines are a list of moves which follows the position, and can be had again.
    fn learn(&mut self, query: &Query, lines: &[String]) -> bool {
        self.notation = Notation::of(lines, &query.position);
        let list = self.list(query, lines);
        self.counts_each_move = self.takes_depth()
            && divide(query, lines).is_some_and(|it| it.total > 0 && it.moves.is_some());
        let size = |list: &List| list.moves.len() + list.garbled.len();
        let again = |query: &Query| self.guess(query).map(|lines| self.list(query, &lines));
        let kings = Query::by_fen(&position("8/8/5k2/8/8/8/3K4/8 w - - 0 1"), 1);
        !list.is_empty()
            && again(query).is_ok_and(|again| size(&again) == size(&list))
            && !again(&kings).is_ok_and(|other| other == list)
    }

    pub fn takes_depth(&self) -> bool {
        self.has_placeholder("{depth")
    }

    pub fn takes_moves(&self) -> bool {
        let is_uci = matches!(self.phrasing, Phrasing::Commands { setup: POSITION_FEN, .. });
        is_uci || self.has_placeholder("{moves")
    }

    fn has_placeholder(&self, name: &str) -> bool {
        match self.phrasing {
            Phrasing::TEMPLATE => self.spec.words.iter().any(|word| word.contains(name)),
            Phrasing::Arguments { words, .. } | Phrasing::Commands { count: words, .. } => {
                words.contains(name)
            }
        }
    }

    /// Its dialect, or `None` if it is given only a FEN.
    pub fn dialect(&self) -> Option<Dialect> {
        self.takes_depth().then(|| self.phrasing.dialect())
    }

    /// The answer, and the words in it that are meant as moves but are none.
    pub fn ask(&self, query: &Query, timeout: Duration) -> Result<(Answer, List), EngineError> {
        let lines = self.run(query, timeout, timeout)?;
        let list = self.list(query, &lines);
        let counted = divide(query, &lines).filter(|_| self.takes_depth());
        let answer = match counted {
            Some(answer)
                if query.depth > 1 || (self.counts_each_move && answer.moves.is_some()) =>
            {
                answer
            }
            Some(Answer { total, .. }) => Answer { total, ..list.to_answer() },
            None => list.to_answer(),
        };
        Ok((answer, list))
    }

    fn list(&self, query: &Query, lines: &[String]) -> List {
        let lines: Vec<_> = lines.iter().filter(|line| !is_complaint(line)).cloned().collect();
        List::read(&lines, &query.target(), self.notation)
    }

    /// A wrong guess may leave it running, so once it has spoken, a short silence is the end.
    fn guess(&self, query: &Query) -> Output {
        let timeout = self.spec.base_timeout();
        self.run(query, timeout, timeout.min(2 * GRACE))
    }

    /// All that it prints. It has `timeout` in all, and may be silent for `pause` after a line.
    fn run(&self, query: &Query, timeout: Duration, pause: Duration) -> Output {
        let mut process = self.start(query)?;
        let (end, mut lines) = (Instant::now() + timeout, Vec::new());
        let mut deadline = end;
        let cause = loop {
            match process.listen(deadline) {
                Ok(Received::Line(line)) => {
                    lines.push(line.trim_end().to_owned());
                    deadline = end.min(Instant::now() + pause);
                }
                Ok(Received::Aside(_)) => {}
                Ok(Received::Nothing) => break Cause::Hang(timeout),
                Ok(Received::Exit(status)) if status.success() => return Ok(lines),
                Ok(Received::Exit(status)) => break Cause::Crash(status),
                Err(flood) => break flood,
            }
        };
        let error = EngineError { query: Some(query.to_string()), ..process.error(cause) };
        // A loop that reads until it fails has answered by then.
        let is_at_end = |line: &String| line.contains("EOFError") || line.contains("No line found");
        if error.stderr.iter().any(is_at_end) && !lines.is_empty() { Ok(lines) } else { Err(error) }
    }

    fn start(&self, query: &Query) -> Result<Process, Cause> {
        let phrasing = self.phrasing;
        let mut process =
            Process::start(&phrasing.command(&self.program, query), false, &self.spec.log)?;
        match phrasing.greeting() {
            Greeting::Uci => {
                process.send("uci");
                send_options(&mut process, Manner::default(), &self.spec);
                process.send("isready");
            }
            Greeting::Xboard => process.send("xboard"),
            Greeting::None | Greeting::Console(_) => {}
        }
        phrasing.setup_lines(query, false).iter().for_each(|line| process.send(line));
        if let Some(line) = phrasing.count_line(query).filter(|line| !line.is_empty()) {
            process.send(&line);
            process.send("quit");
        }
        process.close_input();
        Ok(process)
    }
}

/// The lines as an answer of perft, if they are one.
fn divide(query: &Query, lines: &[String]) -> Option<Answer> {
    let target = query.target();
    let lines: Vec<Line> = lines.iter().map(|text| Line::parse(text, &target)).collect();
    let share = |mv| (mv, crate::perft::perft(&target.after(mv), query.depth - 1));
    let ours = target.legal_moves().into_iter().map(share).map(|it| (it.0.into(), it.1));
    Layout::learn(&lines, query.depth, &ours.collect::<Vec<_>>())?.read(&lines)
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
fn is_hang(output: &Output) -> bool {
    output.as_ref().is_err_and(|error| {
        matches!(error.cause, Cause::Hang(_))
            && !error.exchange.iter().any(|it| it.starts_with('<'))
    })
}

/// Whether it stopped at a part that is not written yet, by the usual words of each language.
pub fn is_unwritten(error: &EngineError) -> bool {
    let words = [
        "fill in ",
        "notimplemented",
        "not implemented",
        "not yet implemented",
        "unimplemented",
        "not written",
        "todo",
    ];
    let said = error.stderr.iter().chain(error.exchange.iter().filter(|it| it.starts_with('<')));
    // A traceback quotes source lines, indented, and their comments may say anything.
    let mut said = said.filter(|line| !line.starts_with(' ')).map(|line| line.to_lowercase());
    matches!(error.cause, Cause::Crash(_))
        && said.any(|line| words.iter().any(|word| line.contains(word)))
}
