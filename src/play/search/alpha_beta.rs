//! Alpha-beta as one thread runs it. Each function returns `None` once the search is stopped.

use super::evaluate::{evaluate, value};
use super::order::{Order, gain};
use super::table::{Bound, Entry, Table};
use super::{Control, Score};
use perftwise::{Move, MoveMask, PieceKind, Position};

const MAX_PLY: usize = 128;
/// Up to this depth nothing is pruned on a guess, so no mate in three can be missed.
const FULL_WIDTH_DEPTH: u32 = 5;
/// How many nodes pass between looks at the clock.
const NODES_PER_LOOK: u64 = 512;

pub struct Worker<'a> {
    root: &'a Position,
    table: &'a Table,
    control: &'a Control<'a>,
    order: Order,
    /// The keys of the game so far, and then of the line being searched, without the present one.
    keys: Vec<u64>,
    /// So many of them are those of the game, the root included.
    keys_of_game: usize,
    /// So many of them lie beyond a null move, and to meet one of those again is no repetition.
    keys_before_null_move: usize,
    /// For each ply, the principal variation from there.
    pv: Vec<Vec<Move>>,
    unreported_nodes: u64,
    may_prune: bool,
}

impl<'a> Worker<'a> {
    pub fn new(
        root: &'a Position,
        history: &[u64],
        table: &'a Table,
        control: &'a Control<'a>,
    ) -> Worker<'a> {
        let (order, pv) = (Order::new(MAX_PLY + 1), vec![Vec::new(); MAX_PLY + 1]);
        Worker {
            root,
            table,
            control,
            order,
            keys: history.to_vec(),
            keys_of_game: history.len() + 1,
            keys_before_null_move: 0,
            pv,
            unreported_nodes: 0,
            may_prune: false,
        }
    }

    pub fn search_root(&mut self, depth: u32) -> Option<(Score, Vec<Move>)> {
        self.may_prune = depth > FULL_WIDTH_DEPTH;
        let score = self.search(self.root, depth as i32, 0, -Score::INFINITE, Score::INFINITE);
        self.control.is_over(std::mem::take(&mut self.unreported_nodes));
        Some((score?, self.pv[0].clone()))
    }

    fn search(
        &mut self,
        position: &Position,
        depth: i32,
        ply: usize,
        mut alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        self.pv[ply].clear();
        let (key, in_check) = (position.repetition_key(), position.is_check());
        if ply > 0 && self.is_draw(position, key) {
            return Some(Score::DRAW);
        }
        // A check is forcing, so it does not use up a ply.
        let depth = depth + i32::from(in_check && ply > 0);
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(position, ply, alpha, beta);
        }
        self.count_node()?;
        // Not even mating at once would beat a mate that has been found nearer the root.
        if alpha >= -Score::mated(ply + 1) {
            return Some(alpha);
        }

        // On the best line the window is open. Elsewhere we only ask "is it above alpha?".
        let is_null_window = beta.0 - alpha.0 == 1;
        let entry = self.table.probe(key, ply);
        if let Some(Entry { score, bound, .. }) = entry
            .filter(|entry| is_null_window && self.may_prune && i32::from(entry.depth) >= depth)
            && (bound == Bound::Exact
                || bound == if score >= beta { Bound::Lower } else { Bound::Upper })
        {
            return Some(score);
        }
        if is_null_window && self.null_move_cuts_off(position, depth, ply, beta)? {
            return Some(beta);
        }

        let mut moves = position.legal_moves();
        let wanted = &self.control.limits.search_moves;
        if ply == 0 && !wanted.is_empty() {
            moves.retain(|mv| wanted.contains(&mv));
        }
        self.order.sort(&mut moves, position, entry.and_then(|entry| entry.best), ply);
        let mut best = Entry {
            score: Score::without_moves(position, ply),
            bound: Bound::Upper,
            depth: depth as u8,
            best: None,
        };
        for (index, &mv) in moves.iter().enumerate() {
            let (next, is_quiet) = (position.after(mv), gain(position, mv) == 0);
            let is_late = self.may_prune
                && depth >= 3
                && index >= 4
                && is_quiet
                && !in_check
                && !next.is_check();
            self.keys.push(key);
            let score =
                self.search_move(&next, depth - 1, ply + 1, (alpha, beta), index == 0, is_late);
            self.keys.pop();
            let score = score?;
            best.score = if index == 0 { score } else { best.score.max(score) };
            if score > alpha {
                (alpha, best.best, best.bound) = (score, Some(mv), Bound::Exact);
                self.extend_pv(ply, mv);
            }
            if score >= beta {
                best.bound = Bound::Lower;
                if is_quiet {
                    self.order.reward(position, mv, depth, ply);
                }
                break;
            }
        }
        self.table.store(key, ply, best);
        Some(best.score)
    }

    /// The first move is probably the best. Each other one only has to be shown no better, which is
    /// cheap, and cheaper still a ply short. It gets a full search if that fails.
    fn search_move(
        &mut self,
        next: &Position,
        depth: i32,
        ply: usize,
        (alpha, beta): (Score, Score),
        is_first: bool,
        is_late: bool,
    ) -> Option<Score> {
        let above_alpha = Score(alpha.0 + 1);
        for reduction in (0..=i32::from(is_late)).rev().filter(|_| !is_first) {
            let score = -self.search(next, depth - reduction, ply, -above_alpha, -alpha)?;
            if score <= alpha || (reduction == 0 && score >= beta) {
                return Some(score);
            }
        }
        Some(-self.search(next, depth, ply, -beta, -alpha)?)
    }

    /// If we could pass and still be too well off, a real move will do too. With only pawns that is
    /// often false, because any move spoils something.
    fn null_move_cuts_off(
        &mut self,
        position: &Position,
        depth: i32,
        ply: usize,
        beta: Score,
    ) -> Option<bool> {
        let pieces = position.by_color(position.side_to_move()) - position.by_kind(PieceKind::Pawn);
        if !self.may_prune
            || depth < 2
            || pieces.len() < 2
            || beta.mate_in().is_some()
            || evaluate(position) < beta
        {
            return Some(false);
        }
        let Some(passed) = position.after_null_move() else { return Some(false) };
        let outer = std::mem::replace(&mut self.keys_before_null_move, self.keys.len());
        let score = self.search(&passed, depth - 3, ply + 1, -beta, Score(1 - beta.0));
        self.keys_before_null_move = outer;
        Some(-score? >= beta)
    }

    /// Plays out the captures, so that no position is judged in the middle of an exchange.
    fn quiesce(
        &mut self,
        position: &Position,
        ply: usize,
        mut alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        self.pv[ply].clear();
        self.count_node()?;
        if ply >= MAX_PLY {
            return Some(evaluate(position));
        }
        // Nobody has to capture, so the position is worth at least what it looks. Except in check.
        let in_check = position.is_check();
        let mut best = if in_check { Score::mated(ply) } else { evaluate(position) };
        if best >= beta {
            return Some(best);
        }
        let mut moves =
            position.legal_moves_in(if in_check { MoveMask::ALL } else { MoveMask::TACTICAL });
        if moves.is_empty() && position.is_stalemate() {
            return Some(Score::DRAW);
        }
        let is_losing = |mv: Move, gain| {
            value(mv.piece()) > gain + 50
                && !position.attackers(mv.to(), !position.side_to_move()).is_empty()
        };
        moves.retain(|mv| in_check || !is_losing(mv, gain(position, mv)));
        self.order.sort(&mut moves, position, None, ply);
        for &mv in &moves {
            alpha = alpha.max(best);
            let score = -self.quiesce(&position.after(mv), ply + 1, -beta, -alpha)?;
            if score > alpha {
                self.extend_pv(ply, mv);
            }
            best = best.max(score);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }

    /// Makes the line of this ply a move, and then the line of the next ply.
    fn extend_pv(&mut self, ply: usize, mv: Move) {
        let [line, rest] = self.pv.get_disjoint_mut([ply, ply + 1]).expect("two plies");
        line.splice(.., [mv].into_iter().chain(rest.iter().copied()));
    }

    /// Within the search, one repetition is a draw: if it was best to repeat, it will be best again.
    /// The moves of the game need not have been the best, so its positions must come a third time.
    fn is_draw(&self, position: &Position, key: u64) -> bool {
        let reversible = self.keys.len().saturating_sub(position.halfmove_clock() as usize);
        let earlier = reversible.max(self.keys_before_null_move)..self.keys.len();
        let mut repeats = earlier.rev().filter(|&index| self.keys[index] == key);
        repeats.next().is_some_and(|last| last >= self.keys_of_game || repeats.next().is_some())
            || (position.halfmove_clock() >= 100 && !position.is_checkmate())
            || position.is_insufficient_material()
    }

    fn count_node(&mut self) -> Option<()> {
        self.unreported_nodes += 1;
        let is_over = self.unreported_nodes >= NODES_PER_LOOK
            && self.control.is_over(std::mem::take(&mut self.unreported_nodes));
        (!is_over).then_some(())
    }
}
