//! The ways to ask an engine for perft.

use super::Query;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    /// `position fen FEN moves ...`, then `go perft N`
    GoPerft,
    /// `position fen FEN moves ...`, then `divide N`
    Divide,
    /// `position fen FEN moves ...`, then `perft N`
    Perft,
    /// `force`, `setboard FEN`, the moves, then `divide N`
    XboardDivide,
    /// `force`, `setboard FEN`, the moves, then `perft N`
    Xboard,
    /// A run for each count, as in perftree: `CMD DEPTH FEN [MOVES]`
    Script,
    /// A run for each count, with {fen}, {depth} and {moves} in CMD replaced
    Template,
}

use Dialect::*;

impl Dialect {
    /// Those to try for a command without placeholders, the preferred first.
    pub const GUESSES: [Dialect; 6] = [GoPerft, Divide, Perft, XboardDivide, Xboard, Script];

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
        f.pad(clap::ValueEnum::to_possible_value(self).unwrap_or_default().get_name())
    }
}
