//! The commands of the UCI protocol. Bad input gets an `info string`.

mod display;
mod go;
mod listen;

use super::Game;
use super::book::Book;
use super::search::{Iteration, Searcher};
use crate::chess::random::Random;
use crate::chess::text::Uci;
use crate::chess::{Position, Variant};
use crate::count::{MAX_DEPTH, MAX_THREADS, MIB, Monitor, room_for_threads};
use crate::mailbox::Board;
use crate::mistakes::Mistakes;
use crate::perft::Counter;
use crate::text::pasted::Pasted;
use crate::trace::model::Model;
use go::Go;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

const DEFAULT_HASH_MIB: usize = 16;

/// Prints whole lines, from any thread.
pub type Say = Arc<dyn Fn(&str) + Send + Sync>;

const COMMANDS: [&str; 12] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
];
const NO_POSITION: &str = "there is no position, because the last one was refused";

/// The long part of a `go`. It watches a flag that tells it to stop, and returns its answer.
type Work = Box<dyn FnOnce(&Arc<AtomicBool>) -> String + Send>;

/// When a `go` may answer. `stop` always lets it.
#[derive(Clone, Copy, PartialEq)]
enum Answer {
    WhenDone,
    AfterStop,
    /// It then has this long.
    AfterPonderHit(Option<Duration>),
}

/// The words of a line from its command on. The protocol says to pass over any before that.
fn words_of(line: &str) -> Vec<&str> {
    let words = line.split_whitespace();
    // A script's comment may have such a word in it by chance.
    let words = words.take_while(|word| !word.starts_with('#'));
    words.skip_while(|word| !COMMANDS.contains(word)).collect()
}

/// The answer of a `go` that has nothing to give.
fn no_move(reason: impl std::fmt::Display) -> String {
    format!("info string {reason}\nbestmove 0000")
}

fn at_once(text: String) -> Work {
    Box::new(|_| text)
}

pub struct UciEngine {
    say: Say,
    /// They apply to `go perft` only.
    mistakes: Mistakes,
    /// Whether `go perft` prints a trace before its answer.
    pub traces: bool,
    counter: Arc<Counter>,
    variant: Option<Variant>,
    game: Game,
    /// Whether the last `position` was refused, so that `game` is not the one that is meant.
    is_refused: bool,
    /// The board as the mistakes have left it. Once they break a rule, `game` falls behind.
    board: Board,
    /// Made at the first search, so that a perft tool never waits for it.
    searcher: Option<Arc<Searcher>>,
    hash_mib: usize,
    most_hash_mib: usize,
    threads: usize,
    book: Option<Book>,
    uses_book: bool,
    random: Random,
    may_ponder: bool,
}

impl UciEngine {
    pub fn new(
        say: Say,
        mistakes: Mistakes,
        counter: Counter,
        most_hash_mib: usize,
        seed: u64,
    ) -> UciEngine {
        // Tools that drive Stockfish skip one line of greeting.
        say(&format!("perftwise {} by the perftwise contributors", env!("CARGO_PKG_VERSION")));
        let game = Game::new(Position::start());
        UciEngine {
            say,
            mistakes,
            traces: false,
            counter: Arc::new(counter),
            variant: None,
            board: Board::from(game.position()),
            game,
            is_refused: false,
            searcher: None,
            hash_mib: DEFAULT_HASH_MIB,
            most_hash_mib: most_hash_mib.max(DEFAULT_HASH_MIB),
            threads: 1,
            book: None,
            uses_book: false,
            random: Random::new(seed),
            may_ponder: false,
        }
    }

    /// Carries out a command whose turn has come. Of a `go`, it returns the work that is left.
    fn execute(&mut self, line: &str) -> Option<(Work, Answer)> {
        let mut outcome = Ok(());
        match words_of(line)[..] {
            [] if line.trim().is_empty() => {}
            ["debug" | "register", ..] => {}
            ["isready", ..] => (self.say)("readyok"),
            ["d", ..] if self.is_refused => outcome = Err(NO_POSITION.to_owned()),
            ["d", ..] if self.mistakes.break_rules() => {
                (self.say)(&display::of_board(&self.board, self.game.position().variant()))
            }
            ["d", ..] => (self.say)(&display::of_position(self.game.position())),
            ["uci", ..] => self.introduce(),
            ["ucinewgame", ..] => self.searcher.iter().for_each(|searcher| searcher.clear()),
            ["setoption", ..] => outcome = self.set_option(line),
            ["position", ref rest @ ..] => outcome = self.set_position(rest),
            ["go", ref rest @ ..] => return Some(self.go(rest)),
            _ => outcome = Err(format!("unknown command `{}`", line.trim())),
        }
        if let Err(complaint) = outcome {
            (self.say)(&format!("info string {complaint}"));
        }
        None
    }

    fn introduce(&self) {
        (self.say)(&format!(
            "id name perftwise {}\n\
             id author the perftwise contributors\n\
             option name Hash type spin default {DEFAULT_HASH_MIB} min 1 max {}\n\
             option name Threads type spin default 1 min 1 max {MAX_THREADS}\n\
             option name Ponder type check default false\n\
             option name UCI_Chess960 type check default false\n\
             option name OwnBook type check default false\n\
             option name BookFile type string default <empty>\n\
             uciok",
            env!("CARGO_PKG_VERSION"),
            self.most_hash_mib
        ));
    }

    fn set_option(&mut self, line: &str) -> Result<(), String> {
        let setting = line.split_once("name").map_or("", |parts| parts.1);
        let (name, value) = setting
            .split_once(" value")
            .map_or((setting.trim(), ""), |(name, value)| (name.trim(), value.trim()));
        let number = |most| {
            value
                .parse()
                .ok()
                .filter(|number| (1..=most).contains(number))
                .ok_or(format!("{name} is a number from 1 to {most}"))
        };
        let switch =
            || value.to_lowercase().parse::<bool>().map_err(|_| format!("{name} is true or false"));
        match name.to_lowercase().as_str() {
            "hash" => (self.hash_mib, self.searcher) = (number(self.most_hash_mib)?, None),
            "threads" => (self.threads, self.searcher) = (number(MAX_THREADS)?, None),
            "uci_chess960" => self.variant = switch()?.then_some(Variant::Chess960),
            "ponder" => self.may_ponder = switch()?,
            "ownbook" => self.uses_book = switch()?,
            "bookfile" if matches!(value, "" | "<empty>") => self.book = None,
            "bookfile" => self.book = Some(Book::open(value.as_ref())?),
            _ => return Err(format!("there is no option `{name}`")),
        }
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), String> {
        self.is_refused = true;
        let (start, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let Pasted { start: position, notes, .. } =
            Pasted::read_exact(&start.join(" "), self.variant)
                .map_err(|error| error.to_string())?;
        let (variant, mut board, mut game) =
            (position.variant(), Board::from(&position), Game::new(position));
        for &text in moves.iter().skip(1) {
            let illegal = || format!("`{text}` is not a legal move here");
            let written = Uci::parse(text).ok_or_else(illegal)?;
            if self.mistakes.break_rules() {
                board = self.mistakes.play(&board, written, variant).ok_or_else(illegal)?;
            } else {
                game.play(written.find(game.position()).ok_or_else(illegal)?);
                board = Board::from(game.position());
            }
        }
        (self.game, self.board, self.is_refused) = (game, board, false);
        notes.iter().for_each(|note| (self.say)(&format!("info string {note}")));
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> (Work, Answer) {
        let (work, answer) = if let Some(at) = words.iter().position(|&word| word == "perft") {
            (self.perft(words.get(at + 1).unwrap_or(&"")), Answer::WhenDone)
        } else {
            let mut go = Go::parse(words, self.game.position());
            if !go.ignored.is_empty() {
                (self.say)(&format!("info string `go` ignores `{}`", go.ignored.join(" ")));
            }
            let answer = match (go.is_infinite, go.ponders) {
                (true, _) => Answer::AfterStop,
                (_, true) => Answer::AfterPonderHit(go.limits.time.take()),
                _ => Answer::WhenDone,
            };
            (self.search(go), answer)
        };
        let work = if self.is_refused { Err(NO_POSITION.to_owned()) } else { work };
        (work.unwrap_or_else(|reason| at_once(no_move(reason))), answer)
    }

    fn perft(&self, depth: &str) -> Result<Work, String> {
        let depth = depth
            .parse()
            .ok()
            .filter(|&depth| depth <= MAX_DEPTH)
            .ok_or(format!("a depth is a number from 0 to {MAX_DEPTH}"))?;
        let (mistakes, counter) = (self.mistakes, Arc::clone(&self.counter));
        let (position, board) = (self.game.position().clone(), self.board.clone());
        let say = self.traces.then(|| Arc::clone(&self.say));
        Ok(Box::new(move |stop| {
            let monitor = Monitor::cancelled_by(Arc::clone(stop));
            if let Some(say) = say {
                let print = &mut |line: String| {
                    say(&line);
                    monitor.check().is_ok()
                };
                Model { mistakes: &mistakes, variant: position.variant(), print }
                    .trace(&board, depth);
            }
            let printed = if mistakes.are_arithmetic() {
                mistakes.divide_fast(&counter, &position, depth, &monitor)
            } else {
                mistakes.divide(&board, position.variant(), depth, &monitor)
            };
            printed.map_or_else(no_move, |(shares, total)| {
                let moves: String = shares.iter().map(|(mv, it)| format!("{mv}: {it}\n")).collect();
                format!("{moves}\nNodes searched: {total}\n")
            })
        }))
    }

    fn search(&mut self, go: Go) -> Result<Work, String> {
        if self.mistakes.break_rules() {
            return Err("an engine with a mistake in its rules answers only `go perft N`".into());
        }
        let may_use_book = self.uses_book && !go.is_infinite && go.limits.search_moves.is_empty();
        let book = may_use_book.then(|| self.book.as_ref().unwrap_or_else(|| Book::built_in()));
        if let Some(mv) = book.and_then(|book| book.pick(self.game.position(), &mut self.random)) {
            return Ok(at_once(format!("bestmove {mv}")));
        }
        let searcher = match &self.searcher {
            Some(searcher) => Arc::clone(searcher),
            None => Arc::new(
                Searcher::new(self.hash_mib * MIB, room_for_threads(self.threads))
                    .map_err(|error| format!("{error}; lower Hash"))?,
            ),
        };
        self.searcher = Some(Arc::clone(&searcher));
        let (say, game) = (Arc::clone(&self.say), self.game.clone());
        let names_reply = self.may_ponder || go.ponders;
        Ok(Box::new(move |stop| {
            let last = searcher
                .search(game.position(), &game.history(), &go.limits, stop, &|it| say(&info(it)));
            match last.pv[..] {
                [] => format!("{}\nbestmove 0000", info(&last)),
                [best, reply, ..] if names_reply => format!("bestmove {best} ponder {reply}"),
                [best, ..] => format!("bestmove {best}"),
            }
        }))
    }
}

fn info(Iteration { depth, score, pv, nodes, elapsed }: &Iteration) -> String {
    let score = score.mate_in().map_or(format!("cp {}", score.0), |moves| format!("mate {moves}"));
    let rate = (*nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let line: String = pv.iter().map(|mv| format!(" {mv}")).collect();
    format!(
        "info depth {depth} score {score} nodes {nodes} nps {rate} time {}{}{line}",
        elapsed.as_millis(),
        if line.is_empty() { "" } else { " pv" }
    )
}
