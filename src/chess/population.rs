//! A weighted sample of the lines of one length, which is carried down the tree ply by ply.
//!
//! One random line at a time would do, but the product of its numbers of moves varies more with each
//! ply. Here the moves of all the lines are laid end to end, and one is drawn from each of some equal
//! stretches. So a position with many moves gets many heirs, and the weights stay alike:
//!
//! ```text
//! moves       a a a a a a b b c c c c
//! stretches   |     |     |     |     |
//! drawn         a   a         c     c      each stands for 3 lines
//! ```

use super::random::Random;
use super::{Move, Position};

/// The end of a line.
#[derive(Clone)]
pub struct Member<S> {
    pub position: Position,
    /// The lines that it stands for.
    pub weight: f64,
    /// What the caller keeps of the way there.
    pub history: S,
}

/// The members of one ply, with their moves counted.
pub struct Population<'a, S> {
    members: &'a [Member<S>],
    moves: Vec<usize>,
}

impl<'a, S> Population<'a, S> {
    pub fn new(members: &'a [Member<S>]) -> Self {
        Population { members, moves: members.iter().map(|it| it.position.count_moves()).collect() }
    }

    /// The number of moves that there are to draw from.
    pub fn moves(&self) -> usize {
        self.moves.iter().sum()
    }

    /// The lines that those stand for.
    pub fn lines(&self) -> f64 {
        self.members.iter().zip(&self.moves).map(|(it, &moves)| it.weight * moves as f64).sum()
    }

    /// Shows up to `draws` of the moves to `visit`, each with its new weight. On average the weights
    /// add up to [`Population::lines`]. If there are no more moves than that, it shows them all.
    pub fn draw(
        &self,
        draws: usize,
        random: &mut Random,
        mut visit: impl FnMut(&Member<S>, Move, f64),
    ) {
        if self.moves() <= draws {
            for member in self.members {
                member
                    .position
                    .legal_moves()
                    .iter()
                    .for_each(|&mv| visit(member, mv, member.weight));
            }
            return;
        }
        let stretch = self.lines() / draws as f64;
        let mut points =
            (0..draws).map(|index| (index as f64 + random.fraction()) * stretch).peekable();
        let mut start = 0.0;
        for (member, &count) in self.members.iter().zip(&self.moves) {
            let (end, mut moves) = (start + member.weight * count as f64, None);
            let place = |point: f64| (((point - start) / member.weight) as usize).min(count - 1);
            while let Some(point) = points.next_if(|&point| point < end) {
                let mut weight = stretch;
                while points.next_if(|&next| next < end && place(next) == place(point)).is_some() {
                    weight += stretch;
                }
                let moves = moves.get_or_insert_with(|| member.position.legal_moves());
                visit(member, moves[place(point)], weight);
            }
            start = end;
        }
    }
}
