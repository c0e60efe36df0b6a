//! One question to an engine.

use super::moves::special;
use crate::chess::text::Uci;
use crate::chess::{Move, Position, Setup, Square};
use crate::text::evidence::Root;
use std::fmt;

/// Set up `position`, play `moves`, and count to `depth`, which is at least 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub position: Position,
    pub moves: Vec<Move>,
    pub depth: u32,
    /// Whether castling is written in the notation of the other variant: `e1h1` for `e1g1`.
    pub respells_castling: bool,
}

impl Query {
    pub fn new(position: &Position, moves: &[Move], depth: u32) -> Query {
        Query { position: position.clone(), moves: moves.to_vec(), depth, respells_castling: false }
    }

    /// A query with no moves.
    pub fn by_fen(position: &Position, depth: u32) -> Query {
        Query::new(position, &[], depth)
    }

    /// For a line that is written in the source code.
    pub fn of_line(position: &Position, line: &str, depth: u32) -> Query {
        line.split_whitespace().fold(Query::by_fen(position, depth), |query, text| {
            query.then(query.target().parse_uci(text).expect("a legal move"), depth)
        })
    }

    /// The position that is counted from.
    pub fn target(&self) -> Position {
        self.moves.iter().fold(self.position.clone(), |position, &mv| position.after(mv))
    }

    pub(super) fn root(&self) -> Root {
        Root::of(&self.position, &self.moves)
    }

    /// With a change to its FEN, if that leaves a fair position in which its moves are legal. The
    /// counters start anew.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Setup)) -> Option<Query> {
        self.moved(edit, Some)
    }

    /// The same for a change that takes the squares of its moves elsewhere.
    pub(super) fn moved(
        &self,
        edit: impl FnOnce(&mut Setup),
        place: impl Fn(Square) -> Option<Square>,
    ) -> Option<Query> {
        let mut setup = self.position.to_setup();
        (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
        edit(&mut setup);
        setup.drop_impossible_rights();
        let position = setup.validate().ok().filter(|position| {
            position.is_fair() || (position.is_plausible() && !self.position.is_fair())
        })?;
        self.moves.iter().try_fold(Query::by_fen(&position, self.depth), |query, &mv| {
            let text = Uci::from(mv);
            let text = Uci { from: place(text.from)?, to: place(text.to)?, ..text };
            let same = text.find(&query.target()).filter(|&it| special(it) == special(mv))?;
            Some(query.then(same, self.depth))
        })
    }

    /// One move further, at this depth.
    pub fn then(&self, mv: Move, depth: u32) -> Query {
        Query::new(&self.position, &[&self.moves[..], &[mv]].concat(), depth)
    }

    pub fn at_depth(&self, depth: u32) -> Query {
        Query { depth, ..self.clone() }
    }

    /// With only the first so many moves.
    pub fn prefix(&self, moves: usize) -> Query {
        Query::new(&self.position, &self.moves[..moves], self.depth)
    }

    /// The same position, with the first so many moves already made in the FEN.
    pub fn suffix(&self, made: usize) -> Query {
        Query::new(&self.prefix(made).target(), &self.moves[made..], self.depth)
    }

    pub fn move_texts(&self) -> impl Iterator<Item = Uci> {
        self.moves.iter().map(|&mv| {
            let text = Uci::from(mv);
            match mv.castling().filter(|_| self.respells_castling) {
                Some(it) => {
                    Uci { to: if text.to == it.rook { it.king_to } else { it.rook }, ..text }
                }
                None => text,
            }
        })
    }

    pub fn moves_text(&self) -> String {
        self.move_texts().map(|text| text.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The FEN, and any moves after it.
    pub fn position_text(&self) -> String {
        let moves = if self.moves.is_empty() { "" } else { " moves " };
        format!("{}{moves}{}", self.position, self.moves_text())
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "depth {} of {}", self.depth, self.position_text())
    }
}
