//! One thing that is wrong at one line of a trace. It is data, and `words` makes the sentences.

use super::line::List;
use super::snapshot::Snapshot;
use crate::chess::{Bitboard, Move, Position};
use crate::debug::{Differences, Part, Parts};
use std::fmt;

/// How a node is reached from the one above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Root,
    Move(Move),
    Null,
}

impl Step {
    pub fn mv(self) -> Option<Move> {
        if let Step::Move(mv) = self { Some(mv) } else { None }
    }

    /// The position after it. A null move in check changes nothing.
    #[inline(always)]
    pub fn from(self, position: &Position) -> Position {
        match self {
            Step::Move(mv) => position.after(mv),
            Step::Null => position.after_null_move().unwrap_or_else(|| position.clone()),
            Step::Root => position.clone(),
        }
    }
}

/// The way to a node.
#[derive(Clone, Debug)]
pub struct Route {
    pub root: Position,
    pub steps: Vec<Step>,
}

impl Route {
    pub fn to_root(root: &Position) -> Route {
        Route { root: root.clone(), steps: Vec::new() }
    }

    pub(super) fn then(mut self, step: Step) -> Route {
        self.steps.push(step);
        self
    }

    pub fn target(&self) -> Position {
        self.steps.iter().fold(self.root.clone(), |position, step| step.from(&position))
    }

    /// The last step, and the position before it.
    pub fn last(&self) -> (Position, Step) {
        let Some((&last, before)) = self.steps.split_last() else {
            return (self.root.clone(), Step::Root);
        };
        (before.iter().fold(self.root.clone(), |position, step| step.from(&position)), last)
    }

    /// As UCI writes them, with `0000` for a null move.
    pub fn move_texts(&self) -> Vec<String> {
        self.steps.iter().map(|it| it.mv().map_or("0000".to_owned(), |mv| mv.to_string())).collect()
    }
}

/// The FEN, and any moves after it.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = if self.steps.is_empty() { "" } else { " moves " };
        write!(f, "{}{moves}{}", self.root, self.move_texts().join(" "))
    }
}

/// The part of a FEN that is wrong, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Pieces,
    Side,
    ExtraRight,
    MissingRight,
    ExtraEnPassant,
    MissingEnPassant,
    OtherEnPassant,
    Clock,
    MoveNumber,
}

impl Field {
    pub fn is_en_passant(self) -> bool {
        matches!(self, Field::ExtraEnPassant | Field::MissingEnPassant | Field::OtherEnPassant)
    }
}

/// What the engine has just done when it shows a wrong position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// It has read a FEN. If that was not ours, all we know is that its rights fit no board.
    Read { was_sent: bool },
    /// It has made the last step of the route.
    Make,
    /// It has taken this back, or with `None`, only what it tried without a line in the trace.
    Undo(Option<Step>),
    /// It has generated the moves.
    List,
    /// It has made the last step of the route, on a board that was left wrong by taking this back.
    Left(Step),
}

/// How the engine's position departs from the right one.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub field: Field,
    /// Where the pieces differ,
    pub squares: Bitboard,
    /// and the rooks whose rights differ.
    pub rights: Bitboard,
}

impl Damage {
    pub fn in_field(field: Field) -> Damage {
        Damage { field, squares: Bitboard::EMPTY, rights: Bitboard::EMPTY }
    }

    pub fn extent(self) -> Bitboard {
        self.squares | self.rights
    }
}

/// A part of a Zobrist key, by what a move has to do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Side,
    Rights,
    /// The en-passant square that lapses,
    OldEnPassant,
    /// and the one that is set.
    NewEnPassant,
    Victim,
    CastlingRook,
    /// The pawn on the last rank in place of its new piece.
    Promoted,
    /// The moving piece on its first square,
    From,
    /// and on its second.
    To,
}

#[derive(Clone, Debug)]
pub enum KeyFlaw {
    /// All keys fit together if steps like this one leave one of these terms out. With none, all
    /// that is known is that they fit without such steps. `steps` names them.
    Update { roles: Vec<Role>, steps: String, equations: usize },
    /// It was this before the step that is now taken back.
    NotRestored(Option<Step>, u64),
    /// The same position had this key on this line.
    Differs(u64, u64),
    /// This other position, on this line, had the same key.
    Collides(Position, u64, Option<Role>),
}

#[derive(Clone, Debug)]
pub enum Flaw {
    Board {
        action: Action,
        damage: Damage,
        shown: Snapshot,
        /// What a counter should be, by the engine's own value before.
        counter: Option<i64>,
    },
    Moves {
        list: List,
        differences: Differences,
        /// All that is wrong with the list, if every move of it was seen.
        whole: Option<Differences>,
        /// Whether the tree has no depth.
        is_search: bool,
    },
    /// No move was made, though the tree goes deeper.
    NoMoves {
        is_last_ply: bool,
    },
    CheckFlag,
    NullMoveInCheck,
    Key(u64, KeyFlaw),
    /// A move was made below the depth of the root.
    TooDeep(usize),
    /// Every line of a tree is right, but not the engine's count for it.
    Total {
        depth: u32,
        expected: u128,
        actual: i128,
    },
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub line: u64,
    pub route: Route,
    pub flaw: Flaw,
    /// Where it may lie.
    pub parts: Parts,
    /// Whether it may only follow from another, as the board had been wrong before.
    pub is_in_doubt: bool,
    /// Whether more text at the end of the log could have mended it.
    pub may_be_cut: bool,
    /// Whether it is about a list below the first move of each node above, when none has been taken back yet.
    pub is_after_first_move: bool,
}

impl Fault {
    pub fn new(line: u64, route: Route, part: Part, flaw: Flaw) -> Fault {
        Fault {
            line,
            route,
            flaw,
            parts: Parts::only(&[part]),
            is_in_doubt: false,
            may_be_cut: false,
            is_after_first_move: false,
        }
    }

    pub fn in_any(self, parts: &[Part]) -> Fault {
        Fault { parts: Parts::only(parts), ..self }
    }

    pub fn in_doubt(self) -> Fault {
        Fault { is_in_doubt: true, ..self }
    }
}
