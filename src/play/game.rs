//! A game: its moves, a place among them, and how it has ended.

use crate::chess::{Bitboard, Color, Move, Piece, PieceKind, Position};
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
    Checkmate { winner: Color },
    Resignation { winner: Color },
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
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
        lost.sort_by_cached_key(|piece| piece.kind.index());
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
        let position = self.position();
        let recent = self.positions().iter().rev().take(position.halfmove_clock() as usize + 1);
        Some(match self.resigned {
            Some(loser) if self.ply == self.moves.len() => Ending::Resignation { winner: !loser },
            _ if position.is_checkmate() => Ending::Checkmate { winner: !position.side_to_move() },
            _ if position.is_stalemate() => Ending::Stalemate,
            _ if is_insufficient_material(position) => Ending::InsufficientMaterial,
            _ if position.halfmove_clock() >= 100 => Ending::FiftyMoves,
            _ if recent.filter(|earlier| earlier.pack() == position.pack()).count() >= 3 => {
                Ending::Repetition
            }
            _ => return None,
        })
    }
}

/// Besides the kings, there is at most one knight, or only bishops on one colour.
pub(super) fn is_insufficient_material(position: &Position) -> bool {
    let others = position.occupied() - position.by_kind(PieceKind::King);
    let is_one_colour =
        !others.intersects(Bitboard::DARK_SQUARES) || !others.intersects(!Bitboard::DARK_SQUARES);
    (others == position.by_kind(PieceKind::Bishop) && is_one_colour)
        || (others == position.by_kind(PieceKind::Knight) && others.len() == 1)
}

impl Ending {
    /// As PGN writes it.
    pub fn result(self) -> &'static str {
        match self {
            Ending::Checkmate { winner } | Ending::Resignation { winner } => {
                ["1-0", "0-1"][winner.index()]
            }
            _ => "1/2-1/2",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::Checkmate { winner } => write!(f, "Checkmate. {winner} wins."),
            Ending::Resignation { winner } => write!(f, "{} resigns. {winner} wins.", !winner),
            Ending::Stalemate => write!(f, "Stalemate. The game is drawn."),
            Ending::Repetition => write!(f, "Draw by threefold repetition."),
            Ending::FiftyMoves => write!(f, "Draw by the fifty-move rule."),
            Ending::InsufficientMaterial => write!(f, "Draw by insufficient material."),
        }
    }
}
