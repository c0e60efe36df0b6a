//! A paste that is right, but for another question. People slip more often than engines do so.

use super::turn::Question;
use crate::chess::Position;
use crate::mistakes::Checked;
use crate::text::evidence::{Observation, Root, Truth};

#[derive(Clone, Debug)]
pub enum Slip {
    OtherDepth(u32),
    /// It is the answer to an earlier question, or for the position before the moves.
    OtherPosition(Box<Root>),
    /// It is the start of the right answer.
    CutShort,
}

impl Slip {
    /// The slip that would explain a wrong paste. `earlier` are the pastes before it.
    pub fn of(paste: &Checked, earlier: &[Observation], truth: &Truth<'_>) -> Option<Slip> {
        let seen = Some(&paste.observation).filter(|_| paste.are_nodes_wrong())?;
        let is_right_for = |root: &Root, depth: u32| {
            let is_near =
                seen.nodes().map(|it| it as f64) == Some(truth.size(&root.position(), depth));
            let moved = Observation { root: root.clone(), depth, ..seen.clone() };
            is_near && Checked::new(moved, truth).is_ok_and(|it| !it.are_nodes_wrong())
        };
        let depths = || (1..=seen.depth + 2).rev();
        if let Some(depth) = depths().find(|&it| is_right_for(&seen.root, it)) {
            return Some(Slip::OtherDepth(depth));
        }
        let is_copy = |it: &&Observation| {
            let is_other = it.root.position().key() != seen.root.position().key();
            !it.moves.is_empty() && it.moves == seen.moves && is_other
        };
        let unmoved =
            (0..seen.root.moves.len()).map(|it| seen.root.with_moves(&seen.root.moves[..it]));
        let roots = earlier.iter().rev().map(|it| it.root.clone()).chain(unmoved);
        let mut roots = roots.chain([Root::of(&Position::start(), &[])]);
        let copied = earlier.iter().find(is_copy).map(|it| it.root.clone());
        if let Some(root) =
            copied.or_else(|| roots.find(|root| depths().any(|it| is_right_for(root, it))))
        {
            return Some(Slip::OtherPosition(Box::new(root)));
        }
        // The cut may go through the last number too.
        let is_cut = |it: &crate::text::pairing::Pair| {
            it.yours.is_none()
                || seen.moves.last().is_some_and(|last| last.0 == it.written) && it.theirs.is_some()
        };
        (seen.total.is_none() && paste.off_moves.iter().all(is_cut)).then_some(Slip::CutShort)
    }

    /// The reason for asking again.
    pub fn words(&self, Question { depth, .. }: &Question) -> String {
        let what = match self {
            Slip::OtherDepth(other) => format!("That is the right answer for depth {other}, and the question is for depth {depth}."),
            Slip::OtherPosition(root) => format!("That is an answer for another position, {root}."),
            Slip::CutShort => "That is the start of the right answer, and it has no total, so it may have been cut short.".to_owned(),
        };
        format!(
            "{what} Please run it again, and paste all of it. If the same comes again, it is taken for your engine's answer."
        )
    }
}
