//! Reads the lines of one divide, or a bare list of moves.

use super::observation::Observation;
use super::root::Root;
use super::truth::{Truth, ratio};
use crate::chess::Position;
use crate::chess::text::Uci;
use crate::text::output::{Column, Entry, Line};

/// The lines that have moves, and what else was said about them.
pub struct Divide<'a> {
    pub root: &'a Root,
    pub lines: &'a [Line],
    pub depth: Option<u32>,
    pub total: Option<i128>,
    pub truth: &'a Truth<'a>,
}

/// The counts of one column, at the depth that they are nearest to.
struct Shares<'a> {
    column: Column,
    counts: Vec<(&'a Entry, i128)>,
    depth: u32,
    /// For each line from 0 to 1, by how near it is to the right count.
    merit: f64,
    is_exact: bool,
}

impl<'a> Divide<'a> {
    /// The observation, and the first of the lines whose move is missing from it. It is `None` if the
    /// moves are too few to be a list and have no counts, as in a sentence.
    pub fn read(&self) -> Result<Option<(Observation, Option<usize>)>, String> {
        let position = self.root.position();
        let entries: Vec<_> = self.lines.iter().flat_map(|line| &line.entries).collect();
        let (counts, depth) = match self.best_column(&position, entries.len()) {
            Some(Shares { counts, depth, .. }) => (counts, self.depth.unwrap_or(depth)),
            None if 2 * entries.len() <= position.count_moves() => return Ok(None),
            None if self.depth.is_some_and(|depth| depth != 1) => return Ok(None),
            None if self.total.is_some_and(|total| total > 2 * entries.len() as i128) => {
                return Ok(None);
            }
            None => (entries.iter().map(|&entry| (entry, 1)).collect(), 1),
        };
        let moves: Vec<_> =
            counts.iter().filter_map(|&(entry, count)| Some((entry.mv.0?, count))).collect();
        let is_counted =
            |entry: &&Entry| entry.mv.0.is_some_and(|mv| moves.iter().any(|it| it.0 == mv));
        let lost =
            self.lines.iter().position(|line| !line.entries.iter().all(|it| is_counted(&it)));
        let lost = lost.or(self.ragged_line().filter(|_| {
            moves
                .iter()
                .all(|&(mv, count)| self.right_share(mv, &position, depth) == Some(count as f64))
        }));

        let known = moves.iter().filter(|it| legal(it.0, &position).is_some()).count();
        // In check, an engine that tests no move lists far more illegal ones than legal ones.
        let has_most = 4 * known > 3 * position.count_moves();
        if 2 * known < moves.len() && (moves.len() > 2 || known == 0) && !has_most {
            return Err(format!("begins a divide whose moves are not those of {}", self.root));
        }
        let mut observation =
            Observation { total: self.total, moves, ..Observation::at(self.root.clone(), depth) };
        observation.is_depth_inferred = self.depth.is_none();
        let repeats = |(at, line): (usize, &(Uci, i128))| {
            let is_promotion = legal(line.0, &position).is_some_and(|it| it.promotion().is_some());
            !is_promotion && observation.moves[..at].iter().any(|it| it.0 == line.0)
        };
        let adds_up = self.total == Some(observation.sum());
        if !adds_up
            && 3 * observation.moves.iter().enumerate().filter(|&it| repeats(it)).count()
                > observation.moves.len()
        {
            return Err(
                "begins a divide that has many moves twice; paste only your engine's".to_owned()
            );
        }
        observation.is_whole =
            adds_up || (lost.is_none() && self.looks_whole(&observation, &position));
        Ok(Some((observation, lost)))
    }

    /// Among lines with the user's count and the right one, a line with one number may lack either.
    fn ragged_line(&self) -> Option<usize> {
        let is_short = |line: &Line| line.entries.iter().all(|it| it.after.len() < 2);
        let is_pair = |line: &&Line| {
            line.entries.iter().any(|it| it.after.len() > 1 && it.after[0] == it.after[1])
        };
        self.lines
            .iter()
            .position(is_short)
            .filter(|_| 4 * self.lines.iter().filter(is_pair).count() > 3 * self.lines.len())
    }

    /// People often paste only the lines that are wrong. So without a total to prove it, a move is
    /// taken for missing only if most are there and nothing else is wrong.
    fn looks_whole(&self, observation: &Observation, position: &Position) -> bool {
        let mut absent = position.legal_moves();
        absent.retain(|mv| observation.place_of(mv.into()) == usize::MAX);
        let is_right = |&(mv, count): &(Uci, i128)| {
            self.right_share(mv, position, observation.depth).is_none_or(|it| it == count as f64)
        };
        absent.is_empty()
            || (self.total.is_none()
                && 2 * absent.len() < position.count_moves()
                && observation.moves.iter().all(is_right))
    }

    fn right_share(&self, mv: Uci, position: &Position, depth: u32) -> Option<f64> {
        Some(self.truth.size(&position.after(legal(mv, position)?), depth.saturating_sub(1)))
    }

    /// The column that is nearest to a right divide. If that one is exact and another is nearly so,
    /// the user has put the right counts beside their own.
    fn best_column(&self, position: &Position, entries: usize) -> Option<Shares<'a>> {
        let columns = Column::all(self.lines).into_iter();
        let mut all: Vec<_> = columns.filter_map(|column| self.shares(column, position)).collect();
        all.retain(|it| 3 * it.counts.len() >= entries);
        all.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let best = all.first()?;
        let varies = |it: &Shares<'_>| it.counts.iter().any(|count| count.1 != it.counts[0].1);
        let is_beside = |it: &Shares<'_>| {
            !it.is_exact
                && (varies(it) || !varies(best))
                && !it.column.is_running
                && it.depth == best.depth
                && it.merit > 0.6 * best.merit
        };
        let own = all.iter().position(is_beside).filter(|_| best.is_exact && best.depth > 1);
        let mut shares = all.swap_remove(own.unwrap_or(0));
        // Running sums are a way to print, unless the engine has added them up again.
        let raw = shares.column.not_running();
        if self.total == Some(raw.sum(self.lines)) {
            shares.counts = raw.counts(self.lines);
        }
        Some(shares)
    }

    fn shares(&self, column: Column, position: &Position) -> Option<Shares<'a>> {
        let counts = column.counts(self.lines);
        let numbers = column.not_running().counts(self.lines);
        let is_index =
            numbers.len() > 2 && numbers.windows(2).all(|it| it[1].1.wrapping_sub(it[0].1) == 1);
        if counts.is_empty()
            || is_index
            || (column.is_running && (counts.len() < 3 || counts.iter().any(|it| it.1 < 0)))
        {
            return None;
        }
        let mean = counts.iter().map(|it| it.1 as f64).sum::<f64>() / counts.len() as f64;
        let depth = self.truth.nearest_depth(position, mean * position.count_moves() as f64);
        let nearness = |&(entry, count): &(&Entry, i128)| {
            let right = entry.mv.0.and_then(|mv| self.right_share(mv, position, depth));
            right.map_or(0.0, |right| ratio(right, count as f64).powi(-2))
        };
        let near: Vec<_> = counts.iter().map(nearness).collect();
        let is_exact = near.iter().all(|&it| it == 1.0);
        // Any column of ones is right for depth 1.
        let weight = match self.depth {
            Some(stated) if stated == depth => 1.2,
            _ if depth == 1 => 0.3,
            _ => 1.0,
        };
        let adds_up = self.total == Some(column.sum(self.lines));
        let merit =
            near.iter().sum::<f64>() * weight + if adds_up { 0.1 * near.len() as f64 } else { 0.0 };
        Some(Shares { column, counts, depth, merit, is_exact })
    }
}

/// A promotion may lack its letter.
fn legal(mv: Uci, position: &Position) -> Option<crate::chess::Move> {
    let as_queen = Uci { promotion: Some(crate::chess::PieceKind::Queen), ..mv };
    mv.find(position).or_else(|| as_queen.find(position))
}
