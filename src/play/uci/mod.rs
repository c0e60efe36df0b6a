//! The UCI protocol. Bad input gets an `info string` and changes nothing.

mod display;
mod go;

use super::Game;
use super::book::Book;
use super::search::{Iteration, Searcher};
use crate::chess::random::Random;
use crate::chess::text::Uci;
use crate::chess::{Position, Variant};
use crate::count::{MAX_DEPTH, MAX_THREADS, MIB};
use crate::mailbox::Board;
use crate::mistakes::Mistakes;
use crate::perft::Counter;
use crate::text::pasted::Pasted;
use go::Go;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const DEFAULT_HASH_MIB: usize = 16;

/// Prints whole lines, from any thread.
pub type Say = Arc<dyn Fn(&str) + Send + Sync>;

/// A search on its own thread, so that commands are still heard.
struct Thinking {
    thread: JoinHandle<()>,
    stop: Arc<AtomicBool>,
    is_endless: bool,
}

pub struct UciEngine {
    say: Say,
    /// They apply to `go perft` only.
    mistakes: Mistakes,
    counter: Counter,
    variant: Option<Variant>,
    game: Game,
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
    thinking: Option<Thinking>,
}

type Outcome = Result<(), String>;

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
            counter,
            variant: None,
            board: Board::from(game.position()),
            game,
            searcher: None,
            hash_mib: DEFAULT_HASH_MIB,
            most_hash_mib: most_hash_mib.max(DEFAULT_HASH_MIB),
            threads: 1,
            book: None,
            uses_book: false,
            random: Random::new(seed),
            thinking: None,
        }
    }

    /// Carries out one command. False after `quit`.
    pub fn execute(&mut self, line: &str) -> bool {
        let words: Vec<&str> = line.split_whitespace().collect();
        let mut outcome = Ok(());
        match words[..] {
            [] | ["debug" | "register", ..] => {}
            ["stop" | "quit"] => self.end_search(true),
            ["isready"] => (self.say)("readyok"),
            ["d"] if self.mistakes.break_rules() => (self.say)(&display::drawing(&self.board)),
            ["d"] => (self.say)(&display::of_position(self.game.position())),
            ["uci"] => self.introduce(),
            ["ucinewgame"] => {
                outcome =
                    self.wait().map(|()| self.searcher.iter().for_each(|searcher| searcher.clear()))
            }
            ["setoption", "name", ..] => outcome = self.set_option(line),
            ["position", ref rest @ ..] => outcome = self.set_position(rest),
            ["go", "perft", depth] => outcome = self.wait().and_then(|()| self.perft(depth)),
            ["go", ref rest @ ..] => {
                outcome = Go::parse(rest, self.game.position()).and_then(|go| self.go(go))
            }
            _ => outcome = Err(format!("unknown command `{}`", line.trim())),
        }
        if let Err(complaint) = outcome {
            (self.say)(&format!("info string {complaint}"));
        }
        words != ["quit"]
    }

    /// At the end of the input, a search with a limit still gets to finish.
    pub fn finish(&mut self) {
        self.end_search(self.thinking.as_ref().is_some_and(|thinking| thinking.is_endless));
    }

    fn introduce(&self) {
        (self.say)(&format!(
            "id name perftwise {}\n\
             id author the perftwise contributors\n\
             option name Hash type spin default {DEFAULT_HASH_MIB} min 1 max {}\n\
             option name Threads type spin default 1 min 1 max {MAX_THREADS}\n\
             option name UCI_Chess960 type check default false\n\
             option name OwnBook type check default false\n\
             option name BookFile type string default <empty>\n\
             uciok",
            env!("CARGO_PKG_VERSION"),
            self.most_hash_mib
        ));
    }

    fn set_option(&mut self, line: &str) -> Outcome {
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
            "ownbook" => self.uses_book = switch()?,
            "bookfile" if matches!(value, "" | "<empty>") => self.book = None,
            "bookfile" => self.book = Some(Book::open(value.as_ref())?),
            _ => return Err(format!("there is no option `{name}`")),
        }
        Ok(())
    }

    fn set_position(&mut self, words: &[&str]) -> Outcome {
        let (start, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let Pasted { start: position, notes, .. } =
            Pasted::read(&start.join(" "), self.variant).map_err(|error| error.to_string())?;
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
        (self.game, self.board) = (game, board);
        notes.iter().for_each(|note| (self.say)(&format!("info string {note}")));
        Ok(())
    }

    fn perft(&self, depth: &str) -> Outcome {
        let depth = depth
            .parse()
            .ok()
            .filter(|&depth| depth <= MAX_DEPTH)
            .ok_or(format!("a depth is a number from 0 to {MAX_DEPTH}"))?;
        let printed = if self.mistakes.are_arithmetic() {
            self.mistakes.divide_fast(&self.counter, self.game.position(), depth)
        } else {
            self.mistakes.divide(&self.board, self.game.position().variant(), depth)
        };
        let (shares, total) = printed.map_err(|error| error.to_string())?;
        let moves: String = shares.iter().map(|(mv, nodes)| format!("{mv}: {nodes}\n")).collect();
        (self.say)(&format!("{moves}\nNodes searched: {total}\n"));
        Ok(())
    }

    fn go(&mut self, go: Go) -> Outcome {
        if self.mistakes.break_rules() {
            return Err(
                "an engine with a mistake in its rules answers only `go perft N`".to_owned()
            );
        }
        self.wait()?;
        let book = self
            .book
            .as_ref()
            .or(self.uses_book.then(Book::built_in))
            .filter(|_| !go.is_endless && go.limits.search_moves.is_empty());
        if let Some(mv) = book.and_then(|book| book.pick(self.game.position(), &mut self.random)) {
            (self.say)(&format!("bestmove {mv}"));
            return Ok(());
        }
        let searcher = match &self.searcher {
            Some(searcher) => Arc::clone(searcher),
            None => Arc::new(
                Searcher::new(self.hash_mib * MIB, self.threads)
                    .map_err(|error| format!("{error}; lower Hash"))?,
            ),
        };
        self.searcher = Some(Arc::clone(&searcher));
        let (stop, is_endless) = (Arc::new(AtomicBool::new(false)), go.is_endless);
        let (say, game, stopped) = (Arc::clone(&self.say), self.game.clone(), Arc::clone(&stop));
        let think = move || {
            let iteration =
                searcher.search(&game, &go.limits, &stopped, &|iteration| say(&info(iteration)));
            // Even with nothing left to search, an endless search must not answer before `stop`.
            while is_endless && !stopped.load(Relaxed) {
                thread::sleep(Duration::from_millis(2));
            }
            say(&iteration
                .pv
                .first()
                .map_or(format!("{}\nbestmove 0000", info(&iteration)), |mv| {
                    format!("bestmove {mv}")
                }));
        };
        let thread = thread::Builder::new()
            .spawn(think)
            .map_err(|error| format!("cannot start the search: {error}"))?;
        self.thinking = Some(Thinking { thread, stop, is_endless });
        Ok(())
    }

    /// Waits for a search that will end by itself.
    fn wait(&mut self) -> Outcome {
        if self.thinking.as_ref().is_some_and(|thinking| thinking.is_endless) {
            return Err("a search is running; send `stop` first".to_owned());
        }
        self.end_search(false);
        Ok(())
    }

    fn end_search(&mut self, now: bool) {
        if let Some(Thinking { thread, stop, .. }) = self.thinking.take() {
            stop.store(now, Relaxed);
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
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
