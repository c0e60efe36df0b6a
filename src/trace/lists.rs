//! Holds the partial lists of a node, and the moves that pass the test for a hash move, against the
//! legal moves.

use super::edge::may_mean;
use super::line::{Line, List};
use crate::chess::{Move, PieceKind, Position};
use crate::debug::Differences;

/// Whether a legal move belongs in a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Due {
    Yes,
    /// Engines differ.
    Optional,
    No,
}

/// What an engine's lists have shown of its ways. Some missing moves are a fault only in their light.
#[derive(Default)]
pub struct Habits {
    /// Many engines generate only the quiet checks.
    pub lists_tactical_checks: bool,
}

impl Habits {
    /// What is wrong with one list of a line.
    pub fn compare(&mut self, list: List, line: &Line, position: &Position) -> Differences {
        let legal = position.legal_moves();
        let (mut wrong, mut is_listed) = (Differences::default(), vec![false; legal.len()]);
        for &text in line.list(list).unwrap_or_default() {
            let meant = || (0..legal.len()).filter(|&at| may_mean(text, legal[at]));
            let is_welcome = |&at: &usize| due(list, line, position, legal[at]) != Due::No;
            let rank = |&at: &usize| (is_listed[at], due(list, line, position, legal[at]) as u8);
            match meant().filter(is_welcome).min_by_key(rank) {
                // Two codes of a move may both pass a test.
                Some(at) if is_listed[at] && list != List::Accepted => {
                    wrong.duplicated.push(legal[at])
                }
                Some(at) => is_listed[at] = true,
                None => wrong.extra.push(text),
            }
        }
        for (&mv, is_listed) in legal.iter().zip(is_listed) {
            if !is_listed && due(list, line, position, mv) == Due::Yes {
                wrong.missing.push(mv);
            }
            self.lists_tactical_checks |= list == List::Checks
                && is_listed
                && position.captured_by(mv).is_some()
                && mv.promotion().is_none();
        }
        wrong
    }
}

pub fn is_tactical(position: &Position, mv: Move) -> bool {
    position.captured_by(mv).is_some() || mv.promotion().is_some()
}

/// Underpromotions may be in any list or in none. A push that makes a queen is tactical, and where
/// there are only captures and quiet moves, it has to be among one of them.
fn due(list: List, line: &Line, position: &Position, mv: Move) -> Due {
    let (captures, promotes) = (position.captured_by(mv).is_some(), mv.promotion().is_some());
    let is_elsewhere = || match line.list(List::Captures) {
        Some(others) if line.list(List::Tactical).is_none() => {
            others.iter().any(|&text| may_mean(text, mv))
        }
        _ => true,
    };
    let only_if = |holds: bool| if holds { Due::Yes } else { Due::No };
    match list {
        List::Accepted | List::Legal => Due::Yes,
        List::Checks if !position.gives_check(mv) => Due::No,
        _ if promotes && mv.promotion() != Some(PieceKind::Queen) => Due::Optional,
        List::Checks if promotes && !captures => Due::Optional,
        List::Checks => Due::Yes,
        List::Tactical => only_if(captures || promotes),
        List::Captures if promotes && !captures => Due::Optional,
        List::Captures => only_if(captures),
        List::Quiets if promotes && !captures && is_elsewhere() => Due::Optional,
        List::Quiets => only_if(!captures),
    }
}
