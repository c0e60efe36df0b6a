//! Reads the lines of one divide, or a bare list of moves.

use super::observation::Observation;
use super::root::Root;
use super::truth::{Truth, ratio};
use crate::chess::text::Uci;
use crate::chess::{Move, PieceKind, Position};
use crate::text::order::Order;
use crate::text::output::{Column, Entry, Line};

/// The lines that have moves, and what else was said about them.
pub struct Divide<'a> {
    pub root: &'a Root,
    pub lines: &'a [Line],
    pub depth: Option<u32>,
    pub total: Option<i128>,
    pub truth: &'a Truth<'a>,
}

/// What they were read as. A line is given by its place among them.
pub struct Read {
    pub observation: Observation,
    /// The numbers that were used, each with its line.
    pub used: Vec<(usize, i128)>,
    /// The first line whose move is missing from the observation.
    pub lost: Option<usize>,
    pub lacks_move: bool,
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
    /// It is `None` if the moves are too few to be a list and have no counts, as in a sentence.
    pub fn read(&self) -> Result<Option<Read>, String> {
        let position = &self.root.position();
        let entries: Vec<_> = self.lines.iter().flat_map(|line| &line.entries).collect();
        let is_list = 2 * entries.len() > position.count_moves()
            && self.depth.is_none_or(|it| it == 1)
            && self.total.is_none_or(|it| it <= 2 * entries.len() as i128);
        let (counts, nearest, column) = match self.best_column(position, entries.len()) {
            Some(Shares { counts, depth, column, .. }) => {
                (counts, depth, Some(column.not_running()))
            }
            None if is_list => (entries.iter().map(|&entry| (entry, 1)).collect(), 1, None),
            None => return Ok(None),
        };
        let moves: Vec<_> =
            counts.iter().filter_map(|&(entry, count)| Some((entry.mv.0?, count))).collect();
        let known = moves.iter().filter(|it| legal(it.0, position).is_some()).count();
        // In check, an engine that tests no move lists far more illegal ones than legal ones.
        let has_most = 4 * known > 3 * position.count_moves();
        if 2 * known < moves.len() && (moves.len() > 2 || known == 0) && !has_most {
            return Err(format!("begins a divide whose moves are not those of {}", self.root));
        }
        let blank = Observation::at(self.root.clone(), self.depth.unwrap_or(nearest));
        let mut observation = Observation {
            total: self.total,
            moves,
            is_depth_inferred: self.depth.is_none(),
            ..blank
        };
        let is_counted =
            |entry: &Entry| observation.moves.iter().any(|it| Some(it.0) == entry.mv.0);
        let lost = self.lines.iter().position(|line| !line.entries.iter().all(is_counted));
        let has_two_answers =
            self.total != Some(observation.sum()) && self.keep_own(&mut observation, position)?;

        // People often paste only the lines that are wrong. So without a total to prove it, a move is
        // taken for missing only if most are there and nothing else is wrong.
        let is_right = |&(mv, count): &(Uci, i128)| {
            self.right_share(mv, position, observation.depth).is_none_or(|it| it == count as f64)
        };
        let are_right = observation.moves.iter().all(is_right);
        let lost = lost.or(self.ragged_line().filter(|_| are_right));
        let mut absent = position.legal_moves();
        absent.retain(|mv| observation.place_of(mv.into()) == usize::MAX);
        let lacks_few =
            self.total.is_none() && 2 * absent.len() < position.count_moves() && are_right;
        observation.is_whole = observation.total == Some(observation.sum())
            || (lost.is_none() && (absent.is_empty() || (lacks_few && !has_two_answers)));

        let numbering = Column::all(self.lines).into_iter().find(|it| self.is_numbering(it));
        let mut used = Vec::new();
        for (index, line) in self.lines.chunks(1).enumerate() {
            let numbers = column.iter().chain(&numbering).flat_map(|it| it.counts(line));
            used.extend(numbers.map(|it| (index, it.1)));
        }
        Ok(Some(Read { observation, used, lost, lacks_move: !absent.is_empty() }))
    }

    /// Whether the lines are those of two programs, as in a diff. Then a move has two counts, and the
    /// right one is dropped for the other program's. So is a right line that may be of either.
    fn keep_own(&self, observation: &mut Observation, position: &Position) -> Result<bool, String> {
        let (all, depth) = (observation.moves.clone(), observation.depth);
        // Four promotions may be written alike.
        let is_one_move = |mv: Uci| {
            mv.promotion.is_some() || legal(mv, position).is_none_or(|it| it.promotion().is_none())
        };
        let twins = |mv: Uci| all.iter().filter(move |it| it.0 == mv && is_one_move(mv));
        let has_rival = |&(mv, count): &(Uci, i128)| twins(mv).any(|it| it.1 != count);
        let is_right = |&(mv, count): &(Uci, i128)| {
            self.right_share(mv, position, depth) == Some(count as f64)
        };
        if !all.iter().any(|it| has_rival(it) && is_right(it)) {
            let is_repeated =
                3 * all.iter().filter(|it| twins(it.0).count() > 1).count() > 2 * all.len();
            let reason = "begins a divide that has many moves twice; paste only your engine's";
            return if is_repeated { Err(reason.to_owned()) } else { Ok(false) };
        }
        observation.moves.clear();
        for line in &all {
            let is_own = !is_right(line) || (twins(line.0).count() > 1 && !has_rival(line));
            if is_own && !observation.moves.contains(line) {
                observation.moves.push(*line);
            }
        }
        observation.total = self.total.filter(|&it| it as f64 != self.truth.size(position, depth));
        Ok(true)
    }

    /// Among lines with the user's count and the right one, a line with one number may lack either.
    fn ragged_line(&self) -> Option<usize> {
        let is_pair = |line: &&Line| {
            line.entries.iter().any(|it| matches!(it.after[..], [a, b, ..] if a == b))
        };
        let short =
            self.lines.iter().position(|line| line.entries.iter().all(|it| it.after.len() < 2));
        short.filter(|_| 4 * self.lines.iter().filter(is_pair).count() > 3 * self.lines.len())
    }

    fn right_share(&self, mv: Uci, position: &Position, depth: u32) -> Option<f64> {
        Some(self.truth.size(&position.after(legal(mv, position)?), depth.saturating_sub(1)))
    }

    /// Whether the column only numbers the lines.
    fn is_numbering(&self, column: &Column) -> bool {
        let numbers = column.not_running().counts(self.lines);
        numbers.len() > 2 && numbers.windows(2).all(|it| it[1].1.wrapping_sub(it[0].1) == 1)
    }

    /// The column that is nearest to a right divide. If that one is exact and another is nearly so,
    /// the user has put the right counts beside their own.
    fn best_column(&self, position: &Position, entries: usize) -> Option<Shares<'a>> {
        let columns = Column::all(self.lines).into_iter();
        let mut all: Vec<_> = columns.filter_map(|column| self.shares(column, position)).collect();
        all.retain(|it| 3 * it.counts.len() >= entries);
        all.order_by(|a, b| b.merit.total_cmp(&a.merit));
        let best = all.first()?;
        let varies = |it: &Shares<'_>| it.counts.iter().any(|count| count.1 != it.counts[0].1);
        let is_beside = |it: &Shares<'_>| {
            (!it.is_exact && !it.column.is_running && it.depth == best.depth)
                && (varies(it) || !varies(best))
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
        let is_no_sum = column.is_running && (counts.len() < 3 || counts.iter().any(|it| it.1 < 0));
        if counts.is_empty() || is_no_sum || self.is_numbering(&column) {
            return None;
        }
        let mean = counts.iter().map(|it| it.1 as f64).sum::<f64>() / counts.len() as f64;
        let depth = self.truth.nearest_depth(position, mean * position.count_moves() as f64);
        let nearness = |&(entry, count): &(&Entry, i128)| {
            let right = entry.mv.0.and_then(|mv| self.right_share(mv, position, depth));
            right.map_or(0.0, |right| ratio(right, count as f64).powi(-2))
        };
        let near: Vec<_> = counts.iter().map(nearness).collect();
        // Any column of ones is right for depth 1.
        let weight = match self.depth {
            Some(stated) if stated == depth => 1.2,
            _ if depth == 1 => 0.3,
            _ => 1.0,
        };
        let bonus = if self.total == Some(column.sum(self.lines)) { 0.1 } else { 0.0 };
        let merit = near.iter().map(|it| it * weight + bonus).sum();
        Some(Shares { column, counts, depth, merit, is_exact: near.iter().all(|&it| it == 1.0) })
    }
}

/// A promotion may lack its letter.
fn legal(mv: Uci, position: &Position) -> Option<Move> {
    mv.find(position).or_else(|| Uci { promotion: Some(PieceKind::Queen), ..mv }.find(position))
}
