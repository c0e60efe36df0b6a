//! A position and the counts that it should give.

use crate::chess::{Move, Position};
use crate::perft::stats::Column;

/// One position and its counts.
#[derive(Debug)]
pub struct Case {
    /// Counted from 1.
    pub line: usize,
    /// Its id, or the comment that stands above it.
    pub name: Option<String>,
    pub position: Position,
    /// The position and the moves that lead to it, if the line gives it so.
    pub game: Option<Box<(Position, Vec<Move>)>>,
    /// The shallowest first.
    pub checks: Vec<Check>,
    /// Each has the depth of a check.
    pub statistics: Vec<Statistic>,
}

/// One expected count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub depth: u32,
    pub nodes: u128,
}

/// One expected number of captures, checks or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistic {
    pub depth: u32,
    pub column: Column,
    pub count: u128,
}

/// The common form of a line of a suite: `FEN ;D1 20 ;D2 400`.
pub fn epd_line(position: &impl ToString, checks: &[Check]) -> String {
    let counts = checks.iter().map(|Check { depth, nodes }| format!(" ;D{depth} {nodes}"));
    std::iter::once(position.to_string()).chain(counts).collect()
}
