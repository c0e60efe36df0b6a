//! `perftwise play`: the flags, and whose turn it is.

mod board;
mod commands;
mod files;
mod keyboard;
mod moves;
mod setup;

use crate::chess::random::Random;
use crate::chess::{Bitboard, Color, Move};
use crate::cli::console::{Console, Report};
use crate::cli::counting::parse_seconds;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::fresh_seed;
use crate::cli::interrupt::stoppable;
use crate::cli::json::texts;
use crate::cli::position::PositionOptions;
use crate::cli::style::{Style, Styled, wrap};
use crate::count::MIB;
use crate::play::book::Book;
use crate::play::pgn::Roster;
use crate::play::search::Searcher;
use crate::play::{Game, Level};
use clap::ValueEnum;
use keyboard::Keyboard;
use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

/// Play chess on a text board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise play
  perftwise play --black hard
  perftwise play 960:0 --white easy --black medium --seed 7

With neither --white nor --black it asks, or with piped input takes both as human.")]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
    /// Who plays White [default: human]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// Who plays Black [default: human]
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// How long the hard level and `hint` think
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    time: Duration,
    /// A Polyglot book to use in place of the built-in one
    #[arg(long, value_name = "BOOK")]
    book: Option<PathBuf>,
    /// Use no opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
    /// Picks among book moves [default: differently each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Player {
    Human,
    /// Looks one ply ahead, and makes some moves at random
    Easy,
    /// Looks three plies ahead
    #[value(alias = "computer")]
    Medium,
    /// Thinks for --time
    Hard,
}

impl Player {
    fn name(self) -> &'static str {
        ["Human", "perftwise (easy)", "perftwise (medium)", "perftwise (hard)"][self as usize]
    }
}

/// Everything on and around the board.
struct Session<'a> {
    console: &'a Console,
    keyboard: Keyboard,
    game: Game,
    players: [Player; 2],
    /// The side at the bottom of the screen.
    viewpoint: Color,
    /// While this is set, the computer does not move by itself.
    is_paused: bool,
    time: Duration,
    book: Option<&'a Book>,
    searcher: Searcher,
    random: Random,
    /// The file that this game was last saved to, with what was written.
    saved: Option<(PathBuf, String)>,
    /// That of a loaded game.
    roster: Option<Roster>,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let own_book = options.book.as_deref().map(Book::open).transpose().map_err(Failure::input)?;
    options.book.iter().for_each(|path| console.files.protect(path));
    let mut session = Session {
        console,
        keyboard: Keyboard::new(),
        game: options.position.resolve_game(console)?,
        players: [options.white, options.black].map(|player| player.unwrap_or(Player::Human)),
        viewpoint: Color::White,
        is_paused: false,
        time: options.time,
        book: own_book.as_ref().or((!options.no_book).then(Book::built_in)),
        searcher: Searcher::new(16 * MIB, 1)?,
        random: Random::new(options.seed.unwrap_or_else(fresh_seed)),
        saved: None,
        roster: None,
    };
    let asks = session.keyboard.is_terminal() && options.white.or(options.black).is_none();
    if !asks || session.ask_for_players()?.is_some() {
        session.face_the_human();
        console.converse(
            "Type a move like e4 or g1f3, a square to see its piece's moves, or `help`.",
        )?;
        session.show(Bitboard::EMPTY)?;
        while session.turn()? {}
    }
    let game = &session.game;
    let result = game.result();
    console.report(&Played { fen: game.position().to_string(), moves: texts(game.moves()), result })
}

#[derive(Serialize)]
struct Played {
    fen: String,
    moves: Vec<String>,
    result: &'static str,
}

impl Report for Played {
    /// The dialogue has shown it all.
    fn print(&self, _: &Console) -> Result {
        Ok(())
    }
}

impl Session<'_> {
    /// One move of the computer or one line from the user. False when it is time to leave.
    fn turn(&mut self) -> Result<bool> {
        let mover = self.game.position().side_to_move();
        let (player, is_over) = (self.players[mover.index()], self.game.ending().is_some());
        if player != Player::Human && !self.is_paused && !is_over {
            let (mv, was_stopped) = self.think(player);
            mv.map_or(Ok(()), |mv| self.play(mv))?;
            // Between two computers, Ctrl-C is the only way to get a word in.
            if was_stopped && !self.players.contains(&Player::Human) {
                self.is_paused = true;
                self.say("Paused. `go` carries on.")?;
            }
            return Ok(true);
        }
        self.keyboard.offer(commands::completions(self.game.position()));
        let Some(line) =
            self.keyboard.read(&if is_over { "> ".to_owned() } else { format!("{mover}> ") })?
        else {
            return Ok(false);
        };
        // A typo in one line is no reason to lose the game.
        match self.execute(&line) {
            Err(Failure::Error { message, .. }) => self.say(message).map(|()| true),
            outcome => outcome,
        }
    }

    /// The move, and whether Ctrl-C cut the thought short.
    fn think(&mut self, player: Player) -> (Option<Move>, bool) {
        let level = match player {
            Player::Easy => Level::Easy,
            Player::Medium => Level::Medium,
            Player::Hard | Player::Human => Level::Hard(self.time),
        };
        let known = self.book.and_then(|book| book.pick(self.game.position(), &mut self.random));
        stoppable(|stop| {
            known.or_else(|| level.choose(&self.game, &self.searcher, &mut self.random, stop))
        })
    }

    fn play(&mut self, mv: Move) -> Result {
        let position = self.game.position();
        let player = Styled::from(format!("\n{} plays ", position.side_to_move()));
        self.console.converse(player + Style::Strong.paint(position.san(mv)) + ".")?;
        self.game.play(mv);
        self.show(Bitboard::EMPTY)
    }

    fn show(&self, targets: Bitboard) -> Result {
        self.console.converse(board::draw(&self.game, self.viewpoint, targets, self.console))?;
        match self.game.ending() {
            Some(ending) => {
                self.console.converse(Style::Strong.paint(ending) + " " + ending.result())?;
                self.console.converse("Type `new` for a new game, or `undo`, `save` or `quit`.")
            }
            None if self.game.position().is_check() => {
                self.console.converse(Style::Bad.paint("Check."))
            }
            None => Ok(()),
        }
    }

    /// Prose is wrapped, and an indented line is left as it is.
    fn say(&self, text: impl Into<Styled>) -> Result {
        let fit = |line: Styled| if line.is_indented() { line } else { wrap(line, "") };
        let lines = text.into().trim_end().split('\n');
        self.console.converse(Styled::join(lines.into_iter().map(fit), "\n"))
    }

    /// Asks until the answer starts one of the options. An empty answer is the first of them.
    /// `quit` gives none, like the end of the input.
    fn choose(&mut self, question: &str, options: &[&str]) -> Result<Option<usize>> {
        self.keyboard.offer(options.iter().map(|option| (*option).to_owned()).collect());
        self.say(format!("{question} {} (default), {}", options[0], options[1..].join(", ")))?;
        while let Some(answer) = self.keyboard.read("> ")? {
            match options.iter().position(|option| option.starts_with(&answer.to_lowercase())) {
                None if matches!(&*answer.to_lowercase(), "quit" | "exit" | "q") => break,
                None => self.say(format!("Type one of: {}.", options.join(", ")))?,
                chosen => return Ok(chosen),
            }
        }
        Ok(None)
    }

    fn ask_for_players(&mut self) -> Result<Option<()>> {
        let sides = ["white", "black", "both", "neither"];
        let Some(side) = self.choose("Which side do you play?", &sides)? else { return Ok(None) };
        let level = if sides[side] == "both" {
            Some(0)
        } else {
            self.choose("How strong is the computer?", &["medium", "easy", "hard"])?
        };
        Ok(level.map(|level| {
            let (human, computer) =
                (Player::Human, [Player::Medium, Player::Easy, Player::Hard][level]);
            self.players =
                [[human, computer], [computer, human], [human, human], [computer, computer]][side];
        }))
    }

    fn face_the_human(&mut self) {
        let is_black = self.players[0] != Player::Human && self.players[1] == Player::Human;
        self.viewpoint = if is_black { Color::Black } else { Color::White };
    }

    fn begin(&mut self, game: Game) -> Result {
        (self.game, self.saved, self.roster, self.is_paused) = (game, None, None, false);
        self.show(Bitboard::EMPTY)
    }
}
