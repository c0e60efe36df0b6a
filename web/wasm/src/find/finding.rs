//! A fault, whether counts or a trace have shown it.

use crate::drawing::Drawing;
use perftwise::workshop::debug::{self, Differences, Symptom};
use perftwise::workshop::mistakes::Bug;
use perftwise::workshop::reasons::Rule;
use perftwise::workshop::teach::page::Diagram;
use perftwise::workshop::trace;
use perftwise::{Bitboard, Position};
use serde::Serialize;

/// A rule or a mistake, by its id and in words.
#[derive(Serialize)]
pub struct Named {
    pub id: String,
    pub text: String,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    headline: String,
    fen: String,
    /// The engine's FEN, if that is wrong.
    yours: Option<String>,
    /// The same position as the first FEN and the moves from there, if there are any.
    route: Option<String>,
    /// The board with its wrong moves, or else the right one and the engine's.
    drawings: Vec<Drawing>,
    /// The sign, the title and the moves of each kind that there is.
    wrong_moves: Vec<(char, &'static str, Vec<String>)>,
    explanation: Vec<String>,
    rule: Option<Named>,
    mistakes: Vec<Named>,
    /// Whether a trace would tell more.
    is_stage_open: bool,
    /// What to run, and a title for it.
    test: (&'static str, Vec<String>),
}

impl Finding {
    fn at(position: &Position, wrong: &Differences, rule: Option<Rule>, bugs: &[Bug]) -> Finding {
        let board = Diagram::position("", position, Bitboard::EMPTY).with_wrong_moves(wrong);
        let kinds = wrong.by_kind().into_iter().filter(|kind| !kind.1.is_empty());
        let mistake = |it: &Bug| Named { id: it.to_string(), text: it.explanation() };
        Finding {
            fen: position.to_string(),
            drawings: vec![(&board).into()],
            wrong_moves: kinds
                .map(|(it, all)| {
                    (it.sign(), it.title(), all.iter().map(ToString::to_string).collect())
                })
                .collect(),
            rule: rule.map(|it| Named { id: it.id().to_owned(), text: it.statement().to_owned() }),
            mistakes: bugs.iter().map(mistake).collect(),
            ..Finding::default()
        }
    }

    pub fn counted(found: &debug::Finding) -> Finding {
        let Symptom { route, differences } = &found.shown;
        let lines: Vec<_> = found.suite_lines().into_iter().map(str::to_owned).collect();
        let explanation = found.explanation().join(" ");
        // The explanation quotes the evidence that decides.
        let other_evidence = found.evidence().into_iter().filter(|it| !explanation.contains(it));
        Finding {
            headline: found.headline(""),
            route: (!route.moves.is_empty()).then(|| route.position_text()),
            explanation: [explanation.clone()]
                .into_iter()
                .chain(found.conditions())
                .chain(found.suspicion())
                .chain(other_evidence)
                .collect(),
            is_stage_open: found.stage().is_none(),
            test: match lines.is_empty() {
                true => ("To see it", vec![found.small.query.to_string()]),
                false => ("For your tests, which your engine now fails", lines),
            },
            ..Finding::at(&route.target(), differences, found.rule(), &found.mistakes)
        }
    }

    /// `number` tells it from the others of its trace.
    pub fn traced(found: &trace::Finding, number: &str) -> Finding {
        let route = found.route();
        let plain =
            Finding::at(&route.target(), &found.differences(), found.rule(), &found.mistakes);
        let boards = Diagram::right_and_wrong(found);
        let explanation = vec![found.explanation().join(" ")];
        Finding {
            headline: found.headline(number),
            yours: found.shown().map(|it| it.to_string()),
            route: (!route.steps.is_empty()).then(|| route.to_string()),
            drawings: boards.map_or(plain.drawings, |it| it.iter().map(Drawing::from).collect()),
            explanation: [explanation, found.conditions(), found.evidence()].concat(),
            test: ("For your tests", found.test().into_iter().chain(found.suite_line()).collect()),
            ..plain
        }
    }
}
