//! An engine for the tests: `mock-engine STYLE TRAITS [DEPTH FEN [MOVES]]`.
//!
//! STYLE is which commands it knows. TRAITS is `none`, or a list with commas of mistakes from the
//! catalogue, faults from `chess`, and quirks from here and from `print`. The quirks are modelled
//! on those of real engines.

mod chess;
mod print;

use perftwise::internals::{Board, Kind, Square};
use perftwise::workshop::mistakes::{Mistake, Mistakes};
use perftwise::workshop::trace::model::Model;
use perftwise::{Position, Variant};
use std::io::{BufRead, BufReader};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

struct Mock {
    style: String,
    traits: Vec<String>,
    rules: Mistakes,
    board: Board,
    variant: Variant,
    /// Its hash key, which is updated move by move.
    key: u64,
    clock: u32,
    /// Where the FEN had a white rook on the last rank.
    white_rooks: Vec<Square>,
    /// The commands of the greeting that it has received.
    received: Vec<String>,
    /// The nodes of all counts so far.
    counter: u64,
    /// What it has not printed yet.
    buffer: String,
    /// What another thread puts into that buffer once the next `readyok` is out.
    pending: String,
}

impl Mock {
    fn has(&self, name: &str) -> bool {
        self.traits.iter().any(|it| it == name)
    }

    /// The probe has no queens, so these strike only later.
    fn misbehave(&self) {
        if Square::all().any(|square| self.board[square].kind() == Some(Kind::Queen)) {
            assert!(!self.has("crash"), "a \x1b[31mqueen");
            if self.has("hang") {
                std::thread::sleep(Duration::from_secs(600));
            } else if self.has("flood") {
                (0..1_000_000).for_each(|_| println!("thinking"));
            } else if self.has("gibberish") {
                std::process::exit(0);
            }
        }
    }

    fn perft(&mut self, depth: &str) {
        // It takes any line that begins with `perft`, and has a default for the depth.
        let given =
            if self.has("depth-by-name") { depth.strip_prefix("depth ") } else { Some(depth) };
        let asked: u32 = given.unwrap_or("1").parse().unwrap();
        assert!(asked > 0);
        assert!(asked > 1 || !self.has("dies-at-1"));
        assert!(asked == 1 || !self.has("lacks-perft"), "not implemented");
        if self.has("ignores-position") {
            self.set(START);
        }
        self.misbehave();
        let depth = if self.has("one-is-two") {
            asked.max(2)
        } else {
            asked + u32::from(self.has("below-moves"))
        };
        // It hands the position to perft as a FEN, which is misread again.
        if self.has("counts-from-fen") && self.has("fen-drops-en-passant") {
            self.board.state.en_passant = None;
        }
        let mut late = Vec::new();
        if self.has("traces") || self.has("traces-to-stderr") {
            let print = &mut |line: String| {
                // As an interpreter is, until it has compiled the code.
                static LINES: AtomicUsize = AtomicUsize::new(0);
                if self.has("traces-slowly") && LINES.fetch_add(1, Ordering::Relaxed) < 40 {
                    std::thread::sleep(Duration::from_millis(100));
                }
                let line = if self.has("always-in-check") {
                    line.replace("check=0", "check=1")
                } else {
                    line
                };
                let last_ply = [format!("trace {depth} "), format!("trace {} undo", depth - 1)];
                if self.has("traces-no-leaves") && last_ply.iter().any(|it| line.starts_with(it)) {
                    return true;
                } else if self.has("traces-late") {
                    late.push(line)
                } else if self.has("traces") {
                    println!("{line}")
                } else {
                    eprintln!("{line}")
                }
                true
            };
            // As if an unmake had left the corner's rook out of a list, which a new position mends.
            let spoilt = self.rules.with(Mistake::CastleRookStays);
            let mistakes = if self.has("castles-wrongly-in-trees") { &spoilt } else { &self.rules };
            Model { mistakes, variant: self.variant, print }.trace(&self.board, depth);
        }
        self.print_count(depth);
        // As on a busy machine, where the answer overtakes the lines in the other pipe.
        if !late.is_empty() {
            static EARLIER: Mutex<Option<JoinHandle<()>>> = Mutex::new(None);
            let earlier = EARLIER.lock().unwrap().take();
            *EARLIER.lock().unwrap() = Some(std::thread::spawn(move || {
                earlier.into_iter().for_each(|it| it.join().unwrap());
                std::thread::sleep(Duration::from_millis(30));
                eprintln!("{}", late.join("\n"));
            }));
        }
        assert!(!self.has("dies-after-count"), "attempt to divide by zero");
    }

    fn run_as_script(&mut self, arguments: &[String]) {
        let word = |index: usize| arguments.get(index).map(String::as_str);
        let after = |flag| word(arguments.iter().position(|it| it == flag)? + 1);
        let fields = arguments[..arguments.len().min(6)].join(" ");
        let (depth, fen, moves) = if self.has("unquoted-fen") {
            (word(6).unwrap(), fields.as_str(), "")
        } else if self.has("mode-after-depth") {
            (word(0).unwrap(), after("divide").unwrap(), "")
        } else if self.has("flags") {
            (after("--depth").unwrap(), after("--fen").unwrap(), "")
        } else if self.has("own-flags") {
            (after("-perftdepth").unwrap(), after("-startfen").unwrap(), "")
        } else if self.has("defaults") {
            (word(0).unwrap_or("3"), word(1).unwrap_or(START), word(2).unwrap_or(""))
        } else if self.has("takes-only-depth") {
            (word(0).unwrap(), START, "")
        } else {
            let moves =
                if self.has("third-argument") { word(2).unwrap() } else { word(2).unwrap_or("") };
            (word(0).unwrap(), word(1).unwrap(), moves)
        };
        if (self.has("flags") || self.has("own-flags"))
            && !arguments.iter().any(|it| it.ends_with("divide"))
        {
            self.style = "template".to_owned();
        }
        self.set(fen);
        self.play(moves.split_whitespace());
        self.perft(depth);
    }

    fn position(&mut self, words: &str) {
        if self.has("slow-setup") {
            std::thread::sleep(Duration::from_millis(50));
        }
        let (start, moves) = words.split_once(" moves ").unwrap_or((words, ""));
        let fen = start.strip_prefix("fen ").filter(|_| !self.has("start-only"));
        assert!(fen.is_none() || !self.has("dies-of-fen"), "no king");
        self.set(fen.unwrap_or(START));
        if fen.is_none() || !self.has("games-only") {
            self.play(moves.split_whitespace());
        }
    }

    /// Whether it has had the greeting that it insists on.
    fn is_awake(&self) -> bool {
        let was_sent =
            |words: &[&str]| words.iter().all(|word| self.received.iter().any(|it| it == word));
        (!self.has("needs-gui") || was_sent(&["uci", "isready", "ucinewgame"]))
            && (!self.has("needs-protover") || was_sent(&["xboard", "protover"]))
    }

    fn obey(&mut self, line: &str) {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let style = self.style.clone();
        match (style.as_str(), word) {
            ("go-perft" | "timed", "uci") => {
                self.say("id name Mock\noption name UCI_Chess960 type check\nuciok")
            }
            ("go-perft" | "threaded" | "timed" | "total" | "moves-only", "isready") => {
                self.say("readyok");
                self.flush();
                self.buffer = std::mem::take(&mut self.pending);
            }
            ("go-perft", "ucinewgame") => {
                self.counter *= u64::from(!self.has("resets-on-new-game"))
            }
            ("xboard", "protover") if self.has("usermove") => {
                self.say("feature usermove=1 ping=1 done=1")
            }
            _ if !self.is_awake() => {}
            ("console", _) if rest.contains(" moves ") => {}
            ("xboard", "ping") => self.say(&format!("pong {rest}")),
            ("xboard" | "drawing", "setboard") | ("console", "load") if !self.has("own-words") => {
                self.set(rest)
            }
            ("console", "putfen") => self.set(rest),
            ("console", "perft-each") => self.perft(rest),
            ("console", "split") if self.has("own-words") => {}
            ("xboard" | "drawing" | "total" | "moves-only", "perft")
            | ("divide", "divide")
            | ("console", "split") => self.perft(rest),
            ("drawing", "go" | "divide") => self.say(&format!("Illegal move: {line}")),
            ("xboard", "usermove") => self.play([rest].into_iter()),
            ("xboard", _) if self.has("usermove") => {}
            ("xboard" | "drawing", _) => self.play([word].into_iter()),
            ("go-perft" | "threaded" | "timed", "go") => {
                self.perft(rest.trim_start_matches("perft "))
            }
            ("go-perft", "d" | "board")
                if self.has(if word == "d" { "shows" } else { "shows-on-board" }) =>
            {
                self.show()
            }
            ("console", "help") => self.say("putfen FEN\nperft-each N"),
            ("console", _) => self.say(&format!("Unknown command: {line}")),
            (_, "position") => self.position(rest),
            _ => self.say(&format!("Unknown command: {line}")),
        }
        self.received.push(word.to_owned());
        if style == "drawing" {
            self.draw();
        }
    }
}

fn main() {
    // A backtrace takes longer than a hundred queries.
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [style, traits, query @ ..] = &arguments[..] else {
        panic!("usage: mock-engine STYLE TRAITS")
    };
    let mut mock = Mock {
        style: style.clone(),
        traits: traits.split(',').map(str::to_owned).collect(),
        rules: traits.split(',').filter_map(Mistake::from_id).collect(),
        board: Board::from(&Position::start()),
        variant: Variant::Standard,
        key: 0,
        clock: 0,
        white_rooks: Vec::new(),
        received: Vec::new(),
        counter: 0,
        buffer: String::new(),
        pending: String::new(),
    };
    if query == ["--help"] && mock.has("own-flags") {
        return println!("Usage: mock -perft -perftdepth N -startfen FEN -perftdivide");
    } else if style == "list" {
        mock.set(&query[0]);
        return mock.print_list();
    } else if style == "script" || style == "template" {
        mock.run_as_script(query);
        return mock.flush();
    }
    if mock.has("slow-start") {
        std::thread::sleep(Duration::from_millis(150));
    }
    mock.say("Mock 1.0, with 64 MB");
    let mut input = BufReader::new(std::io::stdin());
    let (mut line, mut fen_came) = (String::new(), None::<Instant>);
    while input.read_line(&mut line).is_ok_and(|bytes| bytes > 0) && line.trim() != "quit" {
        if mock.has("loses-lines") {
            // As a Java program does that makes a new Scanner for each line.
            input = BufReader::new(std::io::stdin());
        }
        if mock.has("loses-hurried-fen") && fen_came.is_some_and(|it| it.elapsed().as_millis() < 10)
        {
            mock.set(START);
        }
        fen_came = line.starts_with("position fen").then(Instant::now);
        mock.obey(std::mem::take(&mut line).trim());
    }
    mock.flush();
}
