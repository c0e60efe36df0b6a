//! The ways to ask an engine for perft.

use crate::debug::Query;
use std::fmt;

/// [`Dialect::title`] describes each.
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
    /// Those to try for a command without placeholders, the preferred first.
    pub const GUESSES: [Dialect; 6] = [GoPerft, Divide, Perft, XboardDivide, Xboard, Script];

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

    pub fn is_uci(self) -> bool {
        matches!(self, GoPerft | Divide | Perft)
    }

    /// Whether the query goes on the command line of a new process.
    pub fn is_one_shot(self) -> bool {
        matches!(self, Script | Template)
    }

    /// The command that counts, without its depth.
    pub fn verb(self) -> &'static str {
        match self {
            GoPerft => "go perft",
            Divide | XboardDivide => "divide",
            _ => "perft",
        }
    }

    /// The program and its arguments.
    pub fn command(self, words: &[String], query: &Query) -> Vec<String> {
        let (fen, depth, moves) =
            (query.position.to_string(), query.depth.to_string(), query.moves_text());
        match self {
            Template => {
                let fill = |word: &String| {
                    word.replace("{fen}", &fen)
                        .replace("{depth}", &depth)
                        .replace("{moves}", &moves)
                };
                words.iter().map(fill).collect()
            }
            Script => words
                .iter()
                .cloned()
                .chain([depth, fen])
                .chain((!moves.is_empty()).then_some(moves))
                .collect(),
            _ => words.to_vec(),
        }
    }

    /// The lines to send.
    pub fn lines(self, query: &Query) -> Vec<String> {
        let mut lines = match self {
            Script | Template => return Vec::new(),
            GoPerft | Divide | Perft if query.moves.is_empty() => {
                vec![format!("position fen {}", query.position)]
            }
            GoPerft | Divide | Perft => {
                vec![format!("position fen {} moves {}", query.position, query.moves_text())]
            }
            // Without `force`, the engine would answer a move with one of its own.
            XboardDivide | Xboard => {
                let moves = query.moves.iter().map(|step| step.text.to_string());
                ["force".to_owned(), format!("setboard {}", query.position)]
                    .into_iter()
                    .chain(moves)
                    .collect()
            }
        };
        lines.push(format!("{} {}", self.verb(), query.depth));
        lines
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.title().0)
    }
}
