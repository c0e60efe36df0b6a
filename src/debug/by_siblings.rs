//! A count is wrong, though no subtree is when asked for alone. A bad unmake does that, but so do a
//! hash table, a last ply with code of its own, and wrong moves that cancel. Each needs evidence.

use super::by_moves::describe_symptom;
use super::compare::WrongShare;
use super::descent::{Descent, is_plain};
use super::explain::{counts, describe_moves, name, special, what_to_take_back};
use super::infer::{by_rule, differences};
use super::plan::{LOPSIDED, position};
use super::routes::predecessors;
use super::slips::Slip;
use super::{Comparison, Debugger, Finding, Query};
use crate::chess::{Bitboard, Move, PieceKind};
use crate::mistakes::Stage;
use crate::reasons::Rule;
use crate::text::output::Answer;

/// No two lines of up to this many plies meet above the leaves, so a hash table has no hits.
const BEFORE_TRANSPOSITIONS: u32 = 3;
/// From how many other parents a subtree is tried.
const PARENTS: usize = 5;

impl Debugger<'_> {
    pub(super) fn judge_by_siblings(&mut self, finding: &mut Finding) {
        let heard = finding.simplest().clone();
        let can_ask = !self.abilities.is_person && self.abilities.takes_fen;
        if can_ask && (self.by_cancelling_moves(finding, &heard) || self.by_slip(finding, &heard)) {
            return;
        }
        // The small board is the evidence from here on, so the report is about that one.
        if let Some(shrunk) = finding.shrunk.take() {
            *finding = Finding::new(Descent::at(shrunk));
        }
        finding.mistakes.clear();
        let (victims, depth) = (self.wrong_moves_of(&heard), heard.query.depth);
        let mut is_right = |query: Query| {
            if can_ask { self.is_right(&query) } else { self.is_known_right(&query) }
        };
        let by_fen =
            victims.iter().all(|&mv| is_right(Query::by_fen(&heard.position.after(mv), depth - 1)));
        let by_moves = victims.iter().all(|&mv| is_right(heard.query.then(mv, depth - 1)));
        let alone = if by_fen { " Asked for that subtree alone, it is right." } else { "" };
        finding.explanation.push(match heard.wrong_shares.first() {
            Some(WrongShare { mv, actual, expected }) => {
                format!("At depth {depth} your engine counts {actual} below {mv}, not {expected}.{alone}")
            }
            None if !heard.differences.is_empty() => {
                format!("At depth {depth} your engine lists the wrong moves, but at depth 1 the right ones.")
            }
            None if by_fen => format!("{}, but each subtree alone is right.", counts(&heard)),
            None => format!("{}.", counts(&heard)),
        });
        // Whatever makes the tree smaller cures an overflow, so it would pass for a bad unmake.
        if heard.surplus() < 0 && heard.surplus() % (1 << u16::BITS) == 0 {
            finding.evidence.push("The total is too low by a multiple of 65,536.".to_owned());
            let words = "That is what an overflow gives. Add up and print the counts in 64 bits.";
            return finding.overrule(Stage::Count, words.to_owned());
        }
        if can_ask && by_fen && self.by_leftovers(finding, &heard, by_moves) {
            return;
        }
        let next = if !self.abilities.takes_fen {
            "A command that sets up a FEN would let the search go on."
        } else if !by_fen {
            "Its answers for the positions one move later would settle it."
        } else if let Some(WrongShare { actual: 1, expected: 0, .. }) = heard.wrong_shares.first() {
            "A bad make or unmake can do that. But the game ends there, so look first at whether perft counts a position with no moves as 1."
        } else if depth > BEFORE_TRANSPOSITIONS && !by_moves {
            "A bad make, a bad unmake or a hash table can do that. Taking moves after the FEN would settle whether it is make."
        } else if depth > BEFORE_TRANSPOSITIONS {
            "A hash table or a bad unmake can do that. If it stays with the table switched off, assert that unmake restores the whole position."
        } else if heard.answer.moves.is_none() {
            "Wrong moves that cancel, a bad make or a bad unmake can do that. A count for each move would settle it."
        } else if !by_moves {
            "A bad make or a bad unmake can do that. Taking moves after the FEN would settle it."
        } else {
            "A bad unmake, a hash table, or a move list or counter shared between plies can do that. Assert that unmake restores the whole position to settle it."
        };
        finding.conclude(Stage::Unknown, next);
    }

    /// A special move that is badly made spoils the board as a bad unmake does, even on the last
    /// ply. So each kind that is in the first two plies is played as a move before unmake is blamed.
    pub(super) fn failing_special_move(&mut self, heard: &Comparison) -> Option<Descent> {
        let root = &heard.position;
        let replies =
            |mv| root.after(mv).legal_moves().into_iter().map(move |reply| vec![mv, reply]);
        let firsts = root.legal_moves().into_iter().map(|mv| vec![mv]);
        let mut lines: Vec<_> =
            firsts.chain(root.legal_moves().into_iter().flat_map(replies)).collect();
        lines.retain(|line| special(line[line.len() - 1]).is_some() && !self.abilities.is_person);
        lines.dedup_by_key(|line| (line.len(), line[line.len() - 1].from()));
        lines.into_iter().take(4).find_map(|line| {
            let query = Query::new(root, &line, 1).suffix(line.len() - 1);
            let by_fen = Query::by_fen(&query.target(), 1);
            let last = (1..=2).find_map(|depth| {
                let last = self.failing(&query.at_depth(depth))?;
                self.is_right(&by_fen.at_depth(depth)).then_some(last)
            })?;
            Some(Descent { steps: vec![heard.clone()], line, last, is_same_in_tree: None })
        })
    }

    fn by_cancelling_moves(&mut self, finding: &mut Finding, heard: &Comparison) -> bool {
        let shallow = heard
            .answer
            .moves
            .is_none()
            .then(|| self.try_compare(&heard.query.at_depth(1)))
            .flatten();
        let Some(differences) = shallow.and_then(|it| self.scan(&it)) else { return false };
        *finding = Finding {
            differences,
            stage: Stage::Generation,
            ..Finding::new(Descent::at(heard.clone()))
        };
        describe_moves(finding);
        finding.evidence.push("It prints only totals. They go wrong at depth 1 too when a piece blocks one of these moves.".to_owned());
        true
    }

    /// For an engine that takes no moves, or makes those that it reads by other code.
    fn by_slip(&mut self, finding: &mut Finding, heard: &Comparison) -> bool {
        let Some(slip) = self.slip(Slip::all(), heard, 0) else {
            return self.by_wrong_right(finding, heard);
        };
        let moves = self.wrong_moves_of(heard);
        let Some(culprit) = moves.into_iter().find(|&mv| slip.changes(&heard.position, mv)) else {
            return false;
        };
        *finding = Finding::new(Descent::at(heard.clone()));
        describe_symptom(finding, &heard.position, culprit, Some(slip));
        finding.conclude(
            Stage::Make,
            format!("The fault is in making {}.", name(&heard.position, culprit)),
        );
        finding
            .evidence
            .push("Its counts at two depths are just those that this fault gives.".to_owned());
        true
    }

    /// If the moves that follow the wrong one are right, it has left nothing behind for them.
    fn by_wrong_right(&mut self, finding: &mut Finding, heard: &Comparison) -> bool {
        let Some(&WrongShare { mv, .. }) = heard.wrong_shares.first() else { return false };
        let is_own = heard.wrong_shares.iter().all(|it| it.mv.from() == mv.from());
        let touches_rook = mv.piece() == PieceKind::Rook
            || heard.position.captured_by(mv) == Some(PieceKind::Rook);
        let is_small = heard.expected < 20_000;
        let Some(rook) =
            (is_own && touches_rook && is_small).then(|| self.wrong_right(heard, mv)).flatten()
        else {
            return false;
        };
        let is_due = heard.position.after(mv).castling_rooks().contains(rook);
        let (text, verb) =
            (name(&heard.position, mv), if is_due { "has dropped" } else { "still has" });
        *finding = Finding {
            culprit: Some(mv),
            rule: Some(Rule::CastlingRights),
            ..Finding::new(Descent::at(heard.clone()))
        };
        finding.conclude(Stage::Make, format!("After {text} your engine {verb} the right to castle with the rook on {rook}. The fault is in making {text}."));
        finding.evidence.push(
            "Its counts below that move, at two depths, are just those that this gives.".to_owned(),
        );
        true
    }

    /// Every wrong subtree is right by FEN, and `by_moves` says whether after its move as well.
    fn by_leftovers(&mut self, finding: &mut Finding, heard: &Comparison, by_moves: bool) -> bool {
        let depth = heard.query.depth;
        let mut evidence = self.change_by_counting(&heard.query);
        // Without moves, a bad make would change the board as well.
        let is_innocent = |share: &&WrongShare| {
            is_plain(&heard.position, share.mv) && Some(&share.mv) != heard.listed.first()
        };
        let victim = heard.wrong_shares.iter().find(is_innocent);
        let movers: Bitboard = heard.wrong_shares.iter().map(|share| share.mv.from()).collect();
        let is_first_right =
            heard.listed.first().is_some_and(|&mv| heard.surplus_below(mv) == Some(0));
        // Where there are no rights to update, a plain move can hardly be made wrongly by itself.
        let has_rights =
            heard.position.en_passant().is_some() || !heard.position.castling_rooks().is_empty();
        let is_widespread = movers.has_several()
            || (!has_rights && heard.wrong_shares.iter().filter(is_innocent).count() > 2);
        let is_not_make = by_moves || (victim.is_some() && is_widespread && is_first_right);
        if evidence.is_none() && is_not_make && depth <= BEFORE_TRANSPOSITIONS {
            let Some(share) = heard
                .wrong_shares
                .first()
                .filter(|_| !is_first_right)
                .or(victim)
                .or(heard.wrong_shares.first())
            else {
                return self
                    .by_right_dropped(heard)
                    .is_some_and(|it| blame_unmake(finding, heard, it));
            };
            let elsewhere = self.surpluses_from_other_parents(heard, share.mv);
            if victim.is_some() && elsewhere.contains(&0) {
                evidence = Some(format!(
                    "The position after {} is counted rightly inside the tree of another parent.",
                    share.mv
                ));
            } else if depth == 2
                && !elsewhere.is_empty()
                && elsewhere.iter().all(|&it| Some(it) == heard.surplus_below(share.mv))
                && !is_first_right
            {
                blame_last_ply(finding, heard, share.mv);
                return true;
            } else if victim.is_some() || by_moves {
                evidence = self.by_right_dropped(heard).filter(|_| is_first_right);
            }
        }
        evidence.filter(|_| is_not_make).is_some_and(|it| blame_unmake(finding, heard, it))
    }

    /// By how much it miscounts the position after this move, inside the trees of other positions.
    fn surpluses_from_other_parents(&mut self, heard: &Comparison, mv: Move) -> Vec<i128> {
        let others = predecessors(&heard.position.after(mv)).into_iter().filter(|it| it.1 != mv);
        let surplus = |(parent, mv)| {
            self.try_compare(&Query::by_fen(&parent, heard.query.depth))?.surplus_below(mv)
        };
        others.take(PARENTS).filter_map(surplus).collect()
    }

    /// Rights are what unmake has to remember, since it cannot work them out.
    fn by_right_dropped(&mut self, heard: &Comparison) -> Option<String> {
        let without = [
            ("en-passant square", heard.query.edited(|setup| setup.en_passant = None)),
            ("castling rights", heard.query.edited(|setup| setup.castling_rooks = Bitboard::EMPTY)),
        ];
        let mut is_cure =
            |query: &Query| query.position.key() != heard.position.key() && self.is_right(query);
        let (right, _) =
            without.into_iter().find(|(_, query)| query.as_ref().is_some_and(&mut is_cure))?;
        // At depth 2 the last ply may have code of its own, which gets castling wrong.
        (heard.query.depth > 2 || right.starts_with("en"))
            .then(|| format!("Without the {right} in the FEN, the count is right."))
    }

    /// Counts, and then lists the moves without setting the position again. The words say so if
    /// they are no longer the same.
    pub(super) fn change_by_counting(&mut self, query: &Query) -> Option<String> {
        // Some engines go back to the start position after a count, or add to the last total.
        let control = Query::by_fen(&position(LOPSIDED), 1);
        if self.abilities.restarts_each_time
            || self.abilities.is_person
            || self.is_changed_by(&control)?
        {
            return None;
        }
        self.is_changed_by(query)?
            .then(|| "After a count, with no new position sent, its next count differs.".to_owned())
    }

    fn is_changed_by(&mut self, query: &Query) -> Option<bool> {
        let sorted = |mut answer: Answer| {
            answer.moves.iter_mut().for_each(|moves| moves.sort_by(Ord::cmp));
            answer
        };
        // Depth 2 shows the rights and the pieces of the side that is not to move.
        let least = if self.abilities.counts_depth_one { 1 } else { 2 };
        for depth in least..=2 {
            let before = self.source.ask(&query.at_depth(depth), 0).ok()?;
            self.source.ask(&query.at_depth(query.depth.max(least)), 0).ok()?;
            if sorted(self.source.count_again(depth)?) != sorted(before) {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// The wrong moves are those of one rule, if that rule accounts for the count below every move.
fn blame_last_ply(finding: &mut Finding, heard: &Comparison, mv: Move) {
    finding.line.push(mv);
    finding.position = heard.position.after(mv);
    let are_missing = heard.surplus() < 0;
    let accounts = |rule: &Rule| {
        heard.listed.iter().all(|&mv| {
            let size =
                by_rule(&heard.position.after(mv), are_missing).get(rule).map_or(0, Vec::len);
            heard.surplus_below(mv).map(i128::unsigned_abs) == Some(size as u128)
        })
    };
    let mut groups = by_rule(&finding.position, are_missing);
    groups.retain(|rule, _| accounts(rule));
    if let (1, Some((_, moves))) = (groups.len(), groups.pop_first()) {
        finding.differences = differences(&finding.position, &moves);
        describe_moves(finding);
    }
    finding.evidence.push(format!(
        "The count below {mv} is just as wrong whichever move leads to that position."
    ));
    finding.conclude(Stage::Generation, "Below the root, other code counts the last ply, and it disagrees with the engine's own list of moves for this board.");
}

fn blame_unmake(finding: &mut Finding, heard: &Comparison, evidence: String) -> bool {
    finding.evidence.push(evidence);
    let words = "So one move leaves something behind for the next: unmake does not restore the whole position.";
    finding.conclude(Stage::Unmake, format!("{words} {}", what_to_take_back(heard)));
    true
}
