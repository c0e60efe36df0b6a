//! The ways to ask an engine for perft.

use crate::chess::Position;
use crate::debug::Query;
use std::fmt;

/// A family of [`CommandTemplate`]s. [`Dialect::title`] describes the commonest of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    GoPerft,
    Divide,
    Perft,
    XboardDivide,
    Xboard,
    Script,
    Template,
}

use Dialect::*;

impl Dialect {
    pub const ALL: [Dialect; 7] = [GoPerft, Divide, Perft, XboardDivide, Xboard, Script, Template];

    /// Its name, and what it sends.
    pub fn title(self) -> (&'static str, &'static str) {
        match self {
            GoPerft => ("go-perft", "`position fen FEN moves ...`, then `go perft N`"),
            Divide => ("divide", "`position fen FEN moves ...`, then `divide N`"),
            Perft => ("perft", "`position fen FEN moves ...`, then `perft N`"),
            XboardDivide => {
                ("xboard-divide", "`force`, `setboard FEN`, the moves, then `divide N`")
            }
            Xboard => ("xboard", "`force`, `setboard FEN`, the moves, then `perft N`"),
            Script => ("script", "A run for each count, as in perftree: `CMD DEPTH FEN [MOVES]`"),
            Template => (
                "template",
                "A run for each count, with {fen}, {depth} and {moves} in CMD replaced",
            ),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.title().0)
    }
}

/// What an engine is sent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Greeting {
    Uci,
    Xboard,
    /// Many engines have a console of their own, which either of the others would leave.
    None,
    /// The word that opens such a console.
    Console(&'static str),
}

pub const POSITION_FEN: &str = "position fen {fen}";
const POSITION_START: &str = "position startpos";
/// `{epd}` is a FEN without its counters.
pub const POSITION_EPD: &str = "position fen {epd}";
pub const SETBOARD: &str = "setboard {fen}";
pub const GO_PERFT: &str = "go perft {depth}";
pub const DIVIDE: &str = "divide {depth}";
pub const PERFT: &str = "perft {depth}";

/// The commands that set a position.
pub const SETUPS: [&str; 13] = [
    POSITION_FEN,
    SETBOARD,
    POSITION_EPD,
    "fen {fen}",
    "position {fen}",
    "pos {fen}",
    "load {fen}",
    "setfen {fen}",
    "loadfen {fen}",
    "set {fen}",
    "load fen {fen}",
    "set fen {fen}",
    "{fen}",
];
/// Those that set only the start position.
pub const START_SETUPS: [&str; 3] = [POSITION_START, "new", ""];

/// The commands that count, apart from the three above.
pub const RARE_COUNTS: [&str; 17] = [
    "go divide {depth}",
    "perft divide {depth}",
    "perft {depth} div",
    "perft {depth} divide",
    "split {depth}",
    "splitperft {depth}",
    "perftdiv {depth}",
    "dperft {depth}",
    "perftd {depth}",
    "div {depth}",
    "perft_divide {depth}",
    "test perft {depth}",
    "debug perft {depth}",
    "go perft depth {depth}",
    "perft depth {depth}",
    "perft {depth} {fen}",
    "perft {fen} {depth}",
];

/// The arguments of a program that is run once for each count. perftree leaves the third out if
/// there are no moves, and autoperft passes it empty. `{fields}` is a FEN with no quotes round it,
/// and so six arguments. The last ones can count only the start.
pub const ARGUMENTS: [&str; 23] = [
    "{depth} {fen} {moves?}",
    "{depth} {fen} {moves}",
    "{depth} {fen}",
    "{fen} {depth} {moves?}",
    "perft {depth} {fen} {moves?}",
    "perft {fen} {depth} {moves?}",
    "divide {depth} {fen}",
    "divide {fen} {depth}",
    "--depth {depth} --fen {fen}",
    "perft --depth {depth} --fen {fen}",
    "--perft {depth} --fen {fen}",
    "-depth {depth} -fen {fen}",
    "-perft {depth} -fen {fen}",
    "-d {depth} -f {fen}",
    "perft -d {depth} -f {fen}",
    "perft {depth} --fen {fen}",
    "{depth} --fen {fen}",
    "--perft {depth} {fen}",
    "{depth} divide {fen}",
    "{fields} {depth}",
    "{depth} {fields}",
    "perft {depth}",
    "{depth}",
];

/// What may make a program with flags list its moves.
pub const DIVIDE_FLAGS: [&str; 4] = ["--divide", "--div", "-divide", "--split"];

/// What may make a generator list its moves, even if it cannot count. Those with a depth come
/// first, since a program that has no use for one mostly fails on it.
pub const LISTINGS: [CommandTemplate; 11] = [
    CommandTemplate::commands(Greeting::Uci, POSITION_FEN, GO_PERFT),
    CommandTemplate::arguments("{depth} {fen} {moves?}"),
    CommandTemplate::arguments("{depth} {fen} {moves}"),
    CommandTemplate::arguments("{fen} {depth} {moves?}"),
    CommandTemplate::arguments("{fen} {moves?}"),
    CommandTemplate::arguments("{fields}"),
    CommandTemplate::commands(Greeting::None, "{fen}", ""),
    CommandTemplate::commands(Greeting::None, POSITION_FEN, DIVIDE),
    CommandTemplate::commands(Greeting::None, POSITION_FEN, PERFT),
    CommandTemplate::commands(Greeting::Xboard, SETBOARD, DIVIDE),
    CommandTemplate::commands(Greeting::Xboard, SETBOARD, PERFT),
];

/// How moves are played after the position is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// As `moves e2e4 e7e5` at the end of the same line, or else as arguments.
    Inline,
    /// Each on a line of its own, after this word.
    Lines(&'static str),
}

impl Moves {
    pub const ALL: [Moves; 4] =
        [Moves::Inline, Moves::Lines(""), Moves::Lines("usermove "), Moves::Lines("move ")];
}

/// The very words of a query: arguments after the user's command, or else lines on its standard
/// input. A part that is not used is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommandTemplate {
    pub arguments: &'static str,
    /// One more argument, which makes it list its moves.
    pub flag: &'static str,
    pub greeting: Greeting,
    pub setup: &'static str,
    /// Whether a game is sent as a GUI sends it, after `position startpos`.
    pub says_startpos: bool,
    pub moves: Moves,
    pub count: &'static str,
}

impl CommandTemplate {
    /// For a command that has placeholders of its own.
    pub const USERS_OWN: Self = Self::commands(Greeting::None, "", "");

    pub const fn arguments(arguments: &'static str) -> Self {
        Self { arguments, ..Self::USERS_OWN }
    }

    pub const fn commands(greeting: Greeting, setup: &'static str, count: &'static str) -> Self {
        let moves = Moves::Inline;
        Self { arguments: "", flag: "", greeting, setup, says_startpos: false, moves, count }
    }

    pub fn dialect(self) -> Dialect {
        let divides = self.count.contains("div") || self.count.contains("split");
        match (self.is_xboard(), divides) {
            _ if self == Self::USERS_OWN => Template,
            _ if self.is_one_shot() => Script,
            (true, true) => XboardDivide,
            (true, false) => Xboard,
            (false, true) => Divide,
            (false, false) if self.count.starts_with("go ") => GoPerft,
            (false, false) => Perft,
        }
    }

    fn is_xboard(self) -> bool {
        self.greeting == Greeting::Xboard || self.setup == SETBOARD
    }

    /// Whether the query goes on the command line of a new process.
    pub fn is_one_shot(self) -> bool {
        self.setup.is_empty() && self.count.is_empty()
    }

    pub fn takes_fen(self) -> bool {
        self == Self::USERS_OWN || self.to_string().contains("FEN")
    }

    pub fn sends_counters(self) -> bool {
        ![self.arguments, self.setup, self.count].iter().any(|words| words.contains("{epd}"))
    }

    /// Whether the engine knows `position`, as all of UCI do, and yet did not count from the FEN after it.
    pub fn ignores_fen(self) -> bool {
        self.setup == POSITION_START || self.greeting == Greeting::Uci && !self.takes_fen()
    }

    /// Whether [`Dialect::title`] describes it.
    pub fn is_usual(self) -> bool {
        self == Self::USERS_OWN
            || self.arguments.starts_with("{depth} {fen}")
            || [POSITION_FEN, SETBOARD].contains(&self.setup) && !RARE_COUNTS.contains(&self.count)
    }

    /// The program and its arguments.
    pub fn command(self, words: &[String], query: &Query) -> Vec<String> {
        let added = self.arguments.split_whitespace().chain(self.flag.split_whitespace());
        let added = added.flat_map(|word| match word {
            "{moves?}" if query.moves.is_empty() => Vec::new(),
            "{fields}" => fill("{fen}", query).split(' ').map(str::to_owned).collect(),
            _ => vec![fill(word, query)],
        });
        words.iter().map(|word| fill(word, query)).chain(added).collect()
    }

    /// The lines that set the position and play the moves.
    pub fn setup_lines(self, query: &Query) -> Vec<String> {
        let is_game =
            self.says_startpos && !query.moves.is_empty() && query.position == Position::start();
        let setup = match self.setup {
            _ if is_game => POSITION_START,
            _ if self.ignores_fen() && query.position != Position::start() => POSITION_FEN,
            setup => setup,
        };
        let mut lines = vec![fill(setup, query)];
        // Without `force`, the engine would answer a move with one of its own.
        let force = self.is_xboard().then(|| "force".to_owned());
        match self.moves {
            _ if query.moves.is_empty() || self.is_one_shot() => {}
            Moves::Inline => lines[0] += &format!(" moves {}", query.moves_text()),
            Moves::Lines(word) => {
                lines.extend(force.clone());
                lines.extend(query.move_texts().map(|text| format!("{word}{text}")));
            }
        }
        force.into_iter().chain(lines).filter(|line| !line.is_empty()).collect()
    }

    /// The line that counts.
    pub fn count_line(self, query: &Query) -> Option<String> {
        (!self.count.is_empty()).then(|| fill(self.count, query))
    }
}

/// What it sends, with FEN and N for the position and the depth.
impl fmt::Display for CommandTemplate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match (self.setup, self.count) {
            ("", "") => format!("`{}`", format!("CMD {} {}", self.arguments, self.flag).trim_end()),
            ("", count) => format!("`{count}`"),
            (setup, "") => format!("`{setup}` on standard input"),
            (setup, count) => format!("`{setup}`, then `{count}`"),
        };
        f.pad(
            &text
                .replace(" {moves?}", "")
                .replace("{fen}", "FEN")
                .replace("{fields}", "FEN-WITHOUT-QUOTES")
                .replace("{epd}", "FEN-WITHOUT-COUNTERS")
                .replace("{depth}", "N")
                .replace("{moves}", "MOVES"),
        )
    }
}

fn fill(text: &str, query: &Query) -> String {
    let fen = query.position.to_string();
    text.replace("{fen}", &fen)
        .replace("{epd}", fen.rsplitn(3, ' ').last().unwrap_or_default())
        .replace("{depth}", &query.depth.to_string())
        .replace("{moves?}", &query.moves_text())
        .replace("{moves}", &query.moves_text())
}
