//! The test that a finding suggests.

use super::fault::{Action, Flaw, KeyFlaw, Step};
use super::finding::Finding;
use super::line::List;
use crate::debug::Part;

impl Finding {
    /// What to assert, as a few short lines: a position, what to do there, and what must result.
    pub fn test(&self) -> Vec<String> {
        let (right, (before, step)) = (self.route().target(), self.route().last());
        let make =
            |step: Step| step.mv().map_or("make a null move".to_owned(), |mv| format!("make {mv}"));
        let (start, action) = match (&self.fault().flaw, self.fault().culprit()) {
            (
                Flaw::Board { action: Action::Undo(_) | Action::Left(_), .. }
                | Flaw::Key(_, KeyFlaw::NotRestored(..)),
                Some((before, step)),
            ) => {
                return vec![
                    format!("In {before}"),
                    format!(
                        "{} and take it back: the FEN and the key must be as before.",
                        make(step)
                    ),
                ];
            }
            (Flaw::Board { action: Action::List, .. }, _) => {
                (right.clone(), "generate the moves: ".to_owned())
            }
            _ if step == Step::Root => (right.clone(), String::new()),
            _ => (before, make(step) + ": "),
        };
        let (start, result) = match &self.fault().flaw {
            Flaw::Board { action: Action::Read { .. } | Action::List, .. } => {
                (start, format!("{action}the FEN that your engine prints must be the same."))
            }
            Flaw::Board { .. } => (start, format!("{action}the FEN must be {right}")),
            Flaw::CheckFlag => (
                start,
                format!(
                    "{action}the side to move must {}be in check.",
                    if right.is_check() { "" } else { "not " }
                ),
            ),
            Flaw::Key(_, KeyFlaw::Collides(other, ..)) => {
                return vec![
                    format!("In {}", self.route()),
                    format!("the key must differ from that of {other}"),
                ];
            }
            Flaw::Key(_, KeyFlaw::Differs(..)) if step != Step::Root => {
                return vec![
                    format!("In {}", self.route()),
                    "the key must be the one that is worked out anew.".to_owned(),
                ];
            }
            Flaw::Key(..) if step == Step::Root => {
                (start, "the key must be the one that moves lead to.".to_owned())
            }
            Flaw::Key(..) => {
                (start, format!("{action}the key must be the one that is worked out anew."))
            }
            Flaw::Moves { list, differences, .. } => {
                let (wrong, lead) =
                    differences.each().next().expect("a wrong list has a wrong move");
                let times = ["must not have", "must have", "must have just one"][wrong as usize];
                let (start, action) = if self.parts.has_any(&[Part::Make, Part::Unmake]) {
                    (start, action)
                } else {
                    (right, String::new())
                };
                (
                    start,
                    format!(
                        "{action}the list of {} moves {times} {lead}.",
                        if *list == List::Checks {
                            "checking"
                        } else {
                            list.name().trim_end_matches('s')
                        }
                    ),
                )
            }
            Flaw::NullMoveInCheck => (right, "the search must make no null move.".to_owned()),
            &Flaw::Total { depth, expected, .. } => {
                (right, format!("perft {depth} must be {expected}."))
            }
            Flaw::NoMoves { .. } | Flaw::TooDeep(_) => {
                (right.clone(), format!("perft 1 must be {}.", right.count_moves()))
            }
        };
        vec![format!("In {start}"), result]
    }
}
