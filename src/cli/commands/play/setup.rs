//! Setting up a board piece by piece.

use super::{Session, board};
use crate::chess::{Bitboard, Color, Piece, Position, Setup, Square};
use crate::cli::failure::Result;
use crate::cli::style::Shade;
use crate::play::Game;

const HELP: &str = "Ke1 places a white king, and ke8 a black one. -e4 empties a square. Several may go on one line. \
    Also: clear, start, white or black (to move), done, cancel. A king and a rook on their first squares may castle.";

impl Session<'_> {
    pub(super) fn set_up(&mut self) -> Result {
        let mut setup = self.game.position().to_setup();
        let rights = setup.castling_rooks | Position::start().castling_rooks();
        self.keyboard.offer(
            ["clear", "start", "white", "black", "done", "cancel"].map(str::to_owned).to_vec(),
        );
        self.say(HELP)?;
        loop {
            let panel = [format!("{} to move", setup.side_to_move)];
            self.console.converse(board::grid(
                |square| setup.piece_at(square),
                Shade::of,
                self.viewpoint,
                &panel,
                self.console,
            ))?;
            let Some(line) = self.keyboard.read("setup> ")? else { return Ok(()) };
            for word in line.split_whitespace() {
                match word {
                    "cancel" | "quit" => return self.show(Bitboard::EMPTY),
                    "clear" => setup = Setup::default(),
                    "start" => setup = Position::start().to_setup(),
                    "white" => setup.side_to_move = Color::White,
                    "black" => setup.side_to_move = Color::Black,
                    "done" => {
                        (setup.castling_rooks, setup.en_passant) = (rights, None);
                        (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
                        setup.drop_impossible_rights();
                        match setup.validate() {
                            Ok(position) => return self.begin(Game::new(position)),
                            Err(error) => self.say(format!("Not yet: {error}."))?,
                        }
                    }
                    _ => match placement(word) {
                        Some((square, piece)) => setup.set(square, piece),
                        None => self.say(format!("`{word}` is not understood. {HELP}"))?,
                    },
                }
            }
        }
    }
}

fn placement(word: &str) -> Option<(Square, Option<Piece>)> {
    let (sign, square) = word.split_at_checked(1)?;
    let piece = if sign == "-" { None } else { Some(Piece::from_char(sign.chars().next()?)?) };
    Some((Square::from_name(square)?, piece))
}
