//! From a wrong answer to a finding.

use super::by_moves::describe_symptom;
use super::descent::Descent;
use super::explain::{counts, describe_moves, name};
use super::infer::differences;
use super::slips::Slip;
use super::{Comparison, Debugger, Differences, Finding, Query, Reset};
use crate::chess::Position;
use crate::mistakes::clues::UNLETTERED;
use crate::mistakes::{Mistake, Stage};
use crate::reasons::Rule;

impl Debugger<'_> {
    /// The cause of one wrong answer, on as small a board as will do.
    pub(crate) fn trace(&mut self, heard: Comparison) -> Option<Finding> {
        let descent = self.descend(heard);
        let finding = self.investigate(descent)?;
        let Some(shrunk) = finding.shrunk.clone() else { return Some(finding) };
        let descent = self.descend(shrunk);
        self.investigate(descent).filter(|again| again.stage == finding.stage).or(Some(finding))
    }

    /// Finds the cause at the end of a descent. A failure of the engine on the way only ends the
    /// search sooner, and is left in [`Debugger::failure`]. The result is `None` if the engine
    /// proves to be right after all, once it is asked as a GUI would ask.
    pub(super) fn investigate(&mut self, descent: Descent) -> Option<Finding> {
        let about_fen = self.misread_fen().or_else(|| self.refused_fen(&descent.last));
        let mut finding = about_fen.unwrap_or_else(|| self.judge(descent, true));
        if let Some(mistake) = finding.mistakes.first().filter(|_| !self.abilities.is_person) {
            finding.evidence.push(format!(
                "The mistake {mistake} foretells its wrong counts in other queries too."
            ));
        }
        let (first, smallest) = (finding.steps[0].clone(), finding.smallest().clone());
        if !self.abilities.is_person && !self.abilities.restarts_each_time {
            let alone = self.ask_anew(&smallest.query, Reset::NewProcess);
            if alone.as_ref().is_some_and(|alone| !alone.is_like(&smallest)) {
                finding = self.blame_earlier_queries(&first, smallest)?;
            } else if alone.is_some() {
                finding.evidence.push("A new process gives the same answer.".to_owned());
            }
        }
        if !finding.smallest().query.position.is_fair() {
            let caveat =
                "This position cannot arise in play, so the fault may never show in a game.";
            finding.explanation.push(caveat.to_owned());
        }
        self.write_suite_lines(&mut finding);
        if self.abilities.is_person {
            self.add_leads(&mut finding);
            self.add_narrower(&mut finding);
        }
        let wrong = finding.differences.missing.iter().chain(&finding.differences.duplicated);
        if self.omits_promotion_letters
            && wrong.filter(|mv| mv.promotion().is_some()).count() % 4 != 0
        {
            finding.explanation.push(UNLETTERED.to_owned());
        }
        // Whatever its lines say, an engine whose totals are all right plays by the rules.
        let has_right_totals =
            finding.suite_line.is_none() && finding.steps.iter().all(|it| it.surplus() == 0);
        if has_right_totals && !self.abilities.is_person && finding.stage != Stage::Position {
            finding = Finding::new(Descent::at(finding.smallest().clone()));
            finding.conclude(Stage::Output, "The totals are right, here and deeper, but the lines are not. Look at how the divide is printed.");
        }
        Some(finding)
    }

    /// With `may_move_on`, it may turn to another position on which the fault is plainer.
    fn judge(&mut self, descent: Descent, may_move_on: bool) -> Finding {
        let is_same_in_tree = descent.is_same_in_tree;
        let mut finding = Finding::new(descent);
        let last = finding.smallest().clone();
        if let Some(known) = self.foretell(self.known, &last) {
            let news = last.differences.clone().without(&known.differences);
            finding.differences =
                Some(news).filter(|it| !it.is_empty()).unwrap_or(last.differences.clone());
        }
        finding.shrunk = self.shrink(&last, &finding.differences);
        // With fewer pieces, less cancels out, and a descent that was stuck may go on.
        if let Some(shrunk) = finding.shrunk.clone().filter(|_| last.query.depth > 1 && may_move_on)
        {
            let further = self.descend(shrunk);
            if !further.steps.is_empty() {
                return self.judge(further, may_move_on);
            }
        }
        finding.mistakes = self.suspects(finding.simplest());
        let agreed = finding.mistakes.first().map(|it| it.mistake.stage());
        let agreed =
            agreed.filter(|&stage| finding.mistakes.iter().all(|it| it.mistake.stage() == stage));
        // A move is tested by making it, so a bad make can show first as an illegal move.
        if may_move_on
            && !self.abilities.is_person
            && agreed == Some(Stage::Make)
            && last.query.moves.is_empty()
            && last.query.depth == 1
            && let Some(plainer) = self.failing_after_move(finding.mistakes[0])
        {
            return self.judge(plainer, false);
        }
        let is_blind =
            last.answer.moves.is_none() || last.query.depth > 1 || !self.abilities.takes_fen;
        match agreed {
            Some(Stage::Count) => {
                (finding.differences, finding.spoils_all) = (Differences::default(), true);
                let words = "That is just what a slip in the perft loop gives.";
                finding.conclude(Stage::Count, format!("{}. {words}", counts(&last)));
                return finding;
            }
            Some(stage) if is_blind && self.judge_by_model(&mut finding, stage) => return finding,
            _ => {}
        }
        if may_move_on
            && last.query.moves.is_empty()
            && last.query.depth > 1
            && let Some(badly_made) = self.failing_special_move(finding.simplest())
        {
            return self.judge(badly_made, false);
        }
        if last.answer.moves.is_none() && last.query.depth == 1 {
            self.infer_moves(&mut finding);
        }
        let has_fen = !self.abilities.is_person || self.has_been_right_by_fen(&finding.steps);
        match (last.query.moves.is_empty(), last.query.depth) {
            (false, _) if self.abilities.takes_fen && has_fen => {
                self.judge_by_moves(&mut finding, is_same_in_tree)
            }
            (false, _) => {
                describe_moves(&mut finding);
                finding.explanation.push(
                    "The fault may be in generating moves, or in making or reading one on the way. \
                     Its count from this FEN would settle it."
                        .to_owned(),
                );
            }
            (true, 1) => self.judge_by_fen(&mut finding),
            (true, _) => self.judge_by_siblings(&mut finding),
        }
        finding
    }

    /// An engine that prints no moves, or takes none, cannot show the last steps. A mistake that
    /// counts just as it does can.
    pub(super) fn judge_by_model(&mut self, finding: &mut Finding, stage: Stage) -> bool {
        let (mistake, from) = (finding.mistakes[0], finding.smallest().query.clone());
        let is_whole = self.fits(self.known.with(mistake), finding.smallest());
        let from = if is_whole { from } else { finding.simplest().query.clone() };
        let Some(Descent { line, last, .. }) = self.reenact(mistake, &from) else { return false };
        if is_whole {
            finding.line.truncate(finding.line.len() - from.moves.len());
        } else {
            (finding.steps, finding.line) =
                (finding.shrunk.take().into_iter().collect(), Vec::new());
        }
        finding.line.extend(line);
        let known = self.foretell(self.known, &last).map(|it| it.differences).unwrap_or_default();
        (finding.position, finding.differences) = (last.position, last.differences.without(&known));
        describe_moves(finding);
        if let Some(&culprit) = last.query.moves.first().filter(|_| stage == Stage::Make) {
            // On the true board, a capture onto a stale square looks like any other bad pawn move.
            if mistake.mistake == Mistake::StaleEnPassant {
                finding.rule = Some(Rule::EnPassant);
            }
            describe_symptom(finding, &last.query.position, culprit, Slip::of(mistake.mistake));
            finding
                .explanation
                .push(format!("The fault is in making {}.", name(&last.query.position, culprit)));
        }
        // A FEN that is misread gives the counts of a generator that lacks a rule.
        let simplest = finding.simplest().clone();
        let is_at_root = stage == Stage::Generation
            && simplest.query.moves.is_empty()
            && finding.position == finding.smallest().position;
        let can_ask = self.abilities.takes_fen && !self.abilities.is_person;
        match (is_at_root && can_ask).then(|| self.by_other_route(finding, &simplest)).flatten() {
            Some((stage, words)) => {
                finding.evidence.push("The wrong moves are inferred from its counts.".to_owned());
                finding.overrule(stage, words);
            }
            None => finding.conclude(
                stage,
                "These moves are inferred from its counts, which that mistake gives exactly.",
            ),
        }
        true
    }

    fn infer_moves(&mut self, finding: &mut Finding) {
        let (last, simplest) = (finding.smallest().clone(), finding.simplest().clone());
        let inferred = self.infer(&simplest);
        let here = differences(&last.position, &inferred.all().collect::<Vec<_>>());
        if inferred.is_empty()
            || (here.extra == inferred.extra && simplest.surplus() == last.surplus())
        {
            finding.differences = here;
        } else {
            // The moves are known only for the smaller board, so the report is about that one.
            let mistakes = std::mem::take(&mut finding.mistakes);
            *finding =
                Finding { differences: inferred, mistakes, ..Finding::new(Descent::at(simplest)) };
        }
        if !finding.differences.is_empty() {
            let words =
                "It prints only totals, which change as they would if just these moves were wrong.";
            finding.evidence.push(words.to_owned());
        }
    }

    /// For an answer that a new process does not give.
    fn blame_earlier_queries(
        &mut self,
        first: &Comparison,
        smallest: Comparison,
    ) -> Option<Finding> {
        let at = self.asked.iter().position(|query| *query == smallest.query).unwrap_or(0);
        let latest = |test: fn(&Position) -> bool| {
            self.asked[..at].iter().rfind(|it| test(&it.target())).cloned()
        };
        let earlier = [
            latest(|_| true),
            latest(|it| it.en_passant().is_some()),
            latest(|it| !it.castling_rooks().is_empty()),
        ];
        let is_right_alone =
            self.ask_anew(&smallest.query, Reset::NewProcess).is_some_and(|it| !it.differs());
        let mut replay = |before: &Query, reset| {
            self.ask_anew(before, Reset::NewProcess)?;
            self.ask_anew(&smallest.query, reset).filter(Comparison::differs)
        };
        let spoiler = earlier
            .iter()
            .flatten()
            .find(|before| is_right_alone && replay(before, Reset::Position).is_some());
        let is_cured = spoiler.is_some_and(|before| replay(before, Reset::NewGame).is_none());
        let is_habit = is_cured && !std::mem::replace(&mut self.needs_new_game, true);
        self.distrust_answers(if is_habit { Reset::NewGame } else { Reset::NewProcess });
        self.abilities.restarts_each_time = !is_habit;
        if let Some(still) = self.failing(&first.query) {
            let descent = self.descend(still);
            return self.investigate(descent);
        }
        let mut finding = Finding::new(Descent::at(smallest.clone()));
        finding
            .explanation
            .push(format!("{}, but a new process counts it rightly.", counts(&smallest)));
        match spoiler.filter(|_| smallest.query.depth == 1) {
            Some(before) => {
                describe_moves(&mut finding);
                let words = "Setting up a position leaves something of the last one: clear the board, the rights and the en-passant square first.";
                finding.conclude(Stage::Position, words);
                finding.evidence.push(format!("It goes wrong again right after {}.", before.position_text()));
            }
            None => finding.explanation.push(
                "So something is kept from one count to the next, or an earlier answer ended later than it seemed to. Switching off any hash table would settle the one, and a log of the exchange the other."
                    .to_owned(),
            ),
        }
        Some(finding).filter(|_| !is_habit)
    }
}
