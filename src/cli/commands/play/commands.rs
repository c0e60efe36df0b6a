//! The commands at the board.

use super::{Player, Session};
use crate::chess::{Bitboard, Position, Square};
use crate::cli::commands::explain;
use crate::cli::counting::{parse_depth, quick_counter};
use crate::cli::failure::{Failure, Result};
use crate::cli::interrupt::stoppable;
use crate::cli::page::lay_out;
use crate::cli::position::game_of;
use crate::cli::table::{Align, table};
use crate::count::Monitor;
use crate::play::Game;
use crate::teach::page::list;
use crate::text::pasted::Pasted;
use clap::{Args, FromArgMatches};

const HELP: [(&str, &str); 17] = [
    ("moves [SQUARE]", "list the legal moves, or mark those of one piece"),
    ("undo", "take back your last move, and the computer's answer"),
    ("redo", "play them again"),
    ("prev, next", "step one ply; first and last go to the ends"),
    ("go", "let the computer move now, and carry on"),
    ("hint", "suggest a move"),
    ("flip", "turn the board round"),
    ("board", "draw the board again"),
    ("history", "list all the moves"),
    ("new [POSITION]", "start again, or from a FEN or a name like 960:0"),
    ("fen [FEN]", "print the position, or start from this one"),
    ("setup", "place and remove pieces"),
    ("save FILE", "save the game as PGN"),
    ("load FILE [N]", "load a game from a PGN file"),
    ("perft DEPTH", "count from this position"),
    ("explain TOPIC", "explain this position; try `explain moves`"),
    ("resign, quit", "give up, or leave"),
];

/// The legal moves in both notations, and the commands.
pub fn completions(position: &Position) -> Vec<String> {
    let moves =
        position.legal_moves().into_iter().flat_map(|mv| [position.san(mv), mv.to_string()]);
    let words = HELP
        .iter()
        .flat_map(|entry| entry.0.split([' ', ',']))
        .filter(|word| word.starts_with(char::is_lowercase));
    moves.chain(words.chain(["first", "last", "help"]).map(str::to_owned)).collect()
}

impl Session<'_> {
    /// False for `quit`.
    pub(super) fn execute(&mut self, line: &str) -> Result<bool> {
        let (command, rest) =
            line.split_once(' ').map_or((line, ""), |(command, rest)| (command, rest.trim()));
        match (command.to_lowercase().as_str(), rest) {
            ("quit" | "exit", "") => return Ok(false),
            ("", _) => Ok(()),
            ("help" | "?", _) => self.help(),
            ("moves", "") => self.show_moves(None),
            ("moves", name) => self.show_moves(Some(
                Square::from_name(name).ok_or(Failure::input("Name a square, like `moves g1`."))?,
            )),
            ("undo", "") => self.step_to_human(-1),
            ("redo", "") => self.step_to_human(1),
            ("prev" | "back", "") => self.step(-1),
            ("next" | "forward", "") => self.step(1),
            ("first", "") => self.step(isize::MIN),
            ("last", "") => self.step(isize::MAX),
            ("go" | "hint" | "resign", "") if self.game.ending().is_some() => {
                self.say("The game is over. Type `new` or `undo`.")
            }
            ("go", "") => {
                self.is_paused = false;
                let is_human =
                    self.players[self.game.position().side_to_move().index()] == Player::Human;
                is_human
                    .then(|| self.think(Player::Hard).0)
                    .flatten()
                    .map_or(Ok(()), |mv| self.play(mv))
            }
            ("hint", "") => self
                .think(Player::Hard)
                .0
                .map_or(Ok(()), |mv| self.say(format!("Try {}.", self.game.position().san(mv)))),
            ("resign", "") => {
                self.game.resign(self.game.position().side_to_move());
                self.show(Bitboard::EMPTY)
            }
            ("flip" | "board", "") => {
                self.viewpoint = if command.eq_ignore_ascii_case("flip") {
                    !self.viewpoint
                } else {
                    self.viewpoint
                };
                self.show(Bitboard::EMPTY)
            }
            ("history", "") => self.say(list(self.game.notation())),
            ("fen", "") => self.console.converse(self.game.position()),
            ("new", "") => self.begin(Game::new(Position::start())),
            ("new" | "fen", text) => {
                self.begin(game_of(Pasted::read(text, None)?, "", self.console)?)
            }
            ("setup", "") => self.set_up(),
            ("save", path) => self.save(path),
            ("load", path) => self.load(path),
            ("perft", depth) => self.perft(depth),
            ("explain", topic) => self.explain(topic),
            _ => self.enter_move(line),
        }
        .map(|()| true)
    }

    fn help(&self) -> Result {
        let rows: Vec<_> =
            HELP.iter().map(|&(command, effect)| vec![command.into(), effect.into()]).collect();
        self.console.converse(table(
            &[("e4, Nf3, g1f3", Align::Left), ("play a move; Tab completes", Align::Left)],
            &rows,
        ))
    }

    /// While you look through a game, the computer must not play over it.
    fn step(&mut self, plies: isize) -> Result {
        if !self.game.step(plies) {
            return self.say(if plies < 0 {
                "This is the start of the game."
            } else {
                "There is no later move."
            });
        }
        self.is_paused = true;
        self.show(Bitboard::EMPTY)?;
        let is_human = self.players[self.game.position().side_to_move().index()] == Player::Human;
        if is_human || self.game.ending().is_some() {
            Ok(())
        } else {
            self.say("The computer waits. `go` lets it move.")
        }
    }

    fn step_to_human(&mut self, direction: isize) -> Result {
        let [mover, other] =
            [self.game.position().side_to_move(), !self.game.position().side_to_move()]
                .map(|color| self.players[color.index()] == Player::Human);
        self.step(if mover && !other { 2 * direction } else { direction })
    }

    fn perft(&self, depth: &str) -> Result {
        let depth = parse_depth(depth).map_err(Failure::input)?;
        let counter = quick_counter()?;
        let (nodes, _) = stoppable(|stop| {
            counter.count(self.game.position(), depth, &Monitor::cancelled_by(stop.clone()))
        });
        self.say(format!("Nodes searched: {}", nodes?))
    }

    /// The command of the same name, with this position added where the topic takes one.
    fn explain(&self, topic: &str) -> Result {
        let mut words: Vec<String> = topic.split_whitespace().map(str::to_owned).collect();
        let before_position = match words.first().map(String::as_str) {
            Some("fen" | "perft" | "moves" | "zobrist" | "lanes") => 1,
            Some("move" | "make") => 2,
            Some("magic") => 3,
            _ => usize::MAX,
        };
        if words.len() >= before_position {
            words.push(self.game.position().to_string());
        }
        let command =
            explain::Subject::augment_args(clap::Command::new("explain").no_binary_name(true));
        let parsed = command
            .try_get_matches_from(words)
            .and_then(|matches| explain::Subject::from_arg_matches(&matches));
        let (page, _) =
            explain::build(&parsed.map_err(|error| Failure::input(error.render()))?, self.console)?;
        self.console.converse(lay_out(&page))
    }
}
