//! A game: its moves, a place among them, and how it has ended.

use crate::chess::{Color, Move, Outcome, Piece, Position};
use crate::text::order::Order;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Game {
    /// The start, and the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// How many of the moves are on the board. The rest have been taken back.
    ply: usize,
    /// Who resigned after the last move.
    resigned: Option<Color>,
    /// The result after the last move, if it was settled off the board, as by the clock.
    pub recorded_result: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    OnTheBoard(Outcome),
    Resignation { winner: Color },
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game {
            positions: vec![start],
            moves: Vec::new(),
            ply: 0,
            resigned: None,
            recorded_result: None,
        }
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.ply]
    }

    /// From the start up to the present one.
    pub fn positions(&self) -> &[Position] {
        &self.positions[..=self.ply]
    }

    /// The keys of the earlier positions that could still come back.
    pub fn history(&self) -> Vec<u64> {
        let first = self.ply.saturating_sub(self.position().halfmove_clock() as usize);
        self.positions[first..self.ply].iter().map(Position::repetition_key).collect()
    }

    /// Those that are on the board.
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.ply]
    }

    /// Plays a legal move, in place of any that were taken back.
    pub fn play(&mut self, mv: Move) {
        let next = self.position().after(mv);
        self.positions.truncate(self.ply + 1);
        self.moves.truncate(self.ply);
        self.positions.push(next);
        self.moves.push(mv);
        (self.ply, self.resigned, self.recorded_result) = (self.ply + 1, None, None);
    }

    /// Goes back or forward by so many plies, or as far as there are any. False if there are none.
    pub fn step(&mut self, plies: isize) -> bool {
        let target = self.ply.saturating_add_signed(plies).min(self.moves.len());
        std::mem::replace(&mut self.ply, target) != target
    }

    pub fn resign(&mut self, color: Color) {
        self.positions.truncate(self.ply + 1);
        self.moves.truncate(self.ply);
        (self.resigned, self.recorded_result) = (Some(color), None);
    }

    /// The pieces that this side has lost, the most valuable first.
    pub fn lost(&self, color: Color) -> Vec<Piece> {
        let turns = self
            .positions
            .iter()
            .zip(self.moves())
            .filter(|(position, _)| position.side_to_move() != color);
        let mut lost: Vec<_> =
            turns.filter_map(|(position, &mv)| Some(position.captured_by(mv)?.of(color))).collect();
        lost.order_by_key(|piece| piece.kind.index());
        lost.reverse();
        lost
    }

    /// The moves in SAN, with their numbers: `1. e4`, `e5`, `2. Nf3`.
    pub fn notation(&self) -> Vec<String> {
        let write =
            |(ply, (position, &mv)): (usize, (&Position, &Move))| match position.side_to_move() {
                Color::White => format!("{}. {}", position.fullmove_number(), position.san(mv)),
                Color::Black if ply == 0 => {
                    format!("{}... {}", position.fullmove_number(), position.san(mv))
                }
                Color::Black => position.san(mv),
            };
        self.positions.iter().zip(self.moves()).enumerate().map(write).collect()
    }

    /// As PGN writes it, for the game up to the present move.
    pub fn result(&self) -> &'static str {
        let recorded = self.recorded_result.filter(|_| self.ply == self.moves.len());
        recorded.or(self.ending().map(Ending::result)).unwrap_or("*")
    }

    /// A draw that a player could claim counts as claimed.
    pub fn ending(&self) -> Option<Ending> {
        match self.resigned {
            Some(loser) if self.ply == self.moves.len() => {
                Some(Ending::Resignation { winner: !loser })
            }
            _ => self.position().outcome(&self.history()).map(Ending::OnTheBoard),
        }
    }
}

impl Ending {
    /// As PGN writes it.
    pub fn result(self) -> &'static str {
        let winner = match self {
            Ending::OnTheBoard(outcome) => outcome.winner(),
            Ending::Resignation { winner } => Some(winner),
        };
        winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()])
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use {Ending::*, Outcome::*};
        match *self {
            Resignation { winner } => write!(f, "{} resigns. {winner} wins.", !winner),
            OnTheBoard(Checkmate { winner }) => write!(f, "Checkmate. {winner} wins."),
            OnTheBoard(Stalemate) => write!(f, "Stalemate. The game is drawn."),
            OnTheBoard(Repetition) => write!(f, "Draw by threefold repetition."),
            OnTheBoard(FiftyMoves) => write!(f, "Draw by the fifty-move rule."),
            OnTheBoard(InsufficientMaterial) => write!(f, "Draw by insufficient material."),
        }
    }
}
