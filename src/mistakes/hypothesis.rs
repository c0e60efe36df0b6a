//! A guess at what is wrong with an engine, which predicts its answers.

use super::belief::Belief;
use super::bug::{Mistakes, Player};
use super::census::{Divide, Subtrees};
use crate::count::Monitor;
use crate::mailbox::{Board, Kind, Laws, Move};
use crate::text::evidence::Observation;
use crate::text::order::Order;

/// So many beliefs that come close are given a second one.
const MAX_NEAR_MISSES: usize = 4;

/// An engine that makes some mistakes, and has some wrong beliefs at one point of a query.
#[derive(Clone, Debug, Default)]
pub struct Hypothesis {
    pub mistakes: Mistakes,
    pub beliefs: Vec<Belief>,
    /// After how many moves of the query the beliefs arise.
    pub made: usize,
}

impl From<Mistakes> for Hypothesis {
    fn from(mistakes: Mistakes) -> Hypothesis {
        Hypothesis { mistakes, ..Hypothesis::default() }
    }
}

impl Hypothesis {
    /// What it prints for the query of this observation, unless it refuses one of the moves.
    pub fn predict(&self, observation: &Observation) -> Option<Divide> {
        Some(self.mistakes.print_for(self.subtrees(observation)?, observation))
    }

    /// How many numbers of the observation it does not give. `None` if it has no prediction.
    pub fn misfits(&self, observation: &Observation) -> Option<usize> {
        if self.mistakes.depend_on_order() {
            return Some(usize::from(!self.mistakes.may_give(observation)?));
        }
        Some(self.mistakes.misfits(&self.subtrees(observation)?, observation))
    }

    pub fn fits(&self, observation: &Observation) -> bool {
        self.misfits(observation) == Some(0)
    }

    /// This hypothesis with the first of the `beliefs` that makes it fit all the evidence, or else
    /// with one of them and one of the `seconds`. The cheapest evidence should come first.
    pub fn fit(
        &self,
        beliefs: &[Belief],
        seconds: &[Belief],
        evidence: &[Observation],
    ) -> Option<Hypothesis> {
        let with = |base: &Hypothesis, belief| Hypothesis {
            beliefs: [&base.beliefs[..], &[belief]].concat(),
            ..base.clone()
        };
        // A belief about check says nothing of the moves that follow a king's capture.
        let fits = |it: &Hypothesis| {
            evidence.iter().all(|seen| (it.is_about_check() && seen.depth > 1) || it.fits(seen))
                && (!it.is_about_check() || evidence.iter().any(|seen| seen.depth == 1))
        };
        let mut singles: Vec<_> = beliefs.iter().map(|&belief| with(self, belief)).collect();
        if let Some(single) = singles.iter().find(|it| fits(it)) {
            return Some(single.clone());
        }
        singles.retain(|it| !seconds.is_empty() && !it.is_about_check());
        let distance = |it: &Hypothesis| -> usize {
            let shallow = evidence.iter().filter(|seen| seen.depth <= 2);
            shallow.map(|seen| it.misfits(seen).unwrap_or(1000)).sum()
        };
        singles.order_by_key(distance);
        singles.truncate(MAX_NEAR_MISSES);
        singles.extend(seconds.iter().map(|&belief| with(self, belief)));
        singles.retain(|it| !it.is_about_check());
        let pairs = singles.iter().flat_map(|it| seconds.iter().map(move |&next| with(it, next)));
        pairs.filter(|it| !it.is_about_check()).find(fits)
    }

    fn is_about_check(&self) -> bool {
        self.beliefs.iter().any(|it| matches!(it, Belief::NoCheckFrom(_) | Belief::OnlyKingMoves))
    }

    fn subtrees(&self, observation: &Observation) -> Option<Subtrees> {
        let (root, depth) = (&observation.root, observation.depth);
        let (variant, (before, after)) = (root.start.variant(), root.moves.split_at(self.made));
        let mut board = self.mistakes.set_up(&root.with_moves(before))?;
        self.beliefs.iter().for_each(|belief| belief.apply(&mut board));
        for &mv in after {
            board = self.mistakes.play(&board, mv.into(), variant)?;
        }
        let moves = self.first_moves(&board, self.mistakes.depth(depth) == 1);
        self.mistakes.subtrees(&board, &moves, variant, depth, &Monitor::default()).ok()
    }

    fn first_moves(&self, board: &Board, is_last_ply: bool) -> Vec<Move> {
        let (us, mut moves) =
            (board.state.turn, Player::new(&self.mistakes).moves(board, is_last_ply));
        let is_kings = |mv: &Move| board[mv.from].kind() == Some(Kind::King);
        for &belief in &self.beliefs {
            match belief {
                Belief::OnlyKingMoves => moves.retain(is_kings),
                // A king's step is tested on its own, so only the other pieces gain moves.
                Belief::NoCheckFrom(unseen) => {
                    let is_allowed = |mv: &Move| {
                        let is_seen = |from: crate::mailbox::Square| !unseen.contains(from.into());
                        !board.after(*mv, &Laws).any_attacker(board.king(us), us.other(), is_seen)
                    };
                    moves.retain(is_kings);
                    let others = board.pseudo_legal_moves(&Laws).into_iter();
                    moves.extend(others.filter(|mv| !is_kings(mv) && is_allowed(mv)));
                }
                _ => {}
            }
        }
        moves
    }
}
