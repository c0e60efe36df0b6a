//! Judges what a person has pasted. They answer few queries and may stop at any time, so every
//! paste is kept as evidence, and a claim that no second one bears out stays a suspicion.

use super::by_route::game_with_all_rights;
use super::descent::Descent;
use super::explain::{describe_moves, looks_like_castling};
use super::routes::{losing_rights, predecessors};
use super::weighed::{MOST_SUSPECTS, Weighed};
use super::{Comparison, Debugger, Finding, Query};
use crate::chess::text::Uci;
use crate::mistakes::diagnose::{Candidate, MAX_NODES};
use crate::mistakes::{Bug, Checked, Evidence, Mistake, Mistakes, Stage};
use crate::reasons::Rule;
use crate::text::evidence::Truth;

impl Debugger<'_> {
    fn evidence(&self, truth: &Truth<'_>) -> Option<Evidence> {
        Evidence::check(self.source.evidence().to_vec(), MAX_NODES, truth).ok()
    }

    pub(super) fn has_wrong_statistics(&self) -> bool {
        let has_any = self.source.evidence().iter().any(|it| !it.statistics.is_empty());
        let evidence = has_any.then(|| self.evidence(&Truth::new(self.counter))).flatten();
        evidence.is_some_and(|it| it.checked.iter().any(Checked::is_wrong))
    }

    fn weigh(&self) -> Option<Weighed> {
        self.weighings.of(self.source.evidence(), self.counter)
    }

    /// The mistakes that give every paste, if there is more than one wrong number to show it.
    pub(super) fn borne_out_by_pastes(&self) -> Vec<Bug> {
        self.weigh().map(|it| it.bugs()).unwrap_or_default()
    }

    /// Where a descent has no wrong line to follow, or every line is wrong, the catalogue is asked
    /// first. It may turn `heard` into a smaller query that fails.
    pub(super) fn by_catalogue(&mut self, heard: &mut Comparison) -> Option<Finding> {
        let is_stale = self.source.evidence().iter().any(|it| it.root.stale.is_some());
        let is_all_wrong = 10 * heard.wrong_shares.len() > 9 * heard.listed.len();
        if heard.differs() && heard.answer.moves.is_some() && !is_all_wrong && !is_stale {
            return None;
        }
        let mut weighed = self.weigh().unwrap_or_default();
        if let Some(witness) =
            weighed.witness.as_ref().filter(|_| !weighed.is_borne_out && heard.differs())
            && let Some(answer) =
                self.try_compare(&Query::by_fen(&witness.root.start, witness.depth))
        {
            let before = std::mem::replace(&mut weighed, self.weigh().unwrap_or_default());
            if answer.is_miscounted() {
                // However little the fit was worth, it has now foretold a count that was chosen to refute it.
                let first = weighed.candidates.first().map(|it| it.mistakes);
                weighed.is_borne_out |=
                    before.candidates.iter().any(|it| Some(it.mistakes) == first);
                *heard = answer;
            }
        }
        let mut finding = Finding {
            mistakes: weighed.bugs(),
            is_in_statistics: !heard.differs(),
            ..Finding::new(Descent::at(heard.clone()))
        };
        let stale = self.source.evidence().iter().find_map(|it| it.root.stale.clone());
        match (weighed.stage(), stale) {
            (_, Some(stale))
                if finding.mistakes.iter().any(|it| it.mistake == Mistake::ImpossibleRights) =>
            {
                finding.rule = Some(Rule::CastlingRights);
                finding.conclude(
                    Stage::Position,
                    format!("{} Your engine castles with them.", stale.objection()),
                );
            }
            (Some(Stage::Count), _) => {
                let which = if heard.differs() {
                    "Every count"
                } else {
                    "The nodes are right. Every column"
                };
                let what = finding.mistakes[0].mistake.description();
                finding.differences = Default::default();
                finding.conclude(
                    Stage::Count,
                    format!("{which} that you pasted is just what this slip gives: {what}"),
                );
            }
            _ if !heard.differs() => {
                finding.explanation = weighed.clues;
                finding.mistakes.clear();
                finding.suspects = suspects(&weighed.candidates);
            }
            (Some(stage), _)
                if heard.answer.moves.is_none() && self.judge_by_model(&mut finding, stage) => {}
            _ => return None,
        }
        Some(finding)
    }

    /// Adds what the pastes hint at, and the query that went unanswered.
    pub(super) fn add_leads(&self, finding: &mut Finding) {
        if finding.mistakes.is_empty()
            && let Some(weighed) = self.weigh()
        {
            finding.suspects = suspects(&weighed.candidates);
            if finding.stage == Stage::Unknown
                && finding.differences.is_empty()
                && finding.steps.len() == 1
            {
                finding.evidence.extend(weighed.clues);
            }
        }
        // Of a total that nothing fits, the divide tells more than any one subtree.
        let last = finding.smallest();
        let own = (last.answer.moves.is_none() && finding.suspects.is_empty())
            .then(|| last.query.clone());
        finding.next = own.or(self.unanswered.clone()).filter(|_| finding.stage == Stage::Unknown);
    }

    /// A few pastes seldom show that a mistake is made everywhere.
    pub(super) fn add_narrower(&self, finding: &mut Finding) {
        let weighed = finding.mistakes.first().and_then(|_| self.weigh()).unwrap_or_default();
        let narrower = weighed.candidates.first().map_or(&[][..], |it| &it.narrower);
        if let Some(example) = narrower.first() {
            let words = "The mistake may be made only in some cases";
            finding
                .evidence
                .push(format!("{words}: a form like {example} fits all your pastes too."));
        }
    }

    /// Whether it has been asked this, and was right.
    pub(super) fn is_known_right(&mut self, query: &Query) -> bool {
        self.has_answered(query) && self.is_right(query)
    }

    /// Whether one of these queries, which fail, was right when its position was given as a FEN.
    pub(super) fn has_been_right_by_fen(&mut self, steps: &[Comparison]) -> bool {
        steps.iter().any(|it| self.is_known_right(&Query::by_fen(&it.position, it.query.depth)))
    }

    /// The moves of a pasted FEN are wrong. If a right that is misread would give just those, the
    /// same right is tried as moves bring it about.
    pub(super) fn judge_pasted_fen(&mut self, finding: &mut Finding) {
        if finding.differences.is_empty() {
            return finding.conclude(Stage::Unknown, "A list of its moves would settle it.");
        } else if !finding.mistakes.is_empty()
            && finding.mistakes.iter().all(|it| it.mistake.stage() == Stage::Make)
        {
            let words =
                "A move is tested by making it, and your counts are just those of a bad make.";
            return finding.conclude(Stage::Make, words);
        }
        let (position, differences) = (finding.position.clone(), &finding.differences);
        let is_en_passant = |mv: Uci| Some(mv.to) == position.en_passant();
        let by_move =
            || predecessors(&position).first().map(|(parent, mv)| Query::new(parent, &[*mv], 1));
        // Inside the tree of a parent it was wrong too, and no FEN of this position was read there.
        let route = match finding.rule {
            _ if finding.line.len() > finding.steps[0].query.moves.len()
                || !differences.duplicated.is_empty() =>
            {
                None
            }
            Some(Rule::EnPassant)
                if differences.extra.is_empty() && differences.all().all(is_en_passant) =>
            {
                by_move()
            }
            _ if !differences.all().all(|mv| looks_like_castling(&position, mv)) => None,
            Some(Rule::CastlingRights) => losing_rights(&position).map(|it| it.at_depth(1)),
            Some(Rule::Castling) => Some(game_with_all_rights(position.side_to_move())),
            _ => None,
        };
        let Some(route) = route else { return };
        self.source
            .give_reason("A misread FEN would do that too. One more count tells the two apart.");
        let by_fen = Query::by_fen(&route.target(), 1);
        let is_right_by_moves = self.try_compare(&route).map(|it| !it.differs());
        let is_wrong_by_fen = |debugger: &mut Self| {
            let is_same = by_fen.position.pack() == position.pack();
            if is_same { Some(true) } else { debugger.try_compare(&by_fen).map(|it| it.differs()) }
        };
        match is_right_by_moves.and_then(|it| if it { is_wrong_by_fen(self) } else { Some(false) })
        {
            Some(false) => finding.mistakes = self.borne_out_by_pastes(),
            Some(true) => {
                let words = "When moves bring the same rights about it is right, so the fault is in reading the FEN.";
                finding.overrule(Stage::Position, words.to_owned());
            }
            None => {
                finding.explanation.clear();
                describe_moves(finding);
                finding.conclude(
                    Stage::Unknown,
                    "The fault may be in generating that move, or in reading the FEN's rights.",
                );
            }
        }
    }
}

fn suspects(candidates: &[Candidate]) -> Vec<Mistakes> {
    candidates.iter().take(MOST_SUSPECTS).map(|it| it.mistakes).collect()
}
